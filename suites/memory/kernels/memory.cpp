#include <sycl/atomic_ref.hpp>
#include <sycl/ext/oneapi/experimental/graph.hpp>
#include <sycl/ext/oneapi/memcpy2d.hpp>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

namespace CONFORMANCE_PROGRAM {

using byte = unsigned char;
using sycl::usm::alloc;

// A plan, as the suite writes it.
enum action : int64_t { transfer, fill, through_map, mix, migrate };
enum memory_kind : int64_t { usm_device, usm_host, usm_shared, usm_system, plain_buffer, host_buffer, sub_buffer };
enum ordering : int64_t { in_order, by_events, three_queues, by_barriers, as_graph };
constexpr int64_t host_input = -1;

struct place { int64_t memory, offset, row_pitch, slice_pitch; };
// Bit i of waits is set if the step depends on step i of the body.
struct step { action what; int64_t width, rows, slices, is_box, pattern, margin; place to, from; int64_t waits; };
struct plan { memory_kind kind; ordering order; int64_t allocations, first, body, last, replays; };

template <int N> struct pattern { byte bytes[N]; };

template <int... N> sycl::event fill_with(sycl::queue &queue, byte *to, const byte *from, const step &s, const std::vector<sycl::event> &waits) {
  sycl::event done;
  ((s.pattern == N ? void(done = queue.fill(to, *(const pattern<N> *)from, s.width / N, waits)) : void()), ...);
  return done;
}

struct pointers {
  sycl::context context;
  bool is_system;
  byte *input, *output;
  std::vector<byte *> allocations;

  pointers(sycl::queue &queue, const plan &p, const int64_t *sizes, byte *input, byte *output)
      : context(queue.get_context()), is_system(p.kind == usm_system), input(input), output(output) {
    const alloc kind = p.kind == usm_device ? alloc::device : p.kind == usm_host ? alloc::host : alloc::shared;
    for (int64_t i = 0; i < p.allocations; i++) {
      allocations.push_back((byte *)(is_system ? std::malloc(sizes[i]) : sycl::aligned_alloc(128, sizes[i], queue, kind)));
      if (!allocations.back()) throw sycl::exception(sycl::make_error_code(sycl::errc::memory_allocation), "the allocation gave nullptr");
    }
  }
  ~pointers() {
    for (byte *memory : allocations) is_system ? std::free(memory) : sycl::free(memory, context);
  }

  byte *at(const place &p) const { return (p.memory >= 0 ? allocations[p.memory] : p.memory == host_input ? input : output) + p.offset; }

  sycl::event submit(sycl::queue &queue, const step &s, std::vector<sycl::event> waits) const {
    byte *to = at(s.to), *from = at(s.from);
    switch (s.what) {
    case fill:
      return s.pattern == 1 ? queue.memset(to, *from, s.width, waits) : fill_with<2, 3, 4, 8, 12, 16, 32, 64, 128>(queue, to, from, s, waits);
    case through_map:
      queue.wait_and_throw();
      std::memcpy(to, from, s.width);
      return {};
    case mix:
      return queue.parallel_for(sycl::range<1>(s.width), waits, [=](sycl::id<1> i) { to[i] = 3 * to[i] + from[i]; });
    case migrate:
      return queue.prefetch(to, s.width, waits);
    default:
      if (!s.is_box) return queue.memcpy(to, from, /* site: length */ s.width /* end */, waits);
      for (int64_t z = 0; z < s.slices; z++)
        waits = {queue.ext_oneapi_memcpy2d(to + z * s.to.slice_pitch, s.to.row_pitch, from + z * s.from.slice_pitch, s.from.row_pitch, s.width, s.rows, waits)};
      return waits[0];
    }
  }
};

// The runtime orders the commands on buffers itself, by their accessors.
struct buffers {
  using buffer = sycl::buffer<byte>;
  byte *input, *output;
  std::vector<std::vector<byte>> host_memory;
  std::vector<buffer> parent, allocations;

  buffers(sycl::queue &queue, const plan &p, const int64_t *sizes, byte *input, byte *output) : input(input), output(output) {
    const size_t unit = queue.get_device().get_info<sycl::info::device::mem_base_addr_align>() / 8;
    std::vector<size_t> origins = {unit};
    for (int64_t i = 0; i < p.allocations; i++) origins.push_back((origins.back() + sizes[i] + unit - 1) / unit * unit);
    if (p.kind == sub_buffer) parent.emplace_back(sycl::range<1>(origins.back()));
    for (int64_t i = 0; i < p.allocations; i++) {
      const sycl::range<1> size(sizes[i]);
      if (p.kind == sub_buffer) allocations.emplace_back(parent[0], sycl::id<1>(origins[i]), size);
      else if (p.kind == plain_buffer) allocations.emplace_back(size);
      else allocations.emplace_back(host_memory.emplace_back(sizes[i]).data(), size, sycl::property_list{sycl::property::buffer::use_host_ptr()});
    }
  }

