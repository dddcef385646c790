package cli

import (
	"cmp"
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
var verdictFlags = []string{"launcher", "build-options", "via", "case", "param", "xfail", "allow-unknown-features", "pass-env", "bundle"}

// rerunCommands writes the shell commands that run one item as this run does, on the same driver, and that write a reproducer for it.
func rerunCommands(command *cobra.Command, p *planned) func(*lit.Item) (rerun, repro string) {
	var settings []string
	if p.Level != suites.Premerge {
		settings = append(settings, "--level", string(p.Level))
	}
	if p.Seed != defaultSeed {
		settings = append(settings, "--seed", strconv.FormatUint(p.Seed, 10))
	}
	settings = append(settings, givenFlags(command, "timeout", "build-timeout")...)
	runFlags := slices.Concat(settings, givenFlags(command, verdictFlags...))
	if slices.ContainsFunc(p.paths, func(path string) bool { return strings.HasPrefix(path, "-") }) {
		runFlags = append(runFlags, "--")
	}
	runFlags = append(runFlags, p.paths...)
	reproFlags := slices.Concat(settings, givenFlags(command, "build-options", "via"))

	type call struct{ env, device []string }
	program := programWords()
	calls := map[string]call{}
	for _, d := range p.inventory.Devices {
		calls[d.ID] = call{runtimes.Environment(d.Runtime), append([]string{"--device", d.ID}, compilerFlag(&d)...)}
	}
	onHost := call{nil, givenFlags(command, "sycl-compiler")}
	return func(item *lit.Item) (rerun, repro string) {
		c, onDevice := calls[item.Device]
		if !onDevice {
			c = onHost
		}
		filter := []string{"--filter", "^" + regexp.QuoteMeta(item.Test) + "$"}
		rerun = text.CommandLine(c.env, slices.Concat(program, []string{"run"}, c.device, filter, runFlags)...)
		if len(p.paths) == 0 || item.File != "" {
			repro = text.CommandLine(c.env, slices.Concat(program, []string{"repro", cmp.Or(item.File, item.Test)}, c.device, reproFlags)...)
		}
		return rerun, repro
	}
}

// compilerFlag names the compiler that a device came from, since another shell may find another on its PATH.
func compilerFlag(d *device.Info) []string {
	if runtimes.Traits(d.Runtime).DriverIsCompiler && d.Driver.Bundle == "" {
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
