package generate

import (
	"fmt"
	"strconv"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

const (
	// launches is more than one because data is cheap, and a compilation is not.
	launches = 3
	// outputSlots is the number of words of the buffer out that each work-item has.
	outputSlots = 16
)

// generator holds what is known while one program is built.
type generator struct {
	*Recipe
	dice
	palette
	program *kg.Program
	// budget is the number of statements that are still wanted.
	budget int
	names  int
	picked *root
	// modes says how the exchange arrays may be used at the point that is being generated.
	modes modes
	// gid is the work-item's linear global id, out the buffer for its results, and totals one that all
	// work-items update with the atomic operation totalsOp. Helpers see none of them.
	gid, out, totals *kg.Variable
	totalsOp         kg.Op
}

// Program generates the recipe's program.
func (r *Recipe) Program() *kg.Program {
	g := &generator{Recipe: r, dice: newDice(r.Seed, programStream)}
	g.program = &kg.Program{
		Name: fmt.Sprint("generated_", r.Seed), Shape: r.Shape,
		SubGroupSize: r.SubGroupSize, Unoptimised: r.Unoptimised, Launches: launches,
	}
	g.budget = g.between(r.theme().statements, 2*r.theme().statements)
	g.choosePalette()

	s := &scope{frame: &frame{}, rounds: 1}
	body := g.identify(s)
	g.addArguments(s)
	g.addBuffers(s)
	body = append(body, g.addExchangeArrays(s)...)
	body = append(body, g.declareVariables(s, g.between(2, 5))...)
	body = append(body, g.kernelStatements(s)...)
	body = append(body, g.storeResults(s)...)
	g.program.Body = body
	g.program.Prune()
	return g.program
}

// kernelStatements spends the budget. In the last part of it, if there is one, work-items no longer meet and each may return on its own.
func (g *generator) kernelStatements(s *scope) (body kg.Block) {
	lastPart := 0
	if g.Has(Returns) {
		s.exits = []exit{{}}
		lastPart = g.budget * g.below(3) / 4
	}
	if g.Has(meetings) {
		lastPart /= 2
	}
	for g.budget > lastPart {
		body = append(body, g.statement(s)...)
	}
	body = append(body, g.finishExchanges(s)...)
	s.flow, s.exits = varying, []exit{{flow: varying, modes: g.modes}}
	if lastPart > 0 {
		body = append(body, g.takenJump(s)...)
	}
	for g.budget > 0 {
		body = append(body, g.statement(s)...)
	}
	return body
}

func (g *generator) name(stem string) string {
	g.names++
	return stem + strconv.Itoa(g.names)
}

// globalName is unique among all programs, which may share a translation unit.
func (g *generator) globalName(stem string) string { return g.name(fmt.Sprint(stem, g.Seed, "_")) }

func declareAs(name string, value *kg.Expr) *kg.Declare {
	return &kg.Declare{Variable: &kg.Variable{Name: name, Type: value.Type}, Value: value}
}

func (g *generator) linear(id, size kg.Op) *kg.Expr { return kg.LinearID(id, size, len(g.Shape.Local)) }

func (g *generator) groupItems() *kg.Expr {
	items := kg.Query(kg.LocalSize, 0)
	for d := 1; d < len(g.Shape.Local); d++ {
		items = kg.Apply(kg.Mul, items, kg.Query(kg.LocalSize, d))
	}
	return items
}

// identify declares the ids that the rest of the kernel relies on.
func (g *generator) identify(s *scope) kg.Block {
	lid := declareAs("lid", g.linear(kg.LocalID, kg.LocalSize))
	gid := declareAs("gid", g.linear(kg.GlobalID, kg.GlobalSize))
	size := declareAs("size", g.groupItems())
	s.lid, s.size, g.gid = lid.Variable, size.Variable, gid.Variable
	s.add(&root{variable: s.lid, spread: varying})
	s.add(&root{variable: g.gid, spread: varying})
	return kg.Block{lid, gid, size}
}

// argument adds a kernel argument, with random data for each launch.
func (g *generator) argument(name string, t *kg.Type, space kg.Space) *kg.Variable {
	v := &kg.Variable{Name: name, Type: t, Space: space, Argument: true}
	for range launches {
		v.Data = append(v.Data, g.data(t))
	}
	g.program.Globals = append(g.program.Globals, v)
	return v
}

// addArguments adds what is passed by value. Each work-item has its own copy, and may change it.
func (g *generator) addArguments(s *scope) {
	s.zero = g.argument("zero", kg.U32, kg.Private)
	s.zero.Data = [][]uint64{{0}}
	types := []*kg.Type{kg.U32, g.scalarType(), g.numericType()}
	if g.Has(StructArguments) {
		types = append(types, g.structs...)
	}
	for i, t := range types {
		if t.Align() > hostAlignment {
			continue
		}
		r := &root{variable: g.argument(g.name("arg"), t, kg.Private), writable: true, addressable: true}
		if i > 0 && !g.oneIn(4) {
			r.spread = varying
		}
		s.add(r)
	}
}

func (g *generator) addBuffers(s *scope) {
	items := g.Shape.Items()
	g.out = &kg.Variable{Name: "out", Type: kg.ArrayOf(kg.U32, items*outputSlots), Space: kg.Global, Argument: true, Restrict: g.oneIn(3)}
	g.program.Globals = append(g.program.Globals, g.out)

	in := g.argument("in", kg.ArrayOf(g.storedType(), items), kg.Global)
	in.ReadOnly, in.Restrict = true, g.oneIn(3)
	s.add(&root{variable: in, reach: byGlobalID, spread: varying, addressable: true})
	own := g.argument("own", kg.ArrayOf(g.storedType(), items), kg.Global)
	s.add(&root{variable: own, reach: byGlobalID, spread: varying, writable: true, addressable: true})
	lookup := g.argument("lookup", kg.ArrayOf(g.scalarType(), 8), kg.Global)
	lookup.ReadOnly = true
	s.add(&root{variable: lookup, addressable: true})

	if g.Has(Opaque) {
		s.add(&root{variable: g.sameInEachGroup(), reach: byGlobalID})
	}
	if g.Has(Constants) {
		s.add(&root{variable: g.argument("constants", kg.ArrayOf(g.storedType(), 4), kg.Constant), addressable: true})
		s.add(&root{variable: g.table(), addressable: true})
	}
	if g.Has(Atomics) {
		t := oneOf(g.dice, kg.U32, kg.I32)
		g.totals, g.totalsOp = g.argument("totals", kg.ArrayOf(t, 4), kg.Global), g.commutingOp(t)
	}
}

// sameInEachGroup is a buffer from which all work-items of a group read one value, each at its own index.
func (g *generator) sameInEachGroup() *kg.Variable {
	v := g.argument("same", kg.ArrayOf(kg.U32, g.Shape.Items()), kg.Global)
	v.ReadOnly = true
	for _, data := range v.Data {
		for group := range g.Shape.GroupCount() {
			for item := range g.Shape.GroupItems() {
				data[g.Shape.GlobalIndex(group, item)] = data[g.Shape.GlobalIndex(group, 0)]
			}
		}
	}
	return v
}

func (g *generator) table() *kg.Variable {
	elem := g.storedType()
	if elem.Holds(isVector) {
		// A SYCL vector need not be a literal type.
		elem = g.scalarType()
	}
	t := kg.ArrayOf(elem, g.between(2, 6))
	v := &kg.Variable{Name: g.globalName("table"), Type: t, Space: kg.Constant, Data: [][]uint64{g.data(t)}}
	g.program.Globals = append(g.program.Globals, v)
	return v
}

func (g *generator) store(slot int, value *kg.Expr) kg.Stmt {
	index := g.gid.Ref().With(kg.Mul, outputSlots).With(kg.Add, slot)
	return &kg.Assign{Target: g.out.Ref().At(index), Op: kg.Set, Value: value}
}

// storeResults writes a digest of each variable that the host cannot see, so that a wrong one can be told from the rest.
func (g *generator) storeResults(s *scope) (stores kg.Block) {
	var digests [outputSlots][]*kg.Expr
	count := 0
	for _, r := range s.roots {
		if r.writable && r.reach != byPointer && r.variable.Space != kg.Global && g.canRead(s, r, varying) {
			slot := &digests[count%outputSlots]
			*slot = append(*slot, g.words(g.open(s, r, varying))...)
			count++
		}
	}
	for slot, words := range digests[:min(count, outputSlots)] {
		stores = append(stores, g.store(slot, digest(words)))
	}
	return stores
}

// mostWords bounds what is checked of one large value, since each word costs time to compile.
const mostWords = 10

// words gives a 32-bit word for each scalar in a place, or for a sample of them.
func (g *generator) words(place *kg.Expr) (words []*kg.Expr) {
	scalars := scalarsOf(place)
	for len(scalars) > mostWords {
		dropped := g.below(len(scalars))
		scalars = append(scalars[:dropped], scalars[dropped+1:]...)
	}
	for _, scalar := range scalars {
		words = append(words, word(scalar))
	}
	return words
}

func scalarsOf(place *kg.Expr) (scalars []*kg.Expr) {
	members := place.Type.Initialised()
	if members == nil {
		return []*kg.Expr{place}
	}
	for i := range members {
		switch place.Type.Kind {
		case kg.Vector:
			scalars = append(scalars, place.Pick(i))
		case kg.Array:
			scalars = append(scalars, scalarsOf(place.At(kg.Int(kg.I32, i)))...)
		default:
			scalars = append(scalars, scalarsOf(place.Dot(i))...)
		}
	}
	return scalars
}

// word folds a scalar into 32 bits, to which each of its own bits makes a difference.
func word(scalar *kg.Expr) *kg.Expr {
	size := scalar.Type.Number.Size()
	unsigned := kg.ScalarOf(kg.UnsignedOfSize(size))
	if scalar.Type.Number.IsFloat() {
		scalar = kg.Make(kg.Bits, unsigned, scalar)
	}
	if size < 8 {
		return scalar.As(kg.U32)
	}
	high := scalar.As(unsigned).With(kg.ShiftRight, 32).As(kg.U32)
	return digest([]*kg.Expr{high, scalar.As(kg.U32)})
}

func digest(words []*kg.Expr) *kg.Expr {
	sum := words[0]
	for _, next := range words[1:] {
		sum = kg.Apply(kg.Add, sum.With(kg.Mul, 31), next)
	}
	return sum
}
