/*!
[config]
name: rotate wraps its count
kernel_name: spin

[test]
name: scalars
global_size: 4 0 0
arg_in:  1 buffer uint[4] repeat 0x80000001
arg_in:  2 buffer uint[4] 0 1 31 33
arg_out: 0 buffer uint[4] 0x80000001 3 0xc0000000 3
!*/

kernel void spin(global uint *out, global const uint *x, global const uint *count) {
  size_t i = get_global_id(0);
  out[i] = rotate(x[i], count[i]);
}
