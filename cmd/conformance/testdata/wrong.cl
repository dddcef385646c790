/*!
[config]
name: wrong
kernel_name: one
dimensions: 1
global_size: 1 0 0

[test]
name: it expects what the kernel does not write
arg_out: 0 buffer int[1] 2
!*/
kernel void one(global int *out) { *out = 1; }
