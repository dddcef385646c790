# Kernels that a GPU's compiler wrongly rejects. The tests of docs/bundles.md that only compile leave them out.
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
