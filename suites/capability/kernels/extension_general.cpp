// Extensions for queues, queries and work-groups.
<%template "extension.cpp"%>
#include <sycl/ext/oneapi/experimental/bfloat16_math.hpp>
#include <sycl/ext/oneapi/experimental/current_device.hpp>
#include <sycl/ext/oneapi/experimental/user_defined_reductions.hpp>
#include <sycl/ext/oneapi/work_group_static.hpp>
#include <complex>

// Two commands that give 42 only in this order, on a queue with some properties.
inline void in_turn(sycl::queue &q, int *r, const sycl::property_list &properties) {
  sycl::queue own(q.get_context(), q.get_device(), properties);
  r[1] = 42;
  own.copy(r + 1, r + 2, 1), own.copy(r + 2, r, 1);
  own.wait_and_throw();
}
inline const sycl::property::queue::in_order in_order;

// test: queue_priority +queue_priority
{ in_turn(q, r, {in_order, one::property::queue::priority_high()}); }
// test: discard_events +discard_queue_events
{ in_turn(q, r, {in_order, one::property::queue::discard_events()}); }
// test: immediate_commands sycl_ext_intel_queue_immediate_command_list
{ in_turn(q, r, {in_order, intel::property::queue::immediate_command_list()}); }
// test: queue_index sycl_ext_intel_queue_index
{ in_turn(q, r, {in_order, intel::property::queue::compute_index(q.get_device().get_info<intel::info::device::max_compute_queue_indices>() - 1)}); }
// test: queue_empty +queue_empty +prod
{ q.fill(r, 41, 1), q.ext_oneapi_prod(), q.wait(), r[0] += q.ext_oneapi_empty(); }
// test: last_event +in_order_queue_events
{ q.fill(r + 1, 42, 1), q.ext_oneapi_get_last_event()->wait(), r[0] = r[1]; }
// test: default_context +default_context
{ r[0] = 41 + (sycl::queue(q.get_device()).get_context() == q.get_device().get_platform().ext_oneapi_get_default_context()); }
// test: current_device +current_device
{ ex::this_thread::set_current_device(q.get_device()), r[0] = 41 + (ex::this_thread::get_current_device() == q.get_device()); }
// test: weak_object +weak_object
{
  one::weak_object<sycl::buffer<int>> weak;
  { sycl::buffer<int> held(1); weak = held, r[0] = weak.lock() == held ? 40 : 0; }
  r[0] += 2 * weak.expired();
}
// test: architecture +device_architecture
{ sycl::device d = q.get_device(); r[0] = 41 + d.ext_oneapi_architecture_is(d.get_info<ex::info::device::architecture>()); }
// test: compute_units +num_compute_units +max_work_group_query
{ r[0] = 40 + (q.get_device().get_info<one::info::device::num_compute_units>() > 0) + (q.get_device().get_info<ex::info::device::max_global_work_groups>() > 0); }
// test: composite_device +composite_device
{ r[0] = 41 + (q.get_device().get_info<ex::info::device::component_devices>().empty() != q.get_device().has(sycl::aspect::ext_oneapi_is_composite)); }
// test: device_identity sycl_ext_intel_device_info aspect-ext_intel_device_id aspect-ext_intel_device_info_uuid aspect-ext_intel_device_info_node_mask
{
  q.get_device().get_info<intel::info::device::device_id>(), q.get_device().get_info<intel::info::device::node_mask>();
  r[0] = 41 + (q.get_device().get_info<intel::info::device::uuid>() != std::array<unsigned char, 16>{});
}
// test: device_units aspect-ext_intel_gpu_slices aspect-ext_intel_gpu_subslices_per_slice aspect-ext_intel_gpu_eu_count_per_subslice aspect-ext_intel_gpu_hw_threads_per_eu
{
  namespace info = intel::info::device;
  const sycl::device d = q.get_device();
  r[0] = 38 + (d.get_info<info::gpu_slices>() > 0) + (d.get_info<info::gpu_subslices_per_slice>() > 0) +
         (d.get_info<info::gpu_eu_count_per_subslice>() > 0) + (d.get_info<info::gpu_hw_threads_per_eu>() > 0);
}
// test: enqueue_functions +enqueue_functions
{ ex::fill(q, r + 1, 21, 2), ex::single_task(q, [=] { r[0] = r[1] + r[2]; }); }
// test: event_mode sycl_ext_intel_event_mode
{
  const ex::properties low_power{ex::event_mode{ex::event_mode_enum::low_power}};
  ex::submit_with_event(q, low_power, [&](sycl::handler &h) { h.fill(r + 1, 42, 1); }).wait(), r[0] = r[1];
}
// test: profiling_tag +profiling_tag aspect-queue_profiling
{
  sycl::queue timed(q.get_context(), q.get_device(), {in_order, sycl::property::queue::enable_profiling()});
  sycl::event before = ex::submit_profiling_tag(timed), work = timed.fill(r, 41, 1), after = ex::submit_profiling_tag(timed);
  timed.wait();
  using end = sycl::info::event_profiling::command_end;
  r[0] += before.get_profiling_info<end>() <= after.get_profiling_info<end>();
}
// test: pinned_memory +use_pinned_host_memory_property
{
  sycl::buffer<int> pinned(1, {one::property::buffer::use_pinned_host_memory()});
  q.submit([&](sycl::handler &h) { h.fill(sycl::accessor(pinned, h), 42); }), r[0] = sycl::host_accessor(pinned)[0];
}
// test: annotated_pointers +annotated_ptr +annotated_arg +usm_malloc_properties +properties +kernel_arg_properties
{
  auto memory = ex::malloc_shared_annotated<int>(2, q, ex::properties{ex::alignment<64>});
  ex::annotated_arg<int *, decltype(ex::properties{ex::alignment<4>})> result(r);
  q.single_task([=] { *memory = 41, *result = *memory + ((uintptr_t)memory.get() % 64 == 0); }).wait(), ex::free(memory, q);
}
// test: prefetch +prefetch sycl_ext_intel_kernel_args_restrict
{ r[1] = 42, q.single_task([=]() [[intel::kernel_args_restrict]] { ex::prefetch(r + 1, 1), r[0] = r[1]; }); }
// test: kernel_properties +kernel_properties sycl_ext_intel_cache_config +get_kernel_info
{
  using namespace intel::experimental;
  q.parallel_for<class sized>(one_group, ex::properties{ex::work_group_size<8>, cache_config{large_slm}}, [=](item i) { r[i.get_local_id(0)] = 34; }).wait();
  r[0] += one::get_kernel_info<class sized, sycl::info::kernel_device_specific::compile_work_group_size>(q)[0];
}
// test: free_queries +free_function_queries +auto_local_range
{
  q.parallel_for(sycl::nd_range<1>(43, ex::auto_range<1>()), [=](item) { r[42 - one::this_work_item::get_nd_item<1>().get_global_id(0)] = one::this_work_item::get_nd_item<1>().get_global_id(0); });
}
// test: local_memory +local_memory +group_algorithms
{
  q.parallel_for(one_group, [=](item i) {
    auto &shared = *one::group_local_memory_for_overwrite<int[8]>(i.get_group());
    shared[i.get_local_id(0)] = 6 * i.get_local_id(0), sycl::group_barrier(i.get_group()), r[i.get_local_id(0)] = shared[7 - i.get_local_id(0)];
  });
}
// test: work_group_memory +work_group_memory +work_group_static
{
  q.submit([&](sycl::handler &h) {
    ex::work_group_memory<int[]> given(8, h);
    h.parallel_for(one_group, [=](item i) {
      static ex::work_group_static<int[8]> fixed;
      const int own = i.get_local_id(0);
      given[own] = own, fixed[own] = 5 * own, sycl::group_barrier(i.get_group()), r[own] = given[7 - own] + fixed[7 - own];
    });
  });
}
// test: scratch_memory +work_group_scratch_memory
{
  q.parallel_for(one_group, ex::properties{ex::work_group_scratch_size(32)}, [=](item i) {
    int *scratch = (int *)ex::get_work_group_scratch_memory(), own = i.get_local_id(0);
    scratch[own] = 6 * own, sycl::group_barrier(i.get_group()), r[own] = scratch[7 - own];
  });
}
// test: reductions +nd_range_reductions
{ r[0] = 14, q.parallel_for(one_group, sycl::reduction(r, sycl::plus<int>()), [=](item i, auto &sum) { sum += int(i.get_local_id(0)); }); }
// test: own_reductions +user_defined_reductions
{
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<std::byte> scratch(8 * sizeof(int), h);
    h.parallel_for(one_group, [=](item i) {
      const ex::group_with_scratchpad group(i.get_group(), sycl::span(&scratch[0], 8 * sizeof(int)));
      r[i.get_local_id(0)] = ex::reduce_over_group(group, int(i.get_local_id(0)), 14, [](int a, int b) { return a + b; });
    });
  });
}
// test: complex_sums +complex_algorithms
{
  q.parallel_for(one_group, [=](item i) {
    const auto sum = sycl::reduce_over_group(i.get_group(), std::complex<float>(i.get_local_id(0), 1.75f), sycl::plus<std::complex<float>>());
    r[i.get_local_id(0)] = sum.real() + sum.imag();
  });
}
// test: bfloat16_math +bfloat16_math_functions +native_math
{ r[1] = 5, q.single_task([=] { r[0] = float(ex::fma(one::bfloat16(r[1]), ex::fabs(one::bfloat16(-8)), one::bfloat16(0))) + sycl::round(2 * ex::native::tanh(float(r[1]))); }); }
// test: sub_group_mask +sub_group_mask +sub_group
{
  q.parallel_for(one_group, [=](item i) {
    const auto mask = one::group_ballot(i.get_sub_group(), i.get_sub_group().get_local_linear_id() == 0);
    r[i.get_local_id(0)] = 40 + mask.count() + mask[0];
  });
}
// test: converged_groups +non_uniform_groups @tangle_group @opportunistic_group
{
  q.parallel_for(one_group, [=](item i) {
    if (i.get_local_id(0) == 0)
      r[0] = 40 + ex::get_tangle_group(i.get_sub_group()).get_local_linear_range() + ex::this_kernel::get_opportunistic_group().get_local_linear_range();
  });
}
// test: forward_progress +forward_progress
{
  const auto given = q.get_device().get_info<ex::info::device::work_item_progress_capabilities<ex::execution_scope::sub_group>>();
  r[0] = 41 + std::count(given.begin(), given.end(), ex::forward_progress_guarantee::weakly_parallel);
}
// test: usm_address_spaces sycl_ext_intel_usm_address_spaces
{ r[1] = 42, q.single_task([=] { r[0] = *intel::device_ptr<int>(r + 1); }); }
// test: image_content +device_image_backend_content
{
  q.single_task<class imaged>([=] { r[0] = 41; }).wait();
  const auto bundle = sycl::get_kernel_bundle<imaged, sycl::bundle_state::executable>(q.get_context());
  r[0] += !bundle.begin()->ext_oneapi_get_backend_content().empty();
}
