package xpti

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/sycl"
	"github.com/conformance/conformance/suites"
)

// logVariable names the file that the subscriber writes to.
const logVariable = "CONFORMANCE_XPTI_LOG"

// libraryVariable tells the child where the subscriber is.
const libraryVariable = "CONFORMANCE_XPTI_SUBSCRIBER"

// underSubscriber runs the test's child, which must call subscribe, with a subscriber ready for it.
func underSubscriber(t *suites.T) {
	folder, err := os.MkdirTemp("", "xpti")
	t.Must(err)
	defer func() { _ = os.RemoveAll(folder) }()
	library, err := buildSubscriber(t.Info)
	t.Must(err)
	t.Must(errors.Join(os.Setenv(libraryVariable, library), os.Setenv(logVariable, filepath.Join(folder, "log"))))
	t.Survive(tracedChild)
}

// buildSubscriber does not go through the device, since the runtime looks for subscribers when that is opened.
func buildSubscriber(info *device.Info) (library string, err error) {
	compiler, err := sycl.HostCompilerOf(info)
	if err != nil {
		return "", err
	}
	file, err := subscriberFor(compiler.Header)
	if err != nil {
		return "", err
	}
	file.Flags = []string{"-std=c++17", "-O0", "-DXPTI_CALLBACK_API_EXPORTS", "-lxptifw"}
	return compiler.Library(file)
}

// subscriberFor writes the subscriber for the Unified Runtime whose headers read gives. Which functions
// launch a kernel has changed between releases, and their ids are enumerators, which the preprocessor cannot see.
func subscriberFor(read func(name string) ([]byte, error)) (device.File, error) {
	places := []string{"unified-runtime/ur_api.h", "sycl/unified-runtime/ur_api.h", "ur_api.h", "sycl/ur_api.h"}
	var absent []error
	for _, place := range places {
		header, err := read(place)
		if errors.Is(err, os.ErrNotExist) {
			absent = append(absent, err)
			continue
		} else if err != nil {
			return device.File{}, err
		}
		has := func(function string) bool {
			return regexp.MustCompile(`\bUR_FUNCTION_` + function + `\b`).Match(header)
		}
		return kernels.File(device.SYCL, "subscriber", map[string]any{
			"LogVariable":           logVariable,
			"SetsArguments":         has("KERNEL_SET_ARG_VALUE"),
			"Launches":              has("ENQUEUE_KERNEL_LAUNCH"),
			"LaunchesWithArguments": has("ENQUEUE_KERNEL_LAUNCH_WITH_ARGS_EXP"),
		}), nil
	}
	return device.File{}, fmt.Errorf("the toolchain has no ur_api.h: %w", errors.Join(absent...))
}

// subscribe must come before the process first opens the device.
func subscribe(info *device.Info) error {
	tools, err := sycl.ToolchainOf(info)
	return errors.Join(err,
		os.Setenv("XPTI_TRACE_ENABLE", "1"),
		os.Setenv("UR_ENABLE_LAYERS", "UR_LAYER_TRACING"),
		os.Setenv("XPTI_FRAMEWORK_DISPATCHER", tools.Library("xptifw")),
		os.Setenv("XPTI_SUBSCRIBERS", os.Getenv(libraryVariable)),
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
	// LaunchArgs are those of a launch that takes its arguments, each as if it had been set by a call of its own.
	LaunchArgs          []notification
	Numbers             map[string]uint64
	Handle, To, From    uint64
	Index, Bytes, Value int
	Data                []byte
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
