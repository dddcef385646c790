<%template "prelude"%>
BUFFER(0, uint, stirred);
layout(push_constant) uniform Scalars { uint rounds; };
// Every invocation stores something, so none may be left out.
void main() {
  uint value = GLOBAL_INDEX;
  for (uint n = 0; n < rounds; n++) value = value * 1664525u + 1013904223u;
  stirred[GLOBAL_INDEX] = value;
}
