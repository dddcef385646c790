package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/suites"
)

// verdictFlags change what a test does, so the shards of a run must agree on them.
var verdictFlags = []string{"launcher", "build-options", "via", "param", "xfail", "allow-unknown-features", "pass-env"}

// rerunCommand writes the shell command that runs one item as this run does, on the same driver.
func rerunCommand(command *cobra.Command, p *planned) func(*lit.Item) string {
	var shared []string
	if p.Level != suites.Premerge {
		shared = append(shared, "--level", string(p.Level))
	}
	if p.Seed != defaultSeed {
		shared = append(shared, "--seed", strconv.FormatUint(p.Seed, 10))
	}
	shared = slices.Concat(shared, givenFlags(command, "timeout", "build-timeout"), givenFlags(command, verdictFlags...))
	if slices.ContainsFunc(p.paths, func(path string) bool { return strings.HasPrefix(path, "-") }) {
		shared = append(shared, "--")
	}
	shared = append(shared, p.paths...)

	program := programWords()
	starts := map[string][]string{}
	for _, d := range p.inventory.Devices {
		starts[d.ID] = slices.Concat(runtimes.Environment(d.Runtime), program, []string{"run", "--device", d.ID}, compilerFlag(&d))
	}
	onHost := slices.Concat(program, []string{"run"}, givenFlags(command, "sycl-compiler"))
	return func(item *lit.Item) string {
		start, onDevice := starts[item.Device]
		if !onDevice {
			start = onHost
		}
		return text.ShellWords(slices.Concat(start, []string{"--filter", "^" + regexp.QuoteMeta(item.Test) + "$"}, shared)...)
	}
}

// compilerFlag names the compiler that a device came from, since another shell may find another on its PATH.
func compilerFlag(d *device.Info) []string {
	if runtimes.Traits(d.Runtime).DriverIsCompiler {
		return []string{"--sycl-compiler=" + d.Driver.Path}
	}
	return nil
}

// programWords start this program again. A binary of `go run` is gone by then.
func programWords() []string {
	self := os.Args[0]
	isTemporary := strings.Contains(filepath.ToSlash(self), "/go-build") && !strings.HasSuffix(self, ".test")
	if info, ok := debug.ReadBuildInfo(); ok && isTemporary && info.Path != "command-line-arguments" {
		return []string{"go", "run", info.Path}
	}
	return []string{self}
}
