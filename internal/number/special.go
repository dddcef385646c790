package number

// Count is the length of an array that has an entry for each Type.
const Count = len(table)

// Extremes lists the ordered values at which width, sign and precision go wrong.
// It has no NaN and no denormal, since many operations do not define those.
func (t Type) Extremes() []uint64 {
	if t.IsFloat() {
		one, smallestNormal := t.FromInt(1), uint64(1)<<t.FractionBits()
		var values []uint64
		for _, magnitude := range []uint64{0, smallestNormal, one - 1, one, one + 1, t.Highest() - 1, t.Highest()} {
			values = append(values, magnitude, magnitude|t.SignBit())
		}
		return values
	}
	values := []uint64{0, 1, 2, t.Mask(), t.Mask() - 1, t.SignBit() - 1, t.SignBit(), t.SignBit() + 1}
	for width := 8; width < t.Bits(); width *= 2 {
		edge := uint64(1) << width
		values = append(values, edge/2-1, edge/2, edge-1, edge, -edge&t.Mask(), (-edge/2-1)&t.Mask())
	}
	return values
}

// Denormals lists the least and greatest denormal of each sign; an integer type has none.
func (t Type) Denormals() []uint64 {
	if !t.IsFloat() {
		return nil
	}
	greatest := uint64(1)<<t.FractionBits() - 1
	return []uint64{1, greatest, 1 | t.SignBit(), greatest | t.SignBit()}
}

// IsDenormal reports whether bits is a denormal of type t.
func IsDenormal(t Type, bits uint64) bool {
	magnitude := bits &^ t.SignBit()
	return t.IsFloat() && magnitude != 0 && magnitude>>t.FractionBits() == 0
}

// NaNs lists quiet NaNs of both signs, with and without a payload; an integer type has none.
func (t Type) NaNs() []uint64 {
	if !t.IsFloat() {
		return nil
	}
	quiet := t.Highest() | 1<<(t.FractionBits()-1)
	return []uint64{quiet, quiet | 0x15, quiet | t.SignBit(), t.Mask()}
}
