#include <sycl/atomic_ref.hpp>
#include <sycl/ext/oneapi/experimental/root_group.hpp>
#include <sycl/group_barrier.hpp>

<% template "constants" %>

#define GRID_BARRIER() sycl::group_barrier(item.ext_oneapi_get_root_group())
#define GROUP_BARRIER() sycl::group_barrier(item.get_group())
// SYCL has no way to ask.
#define CAN_SYNCHRONISE true

using atomic_word = sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, sycl::memory_scope::device>;
inline void compare_and_swap(unsigned *word, unsigned from, unsigned to) { atomic_word(*word).compare_exchange_strong(from, to); }
#define LOAD(word) atomic_word(*(word)).load()
#define ADD(word, value) atomic_word(*(word)).fetch_add(value)
#define STORE(word, value) atomic_word(*(word)).store(value)
#define CAS compare_and_swap

#define SUB_GROUP item.get_sub_group().get_group_linear_id()
#define SUB_GROUPS item.get_sub_group().get_group_linear_range()
#define SUB_GROUP_LANE item.get_sub_group().get_local_linear_id()

#define DESCRIBE_GRID(out) describe_grid(item.ext_oneapi_get_root_group(), out)
template <int N> void describe_grid(sycl::ext::oneapi::experimental::root_group<N> root, unsigned *out) {
  out[0] = root.get_local_linear_id();
  out[1] = root.get_local_linear_range();
  out[2] = root.leader();
  for (int d = 0; d < 3; d++) {
    out[3 + d] = d < N ? root.get_local_id()[N - 1 - d] : 0;
    out[6 + d] = d < N ? root.get_local_range()[N - 1 - d] : 1;
  }
}
<% range .Kernels %>
#define T <% spell .Type %>
<% if not .Plain %>COOPERATIVE_<% end %>KERNEL(<% .Name %>, sycl::nd_item<<% .Dimensions %>> item, unsigned *roll, const T *in, T *out, T *scratch,
    unsigned rounds, sycl::local_accessor<T> kept) {
  const unsigned group = item.get_group_linear_id(), groups = item.get_group_range().size();
  const unsigned lane = item.get_local_linear_id(), lanes = item.get_local_range().size();
<% template "body" . %>
}
#undef T
<% end %>
<%- if .Chains %><% template "chain.cpp" . %><% end %>
