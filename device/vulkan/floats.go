package vulkan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/vulkan/internal/vk"
)

// floatControl is an execution mode of SPV_KHR_float_controls.
type floatControl struct {
	macro string
	// feature and property are followed by a width. If negated, a device has the feature where it lacks the mode.
	feature, property string
	negated           bool
	// independence names the property that says which widths must share the mode, if any must.
	independence     string
	mode, capability int
}

var floatControls = []floatControl{
	{"KEEP_DENORMALS", "denorm-fp", "shaderDenormPreserveFloat", false, "denormBehaviorIndependence", 4459, 4464},
	{"FLUSH_DENORMALS", "ftz-fp", "shaderDenormFlushToZeroFloat", false, "denormBehaviorIndependence", 4460, 4465},
	{"KEEP_SPECIAL_VALUES", "finite-only-fp", "shaderSignedZeroInfNanPreserveFloat", true, "", 4461, 4466},
	{"ROUND_RTE", "rte-fp", "shaderRoundingModeRTEFloat", false, "roundingModeIndependence", 4462, 4467},
	{"ROUND_RTZ", "rtz-fp", "shaderRoundingModeRTZFloat", false, "roundingModeIndependence", 4463, 4468},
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

// floatMacros defines the macros of the float controls that a shader names.
func floatMacros(info *device.Info, text string) (macros [][2]string) {
	for _, control := range floatControls {
		if !strings.Contains(text, control.macro) {
			continue
		}
		var modes []string
		for _, width := range floatWidths {
			hasType := width == 32 || info.Has(fmt.Sprint("aspect-fp", width))
			if hasType && info.Has(fmt.Sprint(control.feature, width)) != control.negated {
				modes = append(modes, fmt.Sprintf(`spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [%d], %d, %d);`,
					control.capability, control.mode, width))
			}
		}
		macros = append(macros, [2]string{control.macro, strings.Join(modes, " ")})
	}
	return macros
}
