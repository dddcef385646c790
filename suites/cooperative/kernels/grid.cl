<% template "prelude" %>
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#ifdef cl_intel_concurrent_dispatch
#pragma OPENCL EXTENSION cl_intel_concurrent_dispatch : enable
#endif
// OpenCL C (Optional functionality) defines an extension's macro only if the compiler supports the extension.
// One test relies on that. The others run even where the compiler does not declare these.
#if <% if .TrustsMacro %>!defined(cl_intel_concurrent_dispatch)<% else %>1<% end %>
bool __attribute__((overloadable)) intel_is_device_barrier_valid(void);
void __attribute__((overloadable)) intel_device_barrier(cl_mem_fence_flags, memory_scope);
#endif

<% template "constants" %>

#define GRID_BARRIER() intel_device_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_device)
#define GROUP_BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define CAN_SYNCHRONISE intel_is_device_barrier_valid()

#define LOAD(word) atomic_or(word, 0u)
#define ADD(word, value) atomic_add(word, (uint)(value))
#define STORE(word, value) atomic_xchg(word, (uint)(value))
#define CAS(word, from, to) atomic_cmpxchg(word, (uint)(from), (uint)(to))

#define SUB_GROUP get_sub_group_id()
#define SUB_GROUPS get_num_sub_groups()
#define SUB_GROUP_LANE get_sub_group_local_id()

#define DESCRIBE_GRID describe_grid
void describe_grid(global uint *out) {
  out[0] = get_global_linear_id();
  out[1] = get_global_size(0) * get_global_size(1) * get_global_size(2);
  out[2] = get_global_linear_id() == 0;
  for (int d = 0; d < 3; d++) {
    out[3 + d] = get_global_id(d);
    out[6 + d] = get_global_size(d);
  }
}
<% range .Kernels %>
#define T <% spell .Type %>
kernel void <% .Name %>(global uint *roll, global const T *in, global T *out, global T *scratch, uint rounds, local T *kept) {
  const uint group = (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
  const uint groups = get_num_groups(0) * get_num_groups(1) * get_num_groups(2);
  const uint lane = get_local_linear_id(), lanes = get_local_size(0) * get_local_size(1) * get_local_size(2);
<% template "body" . %>
}
#undef T
<% end %>
