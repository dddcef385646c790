// Package generate builds a program from a seed. Every program ends, and is free of races and
// undefined behaviour for any data and any division into sub-groups.
//
// A released Version's programs never change, since test ids and lists of known defects name them.
// That covers every draw of a random number in this package, and its order.
package generate

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// Version numbers the grammar.
const Version = 1

// Feature is a set of the things that a program may use.
type Feature uint32

// The features that concern one work-item.
const (
	NarrowIntegers Feature = 1 << iota
	LongIntegers
	Floats
	Doubles
	Division
	Builtins
	Vectors
	Arrays
	Structs
	StructArguments
	Unions
	Volatiles
	Constants
	Pointers
	GenericPointers
	Helpers
	Loops
	Switches
	// Jumps are break and continue.
	Jumps
	Gotos
	Returns
	// Opaque conditions look as if they differed between work-items, but never do.
	Opaque

	// The features that involve other work-items.

	Barriers
	LocalExchange
	GlobalExchange
	Atomics
	SubGroups
	// PartialSubGroups are collective operations that only some lanes of a sub-group call.
	PartialSubGroups
	WorkGroupCollectives
)

const (
	controlFlow = Loops | Switches | Jumps | Gotos | Returns | Opaque
	meetings    = Barriers | SubGroups | WorkGroupCollectives
	// rare features keep a program from some devices, so only the themes that ask for them have them.
	rare = Unions | GenericPointers | Doubles
)

// implied lists the features that are of no use without others.
var implied = []struct{ feature, needs Feature }{
	{Doubles, Floats}, {StructArguments, Structs}, {GenericPointers, Pointers}, {Jumps, Loops},
	{LocalExchange, Barriers}, {GlobalExchange, Barriers}, {PartialSubGroups, SubGroups},
}

// theme is what a share of the programs concentrates on.
type theme struct {
	name string
	// Each program has all of always, and each of often by the toss of a coin.
	always, often Feature
	// statements is the least number that a program aims for. The most is twice that.
	statements int
}

// themes take turns, by seed. Programs in which work-items meet are short, since
// compilers get them wrong often enough for one defect to hide the next.
var themes = []theme{
	{"arithmetic", Division, NarrowIntegers | LongIntegers | Floats | Doubles | Builtins | Loops, 24},
	{"control", Loops | Jumps, controlFlow | Arrays | Helpers, 28},
	{"vectors", Vectors, NarrowIntegers | LongIntegers | Floats | Doubles | Builtins | Division | Loops | Structs, 16},
	{"aggregates", StructArguments | Arrays, Unions | Vectors | NarrowIntegers | LongIntegers | Helpers | Pointers | Constants | Barriers, 16},
	{"pointers", Pointers, GenericPointers | Arrays | Structs | Helpers | Loops | Constants | LocalExchange | NarrowIntegers, 20},
	{"calls", Helpers, Returns | Structs | Pointers | Loops | Vectors | Barriers, 22},
	{"barriers", Barriers | Opaque | Returns, Loops | Jumps | Switches, 10},
	{"barrier-loops", Barriers | Loops, controlFlow | LocalExchange | Helpers | Arrays, 12},
	{"exchange", LocalExchange, GlobalExchange | Loops | Pointers | Helpers | NarrowIntegers | Vectors, 14},
	{"atomics", Atomics, LocalExchange | GlobalExchange | Loops | Jumps | Helpers, 16},
	{"sub-groups", SubGroups, PartialSubGroups | LocalExchange | Loops | Jumps | Helpers | Opaque, 12},
	{"work-groups", GlobalExchange, WorkGroupCollectives | LocalExchange | Loops | Switches | Opaque | StructArguments, 12},
}

// Recipe is what can be told of a program without generating it.
type Recipe struct {
	Seed     uint64
	Theme    string
	Features Feature
	Shape    kg.Shape
	// Collectives names the collective operations that the program may call.
	Collectives  []string
	SubGroupSize int
	Unoptimised  bool
}

// Has reports whether the program may use any of the features.
func (r *Recipe) Has(features Feature) bool { return r.Features&features != 0 }

func (r *Recipe) theme() theme { return themes[r.Seed%uint64(len(themes))] }

// The local sizes. Some are odd, since compilers for CPUs treat the remainder of a vector apart.
var (
	localSizes = [][]int{
		{1}, {2}, {3}, {4}, {7}, {8}, {12}, {16}, {17}, {32}, {35}, {64},
		{2, 2}, {4, 3}, {1, 6}, {8, 2}, {5, 5}, {16, 3}, {2, 3, 2}, {4, 2, 4}, {3, 1, 5}, {9, 2, 2},
	}
	subGroupLocalSizes = [][]int{{32}, {32}, {64}, {64}, {96}, {32, 2}, {32, 1, 2}}
)

const mostItems = 128

// ForSeed gives the recipe of a seed.
func ForSeed(seed uint64) *Recipe {
	d := newDice(seed, recipeStream)
	r := &Recipe{Seed: seed}
	r.Theme, r.Features = r.theme().name, chooseFeatures(d, r.theme())
	r.Unoptimised = d.oneIn(10)
	sizes := localSizes
	if r.Has(SubGroups) {
		sizes, r.SubGroupSize = subGroupLocalSizes, oneOf(d, 0, 0, 0, 8, 16, 32)
	}
	r.Shape.Local = slices.Clone(oneOf(d, sizes...))
	r.Shape.Groups = slices.Repeat([]int{1}, len(r.Shape.Local))
	for dimension := range r.Shape.Groups {
		room := mostItems / r.Shape.Items()
		r.Shape.Groups[dimension] = min(oneOf(d, 1, 2, 2, 3), room)
	}
	r.chooseCollectives(d)
	return r
}

func chooseFeatures(d dice, t theme) Feature {
	features := t.always
	for feature := NarrowIntegers; feature <= WorkGroupCollectives; feature <<= 1 {
		common := feature < Barriers && feature&rare == 0
		if t.often&feature != 0 && d.oneIn(2) || common && d.oneIn(6) {
			features |= feature
		}
	}
	for _, rule := range implied {
		if features&rule.feature != 0 {
			features |= rule.needs
		}
	}
	return features
}
