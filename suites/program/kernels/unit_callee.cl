// Linked with unit_caller.cl.
typedef struct { char small; int wide; short last; } record;

constant int table[3] = {10, 20, 30};

record add_records(record a, record b) {
  a.small += b.small;
  a.wide += b.wide;
  a.last += b.last;
  return a;
}

int4 reversed(int4 v) { return v.wzyx; }

signed char negated(signed char x) { return -x; }

int after_barrier(local int *scratch) {
  scratch[get_local_id(0)] = 99 + get_local_size(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  return scratch[0];
}

kernel void inner(global int *out, int value) { out[get_global_id(0)] = value; }
