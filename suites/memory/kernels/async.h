<%template "kernel" .Name%>GLOBAL u8 *in, GLOBAL u8 *seen, GLOBAL u8 *out, u32 width, u32 size, u32 elements, u32 step
    <%- template "scratch" (print "WIDEST(" .T ")")%>
  const size_t count = elements, stride = step;
  LOCAL u8 *bytes = (LOCAL u8 *)scratch;
  const u32 lane = LOCAL_ID(1) * LOCAL_SIZE(0) + LOCAL_ID(0), lanes = LOCAL_SIZE(0) * LOCAL_SIZE(1);
  const u32 length = (count + 2) * size, start = (GROUP_ID(0) * (count * (stride ? stride : 1) + 2) + 1) * size;
  for (u32 i = lane; i < length; i += lanes) bytes[i] = 0x11;
  BARRIER();
  DECLARE_EVENTS;
  switch (width) {
<%- range .Widths%>
  case <%.%>: COPY_IN(VECTOR<%.%>(<%$.T%>), bytes + size, in + start, /* site: count */ count /* end */, stride); break;
<%- end%>
  }
  WAIT_FOR_COPY_IN();
  for (u32 i = lane; i < length; i += lanes) seen[GROUP_ID(0) * length + i] = bytes[i], bytes[i] ^= 0x15;
  BARRIER();
  switch (width) {
<%- range .Widths%>
  case <%.%>: COPY_OUT(VECTOR<%.%>(<%$.T%>), out + start, bytes + size, count, /* site: stride */ stride /* end */); break;
<%- end%>
  }
  WAIT_FOR_COPY_OUT();
}
