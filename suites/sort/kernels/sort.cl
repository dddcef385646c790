<% template "prelude" %>
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

<% range . %>
<%- if .Radix %>
// The key as an unsigned number that ascends in the order of the sort, with the bits outside mask cleared.
<% .Bits %> <% .Name %>_rank(<% .Key %> key, ulong mask) {
  const <% .Bits %> top = (<% .Bits %>)1 << (8 * sizeof key - 1);
  <% .Bits %> bits = as_<% .Bits %>(key);
  <%- if .Float %>
  bits = bits > top ? ~bits : bits | top; // Zeros of both signs tie.
  <%- else if .Signed %>
  bits ^= top;
  <%- end %>
  return <% if eq .Direction "descending" %>~<% end %>bits & mask;
}
<%- else %>
bool <% .Name %>_before(<% .Key %> a, <% .Key %> b, ulong mask) {
  <%- if eq .Direction "custom" %>
  return (as_<% .Bits %>(a) & mask) < (as_<% .Bits %>(b) & mask);
  <%- else %>
  return a <% if eq .Direction "ascending" %><<% else %>><% end %> b;
  <%- end %>
}
<%- end %>

<% if .Size %>__attribute__((intel_reqd_sub_group_size(<% .Size %>)))
<% end -%>
kernel void <% .Name %>(global <% .Key %> *keys, global <% .Value %> *values, global uint *sizes, uint segments, uint stride,
    uint length, ulong mask, local <% .Key %> *near_keys, local <% .Value %> *near_values, local uint *counts) {
<%- if .Size %>
  const uint lane = get_sub_group_local_id(), lanes = get_sub_group_size();
  const uint segment = get_group_id(0) * get_num_sub_groups() + get_sub_group_id();
<%- else %>
  const uint lane = get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
  const uint lanes = get_local_size(0) * get_local_size(1) * get_local_size(2), segment = get_group_id(0);
<%- end %>
  if (lane == 0 && segment < segments) sizes[segment] = lanes;
  keys += min(segment, segments - 1) * stride;
  values += min(segment, segments - 1) * stride;
<%- if .Size %>
  <% .Key %> key = lane < length ? keys[lane] : 0;
  <% .Value %> value = lane < length ? values[lane] : 0;
  <%- if .Radix %><% template "split" . %><% else %><% template "shuffle" . %><% end %>
  if (lane < length) keys[lane] = key, values[lane] = value;
<%- else %>
  for (uint i = lane; i < length; i += lanes) near_keys[i] = keys[i]<% if .Pairs %>, near_values[i] = values[i]<% end %>;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint from = 0;
  <%- if .Radix %><% template "counting" . %><% else %><% template "bitonic" . %><% end %>
  for (uint i = lane; i < length; i += lanes) keys[i] = near_keys[from + i]<% if .Pairs %>, values[i] = near_values[from + i]<% end %>;
<%- end %>
}
<% end %>
