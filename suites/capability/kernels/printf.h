<%if eq .Runtime "sycl" -%>
#include <sycl/ext/oneapi/experimental/builtins.hpp>

<%end -%>
<%template "kernel" .Name%>GLOBAL const <%.Params.T%> *v, int count, int first, int last) {
  for (int i = 0; i < count; i++) {
<%- range .Rows%>
    if (first <= <%.Code%> && <%.Code%> <= last) PRINTF("<%.Out%>%d [<%.Text%>]\n", i, <%.In%>);
<%- end%>
  }
}
