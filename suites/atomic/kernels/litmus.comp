<%template "shader" .%>
// This is litmus.h for a language without pointers.
#define REPORT(word) outcomes[2 * instance + word] = /* site: report */ (r0 < 3 ? r0 : 255) | (r1 < 3 ? r1 : 255) << 8 /* end */
#define MEET(arrive, look) for (arrive; patience > 0 && look < threads;) patience--
nonprivate BUFFER(0, uint, cells);
BUFFER(1, uint, arrivals);
BUFFER(2, uint, outcomes);
layout(push_constant) uniform Scalars { uint code, threads, rounds, most_looks, in_group; };
<%- if eq .Space "local"%>
shared uint scratch[2 * gl_WorkGroupSize.x];
<%- end%>
void main() {
  const uint lane = gl_LocalInvocationID.x, group = gl_WorkGroupID.x, teams = GLOBAL_SIZE.x / threads;
  const uint per_group = in_group != 0 ? gl_WorkGroupSize.x / threads : gl_WorkGroupSize.x;
  const uint thread = in_group != 0 ? lane / per_group : group % threads;
  const uint team = (in_group != 0 ? group : group / threads) * per_group + lane % per_group;
  uint patience = most_looks;
<%- if eq .Space "local"%>
#define x scratch[lane % per_group]
#define y scratch[lane % per_group + per_group]
  scratch[2 * lane] = scratch[2 * lane + 1] = 0;
  barrier();
  {
    const uint instance = team;
<%- else%>
#define x cells[instance]
#define y cells[instances + instance * 4099 % instances]
#define arrived arrivals[instance]
  for (uint round = 0; round < rounds; round++) {
    const uint instance = round * teams + team, instances = rounds * teams;
<%- end%>
    uint r0 = 0, r1 = 0;
    switch (code + thread) {
<%- template "shader cases" .%>
    }
  }
}
