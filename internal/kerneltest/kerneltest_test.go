package kerneltest

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/directive"
	"github.com/conformance/conformance/internal/number"
)

const sample = `// A kernel.
/*!
[config]
kernel_name: k   # the default
dimensions: 2
global_size: 4 2 0
REQUIRES: fp64

[test]
arg_in: 1 int3 -1 0x10 010
arg_out: 0 buffer float3[2] repeat 1 0x1.8p1 \  # goes on
         -nan tolerance 2 ulp
arg_in: 2 buffer int[4] NULL

[test]
name: same
local_size: 2 1 0
arg_in: 0 sampler normalized_coords 0 addressing_mode none filter_mode NEAREST
[test]
name: same
!*/
kernel void k() {}
`

func TestASampleInEachWayOfSavingIt(t *testing.T) {
	g := NewWithT(t)
	for _, content := range []string{sample, strings.ReplaceAll(sample, "\n", "\r\n"), strings.ReplaceAll(sample, " ", "\t"), strings.TrimSpace(sample)} {
		file, tags, err := Parse("k.cl", content)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(tags).To(ConsistOf(directive.Directive{Line: 7, Keyword: directive.Requires, Text: "fp64"}))
		g.Expect(file.Launches).To(HaveExactElements(HaveField("Name", "test 1"), HaveField("Name", "same"), HaveField("Name", "same (2)")))
		g.Expect(file.Launches).To(HaveExactElements(HaveField("Range.String()", "4x2/1x1"), HaveField("Range.String()", "4x2/2x1"), HaveField("Range.String()", "4x2/1x1")))
		arguments := file.Launches[0].Arguments
		g.Expect(arguments[1].In.Values).To(Equal([]Number{{Bits: 0xffffffff}, {Bits: 16}, {Bits: 8}}))
		g.Expect(arguments[2].In).To(And(HaveField("IsNull", true), HaveField("Size()", 16)))
		out := arguments[0].Out
		g.Expect(out.Size()).To(Equal(32))
		g.Expect([]number.Want{out.Want(3, 0), out.Want(5, 0), out.Want(6, 0)}).To(Equal([]number.Want{{}, number.Between(3-0x1p-21, 3+0x1p-21), number.NaN()}))
	}
}

func TestMistakesNameTheirLines(t *testing.T) {
	const start = "/*!\n[config]\nkernel_name: k\n[test]\n"
	for rest, message := range map[string]string{
		"arg_out: 0 buffer int[2] 1\n!*/":                            "5: arg_out: the type takes 2 values, and there are 1",
		"arg_in: 0 int 1.5\n!*/":                                     `5: arg_in: "1.5" is no value of the type int`,
		"\nglobal_sise: 1\n!*/":                                      `6: [test] has no key "global_sise"; did you mean "global_size"?`,
		"arg_in: 1 int 1\n!*/":                                       "4: the test has no argument 0",
		"arg_in: 0 int 1\narg_in: 0 int 1\n!*/":                      "6: arg_in: argument 0 is given twice",
		"arg_in: 0 buffer int[1] 1\narg_out: 0 buffer long[1] 1 !*/": "6: arg_out: the input and the output of argument 0 differ",
		"arg_out: 0 buffer int[1] RANDOM\n!*/":                       "5: arg_out: an output is a buffer or an image",
		"arg_in: 0 buffer long16[99999999] RANDOM\n!*/":              "4: the test's arguments are over the limit of 256 MiB",
		"arg_in: 0 buffer int[99999999999999999999] RANDOM\n!*/":     "5: arg_in: the buffer's length",
		"global_size: 0 1 1\n!*/":                                    "4: the test's shape is 0",
		"[tests]\n!*/":                                               "5: there is no section [tests]",
		"":                                                           "1: the header has no closing",
	} {
		_, _, err := Parse("k.cl", start+rest)
		NewWithT(t).Expect(err).To(MatchError(HavePrefix(message)), rest)
	}
}

func TestTolerances(t *testing.T) {
	g := NewWithT(t)
	accepts := func(typ number.Type, expected, actual uint64, tolerance Tolerance) bool {
		data := &Data{Type: typ, Width: 1, Length: 1, Values: []Number{{Bits: expected}}, Tolerance: tolerance}
		return data.Want(0, actual).Accepts(typ, actual)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		ulps := random.Uint64N(9)
		for _, typ := range []number.Type{number.Half, number.Float, number.Double} {
			bits := typ.FromFloat(1 + random.Float64()/2)
			g.Expect(accepts(typ, bits, bits+ulps, Tolerance{float64(ulps), true})).To(BeTrue())
			g.Expect(accepts(typ, bits, bits+ulps+1, Tolerance{float64(ulps), true})).To(BeFalse())
		}
		wide := random.Uint64() | 1<<62
		g.Expect(accepts(number.Uint64, wide, wide-ulps, Tolerance{Amount: float64(ulps)})).To(BeTrue())
		g.Expect(accepts(number.Int64, wide, wide-ulps-1, Tolerance{Amount: float64(ulps)})).To(BeFalse())
	}
	infinity := number.Float.FromFloat(math.Inf(1))
	g.Expect(accepts(number.Float, infinity, infinity-1, Tolerance{4, true})).To(BeFalse())
	g.Expect(accepts(number.Int8, 0x7f, 0x80, Tolerance{Amount: 1})).To(BeFalse())
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(3, 4))
	for range 200 {
		typ := number.All[random.IntN(len(number.All))]
		data := &Data{Kind: Buffer, Type: typ, Width: 1, Length: 1 + random.IntN(40)}
		for len(data.Values) < data.Length {
			if bits := random.Uint64() & typ.Mask(); !typ.IsFloat() || !math.IsNaN(typ.Float(bits)) {
				data.Values = append(data.Values, Number{Bits: bits})
			}
		}
		shape := device.Range{Global: []int{6, 4}, Local: []int{3, 1}}
		written := &File{Source: "kernel", Launches: []*Launch{{Kernel: "k", Range: shape, Arguments: []Argument{{In: data}}}}}
		read, _, err := Parse("k.cl", written.Text())
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(read.Launches[0].Range).To(Equal(shape))
		g.Expect(read.Launches[0].Arguments[0].In.Values).To(Equal(data.Values))
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample, false)
	f.Add("[config]\nkernel_name: k\n[test]\narg_out: 0 image uchar4 repeat 1 image_type 2d image_width 1 image_height 1 "+
		"image_channel_order RGBA image_channel_data_type UNORM_INT8\n[program source]\nkernel", true)
	f.Fuzz(func(t *testing.T, content string, isConfig bool) {
		name := "k.cl"
		if isConfig {
			name = "k" + ConfigEnding
		}
		file, _, err := Parse(name, content)
		if err != nil {
			if located, ok := errors.AsType[*directive.Error](err); !ok || located.Line < 1 || located.Line > len(content)+1 {
				t.Fatalf("the error has no line of the file: %v", err)
			}
			return
		}
		for _, launch := range file.Launches {
			for _, argument := range launch.Arguments {
				if out := argument.Out; out != nil {
					out.Want(out.Slots()-1, 0)
				}
			}
		}
	})
}
