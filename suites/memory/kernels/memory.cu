extern "C" __global__ void mix_bytes(unsigned char *to, const unsigned char *from, unsigned count) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) to[i] = 3 * to[i] + from[i];
}
