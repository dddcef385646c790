#pragma nv_diag_suppress declared_but_not_referenced
<%- if .Half%>
#include <cuda_fp16.h>
<%- end%>
<%- if .Tiles%>
// Leaves out libcu++, which the collectives do not need and which takes most of a build.
#define _CG_LIMIT_INCLUDED_DEPENDENCIES
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;

struct tile_ids {
  template <class Tile> __device__ ushort4 operator()(const Tile &g) const {
    return make_ushort4(g.meta_group_rank(), g.thread_rank(), g.size(), g.num_threads());
  }
};

template <unsigned N = 32, class Use> __device__ auto with_tile(unsigned size, Use use) {
  if constexpr (N > 1)
    if (size < N) return with_tile<N / 2>(size, use);
  return use(cg::tiled_partition<N>(cg::this_thread_block()));
}

struct partition {
  bool side;
  template <class Tile> __device__ cg::coalesced_group operator()(const Tile &g) const { return cg::binary_partition(g, side); }
};
<%- end%>
<%template "indices.cu"%>
template <class T> struct multiplies {
  __device__ T operator()(T a, T b) const { return a * b; }
};
// Promotion to int would let the product of two unsigned shorts overflow.
template <> struct multiplies<unsigned short> {
  __device__ unsigned short operator()(unsigned a, unsigned b) const { return a * b; }
};
__device__ inline uint4 words(unsigned ballot) { return make_uint4(ballot, 0, 0, 0); }
<%range $kernel := .Kernels%>
extern "C" __global__ void <%.Name%>(const void *in, void *out, ushort4 *ids, const int *args,
    const unsigned *active, unsigned section, unsigned call, unsigned count<%if .AnyTile%>, unsigned size<%end%>) {
<%- if .Scratch%>
  extern __shared__ unsigned long long memory[];
<%- end%>
  unsigned i = global_index();
  const unsigned self = local_index();
<%- if or .WorkGroup .OnlyCall%>
  ids[i] = make_ushort4(0, self, block_threads(), block_threads());
<%- else if .AnyTile%>
  ids[i] = with_tile(size, tile_ids());
<%- else if .Size%>
  const auto g = cg::tiled_partition<<%.Size%>>(cg::this_thread_block());
  ids[i] = tile_ids()(g);
<%- else%>
  ids[i] = make_ushort4(self / 32, REGISTER(laneid), warp_threads(), warpSize);
<%- end%>
  if (count == 0) return;
<%- if eq .Flow "looped"%>
  for (; i < count; i += gridDim.x * gridDim.y * gridDim.z * block_threads())
<%- end%>
  switch (section) {
<%- range .Sections%>
  case <%.Index%>: {
    using T = <%.Operand%>;
    auto *target = static_cast<<%.Result%> *>(out);
<%- if .Scratch%>
    T *scratch = reinterpret_cast<T *>(memory);
<%- end%>
    const T x = static_cast<const T *>(in)[i];
    const int arg = args[i];
    const unsigned mask = active[i];
<%- if .Partition%>
    const auto part = with_tile(size, partition{mask != 0});
<%- end%>
    <%if eq $kernel.Flow "guarded"%>if (mask) <%end%>{
      <%if eq .ResultWidth 4%>uint4<%else%><%.Result%><%end%> r{};
      <%template "calls.txt" .%>
<%- if eq .ResultWidth 4%>
      target[i] = r.x, target[i + count] = r.y, target[i + 2 * count] = r.z, target[i + 3 * count] = r.w;
<%- else%>
      target[i] = r;
<%- end%>
    }
  } break;
<%- end%>
  }
}
<%end%>
