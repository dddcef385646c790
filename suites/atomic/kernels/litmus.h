#ifndef REPORT
// Stores what this thread read. Any value that nobody wrote shows as 255.
#define REPORT(word) outcomes[2 * instance + word] = /* site: report */ (r0 < 3 ? r0 : 255) | (r1 < 3 ? r1 : 255) << 8 /* end */
// Waits for the other threads, while this one's patience lasts, so that their accesses overlap. It orders nothing.
#define MEET(arrive, look) for (arrive; patience > 0 && look < threads;) patience--
#endif

// A team has a work-item for each thread of the test, and runs a new instance of it in each round.
<%template "kernel" .Name%>GLOBAL u32 *cells, GLOBAL u32 *arrivals, GLOBAL u32 *outcomes,
    u32 code, u32 threads, u32 rounds, u32 patience, u32 in_group<%template "scratch" "u32"%>
  typedef u32 T;
  const u32 lane = LOCAL_ID(0), group = GROUP_ID(0), teams = GLOBAL_SIZE(0) / threads;
  const u32 per_group = in_group ? LOCAL_SIZE(0) / threads : LOCAL_SIZE(0);
  const u32 thread = in_group ? lane / per_group : group % threads;
  const u32 team = (in_group ? group : group / threads) * per_group + lane % per_group;
<%- if eq .Space "local"%>
  scratch[2 * lane] = scratch[2 * lane + 1] = 0;
  BARRIER();
  {
    const u32 instance = team;
    LOCAL u32 *x = scratch + lane % per_group, *y = x + per_group;
<%- else%>
  for (u32 round = 0; round < rounds; round++) {
    const u32 instance = round * teams + team, instances = rounds * teams;
    // Neighbouring instances have their y far apart, so that the two locations meet different traffic.
    GLOBAL u32 *x = cells + instance, *y = cells + instances + instance * 4099 % instances, *arrived = arrivals + instance;
<%- end%>
    u32 r0 = 0, r1 = 0;
    switch (code + thread) {
<%- range .Cases%>
    case <%.Code%>: <%.Text%> break;
<%- end%>
    }
  }
}
