package math

import (
	"math"
	"slices"
	"testing"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

// No device at hand has the embedded profile, so its rules are checked here.
func TestWhatADeviceClaimsDecidesWhatIsAccepted(t *testing.T) {
	const denormals, denormal = "denorm-fp32", 0x1p-140
	for _, row := range []struct {
		name         string
		claims       []string
		x, y, result float64
		accepted     bool
	}{
		{"sqrt", []string{denormals}, 2.25, 0, 1.5 + 3*0x1p-23, true},
		{"sqrt", []string{denormals}, 2.25, 0, 1.5 + 4*0x1p-23, false},
		{"sqrt", []string{"embedded-profile"}, 2.25, 0, 1.5 + 4*0x1p-23, true},
		{"sqrt", []string{denormals}, denormal, 0, 0, false},
		{"sqrt", nil, denormal, 0, 0, true},
		{"sqrt", nil, denormal, 0, 0x1p-70, true},
		{"log", nil, -denormal, 0, math.Inf(-1), true},
		{"log", []string{denormals}, -denormal, 0, math.Inf(-1), false},
		{"multiply", nil, -0x1p-70, 0x1p-70, 0, true},
		{"multiply", nil, -0x1p-60, 0x1p-60, 0, false},
		{"add", nil, 1, 0x1.8p-24, 1, false},
		{"add", []string{"round-to-zero-fp32"}, 1, 0x1.8p-24, 1, true},
		{"exp", nil, 100, 0, math.MaxFloat32, false},
		{"exp", []string{"finite-only-fp32"}, 100, 0, math.MaxFloat32, true},
		{"cos", nil, 0, 0, 1 - 0x1p-24, false},
		{"ceil", nil, -0.5, 0, 0, false},
	} {
		b := plainTable[slices.IndexFunc(plainTable, func(b builtin) bool { return b.name == row.name })]
		plan := elementwise.Plan{Target: &device.Info{Runtime: device.OpenCL, Capabilities: row.claims}}
		typ := number.Float
		want := b.call(plan, typ, b.in[0], false).Oracles[0](elementwise.Operands{typ.FromFloat(row.x), typ.FromFloat(row.y)}).Want
		if want.Accepts(typ, typ.FromFloat(row.result)) != row.accepted {
			t.Errorf("%+v: the oracle wants %s", row, want.Format(typ))
		}
	}
}
