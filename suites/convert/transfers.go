package convert

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

// This file tests where vload, vstore and their half forms read and write. Each work-item has a slab of
// memory. It moves one vector, through a pointer y elements into the slab and with the offset z.

const (
	slabLanes  = 48
	alignments = 16
	offsets    = 2
)

// transfer is a family of functions that load or store a vector.
type transfer struct {
	name string
	// memory is the type of the elements in memory, and register that of the vector's.
	memory, register number.Type
	stores           bool
	// aligned is set where the pointer must be aligned to the vector, and a vector of three takes the room of four.
	aligned bool
	// code has the statement for each runtime. POINTER stands for the pointer, and SPACE for its address space.
	code map[string]string
}

// space is an address space. Other than in a buffer, a slab is a copy that the kernel makes.
type space struct {
	name string
	// array names the copy.
	array string
}

var (
	globalSpace   = space{name: "global"}
	constantSpace = space{name: "constant"}
	localSpace    = space{"local", "local_slab"}
	privateSpace  = space{"private", "private_slab"}
)

var transferLanguages = map[string]struct {
	section     string
	spaces      []space
	hasConstant bool
	// locals is a format that declares the arrays, given the type of their elements, slabLanes and the size of a group.
	locals string
}{
	device.OpenCL: {
		section: "OpenCL C: Vector Data Load and Store Functions", spaces: []space{globalSpace, localSpace, privateSpace}, hasConstant: true,
		locals: `local %[1]s local_slabs[%[3]d * %[2]d] ALIGNED(128);
  local %[1]s *local_slab = local_slabs + LOCAL_ID(0) * %[2]d;
  %[1]s private_slab[%[2]d] ALIGNED(128);`,
	},
	device.SYCL: {section: "SYCL 2020: Vector types", spaces: []space{globalSpace, privateSpace}, locals: "%[1]s private_slab[%[2]d];"},
}

const syclPointer = "sycl::address_space_cast<sycl::access::address_space::SPACE_space, sycl::access::decorated::no>(POINTER)"

func transfers() (all []transfer) {
	for _, typ := range number.All {
		all = append(all,
			transfer{"vload", typ, typ, false, false, map[string]string{
				device.OpenCL: "r = vload$n(z, POINTER);", device.SYCL: "r.load(z, " + syclPointer + ");",
			}},
			transfer{"vstore", typ, typ, true, false, map[string]string{
				device.OpenCL: "vstore$n(x, z, POINTER);", device.SYCL: "x.store(z, " + syclPointer + ");",
			}})
	}
	for _, aligned := range []bool{false, true} {
		letter := map[bool]string{true: "a"}[aligned]
		load, store := "vload"+letter+"_half", "vstore"+letter+"_half"
		all = append(all, transfer{load, number.Half, number.Float, false, aligned, map[string]string{
			device.OpenCL: "r = " + load + "$n(z, (const SPACE half *)(POINTER));",
		}})
		for _, typ := range []number.Type{number.Float, number.Double} {
			all = append(all, transfer{store, number.Half, typ, true, aligned, map[string]string{
				device.OpenCL: store + "$n(x, z, (SPACE half *)(POINTER));",
			}})
		}
	}
	return all
}

func transferChecks(runtime string) (checks []elementwise.Check) {
	language := transferLanguages[runtime]
	for _, t := range transfers() {
		if t.code[runtime] == "" {
			continue
		}
		batch := "loads"
		if t.stores {
			batch = "stores"
		}
		check := elementwise.Check{
			Name: t.name, Type: t.register.String(), Facility: facility(runtime, language.section), Uses: []number.Type{t.register},
			Batch:  batch,
			Locals: fmt.Sprintf(language.locals, runtimes.Spell(runtime, t.held()), slabLanes, elementwise.GroupSize),
			Inputs: t.inputs, KernelPerForm: true,
			Overloads: func(p elementwise.Plan) []elementwise.Overload { return t.overloads(p, language.spaces) },
		}
		checks = append(checks, check)
		// A buffer in constant memory needs a kernel of its own.
		if !t.stores && language.hasConstant {
			check.Name, check.Locals = t.name+"_constant", ""
			check.Overloads = func(p elementwise.Plan) []elementwise.Overload { return t.overloads(p, []space{constantSpace}) }
			checks = append(checks, check)
		}
	}
	return checks
}

