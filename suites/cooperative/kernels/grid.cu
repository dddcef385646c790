#include <cooperative_groups.h>
<% if .Uses "half" %>#include <cuda_fp16.h>
<% end %>
<% template "constants" %>

#define GRID cooperative_groups::this_grid()
#define GRID_BARRIER() GRID.sync()
#define GROUP_BARRIER() __syncthreads()
#define CAN_SYNCHRONISE GRID.is_valid()

__device__ inline unsigned load(unsigned *word) { return *(volatile unsigned *)word; }
#define LOAD load
#define ADD atomicAdd
#define STORE atomicExch
#define CAS atomicCAS

// A sub-group is a tile of in[0] threads.
#define SUB_GROUP (lane / in[0])
#define SUB_GROUPS ((lanes + in[0] - 1) / in[0])
#define SUB_GROUP_LANE (lane % in[0])

#define DESCRIBE_GRID describe_grid
__device__ inline void describe_grid(unsigned *out) {
  const dim3 block = GRID.block_index(), blocks = GRID.dim_blocks();
  out[0] = GRID.thread_rank();
  out[1] = GRID.num_threads();
  out[2] = GRID.thread_rank() == 0;
  out[3] = block.x * blockDim.x + threadIdx.x;
  out[4] = block.y * blockDim.y + threadIdx.y;
  out[5] = block.z * blockDim.z + threadIdx.z;
  out[6] = blocks.x * blockDim.x;
  out[7] = blocks.y * blockDim.y;
  out[8] = blocks.z * blockDim.z;
}

extern __shared__ unsigned long long shared_memory[];
<% range .Kernels %>
#define T <% spell .Type %>
extern "C" __global__ void <% .Name %>(unsigned *roll, const T *in, T *out, T *scratch, unsigned rounds) {
  T *kept = (T *)shared_memory;
  const unsigned group = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x, groups = gridDim.x * gridDim.y * gridDim.z;
  const unsigned lane = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x, lanes = blockDim.x * blockDim.y * blockDim.z;
<% template "body" . %>
}
#undef T
<% end %>
