// What the files extension_*.cpp share. Each of their tests starts with its name and what it requires, where + stands for
// sycl_ext_oneapi_ and @ for aspect-ext_oneapi_. Declarations may follow, and then a body that starts with { in the first column.
// The body must leave 42 in r[0]. The queue q is in order, and r is 64 zeros that host and device share.
#include <sycl/sycl.hpp>

namespace one = sycl::ext::oneapi;
namespace ex = one::experimental;
namespace intel = sycl::ext::intel;
using item = sycl::nd_item<1>;
inline const sycl::nd_range<1> one_group(8, 8);

// A body leaves this in r[0] if the extension's own query says that the device does not offer it.
constexpr int not_offered = -1;

#define CHECK(name)                                                                                                    \
  namespace CONFORMANCE_PROGRAM { void name##_check(sycl::queue &q, int *r); }                                         \
  HOST(name, conformance::launch &launch, int *out) {                                                                  \
    int *r = sycl::malloc_shared<int>(64, launch.queue);                                                               \
    launch.queue.fill(r, 0, 64).wait();                                                                                \
    name##_check(launch.queue, r);                                                                                     \
    launch.queue.wait_and_throw();                                                                                     \
    *out = r[0];                                                                                                       \
    sycl::free(r, launch.queue);                                                                                       \
  }                                                                                                                    \
  void CONFORMANCE_PROGRAM::name##_check(sycl::queue &q, int *r)
