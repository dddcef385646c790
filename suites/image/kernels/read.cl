<%template "colours" .%>

kernel void read_image(read_only <%.Image%> image, global const int4 *points, global uint4 *out, int kind) {
  const uint4 colour = READ((image, points[ID].<%.Swizzle%>));
  out[ID] = /* site: read */ colour /* end */;
}
