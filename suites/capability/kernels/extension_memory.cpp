// Extensions that allocate memory, or give hints about it.
<%template "extension.cpp"%>
#include <sycl/ext/intel/experimental/cache_control_properties.hpp>
#include <sycl/ext/intel/experimental/usm_properties.hpp>
#include <sycl/ext/oneapi/experimental/async_alloc/async_alloc.hpp>
#include <sycl/ext/oneapi/experimental/async_alloc/memory_pool.hpp>
#include <numeric>

namespace hint = intel::experimental;
using hinted_pointer = ex::annotated_ptr<int, decltype(ex::properties{
    hint::read_hint<hint::cache_control<hint::cache_mode::uncached, hint::cache_level::L1>>,
    hint::write_hint<hint::cache_control<hint::cache_mode::streaming, hint::cache_level::L1>>})>;

// test: read_only_memory +usm_device_read_only
{
  int *given = sycl::malloc_shared<int>(2, q, {one::property::usm::device_read_only()});
  if (!given) return;
  given[0] = 40, given[1] = 1;
  q.single_task([=] { r[0] = given[0] + given[1]; }).wait();
  // The host may still write, and a later kernel must see that.
  given[1] = 2;
  q.single_task([=] { r[0] += given[1] - 1; }).wait();
  sycl::free(given, q);
}
// test: buffer_location sycl_ext_intel_runtime_buffer_location aspect-usm_device_allocations
{
  // Any device but an FPGA ignores the location, even one that it does not have.
  int *placed = sycl::malloc_device<int>(1, q, {intel::experimental::property::usm::buffer_location(2)});
  if (!placed) return;
  q.fill(placed, 41, 1);
  q.single_task([=] { r[0] = *placed + 1; }).wait();
  sycl::free(placed, q);
}
// test: prepared_copy +copy_optimize
{
  std::vector<int> host(4096);
  ex::prepare_for_device_copy(host.data(), host.size() * sizeof(int), q);
  host[4095] = 40;
  q.copy(&host[4095], r + 1, 1).wait();
  ex::release_from_device_copy(host.data(), q);
  host[4095] = 2;
  q.copy(&host[4095], r + 2, 1).wait();
  r[0] = r[1] + r[2];
}
// test: cache_controls sycl_ext_intel_cache_controls +annotated_ptr
{ r[1] = 41, q.single_task([=] { hinted_pointer hinted(r); hinted[0] = hinted[1] + 1; }); }
// test: cache_controls_argument sycl_ext_intel_cache_controls +annotated_ptr
{ r[1] = 41, q.single_task([=, hinted = hinted_pointer(r)] { hinted[0] = hinted[1] + 1; }); }
// test: virtual_memory +virtual_mem @virtual_mem
{
  const sycl::context context = q.get_context();
  const size_t page = std::lcm(ex::get_mem_granularity(context), ex::get_mem_granularity(q.get_device(), context));
  const uintptr_t start = ex::reserve_virtual_mem(2 * page, context);
  ex::physical_mem low(q, page), high(q, page);
  int *first = (int *)low.map(start, page, ex::address_access_mode::read_write);
  int *second = (int *)high.map(start + page, page, ex::address_access_mode::read_write);
  // One pointer reaches across both mappings.
  q.single_task([=] { first[0] = 1, first[page / sizeof(int)] = 40; }).wait();
  ex::unmap(first, page, context), ex::unmap(second, page, context);
  // Physical memory keeps its contents at another address.
  high.map(start, page, ex::address_access_mode::read);
  q.single_task([=] { r[0] = first[0]; }).wait();
  r[0] += 2 * (ex::get_access_mode(first, page, context) == ex::address_access_mode::read);
  ex::unmap(first, page, context);
  ex::free_virtual_mem(start, 2 * page, context);
}
// test: async_allocation +async_memory_alloc @async_memory_alloc
{
  ex::memory_pool pool(q, sycl::usm::alloc::device);
  int *plain = (int *)ex::async_malloc(q, sycl::usm::alloc::device, 4096);
  int *pooled = (int *)ex::async_malloc_from_pool(q, 4096, pool);
  q.fill(plain, 40, 1024), q.fill(pooled, 1, 1024);
  q.single_task([=] { r[0] = plain[1023] + pooled[1023]; }).wait();
  r[0] += pool.get_used_size_current() >= 4096;
  ex::async_free(q, plain), ex::async_free(q, pooled);
  q.wait();
}
