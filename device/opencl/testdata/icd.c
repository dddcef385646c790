// A driver that can only be listed. PLATFORMS, SUFFIX and DEVICES are the statuses of three calls.
#include <stdint.h>
#include <string.h>

#ifndef PLATFORMS
#define PLATFORMS 0
#endif
#ifndef SUFFIX
#define SUFFIX 0
#endif
#ifndef DEVICES
#define DEVICES 0
#endif

#ifdef UNDEFINED
void missing(void);
void never_called(void) { missing(); }
#endif

static int get_platform_info(void *platform, unsigned name, size_t room, char *text, size_t *size) {
  if (size) *size = 1;
  if (text) *text = 0;
  return name == 0x0920 ? SUFFIX : 0;
}

static int get_devices(void *platform, uint64_t type, unsigned room, void **devices, unsigned *count) {
  if (count) *count = 1;
  if (devices) *devices = platform;
  return DEVICES;
}

#ifdef ICD2
static void *table[149] = {[0] = (void *)0x4F50454E434C3331, [31] = (void *)0x4F50454E434C3331};
#else
static void *table[149] = {[1] = get_platform_info, [2] = get_devices};
#endif

static void **platform = table;

static int get_platforms(unsigned room, void **platforms, unsigned *count) {
  if (count) *count = 1;
  if (platforms) *platforms = &platform;
  return PLATFORMS;
}

static void *get_function(void *platform, const char *name) {
  if (!strcmp(name, "clGetPlatformInfo")) return get_platform_info;
  if (!strcmp(name, "clGetDeviceIDs")) return get_devices;
  return 0;
}

static int set_dispatch_data(void *platform, void *data) { return 0; }

void *clGetExtensionFunctionAddress(const char *name) {
  if (!strcmp(name, "clIcdGetPlatformIDsKHR")) return get_platforms;
  if (!strcmp(name, "clIcdGetFunctionAddressForPlatformKHR")) return get_function;
#ifndef NO_DISPATCH_DATA
  if (!strcmp(name, "clIcdSetPlatformDispatchDataKHR")) return set_dispatch_data;
#endif
  return 0;
}
