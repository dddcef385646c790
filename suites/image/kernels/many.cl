// Stores each image's width, or the red that each sampler reads to the left of the first texel.
kernel void take_many(global uint *out<%if .IsSampler%>, read_only image2d_t image<%end%>
<%- range $i, $_ := .Each%>,
                      <%$.Parameter%> p<%$i%>
<%- end%>) {
<%- range $i, $_ := .Each%>
  out[<%$i%>] = <%if $.IsSampler%>read_imageui(image, p<%$i%>, (int2)(-1, 0)).x<%else%>get_image_width(p<%$i%>)<%end%>;
<%- end%>
}
