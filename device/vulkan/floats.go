package vulkan

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/vulkan/internal/spirv"
	"github.com/conformance/conformance/device/vulkan/internal/vk"
)

// floatControl is an execution mode of SPV_KHR_float_controls.
type floatControl struct {
	name string
	// feature and property are followed by a width. If negated, a device has the feature where it lacks the mode.
	feature, property string
	negated           bool
	// independence names the property that says which widths must share the mode, if any must.
	independence     string
	mode, capability uint32
}

var floatControls = []floatControl{
	{"denormals", "denorm-fp", "shaderDenormPreserveFloat", false, "denormBehaviorIndependence", 4459, 4464},
	{"ftz", "ftz-fp", "shaderDenormFlushToZeroFloat", false, "denormBehaviorIndependence", 4460, 4465},
	{"special_values", "finite-only-fp", "shaderSignedZeroInfNanPreserveFloat", true, "", 4461, 4466},
	{"rte", "rte-fp", "shaderRoundingModeRTEFloat", false, "roundingModeIndependence", 4462, 4467},
	{"rtz", "rtz-fp", "shaderRoundingModeRTZFloat", false, "roundingModeIndependence", 4463, 4468},
}

var floatWidths = []int{16, 32, 64}

func (c *claims) hasFloat(width int) bool {
	switch width {
	case 16:
		return c.flag("shaderFloat16") && c.flag("storageBuffer16BitAccess")
	case 64:
		return c.flag("shaderFloat64")
	default:
		return true
	}
}

func (c *claims) floatFeatures() (names []string) {
	for _, control := range floatControls {
		for _, width := range floatWidths {
			if c.hasFloat(width) && c.offers(control, width) != control.negated {
				names = append(names, fmt.Sprint(control.feature, width))
			}
		}
	}
	return names
}

// offers reports whether a mode can be set for a width, and for all those that must share it.
func (c *claims) offers(control floatControl, width int) bool {
	return !slices.ContainsFunc(floatWidths, func(other int) bool {
		shares := other == width
		if !shares && control.independence != "" {
			independence := c.number(control.independence)
			shares = independence != vk.IndependentAll && (independence != vk.Independent32BitOnly || width != 32 && other != 32)
		}
		return shares && c.hasFloat(other) && !c.flag(fmt.Sprint(control.property, other))
	})
}

// modesFor gives the execution modes of the controls that a shader names, in each width for which the device has them.
func modesFor(info *device.Info, names []string) (modes []spirv.FloatControl, err error) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		at := slices.IndexFunc(floatControls, func(control floatControl) bool { return control.name == name })
		if at < 0 {
			return nil, fmt.Errorf("#pragma float_controls takes special_values, denormals, ftz, rte and rtz, but not %q", name)
		}
		control := floatControls[at]
		for _, width := range floatWidths {
			hasType := width == 32 || info.Has(fmt.Sprint("aspect-fp", width))
			if hasType && info.Has(fmt.Sprint(control.feature, width)) != control.negated {
				modes = append(modes, spirv.FloatControl{Mode: control.mode, Capability: control.capability, Width: uint32(width)})
			}
		}
	}
	return modes, nil
}
