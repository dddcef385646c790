// Package grid serves the runtimes that count work-groups, and not work-items.
package grid

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/conformance/conformance/device"
)

// Of turns a range of threads into a grid of blocks.
func Of(shape device.Range) (grid, block [3]uint32, err error) {
	local := shape.Local
	if local == nil {
		local = chooseBlock(shape.Global)
	}
	if len(shape.Global) < 1 || len(shape.Global) > 3 || len(local) != len(shape.Global) {
		return grid, block, fmt.Errorf("the range %v does not have 1 to 3 dimensions, global and local alike", shape)
	}
	if slices.ContainsFunc(shape.Offset, func(offset int) bool { return offset != 0 }) {
		return grid, block, errors.New("this runtime has no global offset")
	}
	grid, block = [3]uint32{1, 1, 1}, [3]uint32{1, 1, 1}
	for i, threads := range shape.Global {
		if threads < 0 || local[i] < 1 || threads%local[i] != 0 || max(local[i], threads/local[i]) > math.MaxUint32 {
			return grid, block, fmt.Errorf("the range %v is not a grid of whole blocks", shape)
		}
		grid[i], block[i] = uint32(threads/local[i]), uint32(local[i])
	}
	return grid, block, nil
}

// chooseBlock divides global into blocks of up to 64 threads, which suit any kernel and any dimension.
func chooseBlock(global []int) []int {
	block, room := make([]int, len(global)), 64
	for i, threads := range global {
		block[i] = room
		for threads%block[i] != 0 {
			block[i]--
		}
		room /= block[i]
	}
	return block
}
