package oracle

import (
	"slices"

	"github.com/conformance/conformance/internal/number"
)

// Operations that move values between lanes, bit for bit.
var (
	// Own returns each lane's own value.
	Own = eachLane(func(g *Group, lane int) number.Want { return g.from(g.values(), lane) })
	// Shuffle reads the lane that the argument names, which a cluster takes modulo its size.
	Shuffle = eachLane(func(g *Group, lane int) number.Want {
		source := g.Args[lane]
		if g.Cluster > 0 {
			source = g.clusterStart(lane) + source%g.Cluster
		}
		return g.from(g.values(), source)
	})
	// ShuffleXor reads the lane whose id differs in the argument's bits. It may lie in an earlier cluster.
	ShuffleXor = eachLane(func(g *Group, lane int) number.Want {
		source := lane ^ g.Args[lane]
		return g.relative(lane, source, source < g.clusterStart(lane)+g.span())
	})
	// ShuffleUp reads a lower lane.
	ShuffleUp = eachLane(func(g *Group, lane int) number.Want {
		source := lane - g.Args[lane]
		return g.relative(lane, source, source >= g.clusterStart(lane))
	})
	// ShuffleDown reads a higher lane.
	ShuffleDown = eachLane(func(g *Group, lane int) number.Want {
		source := lane + g.Args[lane]
		return g.relative(lane, source, source < g.clusterStart(lane)+g.span())
	})
	// Rotate reads a higher lane, wrapping round within the cluster. A negative distance reads a lower
	// one, but the specification does not say that it wraps.
	Rotate = eachLane(func(g *Group, lane int) number.Want {
		position := lane%g.span() + g.Args[lane]
		if position < 0 {
			return number.Want{}
		}
		return g.from(g.values(), g.clusterStart(lane)+position%g.span())
	})
	// WindowDown reads a higher lane of the first operand, continuing into the second.
	WindowDown = eachLane(func(g *Group, lane int) number.Want { return g.window(lane + g.Args[lane]) })
	// WindowUp reads a lower lane of the second operand, continuing into the first.
	WindowUp = eachLane(func(g *Group, lane int) number.Want { return g.window(g.Max + lane - g.Args[lane]) })
)

// First returns the value of the lowest active lane.
func First(g *Group, want []number.Want) {
	fill(want, g.from(g.values(), slices.Index(g.Active, true)))
}

func (g *Group) clusterStart(lane int) int { return lane - lane%g.span() }

func (g *Group) from(values []uint64, source int) number.Want {
	if source < 0 || source >= len(values) || !g.Active[source] || g.mayMisread(values[source]) {
		return number.Want{}
	}
	return number.Exactly(values[source])
}

func (g *Group) relative(lane, source int, inside bool) number.Want {
	switch {
	case inside:
		return g.from(g.values(), source)
	case g.KeepsOwn:
		return g.from(g.values(), lane)
	default:
		return number.Want{}
	}
}

// window reads from the two operands laid end to end.
func (g *Group) window(position int) number.Want {
	if position < g.Max {
		return g.from(g.In[g.Component], position)
	}
	return g.from(g.In[len(g.In)/2+g.Component], position-g.Max)
}
