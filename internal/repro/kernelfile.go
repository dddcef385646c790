package repro

import (
	"math"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/kerneltest"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/trial"
)

// asKernelTest writes a failure as a one-file kernel test. It gives "" unless the failure is one of a
// build or a plain launch of one source file, and the file's format can state what went wrong.
func (j *Job) asKernelTest(f *finding) string {
	culprit := f.culprit
	if culprit == nil || f.Rule != nil || culprit.Build == nil && !culprit.isLaunch() {
		return ""
	}
	file := &kerneltest.File{Requires: j.Test.Requires}
	build := culprit
	if culprit.isLaunch() {
		launched := culprit.Launches[0]
		build = f.latest(func(c *call) bool { return c.ID == launched.Built })
		written := launchOf(launched.Launch, f)
		if written == nil {
			return ""
		}
		file.Launches = []*kerneltest.Launch{written}
	}
	if build == nil || len(build.Build.Files) != 1 || build.Build.Files[0].SPIRV != nil {
		return ""
	}
	source := build.Build
	file.Source, file.BuildOptions = source.Files[0].Text, strings.Join(slices.Concat(source.Flags, source.Files[0].Flags), " ")
	file.Unoptimised = source.Unoptimised
	if kerneltest.HasHeader(file.Source) || strings.Contains(file.BuildOptions, "#") {
		return ""
	}
	// A tag gives the file the newest version of the language, which the suites use.
	if file.Requires == nil {
		file.Requires = []string{"runtime-" + j.Device.Runtime}
	}
	return file.Text()
}

func launchOf(launch device.Launch, f *finding) *kerneltest.Launch {
	if launch.Cooperative {
		return nil
	}
	written := &kerneltest.Launch{Kernel: launch.Kernel, Range: launch.Range}
	for _, arg := range launch.Args {
		in := inputOf(arg)
		if in == nil {
			return nil
		}
		written.Arguments = append(written.Arguments, kerneltest.Argument{In: in})
	}
	if f.Claim == nil {
		return written
	}
	// A write outside a buffer needs no expectation, since every test has guard zones.
	arg := launch.Args[f.Place.Arg]
	if offset := f.Claim.Offset - arg.Origin; offset >= 0 && offset < len(contentsOf(arg)) {
		out := outputOf(f.Claim, offset, len(contentsOf(arg)))
		if out == nil {
			return nil
		}
		written.Arguments[f.Place.Arg].Out = out
	}
	return written
}

// contentsOf leaves out the guard zones.
func contentsOf(arg device.Arg) []byte { return arg.Data[arg.Origin : len(arg.Data)-arg.Origin] }

func inputOf(arg device.Arg) *kerneltest.Data {
	if arg.Kind == device.Local {
		return &kerneltest.Data{Kind: kerneltest.Buffer, Type: number.Uint8, Width: 1, Length: arg.Size, IsNull: true}
	}
	contents := contentsOf(arg)
	data := dataOf(contents, arg.Type)
	if !slices.Contains(number.All, arg.Type) || !survivesAsText(data, contents) {
		data = dataOf(contents, number.Uint8)
	}
	if arg.Kind == device.Scalar {
		data.Kind, data.Width, data.Length = kerneltest.Value, data.Length, 1
	}
	if len(data.Values) == 0 || len(data.Values) > mostValuesInAFile {
		return nil
	}
	return data
}

const mostValuesInAFile = 1 << 18

func dataOf(contents []byte, typ number.Type) *kerneltest.Data {
	data := &kerneltest.Data{Kind: kerneltest.Buffer, Type: typ, Width: 1, Length: len(contents) / typ.Size()}
	for i := range data.Length {
		data.Values = append(data.Values, kerneltest.Number{Bits: typ.Load(contents, i)})
	}
	return data
}

// survivesAsText is false where a NaN would lose its payload, or bytes would be left over.
func survivesAsText(data *kerneltest.Data, contents []byte) bool {
	hasNaN := data.Type.IsFloat() && slices.ContainsFunc(data.Values, func(value kerneltest.Number) bool {
		return number.NaN().Accepts(data.Type, value.Bits)
	})
	return !hasNaN && data.Size() == len(contents)
}

// outputOf expects the one value that was wrong.
func outputOf(claim *trial.Claim, offset, size int) *kerneltest.Data {
	typ, want := claim.Type, claim.Want
	if want.Else != nil || offset%typ.Size() != 0 || size%typ.Size() != 0 || !slices.Contains(number.All, typ) {
		return nil
	}
	out := &kerneltest.Data{Kind: kerneltest.Buffer, Type: typ, Width: 1, Length: size / typ.Size()}
	out.Values = slices.Repeat([]kerneltest.Number{{IsAny: true}}, out.Length)
	var bits uint64
	switch {
	case want.Rule == number.RuleBits && want.Mask&typ.Mask() == typ.Mask():
		// As bits, so that the sign of a zero counts.
		bits = want.Bits & typ.Mask()
		if typ.IsFloat() && typ.Float(bits) == 0 {
			out.Type = unsignedOfSize[typ.Size()]
		}
	case want.Rule == number.RuleNaN:
		bits = typ.FromFloat(math.NaN())
	case want.Rule == number.RuleRange && typ.IsFloat() && !math.IsInf(want.High-want.Low, 0) && !math.IsNaN(want.High-want.Low):
		bits = typ.FromFloat(want.Low + float64((want.High-want.Low)/2))
		out.Tolerance.Amount = max(want.High-typ.Float(bits), typ.Float(bits)-want.Low)
	default:
		return nil
	}
	out.Values[offset/typ.Size()] = kerneltest.Number{Bits: bits}
	return out
}

var unsignedOfSize = map[int]number.Type{2: number.Uint16, 4: number.Uint32, 8: number.Uint64}
