// Work-item i applies one operation to the cell places[i], or to the first cell of its work-group.
<%template "kernel" .Name%>GLOBAL <%.T%> *cells, GLOBAL u32 *places, GLOBAL const <%.T%> *operands, GLOBAL <%.T%> *comparands,
    GLOBAL <%.T%> *olds, GLOBAL u32 *swaps, u32 code, u32 by_sub_group<%template "scratch" .T%>
  typedef <%.T%> T;
  const u32 i = GLOBAL_ID(0), lane = LOCAL_ID(0), base = GROUP_ID(0) * LOCAL_SIZE(0);
<%- if .BySubGroup%>
  if (by_sub_group) places[i] = base + SUB_GROUP_ID;
<%- end%>
  const u32 place = places[i];
  T x = /* site: operand */ operands[i] /* end */, expected = comparands[i];
  bool swapped = false;
<%- if eq .Space "global"%>
  GLOBAL T *p = cells + place, *first = cells + base;
<%- else%>
  scratch[lane] = cells[i];
  BARRIER();
<%- end%>
<%- if eq .Space "local"%>
  LOCAL T *p = scratch + (place - base), *first = scratch;
<%- else if eq .Space "generic"%>
  T *p = (place - base) % 2 ? (T *)(scratch + (place - base)) : (T *)(cells + place);
<%- end%>
  switch (code) {
<%- range .Cases%>
  case <%.Code%>: <%.Text%> break;
<%- end%>
  }
  swaps[i] = /* site: swapped */ swapped /* end */;
<%- if ne .Space "global"%>
  BARRIER();
  <%if eq .Space "generic"%>if (lane % 2) <%end%>cells[i] = scratch[lane];
<%- end%>
}
