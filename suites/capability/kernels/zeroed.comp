#pragma kernel <%.Name%>
#extension GL_EXT_null_initializer : require
BUFFER(0, uint, results);
shared uint scratch[<%.Params.Words%>] = {};
// Each work-group leaves the memory dirty for the next.
void main() {
  uint seen = 0;
  for (uint w = gl_LocalInvocationIndex; w < scratch.length(); w += GROUP_ITEMS) seen |= scratch[scratch.length() - 1 - w];
  barrier();
  for (uint w = gl_LocalInvocationIndex; w < scratch.length(); w += GROUP_ITEMS) scratch[w] = w + 1;
  barrier();
  results[GLOBAL_INDEX] = seen + scratch[gl_LocalInvocationIndex];
}
