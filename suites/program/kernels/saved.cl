// What a binary must carry besides code: constant data, and each kernel's arguments and attributes.
constant int table[3] = {10, 20, 30};

kernel void answer(global int *out) {
  out[0] = VALUE;
  out[1] = table[get_global_id(0) + 2];
}

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void with_arguments(global int *out, char small, local int *scratch, int wide) {
  local int own[1];
  scratch[get_local_id(0)] = small;
  own[get_local_id(0)] = wide;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = scratch[0] + own[0];
}
