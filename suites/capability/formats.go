package capability

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/capability/internal/cformat"
)

// format is a call of printf, which a kernel makes for each of its values v[i].
type format struct {
	// name, if set, stands for text in the names of sub-cases.
	name            string
	text, arguments string
	// want is the right output for the values from v[i] on. Of several right ones it prefers seen.
	want func(values []uint64, seen string) string
}

// Each layout is flags, a width and a precision.
var (
	integerLayouts = []string{"", "12", "-12", "+", " ", "+ ", "#", "012", "-012", "+012", "#012", ".0", ".", "#.0", ".5", "012.5", "30.24"}
	floatLayouts   = []string{"", ".0", ".", "#.0", "#", ".1", ".3", ".10", ".16", "+", " ", "20", "-20", "020", "-020", "+020.3"}
	vectorLengths  = []int{2, 3, 4, 8, 16}
)

// integerLengths are the length modifiers, for scalars and for vectors.
var integerLengths = []struct {
	scalar, vector   string
	signed, unsigned suites.Type
}{
	{"hh", "hh", suites.Int8, suites.Uint8}, {"h", "h", suites.Int16, suites.Uint16},
	{"", "hl", suites.Int32, suites.Uint32}, {"l", "l", suites.Int64, suites.Uint64},
}

var integerValues = []uint64{
	0, 1, 42, math.MaxUint64, 0x7F, 0x80, 0x8000, 0x7FFFFFFF, 0x80000000, 0x123456789ABCDEF0, math.MaxInt64, 1 << 63,
}

// floatValues has carries, both sides of where %g changes style, and numbers that need every bit of a type.
func floatValues(typ suites.Type) []uint64 {
	var values []uint64
	for _, value := range []float64{
		0, math.Copysign(0, -1), 1, -2.5, 0.1, 1.0 / 3, 9.9999, 100, -1234.5678, 0.0001, 0.00009, math.Inf(1), math.Inf(-1), math.NaN(),
	} {
		values = append(values, typ.FromFloat(value))
	}
	if typ != suites.Half {
		values = append(values, typ.FromFloat(999999), typ.FromFloat(1e6), typ.FromFloat(16777217), typ.FromFloat(1e22))
	}
	values = append(values, typ.FromInt(1)+1, 1<<typ.FractionBits(), typ.Highest()-1)
	if typ == suites.Double {
		values = append(values, 1)
	}
	return values
}

func valueName(typ suites.Type, bits uint64) string {
	if !typ.IsFloat() {
		return fmt.Sprintf("%#x", bits)
	}
	return strconv.FormatFloat(typ.Float(bits), 'g', -1, max(32, typ.Bits()))
}

func integerFormats(target *device.Info) (formats []format) {
	for _, length := range integerLengths {
		// CUDA has no hh.
		if length.scalar == "hh" && target.Backend == device.CUDA {
			continue
		}
		for _, conversion := range "diouxX" {
			signed := conversion == 'd' || conversion == 'i'
			// A narrow argument has the other sign, so that printf itself has to narrow what was promoted.
			typ := pick(signed == (length.signed.Size() >= 4), length.signed, length.unsigned)
			for _, layout := range pick(length.scalar == "", integerLayouts, []string{"", pick(signed, "+024", "024")}) {
				if strings.Contains(layout, "#") && !strings.ContainsRune("oxX", conversion) {
					continue
				}
				formats = append(formats, format{
					text: "%" + layout + length.scalar + string(conversion), arguments: "(" + runtimes.Spell(target.Runtime, typ) + ")v[i]",
					want: func(values []uint64, _ string) string {
						return cformat.New(layout, conversion).Integer(values[0], typ.Bits())
					},
				})
			}
		}
	}
	return formats
}

func floatFormats(target *device.Info, typ suites.Type) (formats []format) {
	// CUDA has no F.
	for _, conversion := range pick(target.Backend == device.CUDA, "feEgGaA", "fFeEgGaA") {
		for _, layout := range pick(conversion >= 'a', floatLayouts, []string{"", "+020.3"}) {
			formats = append(formats, format{
				text: "%" + layout + string(conversion), arguments: "v[i]",
				want: func(values []uint64, seen string) string {
					return cformat.New(layout, conversion).Float(typ.Float(values[0]), seen)
				},
			})
		}
	}
	return formats
}

// vector is the format that applies element to each of n values, with commas between.
func vector(text, arguments string, n int, element func(bits uint64, seen string) string) format {
	return format{text: text, arguments: arguments, want: func(values []uint64, seen string) string {
		parts := append(strings.Split(seen, ","), make([]string, n)...)[:n]
		for i := range parts {
			parts[i] = element(values[i], parts[i])
		}
		return strings.Join(parts, ",")
	}}
}

