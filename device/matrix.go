package device

import (
	"fmt"
	"strings"
)

// Matrix is a multiplication that a sub-group can do together: Result = A × B + C, where A has M rows and K columns, and B has N columns.
type Matrix struct {
	M, N, K int
	// A, B, C and Result name the types of the elements: a number.Type, or tf32, e4m3 or e5m2.
	A, B, C, Result string
	// Saturates is set if adding C clamps to the result's range.
	Saturates bool
}

const (
	matrixPrefix     = "matrix-"
	saturationSuffix = "-saturating"
)

// Shape reads like 16x8x16.
func (m Matrix) Shape() string { return extent([]int{m.M, m.N, m.K}) }

// Types reads like half-half-float-float.
func (m Matrix) Types() string {
	types := strings.Join([]string{m.A, m.B, m.C, m.Result}, "-")
	if m.Saturates {
		types += saturationSuffix
	}
	return types
}

// Feature is the capability of a device that lists the multiplication.
func (m Matrix) Feature() string { return matrixPrefix + m.Shape() + "-" + m.Types() }

// Matrices lists the multiplications among the device's capabilities.
func (i *Info) Matrices() (all []Matrix) {
	for _, feature := range i.Capabilities {
		m := Matrix{Saturates: strings.HasSuffix(feature, saturationSuffix)}
		words := strings.ReplaceAll(feature, "-", " ")
		if _, err := fmt.Sscanf(words, "matrix %dx%dx%d %s %s %s %s", &m.M, &m.N, &m.K, &m.A, &m.B, &m.C, &m.Result); err == nil {
			all = append(all, m)
		}
	}
	return all
}
