package xpti

import (
	"regexp"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// Answers of clGetKernelArgInfo.
const (
	global, local, constant, private = 0x119B, 0x119C, 0x119D, 0x119E
	readOnly, writeOnly, noAccess    = 0x11A0, 0x11A1, 0x11A3
	isConst, isRestrict, isVolatile  = 1, 2, 4
)

// parameter is a declaration, which ends with its name, and what must be said about it.
type parameter struct {
	Declaration, typeName       string
	address, access, qualifiers int64
}

func (p parameter) name() string { return p.Declaration[strings.LastIndexAny(p.Declaration, " *")+1:] }

// signature is an empty kernel.
type signature struct {
	Name       string
	requires   []string
	Parameters []parameter
}

func byValue(declaration, typeName string) parameter {
	return parameter{declaration, typeName, private, noAccess, 0}
}

var signatures = []signature{
	{Name: "none"},
	{Name: "scalars", requires: []string{"!lacks-int64"}, Parameters: []parameter{
		byValue("char a_char", "char"), byValue("uchar a_uchar", "uchar"), byValue("short a_short", "short"),
		byValue("ushort a_ushort", "ushort"), byValue("int an_int", "int"), byValue("uint a_uint", "uint"),
		byValue("long a_long", "long"), byValue("ulong a_ulong", "ulong"), byValue("float a_float", "float"),
		byValue("const int a_const", "int"), byValue("volatile int a_volatile", "int"), byValue("private int a_private", "int"),
	}},
	{Name: "spellings", requires: []string{"!lacks-int64"}, Parameters: []parameter{
		byValue("unsigned char long_uchar", "uchar"), byValue("unsigned short long_ushort", "ushort"),
		byValue("unsigned int long_uint", "uint"), byValue("unsigned long long_ulong", "ulong"),
		byValue("float4 vector", "float4"), byValue("uchar3 odd_vector", "uchar3"),
		byValue("counter_t alias", "counter_t"), byValue("pair_t aggregate", "pair_t"),
		{"global unsigned int  *  spaced", "uint*", global, noAccess, 0},
		{"global pair_t *aggregates", "pair_t*", global, noAccess, 0},
		{"global void *untyped", "void*", global, noAccess, 0},
	}},
	{Name: "pointers", Parameters: []parameter{
		{"global int *in_global", "int*", global, noAccess, 0},
		{"local float4 *in_local", "float4*", local, noAccess, 0},
		{"constant short *in_constant", "short*", constant, noAccess, isConst},
		{"global const int *to_const", "int*", global, noAccess, isConst},
		{"global int *const itself_const", "int*", global, noAccess, 0},
		{"global volatile int *to_volatile", "int*", global, noAccess, isVolatile},
		{"global int *volatile itself_volatile", "int*", global, noAccess, 0},
		{"global int *restrict restricted", "int*", global, noAccess, isRestrict},
		{"local const volatile char *restrict everything", "char*", local, noAccess, isConst | isVolatile | isRestrict},
	}},
	{Name: "images", requires: []string{"aspect-image"}, Parameters: []parameter{
		{"read_only image2d_t source", "image2d_t", global, readOnly, 0},
		{"write_only image2d_t target", "image2d_t", global, writeOnly, 0},
		{"image3d_t by_default", "image3d_t", global, readOnly, 0},
		byValue("sampler_t sampler", "sampler_t"),
	}},
}

// kernelK is as in kernels/info.cl.
var kernelK = signature{Name: "k", Parameters: []parameter{{Declaration: "global int *unused"}, {Declaration: "int number"}, {Declaration: "local int *scratch"}}}

// signatureSource has only the kernels of tests, so that one which does not build fails alone.
func signatureSource(tests []*suites.Test) device.Source {
	var wanted []signature
	for _, test := range tests {
		wanted = append(wanted, test.Data.(signature))
	}
	source := kernels.Source(device.OpenCL, "signatures", wanted)
	source.Flags = []string{"-cl-kernel-arg-info"}
	return source
}

func exactly(text string) string { return "^" + regexp.QuoteMeta(text) + "$" }

func (s signature) check(t *suites.T) {
	count := int64(len(s.Parameters))
	t.ExpectAnswer(device.Query{Name: "CL_KERNEL_NUM_ARGS", Kernel: s.Name}, count, count)
	for index, p := range s.Parameters {
		about := func(name string) device.Query {
			return device.Query{Name: "CL_KERNEL_ARG_" + name, Kernel: s.Name, Index: index}
		}
		t.Case(p.name(), func() {
			t.Case("name", func() { t.ExpectText(about("NAME"), exactly(p.name())) })
			t.Case("type", func() { t.ExpectText(about("TYPE_NAME"), exactly(p.typeName)) })
			t.Case("address", func() { t.ExpectAnswer(about("ADDRESS_QUALIFIER"), p.address, p.address) })
			t.Case("access", func() { t.ExpectAnswer(about("ACCESS_QUALIFIER"), p.access, p.access) })
			t.Case("qualifiers", func() { t.ExpectAnswer(about("TYPE_QUALIFIER"), p.qualifiers, p.qualifiers) })
		})
	}
}
