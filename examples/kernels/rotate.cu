/*!
[config]
kernel_name: spin
REQUIRES: sm-50

[test]
global_size: 4 0 0
arg_in:  1 buffer uint[4] repeat 0x80000001
arg_in:  2 buffer uint[4] 0 1 31 33
arg_out: 0 buffer uint[4] 0x80000001 3 0xc0000000 3
!*/

extern "C" __global__ void spin(unsigned *out, const unsigned *x, const unsigned *count) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = __funnelshift_l(x[i], x[i], count[i]);
}
