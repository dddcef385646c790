<%if eq .Runtime "sycl" -%>
#include <sycl/ext/oneapi/experimental/builtins.hpp>

<%end -%>
<%template "kernel" .Name%>u32 factor) {
  u32 i = GLOBAL_ID(0);
  if (i % 3 != 1) PRINTF("<%"<"%>%u:%x>\n", i, i * factor);
}
