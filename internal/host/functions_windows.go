package host

import (
	"golang.org/x/sys/windows"
)

// These are the system's functions that package windows lacks, or has with no safe way to pass a pointer.
var (
	kernel32, ntdll = windows.NewLazySystemDLL("kernel32.dll"), windows.NewLazySystemDLL("ntdll.dll")

	setJobInformation   = kernel32.NewProc("SetInformationJobObject")
	queryJobInformation = kernel32.NewProc("QueryInformationJobObject")
	addExceptionHandler = kernel32.NewProc("AddVectoredExceptionHandler")
	resumeProcess       = ntdll.NewProc("NtResumeProcess")
	lookUpFunction      = ntdll.NewProc("RtlLookupFunctionEntry")
	unwindFrame         = ntdll.NewProc("RtlVirtualUnwind")
	moduleOfAddress     = ntdll.NewProc("RtlPcToFileHeader")
	readMemory          = ntdll.NewProc("RtlMoveMemory")
)
