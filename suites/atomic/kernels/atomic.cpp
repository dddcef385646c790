<%template "prelude"%>
#include <sycl/atomic_fence.hpp>
#include <sycl/atomic_ref.hpp>

using sycl::memory_order;
using sycl::memory_scope;
using sycl::access::address_space;

template <class T, memory_order Default, address_space Space> using reference = sycl::atomic_ref<T, Default, memory_scope::device, Space>;

#define SUB_GROUP_ID item.get_sub_group().get_group_linear_id()
