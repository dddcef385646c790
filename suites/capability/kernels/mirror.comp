#pragma kernel <%.Name%>
// The range has several work-groups in one dimension only.
BUFFER(0, uint, results);
layout(push_constant) uniform Scalars { uint words, salt; };
layout(constant_id = 3) const uint bytes = 4;
shared uint scratch[bytes / 4];
void main() {
  const uint size = GROUP_ITEMS, group = gl_WorkGroupID.x + gl_WorkGroupID.y + gl_WorkGroupID.z, lane = gl_LocalInvocationIndex;
  for (uint w = lane; w < words; w += size) scratch[w] = (w * 2654435761u) ^ (salt + group);
  barrier();
  uint sum = 0;
  for (uint w = lane; w < words; w += size) sum = sum * 31 + scratch[words - 1 - w];
  results[group * size + lane] = sum;
}
