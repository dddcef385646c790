package subgroup

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
)

// These are the packing rules: two calls may share a program if their programKinds are
// equal, and a kernel if their kernelKinds are. Each field is one reason to keep calls apart.

// style is the form of kernel that a device's compiler builds fastest.
type style struct {
	// chains is set for Intel's CPU compiler, which builds a chain several times faster than a switch, across whose
	// branches it must carry its mask of lanes. PoCL is several times slower with one.
	chains bool
	// sharesID keeps get_sub_group_id in one function that is not inlined.
	sharesID bool
}

func styleFor(target *device.Info) style {
	vectorises := target.Type == "cpu" && slices.Contains(target.Features(), "driver-intel")
	// From SPIR-V that compiler gives such a function a wrong id, which would fail every test.
	return style{chains: vectorises, sharesID: vectorises && !target.Has(featurelist.ViaSPIRV)}
}

// programKind is what the kernels of a program have in common.
type programKind struct {
	// facilities is the name that the table gives to the facilities that may be built together.
	facilities  string
	unoptimised bool
	sharesID    bool
	// onlyCalls programs hold the kernels of the form only-call.
	onlyCalls bool
	// owner is the one test that has the program to itself, or nil.
	owner *check
}

// kernelKind is what the calls of a kernel have in common.
type kernelKind struct {
	program programKind
	dialect operations.Dialect
	size    size
	flow    flow
	// workGroup kernels record the ids of the work-group, and need no sub-groups.
	workGroup bool
	// anyTile kernels are told their size, since CUDA's coalesced groups are one type for every tile.
	anyTile bool
	// chained kernels make every call of a section and keep one result. The others switch to one call.
	chained bool
	// someLanes and whole keep a chained call from launches in which it is undefined.
	someLanes, whole bool
	// optionalFacility and optionalType are what a SYCL device may lack. It would refuse the whole kernel for them.
	optionalFacility *operations.Facility
	optionalType     string
	// wideType and width keep each kind of wide value apart, since compile time grows faster than a kernel does.
	wideType number.Type
	width    int
	// floating shaders have float controls.
	floating bool
	// operation is set where the kernel holds the calls of no other.
	operation *operations.Operation
	// noInline kernels keep their call in a function that is not inlined.
	noInline bool
}

// leastWideValue is the number of components from which a value is wide.
const leastWideValue = 4

func (c *check) programKind(style style) programKind {
	kind := programKind{
		facilities:  c.spelling.Program,
		unoptimised: c.form.unoptimised,
		sharesID:    style.sharesID && !c.form.unoptimised,
		onlyCalls:   c.form.onlyCall,
	}
	// A hang costs one timeout in a batch of its own, and two in a shared one. A SYCL program costs too much to spare.
	mayHang := c.form.flow == uneven && c.spelling.Dialect == operations.OpenCL
	// A compiler that crashes leaves no log to blame a call by.
	mayCrash := c.spelling.MayCrashCompiler || c.form == inFunctionForm && c.asksForMask()
	if mayHang || mayCrash {
		kind.owner = c
	}
	return kind
}

// batchName names the nth program of the kind.
func (p programKind) batchName(n int) string {
	name := p.facilities
	switch {
	case p.owner != nil:
		name = fmt.Sprintf("%s-%s-%s%s", p.owner.op.Name, typeName(p.owner.typ, p.owner.width), p.owner.size, p.owner.form.nameInBatch())
	case p.onlyCalls:
		name += "-only-call"
	}
	if p.unoptimised {
		return fmt.Sprint(name, "-", n, "-O0")
	}
	return fmt.Sprint(name, "-", n)
}

func (c *check) kernelKind(style style) kernelKind {
	kind := kernelKind{
		program:   c.programKind(style),
		dialect:   c.spelling.Dialect,
		size:      c.size,
		flow:      c.form.flowOf(c.op, c.spelling),
		workGroup: c.op.Is(operations.WorkGroup),
	}
	if c.form.onlyCall {
		kind.operation, kind.noInline = c.op, c.form == inFunctionForm
		return kind
	}
	if style.chains && kind.flow != uneven && c.mayChain() {
		kind.chained = true
		kind.someLanes = kind.flow == guarded && c.op.Is(operations.Divergent) && !c.spelling.Converged
		kind.whole = c.spelling.Whole
	}
	width := max(c.width, c.op.Block)
	switch kind.dialect {
	case operations.OpenCL:
		if width >= leastWideValue {
			kind.wideType, kind.width = carrier(c.typ), width
		}
	case operations.GLSL:
		// Floats take execution modes, which must not come and go for an integer's call with its company.
		kind.floating = c.typ.IsFloat()
		// A CPU driver cuts a shader at each barrier, even at one that a launch does not select.
		if !c.spelling.IsExpression() {
			kind.operation = c.op
		}
	case operations.CUDATile:
		if c.spelling.Partition {
			kind.size, kind.anyTile = anySize, true
		}
	case operations.SYCL:
		if width >= leastWideValue {
			kind.wideType, kind.width = c.typ, width
		}
		if len(c.spelling.Requires) > 0 {
			kind.optionalFacility = c.spelling.Facility
		}
		if c.typ == number.Half || c.typ == number.Double {
			kind.optionalType = c.typ.String()
		}
		// Drivers lack some of these, which they find out only as they build the kernel.
		if kind.workGroup && c.op.Is(operations.Logical) {
			kind.operation = c.op
		}
	}
	return kind
}

// asksForMask reports whether the call is an OpenCL C query of a lane mask, which compilers treat apart from collectives.
func (c *check) asksForMask() bool {
	return c.spelling.Dialect == operations.OpenCL && c.op.Is(operations.LaneMask)
}

// mayChain reports whether the call is defined, and has no effect, when it is made for another's sake with 0 for its
// operand and argument. Vectors are left out, since the time to compile a chain of them grows with its square.
func (c *check) mayChain() bool {
	literalMayNotFit := c.form == constantForm || c.op.Is(operations.Clustered) && c.size == anySize
	return c.spelling.IsExpression() && c.width == 1 && c.op.Block == 0 && !literalMayNotFit
}
