#include <sycl/ext/oneapi/sub_group_mask.hpp>
#include <sycl/group_algorithm.hpp>
#include <sycl/group_barrier.hpp>
<%- if .NonUniform%>
#include <sycl/ext/oneapi/experimental/ballot_group.hpp>
#include <sycl/ext/oneapi/experimental/fixed_size_group.hpp>

template <int N> static auto cluster(sycl::sub_group g) { return sycl::ext::oneapi::experimental::get_fixed_size_group<N>(g); }
<%- end%>

template <class T, int N> using value = std::conditional_t<N == 1, T, sycl::vec<T, N>>;

template <int N, class T> static value<T, N> load(const T *from, unsigned stride) {
  value<T, N> x;
  if constexpr (N == 1) x = *from;
  else for (int n = 0; n < N; n++) x[n] = from[n * stride];
  return x;
}

template <int N, class T> static void store(T *to, unsigned stride, value<T, N> r) {
  if constexpr (N == 1) *to = r;
  else for (int n = 0; n < N; n++) to[n * stride] = r[n];
}

template <class Mask> static sycl::vec<std::uint32_t, 4> words(Mask ballot) {
  sycl::vec<std::uint32_t, 4> all{0};
  for (unsigned n = 0; n < 4 && 32 * n < ballot.size(); n++) {
    std::uint32_t word;
    ballot.extract_bits(word, 32 * n);
    all[n] = word;
  }
  return all;
}
<%range $kernel := .Kernels%>
KERNEL_WITH((<%if .Size%>[[sycl::reqd_sub_group_size(<%.Size%>)]]<%end%>), <%.Name%>, sycl::nd_item<3> item, const char *in, char *out,
    std::uint64_t *ids, const int *args, const unsigned *active, unsigned section, unsigned call, unsigned count
    <%- if eq .Flow "uneven"%>, unsigned *rounds<%end%><%if .Scratch%>, sycl::local_accessor<std::uint64_t> memory<%end%>) {
  std::size_t i = item.get_global_linear_id();
  const std::uint64_t self = item.get_local_linear_id();
<%- if .WorkGroup%>
  const auto g = item.get_group();
  const std::uint64_t size = g.get_local_linear_range(), id = self << 16 | size << 32 | size << 48;
<%- else if .OnlyCall%>
  const auto g = item.get_sub_group();
  const std::uint64_t size = item.get_local_range().size(), id = self << 16 | size << 32 | size << 48;
<%- else%>
  const auto g = item.get_sub_group();
  const std::uint64_t id = g.get_group_linear_id() | std::uint64_t(g.get_local_linear_id()) << 16 |
                           std::uint64_t(g.get_local_linear_range()) << 32 | std::uint64_t(g.get_max_local_range()[0]) << 48;
<%- end%>
  ids[i] = id;
  if (count == 0) return;
<%- if eq .Flow "looped"%>
  const std::size_t items = item.get_global_range().size();
  for (std::size_t done = 0; done < count; done += items, i += items)
<%- else if eq .Flow "uneven"%>
  unsigned tally = 0;
  for (int round = 0, last = active[i] - 1; round <= last; round++, tally++)
  if (round == 0)
<%- end%>
  switch (section) {
<%- range .Sections%>
  case <%.Index%>: {
    using T = <%.Operand%>;
    auto *target = reinterpret_cast<<%.Result%> *>(out);
<%- if .Scratch%>
    T *scratch = reinterpret_cast<T *>(&memory[0]);
<%- end%>
    const auto <%if $kernel.Chained%>loaded<%else%>x<%end%> = load<<%.OperandWidth%>>(reinterpret_cast<const T *>(in) + i, count);
    const int <%if $kernel.Chained%>sent<%else%>arg<%end%> = args[i];
<%- if .Partition%>
    const auto part = sycl::ext::oneapi::experimental::get_ballot_group(g, active[i] != 0);
<%- end%>
    <%if eq $kernel.Flow "guarded"%>if (active[i]) <%end%>{
<%- if $kernel.Chained%>
      value<<%.Result%>, <%.ResultWidth%>> result{};
<%- range .Calls%>
      {
        const bool chosen = call == <%.Index%>;
        const int arg = chosen ? sent : 0;
        const T x = <%if not .Total%>!chosen ? T(0) : <%end%>loaded;
        decltype(result) r{};
        /* site: call */ <%.Statement%> /* end */
        result = chosen ? r : result;
      }
<%- end%>
<%- else%>
      value<<%.Result%>, <%.ResultWidth%>> r{};
      <%template "calls.txt" .%>
<%- end%>
      store<<%.ResultWidth%>>(target + i, count, <%if $kernel.Chained%>result<%else%>r<%end%>);
    }
  } break;
<%- end%>
  }
<%- if eq .Flow "uneven"%>
  rounds[i] = tally;
<%- end%>
}
<%end%>
