package cl

// Each constant's comment is its name in the headers, against which a test checks it.
const (
	DeviceTypeCPU = 1 << 1     // CL_DEVICE_TYPE_CPU
	DeviceTypeGPU = 1 << 2     // CL_DEVICE_TYPE_GPU
	DeviceTypeAll = 0xFFFFFFFF // CL_DEVICE_TYPE_ALL

	FPDenorm                     = 1 << 0 // CL_FP_DENORM
	FPInfNaN                     = 1 << 1 // CL_FP_INF_NAN
	FPRoundToNearest             = 1 << 2 // CL_FP_ROUND_TO_NEAREST
	FPCorrectlyRoundedDivideSqrt = 1 << 7 // CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT

	QueueProfilingEnable = 1 << 1 // CL_QUEUE_PROFILING_ENABLE
	ContextPlatform      = 0x1084 // CL_CONTEXT_PLATFORM

	MemReadWrite           = 1 << 0 // CL_MEM_READ_WRITE
	MemCopyHostPtr         = 1 << 5 // CL_MEM_COPY_HOST_PTR
	BufferCreateTypeRegion = 0x1220 // CL_BUFFER_CREATE_TYPE_REGION

	EventCommandExecutionStatus = 0x11D3 // CL_EVENT_COMMAND_EXECUTION_STATUS
)

// The Khronos headers do not have cl_intel_concurrent_dispatch yet.
const (
	KernelExecInfoDispatchType = 0x4257
	DispatchTypeConcurrent     = 1
)
