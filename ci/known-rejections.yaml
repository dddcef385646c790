# Valid kernels that a GPU's compiler rejects. The tests of docs/bundles.md that only compile leave them out.
format: 1
expectations:
  - test: capability/extension/work_group_memory
    device: driver-dpcpp-2025.3 && hip
    skip: true
    reason: >-
      The compiler gives a work_group_static variable (sycl_ext_oneapi_work_group_static) an initialiser,
      which AMD's back end refuses for local memory.
  - test: math/dot/half{,/dense}
    device: driver-dpcpp-2025.3
    skip: true
    reason: The header's call for the dot product of two scalar halves is ambiguous, on every target.
  - test: generated/v1/*/147
    device: driver-dpcpp-2025.3 && hip
    skip: true
    reason: The compiler writes bitcode that its own linker cannot read ("Invalid record"). The program builds for the CPU and for CUDA.
  - test: program/bundle/private-alloca
    device: driver-dpcpp-2025.3 && level_zero
    skip: true
    reason: sycl_ext_oneapi_private_alloca cannot be compiled ahead of time, which is the only way to reach Intel's compiler without a GPU.
  - test: [capability/extension/cache_controls_argument, generated/v1/*/3000197]
    device: driver-dpcpp-2025.3 && level_zero
    skip: true
    reason: DPC++'s own llvm-spirv rejects these, as it does for the CPU (see known-defects.yaml).
  - test: [subgroup/broadcast_first/*, "generated/v1/*/{34,46,178}"]
    device: driver-dpcpp-2025.3 && level_zero
    skip: true
    reason: A broadcast from a lane that is not a constant needs SPIR-V 1.5, which ocloc 22.43 does not read.
  - test: image/*
    device: driver-dpcpp-2025.3 && level_zero
    skip: true
    reason: The library of ocloc 22.43 lacks the function that DPC++ calls to read an integer image.
  - test: atomic/compare_exchange{,_weak}/{float,double}/*
    device: &ocloc driver-intel && runtime-opencl
    skip: true
    reason: OpenCL C has a compare-exchange of atomic_float and atomic_double, but the translator in ocloc 22.43 aborts on it.
  - test: subgroup/intel_block_{read,write}*/*/sg32*
    device: *ocloc
    skip: true
    reason: ocloc 22.43 refuses block transfers at the sub-group size 32, although cl_intel_subgroups exempts no size.
