// The start of every SYCL translation unit: macros that define kernels and host entries.
#ifndef CONFORMANCE_PRELUDE
#define CONFORMANCE_PRELUDE

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <utility>

#if __has_include(<sycl/detail/core.hpp>)
#include <sycl/detail/core.hpp>
#include <sycl/ext/oneapi/experimental/use_root_sync_prop.hpp>
#include <sycl/half_type.hpp>
#include <sycl/kernel_bundle.hpp>
#include <sycl/platform.hpp>
#include <sycl/properties/all_properties.hpp>
#include <sycl/sub_group.hpp>
#include <sycl/usm.hpp>
#else
#include <sycl/sycl.hpp>
#endif

#ifdef _WIN32
#define CONFORMANCE_EXPORT __declspec(dllexport)
#else
#define CONFORMANCE_EXPORT
#endif

namespace conformance {

enum class argument_kind : int64_t { buffer, read_only, scalar, local };

struct argument {
  argument_kind kind;
  void *data;
  size_t size;
};

// The sizes are in SYCL's order, with the fastest dimension last, and padded in front.
struct launch {
  sycl::queue queue;
  size_t global[3], local[3], offset[3];
  const argument *arguments;
  size_t argument_count;

  template <int N> sycl::range<N> range() const { return last<sycl::range, N>(global); }

  template <int N> sycl::nd_range<N> nd_range() const {
    return {range<N>(), last<sycl::range, N>(local), last<sycl::id, N>(offset)};
  }

  template <template <int> class Sizes, int N> static Sizes<N> last(const size_t *sizes) {
    if constexpr (N == 1) return {sizes[2]};
    else if constexpr (N == 2) return {sizes[1], sizes[2]};
    else return {sizes[0], sizes[1], sizes[2]};
  }
};

// What the function conformance_entry_NAME says about NAME. A host entry has only `call`.
struct entry {
  void (*call)(launch &);
  void (*submit)(launch &, sycl::handler &);
  sycl::kernel_id (*kernel)();
  int dimensions;
  bool cooperative;
  size_t parameter_count;
};

inline const argument &expect(const argument &given, bool matches) {
  if (!matches) throw std::invalid_argument("an argument differs from its parameter in kind or size");
  return given;
}

template <class T> struct parameter {
  using type = T;
  static T from(const argument &given, sycl::handler *) {
    T value;
    if constexpr (std::is_pointer_v<T>) {
      value = static_cast<T>(expect(given, given.kind <= argument_kind::read_only).data);
    } else {
      if constexpr (std::is_same_v<T, size_t>)
        if (given.kind == argument_kind::local) return given.size;
      expect(given, given.kind == argument_kind::scalar && given.size == sizeof value);
      std::memcpy(&value, given.data, sizeof value);
    }
    return value;
  }
};

template <class T> struct parameter<sycl::local_accessor<T, 1>> {
  using type = sycl::local_accessor<T, 1>;
  static type from(const argument &given, sycl::handler *handler) {
    return {expect(given, given.kind == argument_kind::local).size / sizeof(T), *handler};
  }
};

template <class Item> struct shape;

template <int N> struct shape<sycl::nd_item<N>> {
  static constexpr int dimensions = N;
  using type = sycl::nd_range<N>;
  static type of(const launch &request) { return request.nd_range<N>(); }
};

template <int N> struct shape<sycl::item<N>> {
  static constexpr int dimensions = N;
  using type = sycl::range<N>;
  static type of(const launch &request) {
    if (request.local[2] || request.offset[0] || request.offset[1] || request.offset[2])
      throw std::invalid_argument("a kernel that takes a sycl::item has no local size or offset");
    return request.range<N>();
  }
};

template <class Kernel, class Item, class... Parameters, size_t... I>
void submit(void (*body)(Item, Parameters...), std::index_sequence<I...>, launch &request, sycl::handler &handler) {
  Kernel::submit(body, handler, shape<Item>::of(request), parameter<Parameters>::from(request.arguments[I], &handler)...);
}

template <class Kernel, class Item, class... Parameters> void describe_kernel(void (*)(Item, Parameters...), entry &out) {
  out.submit = [](launch &request, sycl::handler &handler) {
    submit<Kernel>(Kernel::body, std::index_sequence_for<Parameters...>{}, request, handler);
  };
  out.kernel = sycl::get_kernel_id<Kernel>;
  out.dimensions = shape<Item>::dimensions;
  out.cooperative = Kernel::cooperative;
  out.parameter_count = sizeof...(Parameters);
}

template <class... Parameters, size_t... I>
void call(void (*body)(launch &, Parameters...), std::index_sequence<I...>, launch &request) {
  body(request, parameter<Parameters>::from(request.arguments[I], nullptr)...);
}

template <class Host, class... Parameters> void describe_host(void (*)(launch &, Parameters...), entry &out) {
  out.call = [](launch &request) { call(Host::body, std::index_sequence_for<Parameters...>{}, request); };
  out.dimensions = 3;
  out.parameter_count = sizeof...(Parameters);
}

} // namespace conformance

