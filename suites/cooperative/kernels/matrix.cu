#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>
using namespace nvcuda::wmma;
using row = row_major;
using column = col_major;
constexpr layout_t in_row = mem_row_major, in_column = mem_col_major;
template <class T> struct stored { using type = T; };
template <> struct stored<precision::tf32> { using type = float; };
<%- range .%>

extern "C" __global__ void <%.Name%>(const stored<<%.Left%>>::type *as, const stored<<%.Right%>>::type *bs, const <%.Sum%> *cs, <%.Sum%> *ds, unsigned form) {
  const unsigned start = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize * <%.Slab%>;
  fragment<accumulator, <%.M%>, <%.N%>, <%.K%>, <%.Sum%>> c;
  switch (form) {
<%- $m := .%>
<%- range $code, $form := .Forms%>
  case <%$code%>: { // <%.Name%>
    fragment<matrix_a, <%$m.M%>, <%$m.N%>, <%$m.K%>, <%$m.Left%>, <%.A%>> a;
    fragment<matrix_b, <%$m.M%>, <%$m.N%>, <%$m.K%>, <%$m.Right%>, <%.B%>> b;
    load_matrix_sync(a, as + start, <%$m.Stride%>);
    load_matrix_sync(b, bs + start, <%$m.Stride%>);
    load_matrix_sync(c, cs + start, <%$m.Stride%>, in_<%.C%>);
    for (unsigned n = 0; n < <%.Rounds%>; n++) mma_sync(c, a, b, c<%if $m.Saturates%>, true<%end%>);
<%- if .Doubles%>
    for (int i = 0; i < c.num_elements; i++) c.x[i] = c.x[i] + c.x[i];
<%- end%>
    store_matrix_sync(ds + start, c, /* site: stride */ <%$m.Stride%> /* end */, in_<%.D%>);
  } break;
<%- end%>
  }
}
<%- end%>
