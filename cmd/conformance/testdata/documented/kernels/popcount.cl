kernel void count(global const uint *in, global uint *out) {
  out[get_global_id(0)] = popcount(in[get_global_id(0)]);
}