func integerVectorFormats() (formats []format) {
	for l, length := range integerLengths {
		for i, n := range vectorLengths {
			for _, conversion := range []rune{rune("di"[(i+l)%2]), rune("ouxX"[(i+l)%4])} {
				signed := conversion == 'd' || conversion == 'i'
				typ, layout := pick(signed, length.signed, length.unsigned), []string{"", "6", "-6", "06", ".3"}[(i+2*l)%5]
				formats = append(formats, vector(
					fmt.Sprintf("%%%sv%d%s%c", layout, n, length.vector, conversion),
					fmt.Sprintf("as_%s%d(convert_%s%[2]d(vload%[2]d(0, v + i)))", runtimes.Spell(device.OpenCL, typ), n, runtimes.Spell(device.OpenCL, length.unsigned)), n,
					func(bits uint64, _ string) string { return cformat.New(layout, conversion).Integer(bits, typ.Bits()) }))
			}
		}
	}
	return formats
}

// vectorValues are plain, since the scalar tests have the hard ones, and exact in every type.
func vectorValues(typ suites.Type) (values []uint64) {
	for _, value := range []float64{1, -2.25, 0.125, 1000, 37.5, -0.75, 6} {
		values = append(values, typ.FromFloat(value))
	}
	return values
}

func floatVectorFormats(typ suites.Type) (formats []format) {
	length := map[suites.Type]string{suites.Half: "h", suites.Float: "hl", suites.Double: "l"}[typ]
	for i, n := range vectorLengths {
		for j, conversion := range "fega" {
			layout := []string{"", "+.4", "14", "-14", "014.4"}[(i+j)%5]
			formats = append(formats, vector(
				fmt.Sprintf("%%%sv%d%s%c", layout, n, length, conversion), fmt.Sprintf("vload%d(0, v + i)", n), n,
				func(bits uint64, seen string) string {
					return cformat.New(layout, conversion).Float(typ.Float(bits), seen)
				}))
		}
	}
	return formats
}

var characterValues = []uint64{'a', '%', 0x100 + 'Z'}

func textFormats(target *device.Info) []format {
	fixed := func(name, text, arguments, want string) format {
		return format{name, text, arguments, func([]uint64, string) string { return want }}
	}
	character := func(text, around string) format {
		return format{text: text, arguments: "(int)v[i]", want: func(values []uint64, _ string) string {
			return strings.Replace(around, "c", string(rune(byte(values[0]))), 1)
		}}
	}
	long := strings.Repeat("0123456789", 40)
	return []format{
		character("%c", "c"), character("%4c", "   c"), character("%-4c", "c   "),
		fixed("", "%s", `"text"`, "text"),
		fixed("", "%8s", `"text"`, "    text"),
		fixed("", "%-8s", `"text"`, "text    "),
		fixed("", "%2s", `"text"`, "text"),
		fixed("", "%.2s", `"text"`, "te"),
		fixed("", "%.0s", `"text"`, ""),
		fixed("", "%6.3s", `"text"`, "   tex"),
		fixed("empty-string", "%s", `""`, ""),
		fixed("long-string", "%s", `"`+long+`"`, long),
		fixed("percent-in-string", "%s", `"%d%%"`, "%d%%"),
		fixed("two-strings", "%s-%s", `"one", "two"`, "one-two"),
		fixed("percent", "100%%d%d", "7", "100%d7"),
		fixed("escapes", `\t\\n\"\101:;%d`, "7", "\t\\n\"A:;7"),
		fixed("excess-arguments", "%d", "1, 2, 3", "1"),
		fixed("mixed", "%c %ld %hd %.1f %s %u", `'x', -(i64)5000000000, (short)-3, 1.5f, "s", 4000000000u`, "x -5000000000 -3 1.5 s 4000000000"),
		// CUDA returns the number of arguments.
		fixed("result", "%d", `PRINTF("%d\n", 5)`, pick(target.Backend == device.CUDA, "1", "0")),
		{"pointers", "%p %p %p", "(GLOBAL const void *)v, (GLOBAL const void *)(v + 1), (GLOBAL const void *)v", func(_ []uint64, seen string) string {
			if p := strings.Fields(seen); len(p) == 3 && p[0] == p[2] && p[0] != p[1] {
				return seen
			}
			return "three addresses, of which only the first and the last are alike"
		}},
	}
}
