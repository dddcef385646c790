<%/* What the OpenCL kernels share. A colour travels as the bits of four components, and kind says of which type. */%>
<%define "colours" -%>
<%- if .IsHalf%>
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
<%- end%>
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif
#ifdef cl_khr_depth_images
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif

#define ID get_global_id(0)
// READ takes the arguments of a read function in their brackets, since OpenCL C has no variadic macros.
<%- if .IsDepth%>
#define READ(arguments) as_uint4((float4)(read_imagef arguments))
#define WRITE(at, colour) write_imagef(image, at, as_float(colour.x))
<%- else if .IsHalf%>
#define READ(arguments) as_uint4(convert_float4(read_imageh arguments))
#define WRITE(at, colour) write_imageh(image, at, convert_half4(as_float4(colour)))
<%- else%>
#define READ(arguments) (kind == 0   ? as_uint4(read_imagef arguments) \
                   : kind == 1 ? as_uint4(read_imagei arguments) \
                               : read_imageui arguments)
#define WRITE(at, colour) \
  if (kind == 0) write_imagef(image, at, /* site: float-colour */ as_float4(colour) /* end */); \
  else if (kind == 1) write_imagei(image, at, /* site: signed-colour */ as_int4(colour) /* end */); \
  else write_imageui(image, at, colour)
<%- end%>
<%- end%>
