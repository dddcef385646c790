package sort

import (
	"fmt"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/ordering"
)

type direction int

const (
	ascending direction = iota
	descending
	// custom is a comparator with state: it orders keys by the few bits under a mask, so most of them tie.
	custom
)

func (d direction) String() string { return [...]string{"ascending", "descending", "custom"}[d] }

// variant is everything that is compiled into a kernel.
type variant struct {
	sorter    *sorter
	key       number.Type
	direction direction
	// size is the sub-group size, or 0 for a sort by the work-group.
	size int
	// block is the work-group's shape, or zero if that is chosen at run time.
	block     [3]int
	items     int
	placement placement
	pairs     bool
	value     number.Type
	digit     int
}

// shapeOfSort is how a sorter is called.
type shapeOfSort struct {
	direction                 direction
	bySubGroup, arrays, pairs bool
}

func (s *sorter) offers(shape shapeOfSort) bool {
	switch {
	case s.spec(shape.bySubGroup) == "", shape.direction == custom && s.radix:
		return false
	default:
		return (s.arrays || !shape.arrays) && (s.pairs || !shape.pairs)
	}
}

var itemCounts = []int{3, 4, 2, 5}

// newVariant fills in the other parameters. Choose gives the index of one of a parameter's count values.
func newVariant(s *sorter, key number.Type, shape shapeOfSort, choose func(parameter string, count int) int) variant {
	v := variant{sorter: s, key: key, direction: shape.direction, items: 1, pairs: shape.pairs}
	library := s.library()
	if shape.bySubGroup {
		v.size = library.sizes[choose("size", len(library.sizes))]
	} else {
		v.block = s.blocks()[choose(s.name+" block", len(s.blocks()))]
	}
	if shape.arrays {
		v.items = itemCounts[choose("items", len(itemCounts))]
		v.placement = s.placements()[choose(s.name+" placement", len(s.placements()))]
	}
	if v.pairs {
		v.value = valueTypes[choose("value", valuesInCover)]
	}
	if s.radix {
		v.digit = library.digits[choose(s.name+" digit", len(library.digits))]
	}
	if v.block[0] == 1024 {
		// More would not fit in 48 KiB of static shared memory.
		v.items, v.digit = min(v.items, 4), min(v.digit, 4)
	}
	if v.size == 64 {
		// A CPU driver takes many times longer to compile more.
		v.items = min(v.items, 2)
	}
	return v
}

func (v variant) scope() string {
	switch {
	case v.size > 0:
		return fmt.Sprint("sg", v.size)
	case v.block[0] > 0:
		return "wg" + strings.TrimSuffix(strings.TrimSuffix(device.Range{Global: v.block[:]}.String(), "x1"), "x1")
	default:
		return "wg"
	}
}

// id reads like sort/radix/int32/sg16/descending-x3-to_striped-with_int8-digit4.
func (v variant) id() string {
	traits := []string{v.direction.String()}
	if v.items > 1 {
		traits = append(traits, fmt.Sprint("x", v.items))
	}
	if v.placement != blocked {
		traits = append(traits, v.placement.name)
	}
	if v.pairs {
		traits = append(traits, "with_"+v.value.String())
	}
	if v.digit > 0 {
		traits = append(traits, fmt.Sprint("digit", v.digit))
	}
	return strings.Join([]string{"sort", v.sorter.name, v.key.String(), v.scope(), strings.Join(traits, "-")}, "/")
}

var identifier = strings.NewReplacer("/", "_", "-", "_")

func (v variant) kernel() string { return identifier.Replace(v.id()) }

func (v variant) requires() []string {
	tags := slices.Concat(v.sorter.library().requires, []string{"runtime-" + v.sorter.runtime}, v.key.Requires())
	if v.pairs {
		tags = append(tags, v.value.Requires()...)
	}
	// A shader reads a float's bits as an integer of its size, and must be able to keep infinities.
	if v.key.IsFloat() && runtimes.Traits(v.sorter.runtime).IsShading {
		tags = append(append(tags, fmt.Sprint("!finite-only-fp", v.key.Bits())), v.key.Unsigned().Requires()...)
	}
	if v.size > 0 {
		tags = append(tags, "sub-groups", "reqd-sub-group-size", fmt.Sprint("sg-", v.size))
		tags = append(tags, v.sorter.subGroupNeeds...)
	}
	return tags
}

// order is what the kernel sorts by when a test gives it no mask of its own.
func (v variant) order() ordering.Order {
	if v.direction == custom {
		return ordering.Order{Type: number.Uint64, Mask: 0b101 | v.key.SignBit()>>2}
	}
	return ordering.Order{Type: v.key, Mask: v.key.Mask(), Descending: v.direction == descending}
}

// kernelText is a variant as the templates see it.
type kernelText struct {
	Name, Direction string
	// Key, Value and Bits, the unsigned type as wide as Key, are spelt in the runtime's language.
	Key, Value, Bits                            string
	Float, Signed                               bool
	Radix, Ranged, Pairs, StripedIn, StripedOut bool
	Stable                                      bool
	KeyBytes, ValueBytes                        int
	Size, Items, Digit                          int
	Block                                       [3]int
}

func (v variant) text() kernelText {
	s := v.sorter
	bits, _ := number.Named(fmt.Sprint("uint", v.key.Bits()))
	return kernelText{
		Name: v.kernel(), Direction: v.direction.String(),
		Key: runtimes.Spell(s.runtime, v.key), Value: runtimes.Spell(s.runtime, v.value), Bits: runtimes.Spell(s.runtime, bits),
		Float: v.key.IsFloat(), Signed: v.key.IsSigned(),
		Radix: s.radix, Ranged: s.ranged, Stable: s.stable, Pairs: v.pairs,
		StripedIn: v.placement.stripedIn, StripedOut: v.placement.stripedOut,
		KeyBytes: v.key.Size(), ValueBytes: v.value.Size(), Size: v.size, Items: v.items, Digit: v.digit, Block: v.block,
	}
}
