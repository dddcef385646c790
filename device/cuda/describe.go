package cuda

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda/internal/api"
	"github.com/conformance/conformance/internal/host"
)

const (
	archPrefix = "arch-nvidia_gpu_sm_"
	// driverPrefix starts the feature for the major version of CUDA that the driver has.
	driverPrefix = "driver-cuda-"
	// leastCUB is that of CUDA 12.6. Earlier ones include headers of the host's C++ library, which NVRTC lacks.
	leastCUB = 200500
)

// generations are the compute capabilities that a tag sm-NN may name.
var generations = []int{50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90, 100, 103, 110, 120, 121}

// Nominal describes a GPU of compute capability 9.0 with the toolkit at hand, so that
// suites can write their kernels for Compile where there is no GPU. It cannot be opened.
func Nominal() device.Info {
	attributes := map[string]int{
		"COMPUTE_CAPABILITY_MAJOR": 9, "WARP_SIZE": 32, "COOPERATIVE_LAUNCH": 1, "MULTIPROCESSOR_COUNT": 132,
		"MAX_THREADS_PER_BLOCK": 1024, "MAX_BLOCK_DIM_X": 1024, "MAX_BLOCK_DIM_Y": 1024, "MAX_BLOCK_DIM_Z": 64,
		"MAX_SHARED_MEMORY_PER_BLOCK_OPTIN": 227 << 10,
	}
	info := infoOf(func(name string) int { return attributes[name] }, 80<<30)
	info.Name = "nominal sm_90"
	if err := addToolkit(&info); err != nil {
		info.Version = "no compiler: " + err.Error()
	}
	return info
}

func describe(cu *api.Driver, ordinal int32) (device.Info, error) {
	var gpu, version int32
	var memory uint
	name := make([]byte, 256)
	err := cmp.Or(cu.DeviceGet(&gpu, ordinal), cu.GetVersion(&version))
	err = cmp.Or(err, cu.DeviceGetName(name, int32(len(name)), gpu), cu.DeviceTotalMem(&memory, gpu))
	info := infoOf(func(name string) int {
		var value int32
		err = cmp.Or(err, cu.DeviceGetAttribute(&value, api.DeviceAttributes["CU_DEVICE_ATTRIBUTE_"+name], gpu))
		return int(value)
	}, int64(memory))
	if err != nil {
		return info, err
	}
	info.Name, info.Release = host.GoStringIn(name), loadedRelease()
	info.Capabilities = append(info.Capabilities, driverPrefix+strconv.Itoa(int(version/1000)))
	if err := addToolkit(&info); err != nil {
		return info, fmt.Errorf("%w: %s: %w", device.ErrSetUp, info.Name, err)
	}
	info.Version = strings.TrimSpace(fmt.Sprintf("%s CUDA %d.%d, %s", info.Release, version/1000, version%1000/10, info.Version))
	return info, nil
}

// infoOf derives a description from a GPU's attributes, which are named without their prefix.
func infoOf(attribute func(name string) int, memory int64) device.Info {
	info := device.Info{
		Runtime: device.CUDA, Backend: device.CUDA, Type: "gpu", Family: "nvidia", Vendor: "NVIDIA Corporation",
		MaxGroupSize:  attribute("MAX_THREADS_PER_BLOCK"),
		MaxGroupShape: [3]int{attribute("MAX_BLOCK_DIM_X"), attribute("MAX_BLOCK_DIM_Y"), attribute("MAX_BLOCK_DIM_Z")},
		ComputeUnits:  attribute("MULTIPROCESSOR_COUNT"),
		LocalMemory:   int64(attribute("MAX_SHARED_MEMORY_PER_BLOCK_OPTIN")),
		GlobalMemory:  memory, MaxAllocation: memory,
	}
	for size, warp := 1, attribute("WARP_SIZE"); size <= warp; size *= 2 {
		info.SubGroupSizes = append(info.SubGroupSizes, size)
	}
	add := func(holds bool, capabilities ...string) {
		if holds {
			info.Capabilities = append(info.Capabilities, capabilities...)
		}
	}
	generation := 10*attribute("COMPUTE_CAPABILITY_MAJOR") + attribute("COMPUTE_CAPABILITY_MINOR")
	add(true, archPrefix+strconv.Itoa(generation), "sm-"+strconv.Itoa(generation))
	for _, older := range generations {
		add(older < generation, "sm-"+strconv.Itoa(older))
	}
	// Every compute capability that CUDA 12 runs on has these.
	add(true, "sub-groups", "reqd-sub-group-size", "aspect-fp64", "aspect-atomic64", "denorm-fp32", "denorm-fp64",
		"device-assert", "device-printf", "separate-compilation", "graph", "free-memory-query")
	add(generation >= 53, "aspect-fp16", "denorm-fp16")
	add(generation >= 70, "sub-group-forward-progress",
		"atomic-memory-model", "atomic-order-acq-rel", "atomic-order-seq-cst", "atomic-scope-device", "atomic-scope-system")
	add(attribute("COOPERATIVE_LAUNCH") != 0, "cooperative-launch", "cooperative-limit-enforced")
	slices.Sort(info.Capabilities)
	return info
}

// addToolkit adds the version of the toolkit that suits a GPU, and the capabilities that come with it.
func addToolkit(info *device.Info) error {
	wanted, err := needsOf(info)
	if err != nil {
		return err
	}
	c, err := compilerFor(wanted)
	if err != nil {
		return err
	}
	info.Version = c.version
	if c.toolkit.CUBVersion() >= leastCUB {
		info.Capabilities = append(info.Capabilities, "group-sort")
	}
	if c.toolkit.HasHeader("crt/mma.h") {
		info.Capabilities = append(info.Capabilities, matrixFeatures(wanted.generation)...)
	}
	if c.toolkit.Library("cupti") != "" {
		info.Capabilities = append(info.Capabilities, "launch-trace")
	}
	slices.Sort(info.Capabilities)
	return nil
}

// needsOf reads from a GPU's description what its toolkit must suit.
func needsOf(info *device.Info) (needs, error) {
	numberAfter := func(prefix string) int {
		for _, capability := range info.Capabilities {
			if digits, found := strings.CutPrefix(capability, prefix); found {
				number, _ := strconv.Atoi(digits)
				return number
			}
		}
		return 0
	}
	wanted := needs{generation: numberAfter(archPrefix), driver: numberAfter(driverPrefix)}
	if wanted.generation == 0 {
		return needs{}, fmt.Errorf("%q is not described as a CUDA device", info.Name)
	}
	return wanted, nil
}
