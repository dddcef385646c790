# The extensions, optional features and aspects that Intel's driver, PoCL, DPC++ or NVIDIA's drivers list and that no
# test checks. `go test ./internal/harness -run EveryClaim` fails if this file and the catalogue disagree.

- reason: No specification is published, so there is nothing that a test could demand.
  claims:
    - __opencl_c_intel_bfloat_global_atomic_add
    - __opencl_c_intel_bfloat_global_atomic_load_store
    - __opencl_c_intel_bfloat_global_atomic_min_max
    - __opencl_c_intel_bfloat_local_atomic_add
    - __opencl_c_intel_bfloat_local_atomic_load_store
    - __opencl_c_intel_bfloat_local_atomic_min_max
    - cl_intel_bfloat16
    - cl_intel_sigmoid
    - cl_nv_copy_opts
    - cl_nv_create_buffer
    - cl_nv_kernel_attribute

- reason: These are drafts at version 0.1, which may change in any release.
  claims: [cl_exp_defined_builtin_kernels, cl_exp_tensor]

- reason: They share objects with OpenGL, Vulkan or another API, and a worker loads only one.
  claims:
    - cl_khr_external_memory
    - cl_khr_external_memory_opaque_fd
    - cl_khr_external_semaphore
    - cl_khr_external_semaphore_opaque_fd
    - cl_khr_gl_event

- reason: It takes SPIR 1.2, the bitcode of LLVM 3.2, which none of the pinned compilers writes.
  claims: [cl_khr_spir]

- reason: DPC++ defines the macro for every device, but the extension is for FPGAs.
  claims:
    - sycl_ext_intel_dataflow_pipes
    - sycl_ext_intel_fpga_datapath
    - sycl_ext_intel_fpga_device_selector
    - sycl_ext_intel_fpga_kernel_interface_properties
    - sycl_ext_intel_fpga_lsu
    - sycl_ext_intel_fpga_mem
    - sycl_ext_intel_fpga_reg
    - sycl_ext_intel_fpga_task_sequence
    - sycl_ext_intel_mem_channel_property
    - sycl_ext_intel_runtime_buffer_location

- reason: DPC++ defines the macro for every device, but the extension needs a backend, a GPU or an aspect that its CPU device lacks.
  claims:
    - sycl_ext_codeplay_max_registers_per_work_group_query
    - sycl_ext_intel_cache_controls
    - sycl_ext_intel_fp_control
    - sycl_ext_intel_matrix
    - sycl_ext_oneapi_async_memory_alloc
    - sycl_ext_oneapi_backend_cuda
    - sycl_ext_oneapi_backend_hip
    - sycl_ext_oneapi_backend_level_zero
    - sycl_ext_oneapi_bindless_images
    - sycl_ext_oneapi_enqueue_native_command
    - sycl_ext_oneapi_matrix
    - sycl_ext_oneapi_memory_export
    - sycl_ext_oneapi_raw_kernel_arg
    - sycl_ext_oneapi_virtual_mem

- reason: The pinned DPC++ refuses to make a kernel bundle from OpenCL C for its CPU device.
  claims: [sycl_ext_oneapi_kernel_compiler_opencl]

- reason: >-
    A first use fails on DPC++'s CPU device, and it is not established that the extension promises otherwise for that backend.
  claims:
    - aspect-ext_oneapi_virtual_functions
    - sycl_ext_oneapi_copy_optimize
    - sycl_ext_oneapi_free_function_kernels
    - sycl_ext_oneapi_usm_device_read_only

- reason: A test is possible, and none has been written.
  claims:
    - cl_khr_semaphore
    - sycl_ext_oneapi_kernel_compiler
    - sycl_ext_oneapi_kernel_compiler_spirv
