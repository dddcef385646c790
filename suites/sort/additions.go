package sort

import (
	"hash/crc32"
	"slices"

	"github.com/conformance/conformance/internal/number"
)

// Users' expectation files name test ids, and the greedy cover picks quite other kernels whenever its input changes.
// So it is made only of the first entries of the lists of sorters, keys and values. An entry that is appended
// gets kernels of its own, which depend on nothing but its name, and so no addition can remove an id.
const (
	sortersInCover = 10
	keysInCover    = 11
	valuesInCover  = 4
)

var (
	keyTypes   = number.All
	valueTypes = []number.Type{number.Uint32, number.Int64, number.Int8, number.Uint16}
)

// additions lists the kernels of a runtime's appended entries: one for each sorter, key and
// scope of which the sorter or the key is new, and one for each sorter and new type of value.
func additions(runtime string) (added []variant) {
	for sorterIndex, s := range sorters {
		if s.runtime != runtime {
			continue
		}
		for keyIndex, key := range keyTypes {
			if sorterIndex < sortersInCover && keyIndex < keysInCover {
				continue
			}
			for _, bySubGroup := range []bool{false, true} {
				if s.spec(bySubGroup) != "" {
					added = append(added, variantByName(s, key, bySubGroup))
				}
			}
		}
		for _, value := range valueTypes[valuesInCover:] {
			if s.pairs {
				v := variantByName(s, number.Int32, s.byWorkGroup == "")
				v.pairs, v.value = true, value
				added = append(added, v)
			}
		}
	}
	return added
}

// variantByName makes every other choice by a hash of the names of the sorter and the key.
func variantByName(s *sorter, key number.Type, bySubGroup bool) variant {
	choose := func(parameter string, count int) int {
		return int(crc32.ChecksumIEEE([]byte(s.name+key.String()+parameter))>>8) % count
	}
	directions := []direction{ascending, descending, custom}
	if s.radix {
		directions = slices.DeleteFunc(directions, func(d direction) bool { return d == custom })
	}
	return newVariant(s, key, shapeOfSort{
		direction:  directions[choose("direction", len(directions))],
		bySubGroup: bySubGroup,
		arrays:     s.arrays && choose("arrays", 2) == 1,
		pairs:      s.pairs && choose("pairs", 2) == 1,
	}, choose)
}
