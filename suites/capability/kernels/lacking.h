<%template "kernel" .Name%>GLOBAL <%.Params.T%> *cells) {
<%- if not .Params.Atomic%>
  cells[0] += cells[1];
<%- else if eq .Runtime "opencl"%>
  <%if .Params.Wide%>atom_add<%else%>atomic_add<%end%>(cells, cells[1]);
<%- else%>
  atomic_in<u64>(cells[0]).fetch_add(cells[1]);
<%- end%>
}
