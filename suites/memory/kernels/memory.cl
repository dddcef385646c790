kernel void mix_bytes(global uchar *to, global const uchar *from, uint to_offset, uint from_offset, uint count) {
  const uint i = get_global_id(0);
  if (i < count) to[to_offset + i] = 3 * to[to_offset + i] + from[from_offset + i];
}

kernel void add_to_bytes(global uchar *bytes, int amount, global uchar *group_size) {
  bytes[get_global_id(0)] += amount;
  if (get_global_id(0) == get_global_offset(0)) *group_size = get_local_size(0);
}

#if __OPENCL_C_VERSION__ >= 200
struct pointers { global uchar *to, *from; };

kernel void follow(global const struct pointers *table) { table->to[get_global_id(0)] = table->from[get_global_id(0)]; }

kernel void count_items(global uint *count) { atomic_inc(count); }
#endif
