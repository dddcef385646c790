<%template "prelude"%>
#include <sycl/atomic_ref.hpp>

template <class T, sycl::access::address_space Space = sycl::access::address_space::global_space>
using atomic_in = sycl::atomic_ref<T, sycl::memory_order::relaxed,
    Space == sycl::access::address_space::local_space ? sycl::memory_scope::work_group : sycl::memory_scope::device, Space>;

#define PRINTF sycl::ext::oneapi::experimental::printf
<%template "slot.h"%>
