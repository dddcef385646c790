package supervise

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/reports"
)

var signalHandler = regexp.MustCompile(`(?i)sig(nal)?_?handler`)

// driverFrames spells the part of a crash's stack that is the driver's: below
// the C library's handling of the signal, and above this program's call.
func driverFrames(stack []host.Frame, scratch string) []string {
	self, _ := os.Executable()
	// A driver that catches the signal raises it again from its own handler.
	handler := slices.IndexFunc(stack, func(frame host.Frame) bool { return signalHandler.MatchString(frame.Function) })
	stack = stack[handler+1:]
	start := slices.IndexFunc(stack, func(frame host.Frame) bool { return !host.IsRuntimeLibrary(frame.Library) })
	if start < 0 {
		return nil
	}
	var frames []string
	for _, frame := range stack[start:] {
		name := filepath.Base(frame.Library)
		switch {
		case frame.Library == self:
			return frames
		case host.IsRuntimeLibrary(frame.Library) && frame.Function == "":
			continue
		case frame.Library == "", strings.HasPrefix(frame.Library, scratch):
			// A driver compiles kernels into memory or into its cache, under names that change.
			frames = append(frames, reports.KernelFrame)
		default:
			frames = append(frames, fmt.Sprintf("%s(%s+%#x)", name, frame.Function, frame.Offset))
		}
	}
	return frames
}