  sycl::event submit(sycl::queue &queue, const step &s, const std::vector<sycl::event> &) {
    const sycl::range<1> size(s.width);
    if (s.what == through_map) {
      const bool writes = s.from.memory < 0;
      const place &p = writes ? s.to : s.from;
      sycl::host_accessor mapping(allocations[p.memory], size + 2 * s.margin, sycl::id<1>(p.offset - s.margin));
      if (writes) std::memcpy(&mapping[s.margin], input + s.from.offset, s.width);
      else std::memcpy(output + s.to.offset, &mapping[s.margin], s.width);
      return {};
    }
    return queue.submit([&](sycl::handler &handler) {
      auto source = [&] { return sycl::accessor(allocations[s.from.memory], handler, size, sycl::id<1>(s.from.offset), sycl::read_only); };
      if (s.to.memory < 0) return handler.copy(source(), output + s.to.offset);
      sycl::accessor to(allocations[s.to.memory], handler, size, sycl::id<1>(s.to.offset), sycl::read_write);
      if (s.what == fill) return handler.fill(to, input[s.from.offset]);
      if (s.from.memory < 0) return handler.copy((const byte *)input + s.from.offset, to);
      auto from = source();
      if (s.what == transfer) return handler.copy(from, to);
      handler.parallel_for(size, [=](sycl::id<1> i) { to[i] = 3 * to[i] + from[i]; });
    });
  }
};

template <class Memory> void carry_out(sycl::queue &main, const plan &p, const step *steps, Memory memory) {
  auto one_by_one = [&](const step *from, int64_t count) {
    for (int64_t i = 0; i < count; i++) memory.submit(main, from[i], {});
    main.wait_and_throw();
  };
  one_by_one(steps, p.first);
  const step *body = steps + p.first;
  std::vector<sycl::queue> queues;
  for (int i = 0; i < (p.order == three_queues ? 3 : 1); i++)
    queues.push_back(p.order == in_order ? main : sycl::queue(main.get_context(), main.get_device()));
  auto submit_body = [&] {
    std::vector<sycl::event> events;
    for (int64_t i = 0; i < p.body; i++) {
      sycl::queue &queue = queues[i % queues.size()];
      std::vector<sycl::event> waits;
      for (int64_t earlier = 0; earlier < std::min<int64_t>(i, 63); earlier++)
        if (body[i].waits >> earlier & 1) waits.push_back(events[earlier]);
      if (p.order == by_barriers && !waits.empty()) {
        i % 2 ? queue.ext_oneapi_submit_barrier() : queue.ext_oneapi_submit_barrier(waits);
        waits.clear();
      }
      events.push_back(memory.submit(queue, body[i], waits));
    }
  };
  if (p.order == as_graph) {
    sycl::ext::oneapi::experimental::command_graph graph(main.get_context(), main.get_device());
    graph.begin_recording(queues[0]);
    submit_body();
    graph.end_recording();
    auto runnable = graph.finalize();
    for (int64_t i = 0; i < p.replays; i++) queues[0].ext_oneapi_graph(runnable).wait_and_throw();
  } else {
    submit_body();
  }
  for (sycl::queue &queue : queues) queue.wait_and_throw();
  one_by_one(body + p.body, p.last);
}

inline void add_one(sycl::queue &queue, sycl::buffer<uint32_t> &buffer) {
  queue.submit([&](sycl::handler &handler) {
    sycl::accessor value(buffer, handler);
    handler.single_task([=] { value[0]++; });
  });
}

inline void ask_about(sycl::queue &queue, alloc kind, uint32_t *out) {
  byte *memory = (byte *)sycl::aligned_alloc(128, 100, queue, kind);
  out[0] = memory && (uintptr_t)memory % 128 == 0;
  out[1] = sycl::get_pointer_type(memory + 99, queue.get_context()) == kind;
  out[2] = sycl::get_pointer_device(memory, queue.get_context()) == queue.get_device();
  out[3] = sycl::get_pointer_type(out, queue.get_context()) == alloc::unknown;
  sycl::free(memory, queue);
}

// Counts the additions that are lost while the host and the device change one value.
inline uint32_t lost_additions(sycl::queue &queue, alloc kind) {
  constexpr uint32_t each = 1 << 18;
  uint32_t *count = sycl::malloc<uint32_t>(1, queue, kind);
  *count = 0;
  queue.parallel_for(sycl::range<1>(each), [=](sycl::id<1>) {
    sycl::atomic_ref<uint32_t, sycl::memory_order::relaxed, sycl::memory_scope::system>{*count}++;
  });
  for (uint32_t i = 0; i < each; i++) __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
  queue.wait_and_throw();
  const uint32_t lost = 2 * each - *count;
  sycl::free(count, queue);
  return lost;
}

} // namespace CONFORMANCE_PROGRAM

