#define ENTRY(name, in, out) extern "C" __global__ void name(in, out)
#define GLOBAL
#define ID (blockIdx.x * blockDim.x + threadIdx.x)
<%template "probe.h" .%>
