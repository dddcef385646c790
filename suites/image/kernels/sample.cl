<%template "colours" .%>
<%range $i, $sampler := .Samplers%>
constant sampler_t sampler<%$i%> = <%.%>;
<%- end%>

kernel void sample_image(read_only <%.Image%> image, global const float4 *points, global uint4 *out, int kind, int integers,
                         <%if .Samplers%>int which<%else%>sampler_t sampler<%end%>) {
  const float4 at = /* site: point */ points[ID] /* end */;
<%- if .Samplers%>
<%- range $i, $sampler := .Samplers%>
  if (which == <%$i%> && !integers) out[ID] = READ((image, sampler<%$i%>, at.<%$.Swizzle%>));
<%- if $.TakesIntegers%>
  if (which == <%$i%> && integers) out[ID] = READ((image, sampler<%$i%>, as_int4(at).<%$.Swizzle%>));
<%- end%>
<%- end%>
<%- else%>
  if (integers) out[ID] = READ((image, sampler, as_int4(at).<%.Swizzle%>));
  else out[ID] = READ((image, sampler, at.<%.Swizzle%>));
<%- end%>
}
