#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
<%- if .Half%>
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
<%- end%>
<%- if .Double%>
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
<%- end%>

#define LINEAR(id, size) (id(0) + size(0) * (id(1) + size(1) * id(2)))
#define VOLUME(size) (size(0) * size(1) * size(2))
#define BY_LOCAL_ID(function, x, n) \
  (get_work_dim() == 1   ? function(x, n) \
   : get_work_dim() == 2 ? function(x, n % get_local_size(0), n / get_local_size(0)) \
                         : function(x, n % get_local_size(0), n / get_local_size(0) % get_local_size(1), \
                                    n / get_local_size(0) / get_local_size(1)))
<%- if .SharesID%>

static __attribute__((noinline)) uint shared_sub_group_id(void) { return get_sub_group_id(); }
<%- end%>
<%range $kernel := .Kernels%>
<%- if .Chained%><%range $section := .Sections%>
static <%if eq $kernel.Flow "guarded"%>__attribute__((noinline)) <%end%><%.ResultBits%> <%$kernel.Name%>_<%.Index%>(
    uint call, size_t i, ulong id, int sent, <%.OperandBits%> first<%if .Paired%>, <%.OperandBits%> second<%end%>) {
  <%.ResultBits%> result = 0;
<%- range .Calls%>
  {
    const bool chosen = call == <%.Index%>;
    const int arg = <%range $n, $call := $section.Like .%><%if $n%> || <%end%>call == <%$call%><%end%> ? sent : 0;
    const <%.Operand%> x = <%if not (or .Total .Moves)%>!chosen ? (<%.Operand%>)0 : <%end%>as_<%.Operand%>(first)
      <%- if $section.Paired%>, y = as_<%.Operand%>(second)<%end%>;
    <%.Result%> r = 0;
    <%.Statement%>
    result = chosen ? as_<%$section.ResultBits%>(r) : result;
  }
<%- end%>
  return result;
}
<%end%><%end%>
<%if .Size%>__attribute__((intel_reqd_sub_group_size(<%.Size%>)))<%end%>
kernel void <%.Name%>(global const void *in, global void *out, global ulong *ids, global const int *args,
    global const uint *active, uint section, uint call, uint count<%if eq .Flow "uneven"%>, global uint *rounds<%end%>
    <%- if .Scratch%>, local ulong *memory<%end%>) {
  size_t i = LINEAR(get_global_id, get_global_size);
  const size_t self = LINEAR(get_local_id, get_local_size);
<%- if .WorkGroup%>
  const ulong id = (ulong)self << 16 | (ulong)VOLUME(get_local_size) << 32 | (ulong)VOLUME(get_local_size) << 48;
<%- else%>
  const ulong id = <%if $.SharesID%>shared<%else%>get<%end%>_sub_group_id() | (ulong)get_sub_group_local_id() << 16 | (ulong)get_sub_group_size() << 32 |
                   (ulong)get_max_sub_group_size() << 48;
<%- end%>
  ids[i] = id;
  if (count == 0) return;
<%- if eq .Flow "looped"%>
  for (uint done = 0; done < count; done += VOLUME(get_global_size), i += VOLUME(get_global_size))
<%- else if eq .Flow "uneven"%>
  uint tally = 0;
  for (int round = 0, last = active[i] - 1; round <= last; round++, tally++)
  if (round == 0)
<%- end%>
  switch (section) {
<%- range .Sections%>
  case <%.Index%>: {
    global const <%.Operand%> *source = (global const <%.Operand%> *)in;
    global <%.Result%> *target = (global <%.Result%> *)out;
    const int arg = args[i];
<%- $section := .%><%$width := .OperandWidth%>
    const <%.OperandBits%> first = {<%range $n := $width%>source[i + <%$n%> * count], <%end%>}
      <%- if .Paired%>, second = {<%range $n := $width%>source[i + (<%$width%> + <%$n%>) * count], <%end%>}<%end%>;
    <%if eq $kernel.Flow "guarded"%>if (active[i]) <%end%>{
<%- if $kernel.Chained%>
      const <%.ResultBits%> result = <%$kernel.Name%>_<%.Index%>(call, i, id, arg, first<%if .Paired%>, second<%end%>);
<%- else%>
      <%.ResultBits%> result = 0;
      switch (call) {
<%- /* A vector that may also stay 0 is dear to compile. */%>
<%- if and (eq (len .Calls) 1) (ne .ResultWidth 1)%>
      default:
<%- end%>
<%- range .Calls%>
      case <%.Index%>: {
<%- if $section.Scratch%>
        local <%.Element%> *scratch = (local <%.Element%> *)memory;
<%- end%>
        const <%.Operand%> x = as_<%.Operand%>(first)<%if $section.Paired%>, y = as_<%.Operand%>(second)<%end%>;
        <%.Result%> r = 0;
        <%.Statement%>
        result = as_<%$section.ResultBits%>(r);
      } break;
<%- end%>
      }
<%- end%>
<%- if not .Stores%>
<%- else if eq .ResultWidth 1%>
      target[i] = result;
<%- else%>
      <%range $n := .ResultWidth%>target[i + <%$n%> * count] = result.s<%printf "%x" $n%>; <%end%>
<%- end%>
    }
  } break;
<%- end%>
  }
<%- if eq .Flow "uneven"%>
  rounds[i] = tally;
<%- end%>
}
<%end%>
