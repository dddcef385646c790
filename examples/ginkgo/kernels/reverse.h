<%template "prelude"%>
<%template "kernel" "reverse"%>GLOBAL const u32 *in, GLOBAL u32 *out<%template "scratch" "u32"%>
  scratch[LOCAL_ID(0)] = in[GLOBAL_ID(0)];
  BARRIER();
  out[GLOBAL_ID(0)] = scratch[LOCAL_SIZE(0) - 1 - LOCAL_ID(0)];
}
