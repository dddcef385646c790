typedef struct { u64 words[<%.Params.Count%>]; } Block;

<%template "kernel" .Name%>GLOBAL u64 *out, Block block) {
  for (int i = 0; i < <%.Params.Count%>; i++) out[i] = block.words[i];
}
