package opencl

import (
	"strings"

	"github.com/conformance/conformance/device/opencl/internal/cl"
)

// floatAtomicQueries are those of cl_ext_float_atomics, which older headers lack.
var floatAtomicQueries = map[string]cl.Param{
	"fp32": {Code: 0x4231, Subject: cl.OfDevice, Format: cl.Ulong},
	"fp64": {Code: 0x4232, Subject: cl.OfDevice, Format: cl.Ulong},
	"fp16": {Code: 0x4233, Subject: cl.OfDevice, Format: cl.Ulong},
}

// floatAtomicBits gives the bit of each capability in the answers to those.
var floatAtomicBits = map[string]int{
	"global-load-store": 0, "global-add": 1, "global-min-max": 2, "local-load-store": 16, "local-add": 17, "local-min-max": 18,
}

// memoryFeatures says which of the features for atomics and memory the device has.
func (c *claims) memoryFeatures(hasSubGroups bool) map[string]bool {
	// OpenCL C 2.0 requires what 3.0 makes a feature.
	offers := func(feature string) bool { return c.language == 20 || c.hasFeature("__opencl_c_"+feature) }
	var svm int64
	if c.version >= 20 {
		svm = c.number("CL_DEVICE_SVM_CAPABILITIES")
	}
	features := map[string]bool{
		"atomic-memory-model":    c.language >= 20,
		"atomic-order-acq-rel":   offers("atomic_order_acq_rel"),
		"atomic-order-seq-cst":   offers("atomic_order_seq_cst"),
		"atomic-scope-sub-group": c.language >= 20 && hasSubGroups,
		"atomic-scope-device":    offers("atomic_scope_device"),
		"atomic-scope-system":    offers("atomic_scope_all_devices"),
		"generic-address-space":  offers("generic_address_space"),
		"out-of-order-queues":    c.number("CL_DEVICE_QUEUE_PROPERTIES")&cl.Constants["CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE"] != 0,
	}
	for bit, name := range []string{"svm-coarse-grain", "svm-fine-grain", "svm-system", "svm-atomics"} {
		features[name] = svm>>bit&1 != 0
	}
	for typ, query := range floatAtomicQueries {
		if !c.has("cl_ext_float_atomics") || typ != "fp32" && !c.has("cl_khr_"+typ) {
			continue
		}
		answer, err := c.property(query)
		c.note("the atomic capabilities of "+typ, err)
		for name, bit := range floatAtomicBits {
			// Floats and doubles can be loaded and stored without the extension.
			isOptional := typ == "fp16" || !strings.HasSuffix(name, "load-store")
			features["atomic-"+typ+"-"+name] = isOptional && len(answer.Values) == 1 && answer.Values[0]>>bit&1 != 0
		}
	}
	return features
}

// withFloatAtomicSynonyms adds the features of OpenCL C that stand for the same capabilities.
func withFloatAtomicSynonyms(names map[string][]string) map[string][]string {
	for typ := range floatAtomicQueries {
		for name := range floatAtomicBits {
			where, what, _ := strings.Cut(name, "-")
			names["atomic-"+typ+"-"+name] = []string{"__opencl_c_ext_" + typ + "_" + where + "_atomic_" + strings.ReplaceAll(what, "-", "_")}
		}
	}
	return names
}
