# Defects that the suites find in the drivers that this project is tested on.
# Each reason states the rule that is broken. docs/expectations.md describes the format.
format: 1
expectations:
  # ---- subgroup ----
  # Intel's CPU runtime, called directly and through SYCL.
  - test:
      - subgroup/work_group_all/int32/*
      - subgroup/non_uniform_reduce_logical_xor/int32/*
    device: driver-intel && cpu && runtime-opencl
    fails: [mismatch]
    cases: ["*/truthy-*", "*-lanes", "*-half", "*-at-random", "*/one-inactive-*"]
    reason: >-
      Any predicate that is not zero is true, but predicates are combined bit by bit, so that
      work_group_all(2) is false (OpenCL C, Work-group Collective Functions and Logical Operations).
  - test: subgroup/non_uniform_scan_{inclusive,exclusive}_logical_xor/int32/*
    device: driver-intel && cpu && runtime-opencl
    fails: [mismatch]
    reason: >-
      The scan must give the logical xor of the earlier predicates, but is wrong even for
      0 and 1 (OpenCL C, Built-in Sub-Group Non-Uniform Scan and Reduction Functions).
  - test: subgroup/{ge,gt,le,lt}_mask/uint32/sg64*
    device: driver-intel && cpu && runtime-opencl
    fails: [mismatch]
    reason: >-
      At size 64 these return the mask of get_sub_group_eq_mask, instead of the lanes above or
      below (OpenCL C, Built-in Sub-Group Ballot Functions).
  - test: subgroup/work_group_broadcast/half/*
    device: driver-intel && cpu && runtime-opencl
    fails: [crash]
    reason: >-
      With cl_khr_fp16, half is a type of work_group_broadcast, but the compiler's vectoriser
      crashes on any call (OpenCL C, Work-group Collective Functions).
  - test: subgroup/work_group_broadcast/*/sg{32,64}*
    device: driver-intel && cpu && runtime-sycl
    flaky: true
    reason: &broadcast >-
      Every work-item must get the value of the one that is named, but with a required size of 32 or 64
      most get another's, or garbage (OpenCL C, Work-group Collective Functions; SYCL, group_broadcast).
  - test: subgroup/work_group_broadcast/{int32,uint32,int64,uint64,float,double}/sg{32,64}*
    device: driver-intel && cpu && runtime-opencl
    flaky: true
    reason: *broadcast
  - test: subgroup/clustered_reduce_*/O0
    device: driver-intel && cpu
    fails: [mismatch]
    reason: >-
      Each cluster must get the reduction of its own lanes, but without optimisation only the first
      does (OpenCL C, Built-in Sub-Group Clustered Reduction Functions).
  - test: subgroup/ids/uint32/*/partial-rows
    device: driver-intel && cpu
    fails: [mismatch]
    reason: >-
      Only the last sub-group of a work-group may be smaller than the others, but each row of the
      work-group ends in a short one (OpenCL API, Mapping Work-items Onto an Nd-range).
  - test: subgroup/work_group_scan_{inclusive,exclusive}_logical_{and,or}/*
    device: driver-intel && cpu && runtime-sycl
    fails: [build]
    reason: >-
      A scan over a group takes any SYCL function object, but for logical_and and logical_or the
      driver lacks the function that the compiler calls (SYCL 2020, exclusive_scan and inclusive_scan).
  - test: subgroup/host_count/*
    device: driver-dpcpp && opencl && cpu
    fails: [mismatch]
    reason: >-
      num_sub_groups must be the number of sub-groups in a work-group of the given size, but is the
      most that any could have (sycl_ext_oneapi_launch_queries, Querying launch behavior).

  # PoCL.
  - test: subgroup/*/uneven-loop
    device: driver-pocl && runtime-opencl
    skip: true
    reason: >-
      Hangs. A barrier in a loop need only be met by all work-items in the rounds in which any meets it,
      so they may leave the loop at different times afterwards (OpenCL C, Synchronization Functions).
