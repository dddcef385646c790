<%range .%>
KERNEL_WITH((<%if .%>[[sycl::reqd_sub_group_size(<%.%>)]]<%end%>), ids_<%.%>, sycl::nd_item<3> item, std::uint32_t *ids) {
  const sycl::sub_group g = item.get_sub_group();
  ids += 6 * item.get_global_linear_id();
  ids[0] = g.get_group_linear_id();
  ids[1] = g.get_local_linear_id();
  ids[2] = g.get_local_linear_range();
  /* site: maximum size */ ids[3] = g.get_max_local_range()[0]; /* end */
  /* site: count */ ids[4] = g.get_group_linear_range(); /* end */
}
<%end%>
