// Extensions that give other ways to define a kernel.
<%template "extension.cpp"%>

// Builds a source at run time, and launches its kernel "answer" with one work-group.
template <class Source> void build_and_run(sycl::queue &q, int *r, ex::source_language language, const Source &source) {
  if (!q.get_device().ext_oneapi_can_build(language)) {
    r[0] = not_offered;
    return;
  }
  auto unbuilt = ex::create_kernel_bundle_from_source(q.get_context(), language, source);
  auto built = ex::build(unbuilt);
  const sycl::kernel kernel = built.ext_oneapi_get_kernel("answer");
  q.submit([&](sycl::handler &h) { h.set_args(r, 42), h.parallel_for(one_group, kernel); }).wait();
}

// test: free_function_kernel +free_function_kernels
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::nd_range_kernel<1>)) void free_answer(int *r, int value) {
  const int own = one::this_work_item::get_nd_item<1>().get_local_id(0);
  r[7 - own] = value + own - 7;
}
{
  auto bundle = ex::get_kernel_bundle<free_answer, sycl::bundle_state::executable>(q.get_context());
  const sycl::kernel kernel = bundle.ext_oneapi_get_kernel<free_answer>();
  q.submit([&](sycl::handler &h) { h.set_args(r, 42), h.parallel_for(one_group, kernel); }).wait();
}
// test: built_from_sycl +kernel_compiler
{
  build_and_run(q, r, ex::source_language::sycl, std::string(R"(
    #include <sycl/sycl.hpp>
    extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((sycl::ext::oneapi::experimental::nd_range_kernel<1>))
    void answer(int *r, int value) {
      const int own = sycl::ext::oneapi::this_work_item::get_nd_item<1>().get_local_id(0);
      r[7 - own] = value + own - 7;
    })"));
}
// test: built_from_opencl +kernel_compiler +kernel_compiler_opencl
{
  build_and_run(q, r, ex::source_language::opencl,
                std::string("kernel void answer(global int *r, int value) { r[7 - get_local_id(0)] = value + get_local_id(0) - 7; }"));
}
// test: built_from_spirv +kernel_compiler +kernel_compiler_spirv
constexpr uint32_t op(uint32_t code, uint32_t words) { return words << 16 | code; }
// kernel void answer(global int *r, int value) { *r = value; }
constexpr uint32_t module[] = {
    0x07230203, 0x00010000, 0, 9, 0,                   // the header, for ids below 9
    op(17, 2), 4, op(17, 2), 6,                        // OpCapability Addresses, Kernel
    op(14, 3), 2, 2,                                   // OpMemoryModel Physical64 OpenCL
    op(15, 5), 6, 5, 0x77736e61, 0x00007265,           // OpEntryPoint Kernel %5 "answer"
    op(19, 2), 1, op(21, 4), 2, 32, 0,                 // %1 = void, %2 = int
    op(32, 4), 3, 5, 2, op(33, 5), 4, 1, 3, 2,         // %3 = global int *, %4 = void (%3, %2)
    op(54, 5), 1, 5, 0, 4,                             // %5 = OpFunction
    op(55, 3), 3, 6, op(55, 3), 2, 7,                  // %6 = r, %7 = value
    op(248, 2), 8, op(62, 3), 6, 7, op(253, 1), op(56, 1), // OpLabel, OpStore, OpReturn, OpFunctionEnd
};
{
  const auto *bytes = (const std::byte *)module;
  build_and_run(q, r, ex::source_language::spirv, std::vector<std::byte>(bytes, bytes + sizeof module));
}
