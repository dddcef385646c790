<%- $space := .Params.Space -%>
<%- $inGroup := and (eq .Runtime "sycl") (eq $space "local") -%>
<%if $inGroup -%>
#include <sycl/ext/oneapi/group_local_memory.hpp>
<%end -%>
<%if eq $space "constant" -%>
<%range .Params.Alignments -%>
ALIGNED(<%.%>) <%if eq $.Runtime "opencl"%>constant<%else if eq $.Runtime "cuda"%>__constant__<%else%>static const<%end%> u8 constant_<%.%>[3] = {<%.%>};
<%end -%>
<%end -%>
<%template "kernel" .Name%>GLOBAL u64 *out) {
  size_t items = 2 * LOCAL_SIZE(0), i = GLOBAL_ID(0);
<%- range .Params.Alignments%>
  <%- if $inGroup%>
  struct ALIGNED(<%.%>) Bytes<%.%> { u8 bytes[3]; };
  u8 *local_<%.%> = sycl::ext::oneapi::group_local_memory_for_overwrite<Bytes<%.%>>(item.get_group())->bytes;
  <%- else if eq $space "local"%>
  ALIGNED(<%.%>) <%if eq $.Runtime "opencl"%>local<%else%>__shared__<%end%> u8 local_<%.%>[3];
  <%- else if eq $space "private"%>
  ALIGNED(<%.%>) u8 private_<%.%>[3];
  <%- end%>
<%- end%>
<%- range $column, $alignment := .Params.Alignments%>
  out[<%$column%> * items + i] = ADDRESS(<%$space%>_<%$alignment%>);
<%- end%>
}
