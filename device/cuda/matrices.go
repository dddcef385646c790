package cuda

import "github.com/conformance/conformance/device"

// matrixFeatures lists the multiplications that the warp matrix functions have for a compute capability.
func matrixFeatures(generation int) (features []string) {
	usual := [][3]int{{16, 16, 16}, {32, 8, 16}, {8, 32, 16}}
	for _, row := range []struct {
		since       int
		factor, sum string
		shapes      [][3]int
		saturates   bool
	}{
		{70, "half", "half", usual, false}, {70, "half", "float", usual, false},
		{72, "int8", "int32", usual, false}, {72, "uint8", "int32", usual, false},
		{72, "int8", "int32", usual, true}, {72, "uint8", "int32", usual, true},
		{80, "bfloat16", "float", usual, false}, {80, "tf32", "float", [][3]int{{16, 16, 8}}, false}, {80, "double", "double", [][3]int{{8, 8, 4}}, false},
	} {
		for _, shape := range row.shapes {
			m := device.Matrix{M: shape[0], N: shape[1], K: shape[2], A: row.factor, B: row.factor, C: row.sum, Result: row.sum, Saturates: row.saturates}
			if generation >= row.since {
				features = append(features, m.Feature())
			}
		}
	}
	return features
}