// held is the type of the slabs. A device without half can load and store it, but not declare it.
func (t transfer) held() number.Type {
	if t.memory != t.register {
		return number.Uint16
	}
	return t.memory
}

// inputs has one slab for each alignment and offset. Every value is exact in both types.
func (t transfer) inputs(_ elementwise.Plan, random *rand.Rand) elementwise.Rounds {
	lanes := make([]elementwise.Operands, alignments*offsets*slabLanes)
	for i := range lanes {
		value := elementwise.Movable(random, t.memory)
		if t.stores {
			value = converted(t.memory, t.register, value)
		}
		slab := uint64(i / slabLanes)
		lanes[i] = elementwise.Operands{value, slab % alignments, slab / alignments}
	}
	return elementwise.OneRound(elementwise.Set{Name: "every-alignment", Lanes: lanes})
}

func converted(from, to number.Type, bits uint64) uint64 {
	if from == to {
		return bits
	}
	return to.FromFloat(from.Float(bits))
}

func (t transfer) overloads(p elementwise.Plan, spaces []space) (overloads []elementwise.Overload) {
	widths := p.Widths()
	if t.memory == t.register || t.aligned {
		widths = widths[1:]
	}
	for _, width := range widths {
		overload := elementwise.Overload{Lanes: slabLanes, Oracles: []elementwise.Oracle{t.oracle(width)}}
		if t.aligned {
			overload.Adjust = func(lanes []elementwise.Operands) { lanes[0][1] -= lanes[0][1] % uint64(elementwise.Stride(width)) }
		}
		for _, s := range spaces {
			overload.Forms = append(overload.Forms, t.form(p.Target.Runtime, width, s))
		}
		overloads = append(overloads, overload)
	}
	return overloads
}

func (t transfer) form(runtime string, width int, s space) elementwise.Form {
	slab := elementwise.Value{Type: t.held(), Width: slabLanes, Direct: true, Constant: s == constantSpace}
	vector, index := elementwise.Value{Type: t.register, Width: width}, elementwise.Value{Type: number.Uint32, Width: 1}
	x, r, buffer := slab, vector, "xs"
	if t.stores {
		x, r, buffer = vector, slab, "rs"
	}
	code, pointer := t.code[runtime], buffer+" + i + y"
	if s.array != "" {
		each := fmt.Sprintf("for (int k = 0; k < %d; k++) ", slabLanes)
		code, pointer = each+s.array+"[k] = "+buffer+"[i + k];\n"+code, s.array+" + y"
		if t.stores {
			code += "\n" + each + "rs[i + k] = " + s.array + "[k];"
		}
	}
	return elementwise.Form{
		Name: elementwise.FormName(width) + "-" + s.name, Stride: slabLanes,
		Operands: []elementwise.Value{x, index, index}, Results: []elementwise.Value{r},
		Code: strings.NewReplacer("POINTER", pointer, "SPACE", s.name).Replace(code),
	}
}

func (t transfer) oracle(width int) elementwise.Oracle {
	room := width
	if t.aligned {
		room = elementwise.Stride(width)
	}
	return func(lanes []elementwise.Operands, answers []elementwise.Answer) {
		start := int(lanes[0][1]) + int(lanes[0][2])*room
		if !t.stores {
			for k := range width {
				answers[k].Want = number.Exactly(converted(t.memory, t.register, lanes[start+k][0]))
			}
			return
		}
		for k := range answers {
			switch {
			case k < start || k >= start+room:
				answers[k].Want = number.Exactly(suites.Poison(t.held()))
			case k < start+width:
				answers[k].Want = number.Exactly(converted(t.register, t.memory, lanes[k-start][0]))
			}
		}
	}
}
