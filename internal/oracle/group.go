// Package oracle says what a collective operation must return to each lane of a group.
//
// An oracle accepts any input. Where the specifications define no result, as for a
// signed overflow or a read from an inactive lane, it wants nothing of that lane.
package oracle

import "github.com/conformance/conformance/internal/number"

// Group is what the lanes of one sub-group or work-group passed to an operation.
type Group struct {
	Type number.Type
	// In holds each component of the operands, by lane. A second operand follows the first.
	In [][]uint64
	// Component is the component of the result that is asked for.
	Component int
	// Args holds each lane's index, mask or distance.
	Args   []int
	Active []bool
	// Max is the size of a whole group, which a partial one falls short of.
	Max int
	// Cluster is the number of consecutive lanes that work together, or 0 for all.
	Cluster int
	// Denormals is set when the device promises not to flush them.
	Denormals bool
	// FiniteOnly is set where the device may assume that no value is infinite, NaN or -0.
	FiniteOnly bool
	// KeepsOwn is set where a shuffle from beyond the cluster returns the lane's own value.
	KeepsOwn bool
	// NoIdentity is set where only a sum's exclusive scan defines its first result.
	NoIdentity bool
}

// Func sets want for every active lane. The entries of inactive lanes mean nothing.
type Func func(g *Group, want []number.Want)

// values is the first operand's share of the component that is asked for.
func (g *Group) values() []uint64 { return g.In[g.Component%len(g.In)] }

// span is the size of a whole cluster.
func (g *Group) span() int {
	if g.Cluster > 0 {
		return g.Cluster
	}
	return g.Max
}

// mayMisread reports whether the device may take a value for another, as when it flushes a denormal.
func (g *Group) mayMisread(bits uint64) bool {
	if g.FiniteOnly && g.Type.IsFloat() && (bits == g.Type.SignBit() || !isFinite(g.Type.Float(bits))) {
		return true
	}
	return !g.Denormals && number.IsDenormal(g.Type, bits)
}

func eachLane(rule func(g *Group, lane int) number.Want) Func {
	return func(g *Group, want []number.Want) {
		for lane := range want {
			if g.Active[lane] {
				want[lane] = rule(g, lane)
			}
		}
	}
}

func fill(want []number.Want, value number.Want) {
	for lane := range want {
		want[lane] = value
	}
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

func truth(holds bool) number.Want { return number.Exactly(bit(holds)) }
