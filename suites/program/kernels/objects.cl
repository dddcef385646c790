typedef struct { int first, second; } pair;

int helper(int x) { return x; }

kernel void store(global int *out, int value) { *out = helper(value); }

kernel void every_kind(global int *out, constant int *table, local int *scratch, pair both, int value) {
  *scratch = *table;
  *out = *scratch + both.first + both.second + value;
}

kernel void bump(global int *out, pair both) {
  both.first++;
  *out = both.first + both.second;
}

kernel void is_null(global int *out, global int *in_global, constant int *in_constant) {
  out[0] = in_global == 0;
  out[1] = in_constant == 0;
}

kernel void aliased(global int *a, global int *b) {
  a[0] = 1;
  b[0] = 2;
  a[1] = a[0];
}

kernel void two_locals(global int *out, local int *ones, local int *twos, int count) {
  for (int i = 0; i < count; i++) ones[i] = 1;
  for (int i = 0; i < count; i++) twos[i] = 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  int sum = 0;
  for (int i = 0; i < count; i++) sum += ones[i] + twos[i];
  *out = sum;
}

kernel void local_size(global int *out) {
  if (get_global_id(0) == 0) *out = get_local_size(0);
}

// Stores how far each pointer is from the alignment of its type.
kernel void local_alignment(global int *out, local char *a, local int16 *b, local char *c, local float4 *d, local char *e, local short *f) {
  out[0] = (size_t)b % sizeof *b;
  out[1] = (size_t)d % sizeof *d;
  out[2] = (size_t)f % sizeof *f;
  *a = 1, *b = 2, *c = 3, *d = 4, *e = 5, *f = 6;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[3] = *a + (*b).sf + *c + (int)(*d).w + *e + *f;
}
