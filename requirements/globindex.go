package requirements

import (
	"slices"
)

// globIndex finds the globs that match a text without trying them all. It files each
// under the literal piece that the fewest other globs have in the same position.
type globIndex struct {
	shelves [positions]shelf
}

// position says where in a text a piece of a glob must lie.
type position int

const (
	atStart position = iota
	atEnd
	inside
	positions
)

type piece struct {
	position
	text string
}

type shelf struct {
	globs map[string][]indexedGlob
	// lengths are those of the keys of globs, in order.
	lengths []int
}

type indexedGlob struct {
	glob  glob
	owner int
}

func (g glob) pieces() []piece {
	pieces := []piece{{atStart, g[0]}, {atEnd, g[len(g)-1]}}
	for n := 1; n < len(g)-1; n++ {
		pieces = append(pieces, piece{inside, g[n]})
	}
	return pieces
}

func newGlobIndex(globs []indexedGlob) *globIndex {
	uses := map[piece]int{}
	for _, g := range globs {
		for _, p := range g.glob.pieces() {
			uses[p]++
		}
	}
	x := &globIndex{}
	for _, g := range globs {
		// A lone star has only empty pieces, which every text starts with.
		rarest := piece{atStart, ""}
		for _, p := range g.glob.pieces() {
			if p.text != "" && (rarest.text == "" || uses[p] < uses[rarest]) {
				rarest = p
			}
		}
		x.shelves[rarest.position].add(rarest.text, g)
	}
	return x
}

func (s *shelf) add(key string, g indexedGlob) {
	if s.globs == nil {
		s.globs = map[string][]indexedGlob{}
	}
	s.globs[key] = append(s.globs[key], g)
	if at, found := slices.BinarySearch(s.lengths, len(key)); !found {
		s.lengths = slices.Insert(s.lengths, at, len(key))
	}
}

// owners returns, in order, the owners of the globs that match.
func (x *globIndex) owners(text string) []int {
	var owners []int
	for where := range positions {
		shelf := &x.shelves[where]
		for _, length := range shelf.lengths {
			if length > len(text) {
				break
			}
			first, last := 0, len(text)-length
			switch where {
			case atStart:
				last = first
			case atEnd:
				first = last
			}
			for offset := first; offset <= last; offset++ {
				for _, candidate := range shelf.globs[text[offset:offset+length]] {
					if candidate.glob.matches(text) {
						owners = append(owners, candidate.owner)
					}
				}
			}
		}
	}
	slices.Sort(owners)
	return slices.Compact(owners)
}
