// Linked with unit_callee.cl.
typedef struct { char small; int wide; short last; } record;

record add_records(record a, record b);
int4 reversed(int4 v);
int after_barrier(local int *scratch);
extern constant int table[3];
kernel void inner(global int *out, int value);
signed char negated(signed char x);

kernel void values(global int *out) {
  const record a = {1, 2, 3}, b = {10, 20, 30};
  const record sum = add_records(a, b);
  out[0] = sum.small;
  out[1] = sum.wide;
  out[2] = sum.last;
  out[3] = reversed((int4)(1, 2, 3, 4)).x;
  out[4] = table[get_global_id(0) + 2];
  out[5] = negated(5);
}

kernel void outer(global int *out) { inner(out, 9); }

kernel void with_barrier(global int *out) {
  local int scratch[1];
  *out = after_barrier(scratch);
}
