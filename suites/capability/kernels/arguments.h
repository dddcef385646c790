<%template "kernel" .Name%>GLOBAL u64 *out
<%- range $i := .Params.Count%>,
    <%if $.Params.Constant%>constant u64 *<%else%>u64 <%end%>a<%$i%>
<%- end%>) {
<%- range $i := .Params.Count%>
  out[<%$i%>] = <%if $.Params.Constant%>*<%end%>a<%$i%>;
<%- end%>
}
