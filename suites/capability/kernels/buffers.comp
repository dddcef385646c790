#pragma kernel <%.Name%>
<%- range $i := .Params.Count%>
BUFFER(<%$i%>, uint, buffer<%$i%>);
<%- end%>
void main() {
<%- range $i := .Params.Count%>
  buffer<%$i%>[0] += <%$i%>;
<%- end%>
}
