#include <cuda_fp16.h>

// Before CUB 3, some of its headers name traits of the host's C++ library, which NVRTC lacks.
#include <cub/version.cuh>
#if CUB_VERSION < 300000
#include <cuda/std/type_traits>
namespace std {
using ::cuda::std::is_pointer;
}
#endif

#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/warp/warp_merge_sort.cuh>

struct ascending {
  template <class Key> __device__ bool operator()(Key a, Key b) const { return a < b; }
};

struct descending {
  template <class Key> __device__ bool operator()(Key a, Key b) const { return a > b; }
};

template <class Bits> struct custom {
  Bits mask;
  template <class Key> __device__ bool operator()(Key a, Key b) const {
    Bits x, y;
    memcpy(&x, &a, sizeof x);
    memcpy(&y, &b, sizeof y);
    return (x & mask) < (y & mask);
  }
};

constexpr unsigned guard_bytes = 64;

template <class Storage> struct guarded {
  volatile unsigned char before[guard_bytes];
  Storage storage;
  volatile unsigned char after[guard_bytes];
};

<% range . %>
<%- $threads := "96" %><% if not .Size %><% $threads = printf "%d * %d * %d" (index .Block 0) (index .Block 1) (index .Block 2) %><% end %>
extern "C" __global__ void __launch_bounds__(<% $threads %>)
<% .Name %>(<% .Key %> *keys, <% .Value %> *values, unsigned *sizes, unsigned segments, unsigned stride, unsigned length,
    unsigned long long mask, unsigned char *zones, <% .Key %> last) {
  using Key = <% .Key %>;
  using Value = <% if .Pairs %><% .Value %><% else %>cub::NullType<% end %>;
  constexpr unsigned items = <% .Items %>, threads = <% $threads %>, lanes = <% or .Size "threads" %>;
<%- if .Size %>
  using Sorter = cub::WarpMergeSort<Key, items, lanes, Value>;
<%- else if .Radix %>
  using Sorter = cub::BlockRadixSort<Key, <% index .Block 0 %>, items, Value, <% .Digit %>, true, cub::BLOCK_SCAN_WARP_SCANS,
                                     cudaSharedMemBankSizeFourByte, <% index .Block 1 %>, <% index .Block 2 %>>;
<%- else %>
  using Sorter = cub::BlockMergeSort<Key, <% index .Block 0 %>, items, Value, <% index .Block 1 %>, <% index .Block 2 %>>;
<%- end %>
  __shared__ guarded<Sorter::TempStorage> scratches[threads / lanes];

  const unsigned thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  const unsigned lane = thread % lanes, segment = blockIdx.x * (threads / lanes) + thread / lanes;
  if (blockDim.x * blockDim.y * blockDim.z != threads || (blockIdx.x + 1) * (threads / lanes) > segments) return;
  if (lane == 0) sizes[segment] = lanes;
  keys += segment * stride;
  values += segment * stride;
  zones += segment * 2 * guard_bytes;
  auto &scratch = scratches[thread / lanes];
#pragma unroll 1
  for (unsigned i = lane; i < guard_bytes; i += lanes) scratch.before[i] = scratch.after[i] = zones[i];

  Key own_keys[items] = {};
  Value own_values[items] = {};
  for (unsigned i = 0, at = lane * items; i < items; i++, at++) {
    if (at >= length) break;
    own_keys[i] = keys[at];
    <%- if .Pairs %>
    own_values[i] = values[at];
    <%- end %>
  }
  __syncthreads();
  Sorter(scratch.storage).<% if and .Stable (not .Radix) %>Stable<% end %>Sort
<%- if and .Radix (eq .Direction "descending") %>Descending<% end %><% if .StripedOut %>BlockedToStriped<% end %>(
      own_keys<% if .Pairs %>, own_values<% end %>,
<%- if .Radix %> __ffsll(mask) - 1, 64 - __clzll(mask)
<%- else if eq .Direction "custom" %> custom<<% .Bits %>>{(<% .Bits %>)mask}
<%- else %> <% .Direction %>{}
<%- end %><% if .Ranged %>, length, last<% end %>);
  __syncthreads();

  for (unsigned i = 0; i < items; i++) {
    const unsigned at = <% if .StripedOut %>i * lanes + lane<% else %>lane * items + i<% end %>;
    if (at >= length) break;
    keys[at] = own_keys[i];
    <%- if .Pairs %>
    values[at] = own_values[i];
    <%- end %>
  }
#pragma unroll 1
  for (unsigned i = lane; i < guard_bytes; i += lanes) {
    zones[i] = scratch.before[i];
    zones[guard_bytes + i] = scratch.after[i];
  }
}
<% end %>
