<%template "prelude"%>
#extension GL_KHR_cooperative_matrix : require
#pragma use_vulkan_memory_model
layout(push_constant) uniform Scalars { uint form; };
const int row = gl_CooperativeMatrixLayoutRowMajor, column = gl_CooperativeMatrixLayoutColumnMajor;
<%- range .%>

#pragma kernel <%.Name%>
<%- range .Extensions%>
#extension <%.%> : require
<%- end%>
<%- /* The factors lie in words, which any device can load. */%>
BUFFER(0, uint, as);
BUFFER(1, uint, bs);
BUFFER(2, <%.Sum%>, cs);
BUFFER(3, <%.Sum%>, ds);
void main() {
  const uint start = (gl_WorkGroupID.x * gl_NumSubgroups + gl_SubgroupID) * <%.Slab%>;
  coopmat<<%.Left%>, gl_ScopeSubgroup, <%.M%>, <%.K%>, gl_MatrixUseA> a;
  coopmat<<%.Right%>, gl_ScopeSubgroup, <%.K%>, <%.N%>, gl_MatrixUseB> b;
  coopmat<<%.Sum%>, gl_ScopeSubgroup, <%.M%>, <%.N%>, gl_MatrixUseAccumulator> c;
  switch (form) {
<%- $m := .%>
<%- range $code, $form := .Forms%>
  case <%$code%>: // <%.Name%>
    coopMatLoad(a, as, start * <%$m.LeftBytes%> / 4, <%$m.Stride%> * <%$m.LeftBytes%> / 4, <%.A%>);
    coopMatLoad(b, bs, start * <%$m.RightBytes%> / 4, <%$m.Stride%> * <%$m.RightBytes%> / 4, <%.B%>);
    coopMatLoad(c, cs, start, <%$m.Stride%>, <%.C%>);
    for (uint n = 0; n < <%.Rounds%>; n++) c = coopMatMulAdd(a, b, c<%if $m.Saturates%>, gl_MatrixOperandsSaturatingAccumulation<%end%>);
<%- if .Doubles%>
    for (int i = 0; i < c.length(); i++) c[i] += c[i];
<%- end%>
    coopMatStore(c, ds, start, /* site: stride */ <%$m.Stride%> /* end */, <%.D%>);
    break;
<%- end%>
  }
}
<%- end%>
