// Only the holder of the lock touches the plain counter, which must keep step with the atomic one.
#define GUARDED(next_ticket) const u32 ticket = next_ticket; missed += *counter != ticket; *counter = ticket + 1; held++

<%template "kernel" .Name%>GLOBAL u32 *cells, GLOBAL u32 *entered, GLOBAL u32 *stale, u32 code, u32 attempts, u32 stride, u32 by_group) {
  typedef u32 T;
  GLOBAL u32 *lock = cells + (by_group ? GROUP_ID(0) * 3 * stride : 0), *tickets = lock + stride, *counter = tickets + stride;
  u32 held = 0, missed = 0;
  for (u32 attempt = 0; attempt < attempts; attempt++) {
    u32 expected = 0;
    bool swapped;
    switch (code) {
<%- range .Cases%>
    case <%.Code%>: <%.Text%> break;
<%- end%>
    }
  }
  entered[GLOBAL_ID(0)] = held;
  stale[GLOBAL_ID(0)] = missed;
}
