package subgroup

import (
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/fault"
)

// call miscompiles every collective call in the sub-group suite's kernels. Its parts are written in
// what the kernel languages have in common, with the operand's type T and the macros in dialects.
// Every lane still makes the call, so no barrier or mask is disturbed.
type call struct {
	// operand is what the collective gets instead of the operand, which is named given.
	operand string
	// argument is what it gets instead of its lane, mask or distance, which is named asked.
	argument string
	// then is a statement that changes the result r; the operand is x again.
	then string
}

const inC = `
#define AS(type, x) ((type)(x))
#define NARROW(x) ((float)(x))
#define FLIP(x) *(char *)&x ^= 1`

var dialects = map[string]string{
	device.Vulkan: `
#define AS(type, x) type(x)
// A driver may drop a conversion to float and back, unless a zero that it cannot see lies between.
#define NARROW(x) BITS_FLOAT(FLOAT_BITS(float(x)) ^ gl_WorkGroupID.z >> 16)
#define FLIP(x) x ^= R(1)
#define SUB_GROUP int(place & 0xffff)
#define LANE int(place >> 16)
#define MAX_LANES int(sizes >> 16)
#define LANES min(MAX_LANES, int(GROUP_ITEMS) - SUB_GROUP * MAX_LANES)
#define GROUP gl_WorkGroupID.x
#define LOCAL_Z gl_LocalInvocationID.z
#define ITEMS (GLOBAL_SIZE.x * GLOBAL_SIZE.y * GLOBAL_SIZE.z)
#define FLOAT_BITS(x) floatBitsToUint(x)
#define BITS_FLOAT(x) uintBitsToFloat(x)
`,
	device.OpenCL: inC + `
#define SUB_GROUP (int)(place & 0xffff)
#define LANE (int)(place >> 16)
#define LANES (int)(sizes & 0xffff)
#define MAX_LANES (int)(sizes >> 16)
#define GROUP get_group_id(0)
#define LOCAL_Z get_local_id(2)
#define ITEMS (get_global_size(0) * get_global_size(1) * get_global_size(2))
#define FLOAT_BITS(x) as_uint(x)
#define BITS_FLOAT(x) as_float(x)
#define T __typeof__(x)
`,
	device.SYCL: inC + `
#define SUB_GROUP (int)(id & 0xffff)
#define LANE (int)(id >> 16 & 0xffff)
#define LANES (int)(id >> 32 & 0xffff)
#define MAX_LANES (int)(id >> 48)
#define GROUP item.get_group(2)
#define LOCAL_Z item.get_local_id(0)
#define ITEMS item.get_global_range().size()
#define FLOAT_BITS(x) sycl::bit_cast<unsigned>(x)
#define BITS_FLOAT(x) sycl::bit_cast<float>(x)
`,
	device.CUDA: inC + `
#define SUB_GROUP (int)ids[global_index()].x
#define LANE (int)ids[global_index()].y
#define LANES (int)ids[global_index()].z
#define MAX_LANES (int)ids[global_index()].w
#define GROUP blockIdx.x
#define LOCAL_Z threadIdx.z
#define ITEMS (gridDim.x * gridDim.y * gridDim.z * block_threads())
#define FLOAT_BITS(x) __float_as_uint(x)
#define BITS_FLOAT(x) __uint_as_float(x)
`,
}

func (c call) rewrite(runtime, text string) string {
	var outer, inner strings.Builder
	if c.operand != "" {
		outer.WriteString(" const T given = x, changed = AS(T, " + c.operand + ");")
		inner.WriteString(" const T x = changed;")
	}
	if c.argument != "" {
		outer.WriteString(" const int asked = arg;")
		inner.WriteString(" const int arg = " + c.argument + ";")
	}
	changed := fault.AtSite("call", outer.String()+" {"+inner.String()+" ${text} } "+c.then)(runtime, text)
	if changed == text {
		return text
	}
	return fault.Prepend(dialects[runtime])(runtime, changed)
}
