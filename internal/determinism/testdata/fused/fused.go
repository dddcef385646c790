// Package fused shows that the compiler still reports what it fuses.
package fused

func MultiplyAdd(x, y, z float64) float64 { return x*y + z }
