package filetest

import (
	"strconv"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/featurelist"
)

// target is a device, or the host, as file tests see it.
type target struct {
	id string
	// info is nil for the host.
	info *device.Info
	// features are those that the preset adds to the device's own.
	features []string
	// selection holds the NAME=value pairs with which %{run} shows a program only this device.
	selection []string
	// position is the place of the device among those that a program still sees.
	position int
}

func newTarget(info *device.Info, selected, listed []device.Info) *target {
	t := &target{id: info.ID, info: info, features: presetFeaturesOf(info)}
	for _, peer := range selected {
		if peer.Runtime == info.Runtime {
			t.features = append(t.features, "any-device-is-"+peer.Type, "any-device-is-"+peer.Backend, "any-target-is-"+targetName(&peer))
		}
	}
	t.selection = []string{deviceVariable + "=" + info.ID}
	for _, runtime := range runtimes.New("") {
		view := runtime.Show(info, listed)
		t.selection, t.position = append(t.selection, view.Env...), max(t.position, view.Position)
	}
	t.selection = append(t.selection, deviceVariable+"_INDEX="+strconv.Itoa(t.position))
	return t
}

// deviceVariable tells a program the id of its device, and with the ending _INDEX the device's position.
const deviceVariable = "CONFORMANCE_DEVICE"

// compileFor is the device whose flags a build uses. Without a SYCL device, a build is for SPIR-V.
func (t *target) compileFor() *device.Info {
	if t.info == nil || t.info.Runtime != device.SYCL {
		return &device.Info{}
	}
	return t.info
}

func (t *target) deviceFeatures() []string {
	if t.info == nil {
		return Host().Features
	}
	return append(t.info.Features(), featurelist.OfID(t.id))
}
