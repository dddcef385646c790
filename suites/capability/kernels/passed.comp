#pragma kernel <%.Name%>
#extension GL_EXT_scalar_block_layout : require
BUFFER(0, uint, results);
<%.Params.Declaration%>
void main() {
  for (uint i = 0; i < results.length(); i++) results[i] = uint(<%.Params.Element%>);
}
