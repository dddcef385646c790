<%- $T := .Params.T -%>
<%if eq .Runtime "opencl" -%>
#undef ATOMIC
#define ATOMIC(name) <%if .Params.Wide%>atom_<%else%>atomic_<%end%>##name
<%- else if eq .Runtime "sycl" -%>
#define REF(p) atomic_in<T, space>(*p)
<%- end%>

<%template "kernel" .Name%>GLOBAL <%$T%> *cells, GLOBAL const <%$T%> *operands, GLOBAL const <%$T%> *comparands, GLOBAL <%$T%> *old,
    u32 spread, u32 in_local, u32 code, u32 rounds<%template "scratch" .Params.T%>
  typedef <%$T%> T;
  typedef <%if .Params.Wide%>u64<%else%>u32<%end%> U;
  size_t i = GLOBAL_ID(0), lane = LOCAL_ID(0), home = GROUP_ID(0) * spread + lane;
  T x = operands[i], expected = comparands[i];
  if (in_local && lane < spread) scratch[lane] = cells[home];
  BARRIER();
  if (in_local) {
    LOCAL T *p = scratch + lane % spread;
    <%- if eq .Runtime "sycl"%>
    constexpr auto space = sycl::access::address_space::local_space;
    <%- end%>
    <%- template "atomic cases" .%>
  } else {
    GLOBAL T *p = cells + i % spread;
    <%- if eq .Runtime "sycl"%>
    constexpr auto space = sycl::access::address_space::global_space;
    <%- end%>
    <%- template "atomic cases" .%>
  }
  BARRIER();
  if (in_local && lane < spread) cells[home] = scratch[lane];
}
<%define "atomic cases"%>
    <%if .Params.Looped%>for (u32 r = 0; r < rounds; r++) <%end%>switch (code) {
    <%- range .Rows%>
    case <%.Code%>: old[i] = <%.Text%>; break;
    <%- end%>
    }
<%- end%>
