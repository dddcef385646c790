package cuda

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
)

const visibleVariable = "CUDA_VISIBLE_DEVICES"

var gpuName = regexp.MustCompile(`^(\d+|GPU-.+|MIG-.+)$`)

// namedGPUs lists what the user named. As for the driver, the list ends at a word that names no GPU, such as -1.
func namedGPUs() []string {
	var names []string
	for name := range strings.SplitSeq(os.Getenv(visibleVariable), ",") {
		if name = strings.TrimSpace(name); !gpuName.MatchString(name) {
			break
		}
		names = append(names, name)
	}
	return names
}

func (platform) Show(target *device.Info, _ []device.Info) device.View {
	switch {
	case target.Runtime == device.CUDA:
		visible := strconv.Itoa(target.Index)
		if named := namedGPUs(); target.Index < len(named) {
			visible = named[target.Index]
		}
		return device.View{Env: []string{visibleVariable + "=" + visible}}
	case target.Backend == device.CUDA || target.Family == "nvidia":
		// The variable would hide the target too.
		return device.View{}
	default:
		return device.View{Env: []string{visibleVariable + "=-1"}}
	}
}

func (platform) Missing(listed []device.Info) error {
	if named := namedGPUs(); len(listed) < len(named) {
		return fmt.Errorf("%s=%s names more GPUs than the %d that CUDA finds", visibleVariable, os.Getenv(visibleVariable), len(listed))
	}
	return nil
}
