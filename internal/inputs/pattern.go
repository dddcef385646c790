// Package inputs makes the values, arguments and active lanes that collective operations are
// tried on. Each pattern aims at a mistake in width, sign, precision, identity or lane routing,
// and keeps to inputs for which the operation has a defined result.
package inputs

import (
	"math/rand/v2"
	"slices"

	"github.com/conformance/conformance/internal/number"
)

// Row describes the sub-group or work-group whose lanes a pattern fills.
type Row struct {
	Type number.Type
	Rand *rand.Rand
	// Position grows by one from each row to the next.
	Position int
	// Component is the component of a vector that is being filled.
	Component int
	// Bound is what arguments stay below.
	Bound int
	// Denormals is set when the device promises not to flush them.
	Denormals bool
}

// Pattern is one way to fill a row.
type Pattern struct {
	// Name appears in sub-cases, which expectation files refer to.
	Name string
	Fill func(r *Row, lanes []uint64)
	// Sweeps is set when Position singles out a lane, so that it takes a row for each lane to try them all.
	Sweeps bool
	// Varies is set for arguments that differ within a row, which some languages forbid.
	Varies bool
}

// each makes a pattern that draws every lane apart.
func each(name string, draw func(r *Row) uint64) Pattern {
	return Pattern{Name: name, Fill: func(r *Row, lanes []uint64) {
		for lane := range lanes {
			lanes[lane] = draw(r)
		}
	}}
}

// uniform makes a pattern that gives all lanes one value.
func uniform(name string, draw func(r *Row) uint64) Pattern {
	return Pattern{Name: name, Fill: func(r *Row, lanes []uint64) { fill(lanes, draw(r)) }}
}

// oddLane makes a pattern in which one lane differs from the rest.
func oddLane(name string, draw func(r *Row) (usual, odd uint64)) Pattern {
	return Pattern{Name: name, Sweeps: true, Fill: func(r *Row, lanes []uint64) {
		usual, odd := draw(r)
		fill(lanes, usual)
		lanes[r.Position%len(lanes)] = odd
	}}
}

func constant(value uint64) func(*Row) uint64 { return func(*Row) uint64 { return value } }

func fill(lanes []uint64, value uint64) {
	for lane := range lanes {
		lanes[lane] = value
	}
}

func (r *Row) shuffle(lanes []uint64) {
	r.Rand.Shuffle(len(lanes), func(i, j int) { lanes[i], lanes[j] = lanes[j], lanes[i] })
}

func (r *Row) pick(values []uint64) uint64 { return values[r.Rand.IntN(len(values))] }

func (r *Row) coin() bool { return r.Rand.Uint64()&1 == 0 }

// random draws from the type's whole range; a float is finite and normal.
func (r *Row) random() uint64 {
	t := r.Type
	for {
		bits := r.Rand.Uint64() & t.Mask()
		if !t.IsFloat() {
			return bits
		}
		exponent := bits &^ t.SignBit() >> t.FractionBits()
		if exponent != 0 && exponent != (t.SignBit()-1)>>t.FractionBits() {
			return bits
		}
	}
}

// specials holds the special values of each type.
var specials = func() (all [number.Count]struct{ extremes, denormals, nans []uint64 }) {
	for _, t := range number.All {
		all[t].extremes, all[t].denormals, all[t].nans = slices.Clip(t.Extremes()), t.Denormals(), t.NaNs()
	}
	return all
}()

// extreme draws a special value that has a place in the type's order.
func (r *Row) extreme() uint64 {
	if r.Denormals && r.Type.IsFloat() && r.Rand.IntN(4) == 0 {
		return r.pick(specials[r.Type].denormals)
	}
	return r.pick(specials[r.Type].extremes)
}

// special draws any special value, NaNs included.
func (r *Row) special() uint64 {
	if r.Type.IsFloat() && r.Rand.IntN(4) == 0 {
		return r.pick(specials[r.Type].nans)
	}
	return r.extreme()
}
