<%template "colours" .%>

kernel void write_image(write_only <%.Image%> image, global const int4 *points, global const uint4 *colours, int kind) {
  WRITE(points[ID].<%.Swizzle%>, colours[ID]);
}
