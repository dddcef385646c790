#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
<%range .%>
<%if .%>__attribute__((intel_reqd_sub_group_size(<%.%>)))<%end%>
kernel void ids_<%.%>(global uint *ids) {
  ids += 6 * (get_global_id(0) + get_global_size(0) * (get_global_id(1) + get_global_size(1) * get_global_id(2)));
  ids[0] = get_sub_group_id();
  ids[1] = get_sub_group_local_id();
  ids[2] = get_sub_group_size();
  /* site: maximum size */ ids[3] = get_max_sub_group_size(); /* end */
  /* site: count */ ids[4] = get_num_sub_groups(); /* end */
#if __OPENCL_C_VERSION__ >= 200
  ids[5] = get_enqueued_num_sub_groups();
#endif
}
<%end%>
