package xpti

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/sycl"
	"github.com/conformance/conformance/suites"
)

// logVariable names the file that the subscriber writes to. The subscriber itself lies beside it.
const logVariable = "CONFORMANCE_XPTI_LOG"

// underSubscriber runs the test's child, which must call subscribe, with a subscriber ready for it.
func underSubscriber(t *suites.T) {
	folder, err := os.MkdirTemp("", "xpti")
	t.Must(err)
	defer func() { _ = os.RemoveAll(folder) }()
	library, err := buildSubscriber(t.Info)
	t.Must(err)
	t.Must(errors.Join(os.Symlink(library, filepath.Join(folder, "subscriber.so")), os.Setenv(logVariable, filepath.Join(folder, "log"))))
	t.Survive(tracedChild)
}

// buildSubscriber does not go through the device, since the runtime looks for subscribers when that is opened.
func buildSubscriber(info *device.Info) (library string, err error) {
	tools, err := sycl.ToolchainOf(info)
	if err != nil {
		return "", err
	}
	file := kernels.File(device.SYCL, "subscriber", map[string]string{"LogVariable": logVariable})
	file.Flags = []string{
		"-std=c++17", "-O0", "-DXPTI_CALLBACK_API_EXPORTS", "-I", tools.Include(), "-I", filepath.Join(tools.Include(), "sycl"),
		"-L", tools.Lib(), "-lxptifw",
	}
	return tools.HostLibrary(file)
}

// subscribe must come before the process first opens the device.
func subscribe(info *device.Info) error {
	tools, err := sycl.ToolchainOf(info)
	return errors.Join(err,
		os.Setenv("XPTI_TRACE_ENABLE", "1"),
		os.Setenv("UR_ENABLE_LAYERS", "UR_LAYER_TRACING"),
		os.Setenv("XPTI_FRAMEWORK_DISPATCHER", filepath.Join(tools.Lib(), "libxptifw.so")),
		os.Setenv("XPTI_SUBSCRIBERS", filepath.Join(filepath.Dir(os.Getenv(logVariable)), "subscriber.so")),
	)
}

// notification is a line of kernels/subscriber.cpp.
type notification struct {
	Type            string
	Thread          int
	Event, Instance uint64
	// Label is the name of a function, or the kind of a node. Name is a kernel's.
	Label, Name           []byte
	Global, Local, Offset []int
	ArgCount              int
	Args                  []notifiedArg
	Numbers               map[string]uint64
	Handle, To, From      uint64
	Index, Bytes, Value   int
	Data                  []byte
}

type notifiedArg struct {
	Index, Kind, Size int
	Handle            uint64
	Data              []byte
}

// notifications reads all that the subscriber has been told.
func notifications(t *suites.T) []notification {
	log, err := os.Open(os.Getenv(logVariable))
	if err != nil {
		t.Must(fmt.Errorf("the runtime told the XPTI subscriber nothing: %w", err))
	}
	defer func() { _ = log.Close() }()
	var all []notification
	for decoder := json.NewDecoder(log); ; {
		var n notification
		err := decoder.Decode(&n)
		if errors.Is(err, io.EOF) {
			return all
		}
		t.Must(err)
		all = append(all, n)
	}
}
