<%- /* Each kernel is a shader, with a function for each section. */ -%>
<%template "prelude"%>
<%- range $kernel := .Kernels%>

#pragma kernel <%.Name%>
<%- with .Size%>
#pragma subgroup_size <%.%>
<%- end%>
<%- range .Extensions%>
#extension <%.%> : require
<%- end%>
<%- if .HasFloats%>
#pragma float_controls special_values denormals
<%- end%>
BUFFER(2, uvec2, ids);
BUFFER(3, int, args);
BUFFER(4, uint, chosen);
layout(push_constant) uniform Scalars { uint section, call, count; };
<%- if eq .Flow "uneven"%>
BUFFER(8, uint, rounds);
<%- end%>
<%range .Sections%><%template "shader section" .%><%end%>
void main() {
  uint i = GLOBAL_INDEX;
<%- if or .WorkGroup .OnlyCall%>
  const uint place = gl_LocalInvocationIndex << 16, sizes = GROUP_ITEMS * 0x10001u;
<%- else%>
  const uint place = gl_SubgroupID | gl_SubgroupInvocationID << 16, sizes = gl_SubgroupSize * 0x10001u;
<%- end%>
<%- if not .OnlyCall%>
  ids[i] = uvec2(place, sizes);
  if (count == 0) return;
<%- end%>
<%- if eq .Flow "looped"%>
  const uint items = GLOBAL_SIZE.x * GLOBAL_SIZE.y * GLOBAL_SIZE.z;
  for (uint done = 0; done < count; done += items, i += items)
<%- else if eq .Flow "uneven"%>
  uint tally = 0;
  for (int turn = 0, last = int(chosen[i]) - 1; turn <= last; turn++, tally++)
  if (turn == 0)
<%- end%>
  switch (section) {
<%- range .Sections%>
  case <%.Index%>: section_<%.Index%>(i, place, sizes); break;
<%- end%>
  }
<%- if eq .Flow "uneven"%>
  rounds[i] = tally;
<%- end%>
}
<%- end%>

<%- /* The components of a value lie count elements apart. */%>
<%- define "shader section"%>
#define T <%.OperandBits%>
#define R <%.ResultBits%>
#define target target_<%.Index%>
#define scratch scratch_<%.Index%>
readonly BUFFER(0, <%.Operand%>, source_<%.Index%>);
<%if .PassesThroughTarget%>coherent <%end%>BUFFER(1, <%.Result%>, target_<%.Index%>);
<%- if .Scratch%>
shared T scratch[GROUP_ITEMS];
<%- end%>
void section_<%.Index%>(uint i, uint place, uint sizes) {
  const uint self = gl_LocalInvocationIndex;
  const int arg = args[i];
  const T x = T(<%range $n := .OperandWidth%><%if $n%>, <%end%>source_<%$.Index%>[i + <%$n%> * count]<%end%>);
  <%if eq .Kernel.Flow "guarded"%>/* site: guard */ if (chosen[i] != 0) /* end */ <%end%>{
    R r = R(0);
    switch (call) {
  <%- range .Calls%>
    case <%.Index%>: { /* site: call */ <%.Statement%> /* end */ } break;
  <%- end%>
    }
  <%- if eq .ResultWidth 1%>
    target[i] = r;
  <%- else%>
    <%- range $n := .ResultWidth%>
    target[i + <%$n%> * count] = r[<%$n%>];
    <%- end%>
  <%- end%>
  }
}
#undef T
#undef R
#undef target
#undef scratch
<%end%>
