#include <sycl/ext/oneapi/experimental/alloca.hpp>
#include <sycl/kernel_handler.hpp>
#include <sycl/specialization_id.hpp>

namespace CONFORMANCE_PROGRAM {
constexpr sycl::specialization_id<size_t> length{4};
}

HOST(sized_array, conformance::launch &launch, int *out) {
  int *sums = sycl::malloc_device<int>(2, launch.queue);
  launch.queue.copy(out, sums, 2);
  for (int run = 0; run < 2; run++)
    launch.queue.submit([&, sum = sums + run](sycl::handler &handler) {
      if (run == 1) handler.set_specialization_constant<length>(10);
      handler.single_task([sum](sycl::kernel_handler constants) {
        auto array = sycl::ext::oneapi::experimental::private_alloca<int, length, sycl::access::decorated::no>(constants);
        const size_t count = constants.get_specialization_constant<length>();
        for (size_t i = 0; i < count; i++) array[i] = i;
        *sum = 0;
        for (size_t i = 0; i < count; i++) *sum += array[i];
      });
    });
  launch.queue.copy(sums, out, 2).wait();
  sycl::free(sums, launch.queue);
}
