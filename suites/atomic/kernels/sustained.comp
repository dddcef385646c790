<%template "shader" .%>
// Every work-item changes the one cell in every round.
layout(binding = 0) buffer Cell { T p; };
BUFFER(1, T, operands);
BUFFER(2, T, comparands);
BUFFER(3, T, olds);
layout(push_constant) uniform Scalars { uint code, rounds; };
void main() {
  for (uint round = 0; round < rounds; round++) {
    const uint i = round * GLOBAL_SIZE.x + gl_GlobalInvocationID.x;
    T x = operands[i], expected = comparands[i], found;
    bool swapped;
    switch (code) {
<%- template "shader cases" .%>
    }
  }
}