HOST(run_plan, conformance::launch &launch, const int64_t *header, const int64_t *sizes, const int64_t *words, unsigned char *input, unsigned char *output) {
  const plan &p = *(const plan *)header;
  if (p.kind >= plain_buffer) carry_out(launch.queue, p, (const step *)words, buffers(launch.queue, p, sizes, input, output));
  else carry_out(launch.queue, p, (const step *)words, pointers(launch.queue, p, sizes, input, output));
}

// A buffer writes back to memory that is not const, unless it is told otherwise.
HOST(write_back, conformance::launch &launch, uint32_t *out) {
  std::fill_n(out, 6, 1);
  const sycl::range<1> one(1);
  sycl::buffer<uint32_t> usual(out, one), from_const((const uint32_t *)out + 1, one), kept(out + 2, out + 3), silent(out + 4, out + 5), shown(out + 4, out + 5);
  kept.set_final_data(out + 2);
  kept.set_write_back(false);
  shown.set_final_data(out + 3);
  for (auto *buffer : {&usual, &from_const, &kept, &silent, &shown}) add_one(launch.queue, *buffer);
  out[5] = sycl::host_accessor(silent)[0];
}

// Counts the wrong elements after a fill, a copy from the host and a copy between boxes of three dimensions.
HOST(ranged_accessors, conformance::launch &launch, uint32_t *out) {
  const sycl::range<3> whole(4, 5, 7), other(3, 6, 5), box(2, 3, 4);
  const sycl::id<3> origin(1, 2, 3), other_origin(1, 0, 1);
  std::vector<uint32_t> numbers(box.size()), zeros(whole.size());
  for (size_t i = 0; i < numbers.size(); i++) numbers[i] = i + 1;
  sycl::buffer<uint32_t, 3> first((const uint32_t *)zeros.data(), whole), second((const uint32_t *)zeros.data(), other);
  auto wrong = [&](sycl::buffer<uint32_t, 3> &buffer, sycl::id<3> start, bool is_numbered) {
    sycl::host_accessor seen(buffer);
    const sycl::range<3> size = buffer.get_range();
    uint32_t count = 0;
    for (size_t i = 0; i < size.size(); i++) {
      const sycl::id<3> at(i / size[2] / size[1], i / size[2] % size[1], i % size[2]), in = at - start;
      const bool inside = in[0] < box[0] && in[1] < box[1] && in[2] < box[2];
      count += seen[at] != (!inside ? 0 : is_numbered ? (in[0] * box[1] + in[1]) * box[2] + in[2] + 1 : 77);
    }
    return count;
  };
  launch.queue.submit([&](sycl::handler &handler) { handler.fill(sycl::accessor(first, handler, box, origin), 77u); });
  out[0] = wrong(first, origin, false);
  launch.queue.submit([&](sycl::handler &handler) { handler.copy((const uint32_t *)numbers.data(), sycl::accessor(first, handler, box, origin)); });
  out[1] = wrong(first, origin, true);
  launch.queue.submit([&](sycl::handler &handler) {
    handler.copy(sycl::accessor(first, handler, box, origin, sycl::read_only), sycl::accessor(second, handler, box, other_origin));
  });
  out[2] = wrong(second, other_origin, true);
}

HOST(reinterpreted, conformance::launch &launch, uint32_t *out) {
  const uint32_t start[2] = {0x0301, 0};
  sycl::buffer<uint32_t> words(start, sycl::range<1>(2));
  auto bytes = words.reinterpret<byte>(sycl::range<1>(8));
  launch.queue.submit([&](sycl::handler &handler) { handler.fill(sycl::accessor(bytes, handler, sycl::range<1>(4), sycl::id<1>(4)), byte(9)); });
  add_one(launch.queue, words);
  sycl::host_accessor seen(words);
  out[0] = seen[0], out[1] = seen[1];
}

HOST(host_task_in_order, conformance::launch &launch, uint32_t *out) {
  sycl::queue queue(launch.queue.get_context(), launch.queue.get_device());
  *out = 1;
  sycl::buffer<uint32_t> buffer(out, sycl::range<1>(1));
  for (int round = 0; round < 2; round++) {
    add_one(queue, buffer);
    queue.submit([&](sycl::handler &handler) {
      sycl::accessor value(buffer, handler, sycl::read_write_host_task);
      handler.host_task([=] { value[0] *= 2 + 3 * round; });
    });
  }
}

HOST(device_queries, conformance::launch &launch, uint32_t *out) { ask_about(launch.queue, alloc::device, out); }
HOST(host_queries, conformance::launch &launch, uint32_t *out) { ask_about(launch.queue, alloc::host, out); }
HOST(shared_queries, conformance::launch &launch, uint32_t *out) { ask_about(launch.queue, alloc::shared, out); }
HOST(host_atomics, conformance::launch &launch, uint32_t *out) { *out = lost_additions(launch.queue, alloc::host); }
HOST(shared_atomics, conformance::launch &launch, uint32_t *out) { *out = lost_additions(launch.queue, alloc::shared); }
