package oracle

import "github.com/conformance/conformance/internal/number"

const quadLanes = 4

// Operations among four consecutive lanes.
var (
	// QuadBroadcast reads the lane of the quad that the argument's low bits name.
	QuadBroadcast = eachLane(func(g *Group, lane int) number.Want {
		return g.from(g.values(), lane-lane%quadLanes+g.Args[lane]%quadLanes)
	})
	// QuadAll is All of the quad's active lanes.
	QuadAll = inQuads(All)
	// QuadAny is Any of them.
	QuadAny = inQuads(Any)
)

// QuadSwap reads the lane whose id differs in some of its two low bits.
func QuadSwap(bits int) Func {
	return eachLane(func(g *Group, lane int) number.Want { return g.from(g.values(), lane^bits) })
}

func inQuads(whole Func) Func {
	return func(g *Group, want []number.Want) {
		quads := *g
		quads.Cluster = quadLanes
		whole(&quads, want)
	}
}
