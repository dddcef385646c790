<%- /* A program has three layers: a function for each call, sections that load and store values, and kernels. */ -%>
<%template "prelude"%>
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

// OpenCL C 1.1 has no static functions.
#if __OPENCL_C_VERSION__ >= 120
#define STATIC static
#else
#define STATIC
#endif

#define LINEAR(id, size) (id(0) + size(0) * (id(1) + size(1) * id(2)))
#define VOLUME(size) (size(0) * size(1) * size(2))
#define PACK(low, high) ((uint)(low) | (uint)(high) << 16)
#define BY_LOCAL_ID(function, x, n) \
  (get_work_dim() == 1   ? function(x, n) \
   : get_work_dim() == 2 ? function(x, n % get_local_size(0), n / get_local_size(0)) \
                         : function(x, n % get_local_size(0), n / get_local_size(0) % get_local_size(1), \
                                    n / get_local_size(0) / get_local_size(1)))
<%- if .SharesID%>

STATIC __attribute__((noinline)) uint shared_sub_group_id(void) { return get_sub_group_id(); }
<%- end%>
<%range .Kernels%>
  <%- range .Sections%>
    <%- range .Calls%><%template "call function" .%><%end%>
    <%- if .Kernel.Chained%><%template "chain function" .%><%end%>
  <%- end%>
  <%- template "collective kernel" .%>
<%- end%>

<%- /* The function of one test. Nothing in it depends on which other tests are built with it. */%>
<%- define "call function"%>
STATIC <%if .Section.Kernel.NoInline%>__attribute__((noinline)) <%end%><%.Section.ResultBits%> <%.Name%>(size_t i, uint place, uint sizes, int arg, <%.Section.OperandBits%> first
  <%- if .Section.Paired%>, <%.Section.OperandBits%> second<%end%>
  <%- if .UsesBuffers%>, global const <%.Section.Operand%> *source, global <%.Section.Result%> *target<%end%>
  <%- if .UsesScratch%>, size_t self, local <%.Element%> *scratch<%end%>) {
  const <%.Operand%> x = as_<%.Operand%>(first);
  <%- if .Section.Paired%>
  const <%.Operand%> y = as_<%.Operand%>(second);
  <%- end%>
  <%.Result%> r = 0;
  /* site: call */ <%.Statement%> /* end */
  <%- if .ChecksLane%>
  // The result is spoilt unless this is the lane that the kernel recorded.
  if (get_sub_group_local_id() != place >> 16) r = ~r;
  <%- end%>
  return as_<%.Section.ResultBits%>(r);
}
<%end%>

<%- /* Makes every call of a section, and keeps the result of the one that is chosen. */%>
<%- define "chain function"%>
STATIC <%if eq .Kernel.Flow "guarded"%>__attribute__((noinline)) <%end%><%.ResultBits%> <%.Kernel.Name%>_chain_<%.Index%>(
    uint call, size_t i, uint place, uint sizes, int sent, <%.OperandBits%> first<%if .Paired%>, <%.OperandBits%> second<%end%>) {
  <%.ResultBits%> result = 0;
  <%- range .Calls%>
  {
    const int arg = <%.SameOperationIsChosen%> ? sent : 0;
    const <%$.OperandBits%> operand = <%if .TakesAnyOperand%>first<%else%>call == <%.Index%> ? first : (<%$.OperandBits%>)0<%end%>;
    const <%$.ResultBits%> r = <%.Name%>(i, place, sizes, arg, operand<%if $.Paired%>, second<%end%>);
    result = call == <%.Index%> ? r : result;
  }
  <%- end%>
  return result;
}
<%end%>

