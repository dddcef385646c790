// Answers questions about a device or a kernel, by name.
#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

namespace conformance {

// `local` has the fastest dimension first. Without `describe`, the question is about the device.
struct question {
  const char *name;
  void (*describe)(entry &);
  size_t dimensions, local[3], local_bytes;
};

struct answer {
  std::vector<int64_t> values;
  std::string text;

  answer(std::string text) : text(std::move(text)) {}
  template <class T, class = decltype(int64_t(T{}))> answer(T number) : values{int64_t(number)} {}
  template <class T> answer(const std::vector<T> &numbers) {
    for (T number : numbers) values.push_back(int64_t(number));
  }
  template <int N> answer(const sycl::range<N> &sizes) {
    for (int d = N - 1; d >= 0; d--) values.push_back(sizes[d]);
  }
};

inline std::string aspect_names(const sycl::device &device) {
  std::string names;
#define __SYCL_ASPECT(name, id) if (device.has(sycl::aspect::name)) names += #name " ";
#include <sycl/info/aspects.def>
#undef __SYCL_ASPECT
  return names;
}

inline std::string architecture_name(const sycl::device &device) {
  namespace experimental = sycl::ext::oneapi::experimental;
  auto architecture = device.get_info<experimental::info::device::architecture>();
#define __SYCL_ARCHITECTURE(name, id) if (architecture == experimental::architecture::name) return #name;
#define __SYCL_ARCHITECTURE_ALIAS(name, id)
#include <sycl/ext/oneapi/experimental/device_architecture.def>
#undef __SYCL_ARCHITECTURE
#undef __SYCL_ARCHITECTURE_ALIAS
  return "unknown";
}

inline std::string denormal_types(const sycl::device &device) {
  namespace info = sycl::info::device;
  auto keeps = [](const auto &config) { return std::count(config.begin(), config.end(), sycl::info::fp_config::denorm); };
  std::string names;
  if (device.has(sycl::aspect::fp16) && keeps(device.get_info<info::half_fp_config>())) names += "fp16 ";
  if (keeps(device.get_info<info::single_fp_config>())) names += "fp32 ";
  if (device.has(sycl::aspect::fp64) && keeps(device.get_info<info::double_fp_config>())) names += "fp64 ";
  return names;
}

inline answer ask_device(const sycl::device &device, const std::string &asked) {
#define DESCRIPTOR(name) if (asked == #name) return device.get_info<sycl::info::device::name>();
  DESCRIPTOR(name) DESCRIPTOR(vendor) DESCRIPTOR(vendor_id) DESCRIPTOR(version) DESCRIPTOR(driver_version)
  DESCRIPTOR(max_compute_units) DESCRIPTOR(max_work_item_dimensions) DESCRIPTOR(max_work_group_size)
  DESCRIPTOR(max_num_sub_groups) DESCRIPTOR(sub_group_sizes) DESCRIPTOR(sub_group_independent_forward_progress)
  DESCRIPTOR(address_bits) DESCRIPTOR(max_mem_alloc_size) DESCRIPTOR(max_parameter_size) DESCRIPTOR(mem_base_addr_align)
  DESCRIPTOR(global_mem_size) DESCRIPTOR(global_mem_cache_size) DESCRIPTOR(global_mem_cache_line_size)
  DESCRIPTOR(local_mem_size) DESCRIPTOR(local_mem_type) DESCRIPTOR(max_constant_buffer_size) DESCRIPTOR(max_constant_args)
  DESCRIPTOR(half_fp_config) DESCRIPTOR(single_fp_config) DESCRIPTOR(double_fp_config)
  DESCRIPTOR(atomic_memory_order_capabilities) DESCRIPTOR(atomic_memory_scope_capabilities)
  DESCRIPTOR(atomic_fence_order_capabilities) DESCRIPTOR(atomic_fence_scope_capabilities)
  DESCRIPTOR(profiling_timer_resolution) DESCRIPTOR(printf_buffer_size) DESCRIPTOR(is_endian_little)
#undef DESCRIPTOR
  if (asked == "max_work_item_sizes") return device.get_info<sycl::info::device::max_work_item_sizes<3>>();
  if (asked == "max_work_groups") {
    const sycl::id<3> most = device.get_info<sycl::ext::oneapi::experimental::info::device::max_work_groups<3>>();
    return sycl::range<3>(most[0], most[1], most[2]);
  }
  if (asked == "free-memory") return device.get_info<sycl::ext::intel::info::device::free_memory>();
  if (asked == "platform") return device.get_platform().get_info<sycl::info::platform::name>();
  if (asked == "device_type") return std::string(device.is_cpu() ? "cpu" : device.is_gpu() ? "gpu" : "accelerator");
  if (asked == "aspects") return aspect_names(device);
  if (asked == "architecture") return architecture_name(device);
  if (asked == "denormals") return denormal_types(device);
  if (asked == "compiler") return std::string(__VERSION__);
  if (asked == "backend") {
    std::ostringstream name;
    name << device.get_backend();
    return name.str();
  }
  if (asked == "supports_fusion") {
#ifdef SYCL_EXT_CODEPLAY_KERNEL_FUSION
    return device.get_info<sycl::ext::codeplay::experimental::info::device::supports_fusion>();
#else
    return false;
#endif
  }
  throw std::invalid_argument("there is no such question about a SYCL device");
}

template <int N>
answer ask_launch(const sycl::kernel &kernel, sycl::queue &queue, const std::string &asked, sycl::range<N> local, size_t bytes) {
  namespace info = sycl::ext::oneapi::experimental::info::kernel_queue_specific;
  if (asked == "sub-group-size") return kernel.ext_oneapi_get_info<info::max_sub_group_size>(queue, local);
  if (asked == "sub-group-count") return kernel.ext_oneapi_get_info<info::num_sub_groups>(queue, local);
  if (asked == "cooperative-group-limit") return kernel.ext_oneapi_get_info<info::max_num_work_groups>(queue, local, bytes);
  throw std::invalid_argument("there is no such question about a SYCL kernel");
}

inline answer ask(sycl::queue &queue, const question &about) {
  const std::string asked = about.name;
  const sycl::device device = queue.get_device();
  if (!about.describe) return ask_device(device, asked);

  entry target{};
  about.describe(target);
  if (!target.kernel) throw std::invalid_argument("a host entry is not a kernel");
  const sycl::kernel_id id = target.kernel();
  if (!sycl::is_compatible({id}, device))
    throw sycl::exception(sycl::errc::kernel_not_supported, "is_compatible is false for the kernel and the device");
  const sycl::kernel kernel =
      sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue.get_context(), {device}, {id}).get_kernel(id);

  namespace info = sycl::info::kernel_device_specific;
#define DESCRIPTOR(name) if (asked == #name) return kernel.get_info<info::name>(device);
  DESCRIPTOR(work_group_size) DESCRIPTOR(compile_work_group_size) DESCRIPTOR(preferred_work_group_size_multiple)
  DESCRIPTOR(private_mem_size) DESCRIPTOR(max_num_sub_groups) DESCRIPTOR(compile_num_sub_groups)
  DESCRIPTOR(max_sub_group_size) DESCRIPTOR(compile_sub_group_size)
#undef DESCRIPTOR
  if (asked == "kernel-group-limit") return kernel.get_info<info::work_group_size>(device);
  if (asked == "compile-sub-group-size") return kernel.get_info<info::compile_sub_group_size>(device);

  const size_t *local = about.local;
  switch (about.dimensions) {
  case 2: return ask_launch(kernel, queue, asked, sycl::range{local[1], local[0]}, about.local_bytes);
  case 3: return ask_launch(kernel, queue, asked, sycl::range{local[2], local[1], local[0]}, about.local_bytes);
  default: return ask_launch(kernel, queue, asked, sycl::range{local[0]}, about.local_bytes);
  }
}

} // namespace conformance
