<%template "prelude"%>
BUFFER(0, uint, recorded);
<%range .%>
#pragma kernel ids_<%.%>
<%- with .%>
#pragma subgroup_size <%.%>
<%- end%>
void main() {
  uint ids[5];
  ids[0] = gl_SubgroupID;
  ids[1] = gl_SubgroupInvocationID;
  ids[2] = subgroupBallotBitCount(subgroupBallot(true));
  /* site: maximum size */ ids[3] = gl_SubgroupSize; /* end */
  /* site: count */ ids[4] = gl_NumSubgroups; /* end */
  for (uint n = 0; n < 5; n++) recorded[6 * GLOBAL_INDEX + n] = ids[n];
}
<%end%>
