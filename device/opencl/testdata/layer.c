// A layer that answers every question about a device with the error STATUS.
#include <stdint.h>

static int get_device_info(void) { return STATUS; }

static void *table[4] = {[3] = get_device_info};

int clGetLayerInfo(unsigned name, uintptr_t room, unsigned *version, uintptr_t *size) {
  *version = 100;
  return 0;
}

int clInitLayer(unsigned slots, void **target, unsigned *count, void ***functions) {
  *count = 4;
  *functions = table;
  return slots < 4 || !target[0] || !target[2] ? -30 : 0;
}
