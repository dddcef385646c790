/*!
[config]
kernel_name: main
REQUIRES: vulkan-1.1

[test]
global_size: 4 0 0
arg_in:  1 buffer uint[4] repeat 0x80000001
arg_in:  2 buffer uint[4] 0 1 31 33
arg_out: 0 buffer uint[4] 0x80000001 3 0xc0000000 3
!*/

#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { uint result[]; };
layout(binding = 1) buffer X { uint x[]; };
layout(binding = 2) buffer Count { uint count[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  result[i] = x[i] << (count[i] & 31) | x[i] >> (-count[i] & 31);
}
