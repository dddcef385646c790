#ifndef __IMAGE_SUPPORT__
#define __IMAGE_SUPPORT__ 0
#endif
#ifndef __ENDIAN_LITTLE__
#define __ENDIAN_LITTLE__ 0
#endif

kernel void device_version(global int *out) { *out = __OPENCL_VERSION__; }

kernel void others(global int *out) {
  out[0] = __IMAGE_SUPPORT__;
  out[1] = __ENDIAN_LITTLE__;
  out[2] = CL_VERSION_1_0;
#line 500
  out[3] = __LINE__;
  out[4] = sizeof(__FILE__) > 0;
}
