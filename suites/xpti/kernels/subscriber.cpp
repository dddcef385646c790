// An XPTI subscriber. It writes each notification as a line of JSON, and leaves all judging to Go.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <string>
#include <string_view>
#ifdef _WIN32
extern "C" __declspec(dllimport) unsigned long GetCurrentThreadId();
#define gettid GetCurrentThreadId
#else
#include <unistd.h>
#endif

#if __has_include(<unified-runtime/ur_api.h>)
#include <unified-runtime/ur_api.h>
#else
#include <ur_api.h>
#endif
#include <xpti/xpti_trace_framework.hpp>

namespace {

using point = xpti::trace_point_type_t;

struct line {
  std::string text;

  line &add(std::string_view key, const std::string &json) {
    text.append(text.empty() ? "\"" : ",\"").append(key).append("\":").append(json);
    return *this;
  }
  line &number(std::string_view key, uint64_t value) { return add(key, std::to_string(value)); }
  line &number(std::string_view key, const void *value) { return number(key, reinterpret_cast<uint64_t>(value)); }
  // As an array of bytes, text needs no escapes.
  line &bytes(std::string_view key, const void *data, size_t size) { return numbers(key, static_cast<const unsigned char *>(data), size); }
  line &bytes(std::string_view key, std::string_view value) { return bytes(key, value.data(), value.size()); }
  template <class T> line &numbers(std::string_view key, const T *values, size_t count) {
    std::string list;
    for (size_t i = 0; values && i < count; i++) list += (i ? "," : "") + std::to_string(values[i]);
    return add(key, "[" + list + "]");
  }
  std::string json() const { return "{" + text + "}"; }
};

const char *name_of(uint16_t type) {
  switch (static_cast<point>(type)) {
  case point::node_create: return "node_create";
  case point::task_begin: return "task_begin";
  case point::task_end: return "task_end";
  case point::wait_begin: return "wait_begin";
  case point::wait_end: return "wait_end";
  case point::function_with_args_begin: return "call_begin";
  case point::function_with_args_end: return "call_end";
  case point::offload_alloc_memory_object_construct: return "buffer_construct";
  case point::offload_alloc_memory_object_destruct: return "buffer_destruct";
  case point::offload_alloc_accessor: return "accessor";
  default: return "unknown";
  }
}

void write(uint16_t type, const xpti::trace_event_data_t *event, uint64_t instance, line &record) {
  static std::mutex &turn = *new std::mutex;
  static FILE *log = std::fopen(std::getenv("<% .LogVariable %>"), "w");
  record.add("Type", '"' + std::string(name_of(type)) + '"').number("Thread", gettid());
  record.number("Event", event ? event->unique_id : 0).number("Instance", instance);
  std::lock_guard lock(turn);
  std::fprintf(log, "%s\n", record.json().c_str());
  std::fflush(log);
}

template <class T> T as(const xpti::object_data_t &object) {
  T value{};
  std::memcpy(&value, object.data, std::min(object.size, sizeof value));
  return value;
}

// The values of sycl::detail::kernel_param_kind_t that point at an argument's value.
constexpr int by_value = 1, by_pointer = 3;

void on_sycl(uint16_t type, xpti::trace_event_data_t *, xpti::trace_event_data_t *event, uint64_t instance, const void *data) {
  line record, numbers;
  std::string arguments;
  if (event) {
    for (const auto &[id, object_id] : *xptiQueryMetadata(event)) {
      const std::string_view key = xptiLookupString(id);
      const auto object = xptiLookupObject(object_id);
      if (key == "kernel_name") {
        record.bytes("Name", object.data, object.size);
      } else if (key == "enqueue_kernel_data") {
        const auto launch = as<xpti::offload_kernel_enqueue_data_t>(object);
        record.numbers("Global", launch.global_size, 3).numbers("Local", launch.local_size, 3).numbers("Offset", launch.offset, 3);
        record.number("ArgCount", launch.args_num);
      } else if (key.substr(0, 3) == "arg" && object.size == sizeof(xpti::offload_kernel_arg_data_t)) {
        const auto argument = as<xpti::offload_kernel_arg_data_t>(object);
        line one;
        one.number("Index", argument.index).number("Kind", argument.type).number("Size", argument.size).number("Handle", argument.pointer);
        if (type == xpti::trace_node_create && (argument.type == by_value || argument.type == by_pointer))
          one.bytes("Data", argument.pointer, argument.size);
        arguments += (arguments.empty() ? "" : ",") + one.json();
      } else if (object.size <= sizeof(uint64_t) && object.type != static_cast<uint8_t>(xpti::metadata_type_t::string)) {
        numbers.number(key, as<uint64_t>(object));
      }
    }
  }
  if (type == xpti::trace_node_create && data) record.bytes("Label", static_cast<const char *>(data));
  write(type, event, instance, record.add("Args", "[" + arguments + "]").add("Numbers", numbers.json()));
}

void on_buffer(uint16_t type, xpti::trace_event_data_t *, xpti::trace_event_data_t *event, uint64_t instance, const void *data) {
  line record;
  if (type == xpti::trace_offload_alloc_accessor) {
    const auto &accessor = *static_cast<const xpti::offload_accessor_data_t *>(data);
    record.number("Handle", accessor.accessor_handle).number("From", accessor.buffer_handle).number("Value", accessor.mode);
  } else if (type == xpti::trace_offload_alloc_memory_object_construct) {
    const auto &buffer = *static_cast<const xpti::offload_buffer_data_t *>(data);
    record.number("Handle", buffer.user_object_handle).number("From", buffer.host_object_handle).number("Bytes", buffer.element_size * buffer.range[0]);
  } else {
    // This notification fills in only the first member.
    record.number("Handle", *static_cast<const uintptr_t *>(data));
  }
  write(type, event, instance, record);
}

template <class Params> void add_launch(line &record, const Params &p) {
  record.number("Handle", *p.phKernel).numbers("Global", *p.ppGlobalWorkSize, *p.pworkDim);
  record.numbers("Local", *p.ppLocalWorkSize, *p.pworkDim).numbers("Offset", *p.ppGlobalWorkOffset, *p.pworkDim);
}

void on_call(uint16_t type, xpti::trace_event_data_t *, xpti::trace_event_data_t *event, uint64_t instance, const void *data) {
  const auto &call = *static_cast<const xpti::function_with_args_t *>(data);
  const bool ended = type == xpti::trace_function_with_args_end;
  line record;
  record.bytes("Label", call.function_name);
#define PARAMS(name) const auto &p = *static_cast<const ur_##name##_params_t *>(call.args_data)
  switch (ended ? call.function_id : UR_FUNCTION_FORCE_UINT32) {
  case UR_FUNCTION_KERNEL_CREATE: {
    PARAMS(kernel_create);
    record.number("Handle", **p.pphKernel).bytes("Name", *p.ppKernelName);
  } break;
<%- if .SetsArguments %>
  case UR_FUNCTION_KERNEL_SET_ARG_VALUE: {
    PARAMS(kernel_set_arg_value);
    record.number("Handle", *p.phKernel).number("Index", *p.pargIndex).bytes("Data", *p.ppArgValue, *p.pargSize);
  } break;
  case UR_FUNCTION_KERNEL_SET_ARG_POINTER: {
    PARAMS(kernel_set_arg_pointer);
    record.number("Handle", *p.phKernel).number("Index", *p.pargIndex).bytes("Data", p.ppArgValue, sizeof(void *));
  } break;
  case UR_FUNCTION_KERNEL_SET_ARG_LOCAL: {
    PARAMS(kernel_set_arg_local);
    record.number("Handle", *p.phKernel).number("Index", *p.pargIndex).number("Bytes", *p.pargSize);
  } break;
<%- end %>
<%- if .Launches %>
  case UR_FUNCTION_ENQUEUE_KERNEL_LAUNCH: {
    PARAMS(enqueue_kernel_launch);
    add_launch(record, p);
  } break;
<%- end %>
<%- if .LaunchesWithArguments %>
  case UR_FUNCTION_ENQUEUE_KERNEL_LAUNCH_WITH_ARGS_EXP: {
    PARAMS(enqueue_kernel_launch_with_args_exp);
    add_launch(record, p);
    std::string arguments;
    for (uint32_t i = 0; i < *p.pnumArgs; i++) {
      const auto &argument = (*p.ppArgs)[i];
      line one;
      one.number("Index", argument.index);
      if (argument.type == UR_EXP_KERNEL_ARG_TYPE_VALUE) one.bytes("Data", argument.value.value, argument.size);
      if (argument.type == UR_EXP_KERNEL_ARG_TYPE_POINTER) one.bytes("Data", &argument.value.pointer, sizeof(void *));
      if (argument.type == UR_EXP_KERNEL_ARG_TYPE_LOCAL) one.number("Bytes", argument.size);
      arguments += (i ? "," : "") + one.json();
    }
    record.add("LaunchArgs", "[" + arguments + "]");
  } break;
<%- end %>
  case UR_FUNCTION_USM_DEVICE_ALLOC: {
    PARAMS(usm_device_alloc);
    record.number("To", **p.pppMem).number("Bytes", *p.psize);
  } break;
  case UR_FUNCTION_USM_FREE: {
    PARAMS(usm_free);
    record.number("To", *p.ppMem);
  } break;
  case UR_FUNCTION_ENQUEUE_USM_MEMCPY: {
    PARAMS(enqueue_usm_memcpy);
    record.number("To", *p.ppDst).number("From", *p.ppSrc).number("Bytes", *p.psize);
  } break;
  case UR_FUNCTION_ENQUEUE_USM_FILL: {
    PARAMS(enqueue_usm_fill);
    record.number("To", *p.ppMem).number("Bytes", *p.psize).number("Value", *static_cast<const unsigned char *>(*p.ppPattern));
  } break;
  }
  write(type, event, instance, record);
}

void subscribe(const char *stream, xpti::tracepoint_callback_api_t callback, std::initializer_list<point> types) {
  const auto id = xptiRegisterStream(stream);
  for (const point type : types) xptiRegisterCallback(id, static_cast<uint16_t>(type), callback);
}

} // namespace

XPTI_CALLBACK_API void xptiTraceInit(unsigned, unsigned, const char *, const char *name) {
  const std::string_view stream = name;
  if (stream == "sycl")
    subscribe(name, on_sycl, {point::node_create, point::task_begin, point::task_end, point::wait_begin, point::wait_end});
  else if (stream == "sycl.experimental.buffer")
    subscribe(name, on_buffer, {point::offload_alloc_memory_object_construct, point::offload_alloc_memory_object_destruct, point::offload_alloc_accessor});
  else if (stream == "ur.call")
    subscribe(name, on_call, {point::function_with_args_begin, point::function_with_args_end});
}

XPTI_CALLBACK_API void xptiTraceFinish(const char *) {}
