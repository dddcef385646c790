package generated

import (
	"bytes"
	"fmt"
	"slices"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/kernelgen/generate"
	"github.com/conformance/conformance/internal/kernelgen/interpret"
	"github.com/conformance/conformance/internal/kernelgen/printer"
	"github.com/conformance/conformance/suites"
)

// program is one test, and its Data.
type program struct {
	*catalogue
	recipe *generate.Recipe
	batch  *batch
}

// tree is the test's own program, or else the variant of it that is packed in data.
func (p *program) tree(variant []byte) (*kernelgen.Program, error) {
	if variant == nil {
		return p.recipe.Program(), nil
	}
	return kernelgen.Decode(variant)
}

func (p *program) run(t *suites.T) {
	tree, err := p.tree(t.Variant())
	if err != nil {
		panic(err)
	}
	requireRoom(t, tree)
	launch := device.Launch{Program: p.build(t, tree), Kernel: tree.Name, Range: rangeOf(tree)}
	limit := t.Ask(device.Query{Name: device.KernelGroupLimit, Program: launch.Program, Kernel: tree.Name})
	t.Precondition(device.KernelGroupLimit, int64(tree.Shape.GroupItems()) <= limit, fmt.Sprintf("the kernel takes %d work-items", limit))
	if p.needsWholeRows && tree.UsesSubGroups() {
		size := int(t.Ask(device.Query{Name: device.SubGroupSize, Program: launch.Program, Kernel: tree.Name, Local: tree.Shape.Local}))
		t.Precondition("whole-sub-groups", tree.Shape.Local[0]%size == 0, fmt.Sprintf("a sub-group has %d lanes", size))
	}
	for n := range tree.Launches {
		p.judgeLaunch(t, tree, launch, n)
	}
}

func rangeOf(tree *kernelgen.Program) device.Range {
	return device.Range{Global: tree.Shape.Global(), Local: tree.Shape.Local}
}

// requireRoom skips a program that is beyond the limits of a very small device.
func requireRoom(t *suites.T, tree *kernelgen.Program) {
	for d, size := range tree.Shape.Local {
		t.Precondition("group-shape", size <= t.Info.MaxGroupShape[d], fmt.Sprintf("the largest work-group is %v", t.Info.MaxGroupShape))
	}
	needed := 0
	for _, v := range tree.Globals {
		if v.Space == kernelgen.Local {
			needed += v.Type.Size() + v.Type.Align()
		}
	}
	t.Precondition("local-memory", int64(needed) <= t.Info.LocalMemory, fmt.Sprintf("the device has %d bytes", t.Info.LocalMemory))
}

func (p *program) judgeLaunch(t *suites.T, tree *kernelgen.Program, launch device.Launch, n int) {
	parameters := p.language.Parameters(tree)
	buffers := make([]*suites.Buffer, len(parameters))
	for i, v := range parameters {
		buffers[i] = p.argument(tree, v, n)
	}
	t.Launch(launch, buffers...)

	var layout interpret.Layout
	if at := slices.Index(parameters, printer.Layout); at >= 0 {
		layout = recordedLayout(t, tree, buffers[at])
	}
	outputs, err := interpret.Run(tree, n, layout)
	if err != nil {
		// This leaves the test UNRESOLVED: the mistake is the generator's, not the device's.
		panic(err)
	}
	for i, v := range parameters {
		if expected, ok := outputs[v.Name]; ok {
			t.Compare(suites.Lanes{
				Actual: buffers[i], Want: p.wants(v, expected),
				Where: func() string { return fmt.Sprintf("launch %d, buffer %s", n+1, v.Name) },
			})
		}
	}
}

// elementType is the type by which the host sees a variable. It sees a struct as bytes.
func elementType(v *kernelgen.Variable) suites.Type {
	t := v.Type
	if t.Kind == kernelgen.Array {
		t = t.Elem
	}
	if t.IsNumeric() {
		return t.Number
	}
	return suites.Uint8
}

func (p *program) argument(tree *kernelgen.Program, v *kernelgen.Variable, launch int) *suites.Buffer {
	switch {
	case v == printer.Layout:
		return suites.Out(suites.Uint32, tree.Shape.Items())
	case v.Space == kernelgen.Local:
		return suites.Local(v.Type.Size())
	}
	typ, data := elementType(v), p.placed(v, v.Bytes(launch))
	values := make([]uint64, len(data)/typ.Size())
	for i := range values {
		values[i] = typ.Load(data, i)
	}
	switch {
	case v.Space == kernelgen.Private:
		return suites.ByValue(typ, values)
	case v.IsOutput():
		return suites.InOut(typ, values)
	default:
		return suites.In(typ, values)
	}
}

// placed moves a variable's cells from where the interpreter has them to where the language does.
func (p *program) placed(v *kernelgen.Variable, data []byte) []byte {
	offsets, size := p.language.Placement(v.Type)
	moved := bytes.Repeat([]byte{kernelgen.Poison}, size)
	for i, cell := range v.Type.Cells() {
		copy(moved[offsets[i]:], data[cell.Offset:][:cell.Number.Size()])
	}
	return moved
}

// wants asks for every bit of a buffer but its padding.
func (p *program) wants(v *kernelgen.Variable, expected []byte) []suites.Want {
	typ, expected := elementType(v), p.placed(v, expected)
	offsets, _ := p.language.Placement(v.Type)
	all := make([]suites.Want, len(expected)/typ.Size())
	for n, cell := range v.Type.Cells() {
		for i := offsets[n] / typ.Size(); i < (offsets[n]+cell.Number.Size())/typ.Size(); i++ {
			all[i] = suites.Exactly(typ.Load(expected, i))
		}
	}
	return all
}

// recordedLayout reads how the device formed its sub-groups.
func recordedLayout(t *suites.T, tree *kernelgen.Program, recorded *suites.Buffer) (layout interpret.Layout) {
	for _, seat := range recorded.Values() {
		layout = append(layout, interpret.Seat{SubGroup: int(seat >> printer.LaneBits), Lane: int(seat % (1 << printer.LaneBits))})
	}
	t.Expect(layout.Check(tree.Shape)).To(Succeed(), "the sub-group ids that the kernel recorded")
	t.Given(recorded)
	return layout
}
