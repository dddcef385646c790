package filetest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/sycl"
	"github.com/conformance/conformance/internal/directive"
	"github.com/conformance/conformance/lit/filetest/internal/script"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

// mode is -D test-mode, which says whether this machine builds the tests, runs them, or does both.
type mode string

const (
	full      mode = "full"
	buildOnly mode = "build-only"
	runOnly   mode = "run-only"
)

var featuresOfMode = map[mode][]string{
	full: {"build-mode", "run-mode", "build-and-run-mode"}, buildOnly: {"build-mode"}, runOnly: {"run-mode"},
}

// buildTargets are what -D sycl_build_targets names, as devices that only have a backend and an architecture.
func buildTargets(params map[string]string) ([]*target, error) {
	var targets []*target
	for name := range strings.SplitSeq(cmp.Or(params["sycl_build_targets"], "spir"), ";") {
		backend, known := map[string]string{"spir": "opencl", "nvidia": "cuda", "amd": "hip", "native_cpu": "native_cpu"}[strings.TrimPrefix(name, "target-")]
		if !known {
			return nil, fmt.Errorf("-D sycl_build_targets: %q is not spir, nvidia, amd or native_cpu", name)
		}
		info := &device.Info{Runtime: device.SYCL, Backend: backend}
		if backend == "cuda" || backend == "hip" {
			param := targetName(info) + "_arch"
			if params[param] == "" {
				return nil, fmt.Errorf("-D sycl_build_targets: %s needs -D %s, such as sm_90 or gfx942", name, param)
			}
			info.Capabilities = []string{"arch-" + targetName(info) + "_gpu_" + params[param]}
		}
		targets = append(targets, &target{id: hostID, info: info, features: []string{"target-" + targetName(info), "any-target-is-" + targetName(info)}})
	}
	return targets, nil
}

// targetOf is what a program must have been built for.
func targetOf(t *target) string { return strings.Join(sycl.TargetFlags(t.compileFor()), " ") }

// findBuildLines marks the lines that the building machine runs: those before the first that needs
// the running machine, and later ones that call the compiler.
func (f *file) findBuildLines(commands []script.Command) {
	hasRun := false
	for _, command := range commands {
		var names []string
		for _, condition := range command.Conditions {
			if expr, err := f.config.catalogue.Parse(condition); err == nil {
				names = append(names, expr.Names()...)
			}
		}
		isRunLine := command.Uses&(usesDevice|usesRunner) != 0 || slices.Contains(names, "run-mode")
		hasRun = hasRun || isRunLine
		builds := !isRunLine && (!hasRun || command.Uses&usesCompiler != 0 || slices.Contains(names, "build-mode"))
		f.builds = append(f.builds, builds)
		if builds && slices.ContainsFunc(names, f.needsTheDevice) {
			f.isInseparable = true
		}
	}
}

// needsTheDevice reports whether a feature is unknown on a machine that has only a target to build for.
func (f *file) needsTheDevice(name string) bool {
	return name == "run-mode" || f.config.isDeviceFeature(name) && !strings.Contains(name, "target-")
}

// whyNotSplit gives the result of a test that this mode has no part of, and otherwise nil.
func (f *file) whyNotSplit() *reports.Result {
	if f.mode == full || !f.isInseparable {
		return nil
	}
	return &reports.Result{Code: reports.Unsupported, Unmet: "build-and-run-mode", Message: "a line that builds has an %if on the device"}
}

// mostOpenFeatures bounds the combinations that prospects tries.
const mostOpenFeatures = 12

// prospects says whether some device of a target could run the test, and whether one could expect it to fail.
func (f *file) prospects(t *target, known []string) (mayRun, mayXFail bool) {
	known = slices.Concat(known, t.features, []string{"runtime-" + device.SYCL})
	open := slices.Compact(slices.Sorted(slices.Values(f.tags.Names())))
	open = slices.DeleteFunc(open, func(name string) bool {
		isBackend := slices.Contains(sycl.New("").Traits().Backends, name)
		return !f.needsTheDevice(name) || isBackend && targetName(&device.Info{Backend: name}) != targetName(t.info)
	})
	if len(open) > mostOpenFeatures || strings.Contains(strings.Join(open, " "), "{{") {
		return true, slices.ContainsFunc(f.script.Tags, func(tag directive.Directive) bool { return tag.Keyword == directive.XFail })
	}
	if targetName(t.info) != "spir" {
		known = append(known, t.info.Backend)
	}
	for choice := range 1 << len(open) {
		features := slices.Clone(known)
		for i, name := range open {
			if choice>>i&1 == 1 {
				features = append(features, name)
			}
		}
		judgement := f.tags.Judge(requirements.NewFeatures(features...))
		mayRun, mayXFail = mayRun || !judgement.Skip, mayXFail || judgement.XFail
	}
	return mayRun, mayXFail
}
