<%template "prelude"%>
#extension GL_EXT_shader_atomic_int64 : enable
#extension GL_EXT_shader_atomic_float : enable
#extension GL_EXT_shader_atomic_float2 : enable
#pragma float_controls special_values
#define DECLARE_ARITHMETIC(T, capability) \
  spirv_instruction(capabilities = [capability], id = 232) T atomic_inc(spirv_by_reference T cell, int scope, int semantics); \
  spirv_instruction(capabilities = [capability], id = 233) T atomic_dec(spirv_by_reference T cell, int scope, int semantics); \
  spirv_instruction(capabilities = [capability], id = 235) T atomic_sub(spirv_by_reference T cell, int scope, int semantics, T x);
<%- define "shader"%>
#pragma kernel <%.Name%>
<%- if .HasModel%>
#pragma use_vulkan_memory_model
<%- end%>
#define T <%.T%>
<%- if not .Type.IsFloat%>
// The capabilities are Int64Atomics and Shader.
DECLARE_ARITHMETIC(T, <%if eq .Type.Size 8%>12<%else%>1<%end%>)
<%- end%>
<%- end%>
<%- define "shader cases"%>
<%- range .Cases%>
    case <%.Code%>: <%.Text%> break;
<%- end%>
<%- end%>
