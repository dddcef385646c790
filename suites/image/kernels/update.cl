<%template "colours" .%>

kernel void update_image(read_write <%.Image%> image, global const int4 *points, global const uint4 *colours, int kind,
                         global uint4 *before, global uint4 *after) {
  const int4 at = points[ID];
  before[ID] = READ((image, at.<%.Swizzle%>));
  WRITE(at.<%.Swizzle%>, colours[ID]);
<%- if eq .Ordering "fence"%>
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
<%- else%>
  work_group_barrier(CLK_IMAGE_MEM_FENCE);
<%- end%>
  after[ID] = /* site: read-again */ READ((image, at.<%.Swizzle%>)) /* end */;
}
