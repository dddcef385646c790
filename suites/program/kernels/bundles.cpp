#include <sycl/kernel_handler.hpp>
#include <sycl/specialization_id.hpp>

namespace CONFORMANCE_PROGRAM {

using sycl::bundle_state;

struct record { char small; int wide; short last; };

constexpr sycl::specialization_id<int> number{7};
constexpr sycl::specialization_id<record> three{record{1, 2, 3}};
constexpr sycl::specialization_id<bool> flag{false};

// Device memory for some results, which are copied to the host at the end of its life.
struct results {
  results(sycl::queue &queue, int *out, size_t count) : queue(queue), out(out), count(count), values(sycl::malloc_device<int>(count, queue)) {
    queue.memcpy(values, out, count * sizeof(int));
  }
  ~results() {
    queue.memcpy(out, values, count * sizeof(int)).wait();
    sycl::free(values, queue);
  }
  sycl::queue &queue;
  int *out;
  size_t count;
  int *values;
};

struct answer {
  int *out;
  void operator()() const { *out = 42; }
};

struct store_constants {
  int *out;
  void operator()(sycl::kernel_handler constants) const {
    const record members = constants.get_specialization_constant<three>();
    out[0] = /* site: constant */ constants.get_specialization_constant<number>() /* end */;
    out[1] = members.small;
    out[2] = members.wide;
    out[3] = members.last;
    out[4] = constants.get_specialization_constant<flag>();
  }
};

template <class Kernel, bundle_state State> auto bundle_of(sycl::queue &queue) {
  return sycl::get_kernel_bundle<State>(queue.get_context(), {queue.get_device()}, {sycl::get_kernel_id<Kernel>()});
}

template <class Kernel> void run_from(sycl::queue &queue, const sycl::kernel_bundle<bundle_state::executable> &bundle, int *out, size_t count) {
  results stored(queue, out, count);
  queue.submit([&](sycl::handler &handler) {
    handler.use_kernel_bundle(bundle);
    handler.single_task<Kernel>(Kernel{stored.values});
  });
}

template <class Prepare> void run_constants(sycl::queue &queue, int *out, Prepare prepare) {
  results stored(queue, out, 5);
  queue.submit([&](sycl::handler &handler) {
    prepare(handler);
    handler.single_task<store_constants>(store_constants{stored.values});
  });
}

#ifdef SYCL_EXT_ONEAPI_DEVICE_GLOBAL
sycl::ext::oneapi::experimental::device_global<int> counter;
#endif

} // namespace CONFORMANCE_PROGRAM

HOST(executable_bundle, conformance::launch &launch, int *out) {
  const auto bundle = bundle_of<answer, bundle_state::executable>(launch.queue);
  out[0] = bundle.has_kernel(sycl::get_kernel_id<answer>(), launch.queue.get_device());
  out[1] = bundle.get_context() == launch.queue.get_context();
  run_from<answer>(launch.queue, bundle, out + 2, 1);
}

// A program that was compiled ahead of time need have no bundle to compile, and then must have an executable one.
template <class Kernel> bool has_input(sycl::queue &queue) {
  return sycl::has_kernel_bundle<sycl::bundle_state::input>(queue.get_context(), {queue.get_device()}, {sycl::get_kernel_id<Kernel>()});
}

HOST(compile_and_link, conformance::launch &launch, int *out) {
  const auto bundle = has_input<answer>(launch.queue) ? sycl::link(sycl::compile(bundle_of<answer, bundle_state::input>(launch.queue)))
                                                      : bundle_of<answer, bundle_state::executable>(launch.queue);
  out[0] = bundle.has_kernel(sycl::get_kernel_id<answer>());
  run_from<answer>(launch.queue, bundle, out + 1, 1);
}

HOST(join_bundles, conformance::launch &launch, int *out) {
  const auto bundle = sycl::join(std::vector{bundle_of<answer, bundle_state::executable>(launch.queue),
                                             bundle_of<store_constants, bundle_state::executable>(launch.queue)});
  out[0] = bundle.has_kernel(sycl::get_kernel_id<answer>());
  out[1] = bundle.has_kernel(sycl::get_kernel_id<store_constants>());
  run_from<answer>(launch.queue, bundle, out + 2, 1);
}

HOST(default_constants, conformance::launch &launch, int *out) {
  run_constants(launch.queue, out, [](sycl::handler &) {});
}

// A value lasts for one command group.
HOST(constants_by_handler, conformance::launch &launch, int *out) {
  run_constants(launch.queue, out + 1, [&](sycl::handler &handler) {
    handler.set_specialization_constant<number>(1);
    handler.set_specialization_constant<number>(100);
    handler.set_specialization_constant<three>({4, 5, 6});
    handler.set_specialization_constant<flag>(true);
    out[0] = handler.get_specialization_constant<number>();
  });
  int later[5] = {};
  run_constants(launch.queue, later, [](sycl::handler &handler) { handler.set_specialization_constant<number>(200); });
  out[6] = later[0];
  run_constants(launch.queue, later, [](sycl::handler &) {});
  out[7] = later[0];
}

HOST(constants_by_bundle, conformance::launch &launch, int *out) {
  auto input = bundle_of<store_constants, bundle_state::input>(launch.queue);
  input.set_specialization_constant<number>(300);
  const auto bundle = sycl::build(input);
  out[0] = bundle.get_specialization_constant<number>();
  run_from<store_constants>(launch.queue, bundle, out + 1, 5);
}

HOST(constant_after_bundle, conformance::launch &launch, int *out) {
  const auto bundle = bundle_of<store_constants, bundle_state::executable>(launch.queue);
  int unused[5] = {};
  *out = 0;
  run_constants(launch.queue, unused, [&](sycl::handler &handler) {
    handler.use_kernel_bundle(bundle);
    try {
      handler.set_specialization_constant<number>(1);
    } catch (const sycl::exception &error) {
      *out = error.code() == sycl::errc::invalid;
    }
  });
}

#ifdef SYCL_EXT_ONEAPI_DEVICE_GLOBAL
HOST(global_variable, conformance::launch &launch, int *out) {
  const int zero = 0, forty = 40;
  results stored(launch.queue, out, 5);
  int *values = stored.values;
  const auto count = [&](int slot) { launch.queue.single_task([=] { values[slot] = counter++; }); };
  count(0);
  count(1);
  count(2);
  launch.queue.copy(&forty, counter);
  count(3);
  int seen = 0;
  launch.queue.copy(counter, &seen).wait();
  launch.queue.memcpy(values + 3, &seen, sizeof seen);
  count(4);
  // The test may run again in this process.
  launch.queue.copy(&zero, counter).wait();
}
#endif