<%- /* Makes only the call that is chosen. */%>
<%- define "switch to call"%>
      <%.ResultBits%> result = 0;
      switch (call) {
  <%- /* A vector that may also stay 0 is slow to compile. */%>
  <%- if and (eq (len .Calls) 1) (ne .ResultWidth 1)%>
      default:
  <%- end%>
  <%- range .Calls%>
      case <%.Index%>:
        result = <%.Name%>(i, place, sizes, arg, first
          <%- if $.Paired%>, second<%end%>
          <%- if .UsesBuffers%>, source, target<%end%>
          <%- if .UsesScratch%>, self, (local <%.Element%> *)memory<%end%>);
        break;
  <%- end%>
      }
<%- end%>

<%- /* The components of a value lie count elements apart, and those of the second value follow the first's. */%>
<%- define "load operands"%>
    const <%.OperandBits%> first = {<%range $n := .OperandWidth%>source[i + <%$n%> * count], <%end%>};
  <%- if .Paired%>
    const <%.OperandBits%> second = {<%range $n := .OperandWidth%>source[i + (<%$.OperandWidth%> + <%$n%>) * count], <%end%>};
  <%- end%>
<%- end%>

<%- define "store result"%>
  <%- if eq .ResultWidth 1%>
      /* site: store */ target[i] = result; /* end */
  <%- else%>
    <%- range $n := .ResultWidth%>
      target[i + <%$n%> * count] = result.s<%printf "%x" $n%>;
    <%- end%>
  <%- end%>
<%- end%>

<%- define "section"%>
  case <%.Index%>: {
    global const <%.Operand%> *source = (global const <%.Operand%> *)in;
    global <%.Result%> *target = (global <%.Result%> *)out;
    const int arg = args[i];
  <%- template "load operands" .%>
    <%if eq .Kernel.Flow "guarded"%>/* site: guard */ if (active[i]) /* end */ <%end%>{
  <%- if .Kernel.Chained%>
      const <%.ResultBits%> result = <%.Kernel.Name%>_chain_<%.Index%>(call, i, place, sizes, arg, first<%if .Paired%>, second<%end%>);
  <%- else%>
    <%- template "switch to call" .%>
  <%- end%>
  <%- if .Stores%><%template "store result" .%><%end%>
    }
  } break;
<%- end%>

<%- /* Each work-item records its sub-group and lane, then the size of its sub-group and the greatest size. */%>
<%- define "record ids"%>
  <%- if or .WorkGroup .OnlyCall%>
  const uint place = PACK(0, self), sizes = PACK(VOLUME(get_local_size), VOLUME(get_local_size));
  <%- else%>
  const uint place = PACK(<%if .SharesID%>shared<%else%>get<%end%>_sub_group_id(), get_sub_group_local_id());
  const uint sizes = PACK(get_sub_group_size(), get_max_sub_group_size());
  <%- end%>
  <%- if not .OnlyCall%>
  ids[i] = (uint2)(place, sizes);
  if (count == 0) return;
  <%- end%>
<%- end%>

<%- define "collective kernel"%>
<%if .Size%>__attribute__((intel_reqd_sub_group_size(<%.Size%>)))<%end%>
kernel void <%.Name%>(global const void *in, global void *out, global uint2 *ids, global const int *args,
    global const uint *active, uint section, uint call, uint count
  <%- if eq .Flow "uneven"%>, global uint *rounds<%end%>
  <%- if .Scratch%>, local uint2 *memory<%end%>) {
  size_t i = LINEAR(get_global_id, get_global_size);
  const size_t self = LINEAR(get_local_id, get_local_size);
  <%- template "record ids" .%>
  <%- if eq .Flow "looped"%>
  for (uint done = 0; done < count; done += VOLUME(get_global_size), i += VOLUME(get_global_size))
  <%- else if eq .Flow "uneven"%>
  uint tally = 0;
  for (int round = 0, last = active[i] - 1; round <= last; round++, tally++)
  if (round == 0)
  <%- end%>
  switch (section) {
  <%- range .Sections%><%template "section" .%><%end%>
  }
  <%- if eq .Flow "uneven"%>
  rounds[i] = tally;
  <%- end%>
}
<%end%>
