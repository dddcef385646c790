#undef MATH
<%- if eq .Runtime "opencl"%>
#define MATH(name) name
#define CONVERT(To, x) (To)x
<%- else if eq .Runtime "sycl"%>
#include <sycl/builtins.hpp>
#define MATH(name) sycl::name
// Only a vec promises how it rounds to half.
#define CONVERT(To, x) (std::is_same_v<To, sycl::half> ? sycl::vec<In, 1>(x).convert<To>()[0] : (To)x)
<%- else%>
#include <cuda_fp16.h>
#define MATH(name) <%if .Params.Half%>h##<%end%>name
#define hfma __hfma
#define hfmin __hmin
#define CONVERT(To, x) (To)x
<%- end%>

<%template "kernel" .Name%>GLOBAL const void *xs, GLOBAL const void *ys, GLOBAL const void *zs, GLOBAL void *out, u32 count, u32 code) {
  size_t i = GLOBAL_ID(0);
  if (i >= count) return;
  switch (code) {
<%- range .Rows%>
  case <%.Code%>: {
    typedef <%.In%> In;
    typedef <%.Out%> Out;
    In x = ((GLOBAL const In *)xs)[i], y = ((GLOBAL const In *)ys)[i], z = ((GLOBAL const In *)zs)[i];
    ((GLOBAL Out *)out)[i] = <%.Text%>;
    break;
  }
<%- end%>
  }
}
