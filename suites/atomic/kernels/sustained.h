// Every work-item changes the one cell in every round.
<%template "kernel" .Name%>GLOBAL <%.T%> *p, GLOBAL const <%.T%> *operands, GLOBAL const <%.T%> *comparands, GLOBAL <%.T%> *olds,
    u32 code, u32 rounds) {
  typedef <%.T%> T;
  for (u32 round = 0; round < rounds; round++) {
    const u32 i = round * GLOBAL_SIZE(0) + GLOBAL_ID(0);
    T x = operands[i], expected = comparands[i];
    bool swapped;
    switch (code) {
<%- range .Cases%>
    case <%.Code%>: <%.Text%> break;
<%- end%>
    }
  }
}
