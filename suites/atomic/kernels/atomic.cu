#include <cuda_fp16.h>
#if __CUDA_ARCH__ >= 700
#include <cuda/atomic>
#endif
<%template "prelude"%>
