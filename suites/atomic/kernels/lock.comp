<%template "shader" .%>
// Only the holder of the lock touches the plain counter, which must keep step with the atomic one.
#define GUARDED(next_ticket) const uint ticket = next_ticket; missed += uint(counter != ticket); counter = ticket + 1; held++
#define lock cells[home]
#define tickets cells[home + stride]
#define counter cells[home + 2 * stride]
nonprivate BUFFER(0, uint, cells);
BUFFER(1, uint, entered);
BUFFER(2, uint, stale);
layout(push_constant) uniform Scalars { uint code, attempts, stride, by_group; };
void main() {
  const uint home = by_group * gl_WorkGroupID.x * 3 * stride;
  uint held = 0, missed = 0;
  for (uint attempt = 0; attempt < attempts; attempt++) {
    uint expected = 0, found;
    bool swapped;
    switch (code) {
<%- template "shader cases" .%>
    }
  }
  entered[gl_GlobalInvocationID.x] = held;
  stale[gl_GlobalInvocationID.x] = missed;
}
