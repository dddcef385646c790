// The range has several work-groups in one dimension only.
<%template "kernel" .Name%>GLOBAL u32 *out, u32 words, u32 salt<%template "scratch" "u32"%>
  u32 size = LOCAL_SIZE(0) * LOCAL_SIZE(1) * LOCAL_SIZE(2), group = GROUP_ID(0) + GROUP_ID(1) + GROUP_ID(2);
  u32 lane = (LOCAL_ID(2) * LOCAL_SIZE(1) + LOCAL_ID(1)) * LOCAL_SIZE(0) + LOCAL_ID(0), sum = 0;
  for (u32 w = lane; w < words; w += size) scratch[w] = (w * 2654435761u) ^ (salt + group);
  BARRIER();
  for (u32 w = lane; w < words; w += size) sum = sum * 31 + scratch[words - 1 - w];
  out[group * size + lane] = sum;
}
