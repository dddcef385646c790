#pragma kernel <%.Name%>
#pragma subgroup_size <%.Params.Size%>
BUFFER(0, uint, seen);
BUFFER(1, uint, met);
void main() {
  seen[GLOBAL_INDEX] = gl_SubgroupSize;
  met[GLOBAL_INDEX] = subgroupAdd(1u);
}
