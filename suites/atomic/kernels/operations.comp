<%template "shader" .%>
// This is operations.h for a language without pointers.
BUFFER(0, T, cells);
BUFFER(1, uint, places);
BUFFER(2, T, operands);
BUFFER(3, T, comparands);
BUFFER(4, T, olds);
BUFFER(5, uint, swaps);
layout(push_constant) uniform Scalars { uint code, by_sub_group; };
<%- if eq .Space "global"%>
#define p cells[place]
#define first cells[base]
<%- else%>
shared T scratch[gl_WorkGroupSize.x];
#define p scratch[place - base]
#define first scratch[0]
<%- end%>
void main() {
  const uint i = gl_GlobalInvocationID.x, lane = gl_LocalInvocationID.x, base = gl_WorkGroupID.x * gl_WorkGroupSize.x;
<%- if .BySubGroup%>
  if (by_sub_group != 0) places[i] = base + gl_SubgroupID;
<%- end%>
  const uint place = places[i];
  T x = /* site: operand */ operands[i] /* end */, expected = comparands[i], found;
  bool swapped = false;
<%- if eq .Space "local"%>
  scratch[lane] = cells[i];
  barrier();
<%- end%>
  switch (code) {
<%- template "shader cases" .%>
  }
  swaps[i] = uint(swapped);
<%- if eq .Space "local"%>
  barrier();
  cells[i] = scratch[lane];
<%- end%>
}
