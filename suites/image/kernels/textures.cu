// Each block has one thread. A colour travels as the bits of four components, and kind says of which type.
#define SAMPLE(shape, fetch, ...)                                                                                 \
  extern "C" __global__ void sample_##shape(cudaTextureObject_t texture, const float4 *points, void *out, int kind) { \
    const float4 at = points[blockIdx.x];                                                                         \
    if (kind == 0) ((float4 *)out)[blockIdx.x] = fetch<float4>(texture, __VA_ARGS__);                             \
    if (kind == 1) ((int4 *)out)[blockIdx.x] = fetch<int4>(texture, __VA_ARGS__);                                 \
    if (kind == 2) ((uint4 *)out)[blockIdx.x] = fetch<uint4>(texture, __VA_ARGS__);                               \
  }

SAMPLE(1d, tex1D, at.x)
SAMPLE(1d_buffer, tex1Dfetch, (int)at.x)
SAMPLE(1d_array, tex1DLayered, at.x, (int)at.y)
SAMPLE(2d, tex2D, at.x, at.y)
SAMPLE(2d_buffer, tex2D, at.x, at.y)
SAMPLE(2d_array, tex2DLayered, at.x, at.y, (int)at.z)
SAMPLE(3d, tex3D, at.x, at.y, at.z)

// A surface's first coordinate is in bytes.
#define SWAP(type, read, write, ...)                            \
  if (size == sizeof(type)) {                                   \
    type *own = (type *)texels + blockIdx.x;                    \
    const type before = read<type>(surface, __VA_ARGS__);       \
    write(*own, surface, __VA_ARGS__);                          \
    *own = /* site: exchanged */ before /* end */;              \
  }

#define EXCHANGE(shape, ...)                                                                                          \
  extern "C" __global__ void exchange_##shape(cudaSurfaceObject_t surface, const int4 *points, void *texels, int size) { \
    const int4 at = points[blockIdx.x];                                                                               \
    SWAP(unsigned char, __VA_ARGS__)                                                                                  \
    SWAP(unsigned short, __VA_ARGS__)                                                                                 \
    SWAP(unsigned int, __VA_ARGS__)                                                                                   \
    SWAP(uint2, __VA_ARGS__)                                                                                          \
    SWAP(uint4, __VA_ARGS__)                                                                                          \
  }

EXCHANGE(1d, surf1Dread, surf1Dwrite, at.x * size)
EXCHANGE(1d_array, surf1DLayeredread, surf1DLayeredwrite, at.x * size, at.y)
EXCHANGE(2d, surf2Dread, surf2Dwrite, at.x * size, at.y)
EXCHANGE(2d_array, surf2DLayeredread, surf2DLayeredwrite, at.x * size, at.y, at.z)
EXCHANGE(3d, surf3Dread, surf3Dwrite, at.x * size, at.y, at.z)
