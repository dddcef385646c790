<%if not .Params.GroupSize%><%template "kernel" .Name%>
<%- else if eq .Runtime "opencl"%>kernel __attribute__((reqd_work_group_size(<%.Params.GroupSize%>, 1, 1))) void <%.Name%>(
<%- else if eq .Runtime "cuda"%>extern "C" __global__ void __launch_bounds__(<%.Params.GroupSize%>) <%.Name%>(
<%- else%>KERNEL_WITH(([[sycl::reqd_work_group_size(1, 1, <%.Params.GroupSize%>)]]), <%.Name%>, sycl::nd_item<3> item, <%end -%>
GLOBAL const u64 *layout, GLOBAL u32 *out) {
  u64 slot = SLOT(layout);
  if (slot < ITEMS(layout)) out[slot] = slot;
}
