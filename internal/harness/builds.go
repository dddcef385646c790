package harness

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/lit/supervise"
)

// timedBuilds tells the supervisor when the build budget applies.
type timedBuilds struct {
	device.Device
	worker *supervise.Worker
	traits *device.Traits
}

func (t timedBuilds) Build(source device.Source) (device.Program, error) {
	defer t.worker.Building(named(source, t.traits))()
	return t.Device.Build(source)
}

func (t timedBuilds) Query(query device.Query) (device.Answer, error) {
	if t.traits.LazyKernels && query.Kernel != "" {
		defer t.worker.Building(nil)()
	}
	return t.Device.Query(query)
}

// named gives a name to each file that has none, for the logs.
func named(source device.Source, traits *device.Traits) *device.Source {
	source.Files = slices.Clone(source.Files)
	for i, file := range source.Files {
		if file.Name == "" {
			source.Files[i].Name = "kernel" + traits.FileEnding
		}
	}
	return &source
}

// userBuilds builds in the way that the user asked for. It wraps a hook's device, so that a reproducer builds in that way too.
type userBuilds struct {
	device.Device
	worker *worker
}

func (u userBuilds) Build(source device.Source) (device.Program, error) {
	source.Flags = slices.Concat(source.Flags, u.worker.settings.BuildOptions)
	if u.worker.settings.ViaSPIRV {
		done := u.worker.Translating()
		translated, err := runtimes.Traits(u.worker.Device.Runtime).ToSPIRV(u.worker.Device, source)
		done()
		if err != nil {
			return nil, err
		}
		source = translated
	}
	return u.Device.Build(source)
}

// UseSPIRV gives the feature via-spirv to each device that takes SPIR-V. It fails if the offline tools do not work.
func UseSPIRV(devices []device.Info) error {
	for i := range devices {
		info, translate := &devices[i], runtimes.Traits(devices[i].Runtime).ToSPIRV
		if translate == nil || !info.Has("spirv-1.0") {
			continue
		}
		if _, err := translate(info, device.Source{Files: []device.File{{}}}); err != nil {
			return fmt.Errorf("--via spirv: %w", err)
		}
		info.Capabilities = append(info.Capabilities, featurelist.ViaSPIRV)
	}
	return nil
}
