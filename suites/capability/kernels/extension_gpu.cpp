// Extensions for what only a GPU has, and for its native API.
#define SYCL_EXT_ONEAPI_BACKEND_CUDA_EXPERIMENTAL
<%template "extension.cpp"%>
#include <sycl/ext/oneapi/experimental/backend/cuda.hpp>
#include <sycl/ext/oneapi/experimental/cuda/barrier.hpp>
#include <sycl/ext/oneapi/matrix/matrix.hpp>
#include <regex>
#if __has_include(<dlfcn.h>)
#include <dlfcn.h>
#endif

namespace about = intel::info::device;
constexpr auto cuda = sycl::backend::ext_oneapi_cuda;

// test: pci_address sycl_ext_intel_device_info aspect-ext_intel_pci_address
{ r[0] = 41 + std::regex_match(q.get_device().get_info<about::pci_address>(), std::regex("[[:xdigit:]]+(:[[:xdigit:]]{2}){2}[.][0-7]")); }
// test: free_memory sycl_ext_intel_device_info aspect-ext_intel_free_memory
{
  const uint64_t free = q.get_device().get_info<about::free_memory>();
  r[0] = 40 + (free > 0) + (free <= q.get_device().get_info<sycl::info::device::global_mem_size>());
}
// test: memory_bus sycl_ext_intel_device_info aspect-ext_intel_memory_clock_rate aspect-ext_intel_memory_bus_width
{ r[0] = 40 + (q.get_device().get_info<about::memory_clock_rate>() > 0) + (q.get_device().get_info<about::memory_bus_width>() > 0); }
// test: power_limits sycl_ext_intel_device_info aspect-ext_intel_power_limits
{ r[0] = 41 + (q.get_device().get_info<about::min_power_limit>() <= q.get_device().get_info<about::max_power_limit>()); }
// test: async_barrier @cuda_async_barrier cuda
{
  // Only test_wait is used, since wait would hang a faulty GPU. Each work-item keeps the token of its last arrival.
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<ex::cuda::barrier> barriers(1, h);
    h.parallel_for(one_group, [=](item i) {
      ex::cuda::barrier &barrier = barriers[0];
      ex::cuda::barrier::arrival_token token{};
      const size_t id = i.get_local_id(0);
      bool right = true;
      const auto expect = [&](bool has_token, bool complete) {
        sycl::group_barrier(i.get_group());
        if (has_token) right &= barrier.test_wait(token) == complete;
        sycl::group_barrier(i.get_group());
      };
      if (id == 0) barrier.initialize(8);
      sycl::group_barrier(i.get_group());

      if (id < 7) token = barrier.arrive();
      expect(id < 7, false);
      if (id == 7) token = barrier.arrive();
      expect(true, true);

      if (id == 0) token = barrier.arrive_and_drop();
      if (id == 1) token = barrier.arrive_no_complete(6);
      expect(id < 2, false);
      if (id == 2) token = barrier.arrive();
      expect(id < 3, true);

      // One has dropped out, so seven complete this cycle.
      if (id > 0) token = barrier.arrive();
      expect(id > 0, true);
      if (id == 0) barrier.invalidate();
      right = sycl::all_of_group(i.get_group(), right);
      if (id == 0) r[0] = 41 + right;
    });
  });
}
// test: profiling_tag_alone +profiling_tag @queue_profiling_tag
{
  // With this aspect, the queue need not have been made for profiling.
  sycl::event before = ex::submit_profiling_tag(q), work = q.fill(r, 41, 1), after = ex::submit_profiling_tag(q);
  q.wait();
  using end = sycl::info::event_profiling::command_end;
  r[0] += before.get_profiling_info<end>() <= after.get_profiling_info<end>();
}
// test: graph_update +graph @graph
struct store_at {
  int *to, value;
  void operator()() const { *to = value; }
};
{
  const auto recorded = [&](int *to, int value) {
    ex::command_graph graph(q.get_context(), q.get_device());
    graph.add([=](sycl::handler &h) { h.single_task(store_at{to, value}); });
    return graph;
  };
  auto ready = recorded(r + 1, 40).finalize(ex::property::graph::updatable{});
  q.ext_oneapi_graph(ready).wait();
  ready.update(recorded(r + 2, 2));
  q.ext_oneapi_graph(ready).wait();
  r[0] = r[1] + r[2];
}
// test: registers sycl_ext_codeplay_max_registers_per_work_group_query cuda
{
  // Every work-item of the largest group needs a register at least.
  const auto registers = q.get_device().get_info<sycl::ext::codeplay::experimental::info::device::max_registers_per_work_group>();
  r[0] = 41 + (registers >= q.get_device().get_info<sycl::info::device::max_work_group_size>());
}
// test: cuda_objects +backend_cuda cuda
{
  const sycl::device same = sycl::make_device<cuda>(sycl::get_native<cuda>(q.get_device()));
  sycl::queue borrowed = sycl::make_queue<cuda>(sycl::get_native<cuda>(q), q.get_context());
  q.fill(r + 1, 41, 1).wait();
  borrowed.single_task([=] { r[0] = r[1]; }).wait();
  r[0] += same == q.get_device();
}
// test: native_command +enqueue_native_command cuda !windows
{
  using memset_async = int (*)(void *, unsigned, size_t, void *);
  const auto set = (memset_async)dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuMemsetD32Async");
  int status = -1;
  q.fill(r + 1, 1, 2);
  q.submit([&](sycl::handler &h) {
    h.ext_codeplay_enqueue_native_command([=, &status](sycl::interop_handle native) { status = set(r + 1, 41, 1, native.get_native_queue<cuda>()); });
  });
  q.single_task([=] { r[0] = r[1] + r[2]; }).wait();
  r[0] += 1000 * status;
}
// test: matrix +matrix cuda aspect-fp16
{
  namespace m = ex::matrix;
  constexpr int n = 16;
  const auto offered = q.get_device().get_info<ex::info::device::matrix_combinations>();
  if (std::none_of(offered.begin(), offered.end(), [](auto &c) {
        return c.msize == n && c.nsize == n && c.ksize == n && c.atype == m::matrix_type::fp16 && c.ctype == m::matrix_type::fp32;
      })) {
    r[0] = not_offered;
    return;
  }
  sycl::half *a = sycl::aligned_alloc_shared<sycl::half>(256, 2 * n * n, q), *b = a + n * n;
  float *product = sycl::aligned_alloc_shared<float>(256, n * n, q);
  for (int i = 0; i < 2 * n * n; i++) a[i] = i * i % 13 - 6;
  q.parallel_for(sycl::nd_range<1>(32, 32), [=](item i) {
     const auto global = [](auto *p) { return sycl::address_space_cast<sycl::access::address_space::global_space, sycl::access::decorated::no>(p); };
     const sycl::sub_group group = i.get_sub_group();
     m::joint_matrix<sycl::sub_group, sycl::half, m::use::a, n, n, m::layout::row_major> left;
     m::joint_matrix<sycl::sub_group, sycl::half, m::use::b, n, n, m::layout::col_major> right;
     m::joint_matrix<sycl::sub_group, float, m::use::accumulator, n, n> sum;
     m::joint_matrix_load(group, left, global(a), n), m::joint_matrix_load(group, right, global(b), n);
     m::joint_matrix_fill(group, sum, 3), m::joint_matrix_mad(group, sum, left, right, sum);
     m::joint_matrix_store(group, sum, global(product), n, m::layout::row_major);
   }).wait();
  r[0] = 42;
  for (int i = 0; i < n * n; i++) {
    float want = 3;
    for (int k = 0; k < n; k++) want += float(a[i / n * n + k]) * float(b[i % n * n + k]);
    r[0] += product[i] != want;
  }
  sycl::free(a, q), sycl::free(product, q);
}
