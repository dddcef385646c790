#pragma kernel <%.Name%>
BUFFER(0, uint, results);
// The range as the host asked for it.
layout(push_constant) uniform Range { uvec3 size, offset; };
void main() {
  const uvec3 at = gl_GlobalInvocationID - offset;
  if (any(greaterThanEqual(at, size))) return;
  const uvec3 value = uvec3(<%.Params.Variable%>);
  for (uint d = 0; d < 3; d++) results[3 * (at.x + size.x * (at.y + size.y * at.z)) + d] = value[d];
}
