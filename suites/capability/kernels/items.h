<%template "kernel" .Name%>GLOBAL const u64 *layout, GLOBAL const u32 *dimensions, GLOBAL u64 *out, u32 code) {
  u64 slot = SLOT(layout);
  if (slot >= ITEMS(layout)) return;
  out += slot * 2 * <%len .Params.Dimensions%>;
  switch (code) {
<%- range $row := .Rows%>
  case <%.Code%>:
  <%- range $i, $d := $.Params.Dimensions%>
    { const u32 d = <%$d%>u; out[2 * <%$i%>] = <%$row.Text%>; }
    { const u32 d = dimensions[<%$i%>]; out[2 * <%$i%> + 1] = <%$row.Text%>; }
  <%- end%>
    break;
<%- end%>
  }
}