// CONFORMANCE_PROGRAM is defined as a name that no other program has. Left undefined, it is the name.
#define KERNEL_NAME(name) CONFORMANCE_PROGRAM::name##_kernel
#define CONFORMANCE_UNWRAP(...) __VA_ARGS__

#define CONFORMANCE_KERNEL(together, property_argument, attributes, name, ...)                                         \
  namespace CONFORMANCE_PROGRAM {                                                                                      \
  struct name##_kernel {                                                                                               \
    static constexpr bool cooperative = together;                                                                      \
    static void body(__VA_ARGS__);                                                                                     \
    template <class Item_, class... Parameters_>                                                                       \
    static void submit(void (*)(Item_, Parameters_...), sycl::handler &handler,                                        \
                       typename conformance::shape<Item_>::type range,                                                 \
                       typename conformance::parameter<Parameters_>::type... arguments) {                              \
      handler.parallel_for<name##_kernel>(range, CONFORMANCE_UNWRAP property_argument[=](Item_ item)                   \
                                                     CONFORMANCE_UNWRAP attributes { body(item, arguments...); });     \
    }                                                                                                                  \
  };                                                                                                                   \
  }                                                                                                                    \
  extern "C" CONFORMANCE_EXPORT void conformance_entry_##name(conformance::entry &out) {                               \
    conformance::describe_kernel<CONFORMANCE_PROGRAM::name##_kernel>(CONFORMANCE_PROGRAM::name##_kernel::body, out);   \
  }                                                                                                                    \
  inline void CONFORMANCE_PROGRAM::name##_kernel::body(__VA_ARGS__)

#define KERNEL(name, ...) CONFORMANCE_KERNEL(false, (), (), name, __VA_ARGS__)
#define KERNEL_WITH(attributes, name, ...) CONFORMANCE_KERNEL(false, (), attributes, name, __VA_ARGS__)
#define COOPERATIVE_KERNEL(name, ...)                                                                                  \
  CONFORMANCE_KERNEL(                                                                                                  \
      true, (sycl::ext::oneapi::experimental::properties{sycl::ext::oneapi::experimental::use_root_sync}, ), (), name, \
      __VA_ARGS__)

#define SUBMIT(name, ...) KERNEL_NAME(name)::submit(KERNEL_NAME(name)::body, __VA_ARGS__)

#define HOST(name, ...)                                                                                                \
  namespace CONFORMANCE_PROGRAM {                                                                                      \
  struct name##_host {                                                                                                 \
    static void body(__VA_ARGS__);                                                                                     \
  };                                                                                                                   \
  }                                                                                                                    \
  extern "C" CONFORMANCE_EXPORT void conformance_entry_##name(conformance::entry &out) {                               \
    conformance::describe_host<CONFORMANCE_PROGRAM::name##_host>(CONFORMANCE_PROGRAM::name##_host::body, out);         \
  }                                                                                                                    \
  void CONFORMANCE_PROGRAM::name##_host::body(__VA_ARGS__)

#endif
