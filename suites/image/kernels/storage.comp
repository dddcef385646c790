<%template "prelude"%>
#extension GL_EXT_shader_image_load_formatted : require
// Texels of <%.Format%>
layout(binding = 0<%with .Qualifier%>, <%.%><%end%>) uniform <%.Access%> <%.Prefix%>image<%.Shape%> picture;
BUFFER(1, ivec4, positions);
BUFFER(2, <%.Prefix%>vec4, colours);
void main() {
  const uint i = gl_GlobalInvocationID.x;
#define AT positions[i].<%.Axes%>
  <%.Statement%>
}
