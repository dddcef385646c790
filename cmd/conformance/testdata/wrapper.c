// A driver that passes every call on to the one in $WRAPPED, and misbehaves
// as $FAULT says when it is asked for a device's largest constant buffer.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static cl_icd_dispatch real;
static char *volatile block;

static void *write_to_null(void *unused) {
  *block = 1;
  return unused;
}

void misbehave(const char *fault) {
  pthread_t threads[4];
  printf("the wrapper is asked\n");
  if (!strcmp(fault, "segv")) write_to_null(NULL);
  if (!strcmp(fault, "abort")) abort();
  if (!strcmp(fault, "hang")) sleep(600);
  if (!strcmp(fault, "threads")) {
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, write_to_null, NULL);
    pthread_join(threads[0], NULL);
  }
  if (!strcmp(fault, "jump")) ((void (*)(void))block)();
  if (!strcmp(fault, "overrun")) {
    block = malloc(8);
    block[8] = 1;
    free(block);
  }
  for (int i = 0; i < 8 && !strcmp(fault, "leak"); i++) block = malloc(100);
}

static cl_int opened;

static cl_context create_context(const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *), void *data, cl_int *status) {
  opened = 1;
  return real.clCreateContext(properties, count, devices, notify, data, status);
}

static cl_int get_device_info(cl_device_id device, cl_device_info name, size_t room, void *value, size_t *size) {
  if (opened && name == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE) misbehave(getenv("FAULT") ? getenv("FAULT") : "");
  return real.clGetDeviceInfo(device, name, room, value, size);
}

static void *(*wrapped_function)(const char *);

static cl_int get_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
  const cl_int status = ((clIcdGetPlatformIDsKHR_fn)wrapped_function("clIcdGetPlatformIDsKHR"))(room, platforms, count);
  if (status || !platforms || real.clGetDeviceInfo) return status;
  cl_icd_dispatch *table = *(cl_icd_dispatch **)platforms[0];
  const size_t page = (size_t)table & ~(size_t)4095;
  mprotect((void *)page, (size_t)(table + 1) - page, PROT_READ | PROT_WRITE);
  real = *table;
  table->clGetDeviceInfo = get_device_info;
  table->clCreateContext = create_context;
  return status;
}

void *clGetExtensionFunctionAddress(const char *name) {
  if (!wrapped_function) wrapped_function = dlsym(dlopen(getenv("WRAPPED"), RTLD_NOW), "clGetExtensionFunctionAddress");
  return strcmp(name, "clIcdGetPlatformIDsKHR") ? wrapped_function(name) : (void *)get_platforms;
}
