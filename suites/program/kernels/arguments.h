<%template "prelude"%>
// Each work-item has a slot of 8 bytes for every number in the arguments.
#define STORE(slot, type, value) *(GLOBAL type *)(own + 8 * slot) = value

FUNCTION void flip(u32 *values, u32 index, u32 bits) { values[index] ^= bits; }
<%range .%>
<%- range .Definitions%>
<%.%>
<%- end%>
<%template "kernel" .Name%>GLOBAL u8 *out<%range .Parameters%>, <%.%><%end%>) {
  const u32 id = GLOBAL_ID(0);
  GLOBAL u8 *own = out + 8 * <%len .Slots%> * id;
<%- if eq .Change "pointer"%>
  flip(p0.m0, id % <%len .Slots%>, id + 1);
<%- else if .Change%>
<%- range .Slots%>
  <%.Value%> ^= /* site: flipped */ id + 1 /* end */;
<%- end%>
<%- end%>
<%- if eq .Change "barrier"%>
  BARRIER();
<%- end%>
<%- range $slot, $number := .Slots%>
  STORE(<%$slot%>, <%.Type%>, <%.Value%>);
<%- end%>
}
<%end%>
