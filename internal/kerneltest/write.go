package kerneltest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/internal/directive"
)

// Text writes a file whose program is its Source, and whose arguments are values and buffers of scalars.
func (f *File) Text() string {
	var out strings.Builder
	field := func(key, value string) {
		if value != "" {
			fmt.Fprintf(&out, "%s %s\n", key, value)
		}
	}
	out.WriteString(headerStart + "\n[config]\n")
	field(directive.Requires, strings.Join(f.Requires, ", "))
	field("build_options:", f.BuildOptions)
	if f.Unoptimised {
		field("unoptimised:", "true")
	}
	for _, launch := range f.Launches {
		out.WriteString("\n[test]\n")
		field("kernel_name:", launch.Kernel)
		field("dimensions:", strconv.Itoa(len(launch.Range.Global)))
		field("global_size:", threeSizes(launch.Range.Global))
		field("local_size:", cmp.Or(threeSizes(launch.Range.Local), "NULL"))
		field("global_offset:", threeSizes(launch.Range.Offset))
		for index, argument := range launch.Arguments {
			field(fmt.Sprint("arg_in: ", index), argument.In.text())
			field(fmt.Sprint("arg_out: ", index), argument.Out.text())
		}
	}
	return out.String() + headerEnd + "\n\n" + strings.TrimSpace(f.Source) + "\n"
}

func threeSizes(sizes []int) string {
	if sizes == nil {
		return ""
	}
	var three [3]int
	copy(three[:], sizes)
	return fmt.Sprintf("%d %d %d", three[0], three[1], three[2])
}

const valuesOnALine = 16

func (d *Data) text() string {
	if d == nil {
		return ""
	}
	words := []string{typeName(d.Type)}
	if d.Width > 1 {
		words[0] += strconv.Itoa(d.Width)
	}
	if d.Kind == Buffer {
		words[0] = fmt.Sprintf("buffer %s[%d]", words[0], d.Length)
	}
	values := d.Values
	if d.IsNull {
		words = append(words, "NULL")
	} else if d.Kind == Buffer && len(values) > 1 && len(slices.Compact(slices.Clone(values))) == 1 {
		words, values = append(words, "repeat"), values[:1]
	}
	for i, value := range values {
		if i > 0 && i%valuesOnALine == 0 {
			words = append(words, "\\\n   ")
		}
		words = append(words, d.spell(value))
	}
	if d.Tolerance.Amount > 0 {
		words = append(words, "tolerance", strconv.FormatFloat(d.Tolerance.Amount, 'g', -1, 64))
	}
	return strings.Join(words, " ")
}

func (d *Data) spell(value Number) string {
	switch {
	case value.IsAny:
		return "any"
	case !d.Type.IsFloat():
		return d.Type.Format(value.Bits)
	case math.IsNaN(d.Type.Float(value.Bits)):
		return "nan"
	default:
		return strconv.FormatFloat(d.Type.Float(value.Bits), 'g', -1, 64)
	}
}
