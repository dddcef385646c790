// Package opencl implements [device.Runtime] on OpenCL drivers. It loads one installable client
// driver (ICD) in a process, itself and with no loader, so that a driver that does not load says why.
//
// # Finding drivers
//
// The libraries in OCL_ICD_FILENAMES, a list with colons, come first. Then come the .icd files in
// /etc/OpenCL/vendors or, if OCL_ICD_VENDORS is set, in the folder or file that it names instead.
// A library that is listed twice counts once.
//
// # Building
//
// A source is OpenCL C, with no prelude. It is built as the newest version of the language that the
// device lists, unless its flags hold -cl-std. Flags are joined by spaces. Several files are compiled
// apart and linked, which needs the capability separate-compilation. Each file gets a #line directive,
// so that __FILE__ and build logs give its Name.
//
// # Launching
//
// Arguments are the kernel's parameters in order, Local ones included. Every launch has new buffers of
// exactly the size of Data, so that a checker such as Oclgrind sees any access past them; with an Origin
// the kernel gets a sub-buffer. Cooperative needs cl_intel_concurrent_dispatch. What a kernel printed is
// on standard output when Launch returns.
//
// # Queries
//
// Besides the portable names, Query takes the CL_PLATFORM_*, CL_DEVICE_*, CL_PROGRAM_*, CL_KERNEL_* and
// CL_KERNEL_ARG_* names in internal/cl/params.go. Numbers and arrays arrive as Values, strings as Text,
// and a list of cl_name_version as both. Index is the argument for CL_KERNEL_ARG_*, and the count for
// CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, whose answer has as many dimensions as Local, or one.
// LocalBytes is given to the kernel's first local pointer. FreeMemory needs cl_amd_device_attribute_query.
//
// # Actions
//
// Perform takes an [Allocate], a [Command], an [Inspect], or a script of any calls (see package script).
package opencl
