#pragma kernel <%.Name%>
#extension GL_EXT_shader_atomic_int64 : enable
#define T <%.Params.T%>
BUFFER(0, T, cells);
BUFFER(1, T, operands);
BUFFER(2, T, comparands);
BUFFER(3, T, old);
layout(push_constant) uniform Scalars { uint spread, in_local, code, rounds; };
shared T scratch[gl_WorkGroupSize.x];
void main() {
  const uint i = gl_GlobalInvocationID.x, lane = gl_LocalInvocationID.x, home = gl_WorkGroupID.x * spread + lane;
  T x = operands[i], expected = comparands[i];
  if (in_local != 0 && lane < spread) scratch[lane] = cells[home];
  barrier();
  if (in_local != 0) {
#define p scratch[lane % spread]
    <%- template "shader atomic cases" .%>
#undef p
  } else {
#define p cells[i % spread]
    <%- template "shader atomic cases" .%>
  }
  barrier();
  if (in_local != 0 && lane < spread) cells[home] = scratch[lane];
}
<%- define "shader atomic cases"%>
    <%if .Params.Looped%>for (uint r = 0; r < rounds; r++) <%end%>switch (code) {
    <%- range .Rows%>
    case <%.Code%>: old[i] = <%.Text%>; break;
    <%- end%>
    }
<%- end%>
