package main

import (
	"bytes"
	"cmp"
	"debug/elf"
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/builtin"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

// These tests compile kernels for GPUs that need not be here, with the compilers of `ci/with sycl gpu-compilers`.
var (
	gpuTests = flag.String("gpu-tests", "", "compile the kernels of the tests whose ids match, instead of a small sample; . stands for all")
	gpuLevel = flag.String("gpu-level", string(suites.Premerge), "the level whose kernels are compiled for GPUs: premerge or full")
	gpuEvery = flag.Int("gpu-every", 1, "compile only one batch in so many")
)

// knownRejections lists the kernels that a compiler wrongly rejects.
const knownRejections = "../../ci/known-rejections.yaml"

// TestSYCLKernelsCompileForGPUs builds a bundle for each target. Select with -run SYCLKernels/TARGET.
func TestSYCLKernelsCompileForGPUs(t *testing.T) {
	needTools(t, "CONFORMANCE_SYCL_COMPILER", rocmVariable)
	for _, target := range []struct{ name, sample, options string }{
		{"gfx90a", `^subgroup/reduce_add/[a-z0-9]+/sg64$`, ""},
		{"gfx1100", `^(cooperative/(barrier/1d|reduce/int64)|atomic/add/int32/global/relaxed/device)$`, ""},
		// Level Zero takes SPIR-V, so only a build ahead of time reaches Intel's own compiler.
		{"intel_gpu", `^subgroup/reduce_add/[a-z0-9]+/sg16$`, "-fsycl-targets=intel_gpu_skl"},
	} {
		t.Run(target.name, func(t *testing.T) {
			command := exec.Command("conformance", "build", "--bundle", t.TempDir(), "--target", target.name, "--expect", knownRejections,
				"--level", *gpuLevel, "--filter", cmp.Or(*gpuTests, target.sample), "--shard", fmt.Sprint("1/", *gpuEvery))
			if *gpuTests != "" {
				// Starting the back end once for each kernel would take most of the time.
				command.Args = append(command.Args, "--build-options=-fsycl-device-code-split=per_source")
			}
			if target.options != "" {
				command.Args = append(command.Args, "--build-options="+target.options)
			}
			output, err := command.CombinedOutput()
			if t.Logf("%s", output); err != nil {
				t.Error(err)
			}
		})
	}
}

// openCLTarget is a GPU with the claims that its driver makes, as far as kernels depend on them.
type openCLTarget struct {
	name, family, language, claims string
	subGroupSizes                  []int
	compile                        func(name, source string, flags []string, isWhole bool) error
}

const (
	usualClaims = `opencl-1.0 opencl-1.1 opencl-1.2 opencl-2.0 opencl-c-1.0 opencl-c-1.1 opencl-c-1.2 opencl-c-2.0 aspect-gpu aspect-fp16 aspect-atomic64
		denorm-fp16 denorm-fp32 global-offset device-printf separate-compilation sub-groups work-group-collectives non-uniform-work-groups
		atomic-memory-model atomic-order-acq-rel atomic-order-seq-cst atomic-scope-device atomic-scope-sub-group atomic-scope-system
		cl_khr_fp16 cl_khr_subgroups cl_khr_int64_base_atomics cl_khr_int64_extended_atomics cl_khr_byte_addressable_store
		cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics `
	doubleClaims = "aspect-fp64 cl_khr_fp64 denorm-fp64 "
	imageClaims  = "aspect-image cl_khr_3d_image_writes cl_khr_depth_images "
	intelClaims  = `opencl-2.1 opencl-2.2 opencl-3.0 opencl-c-3.0 reqd-sub-group-size cl_intel_required_subgroup_size
		cl_intel_subgroups cl_intel_subgroups_char cl_intel_subgroups_short cl_intel_subgroups_long
		cl_khr_subgroup_ballot cl_khr_subgroup_clustered_reduce cl_khr_subgroup_extended_types cl_khr_subgroup_non_uniform_arithmetic
		cl_khr_subgroup_non_uniform_vote cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative
		__opencl_c_int64 __opencl_c_subgroups __opencl_c_generic_address_space __opencl_c_program_scope_global_variables
		__opencl_c_work_group_collective_functions __opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst
		__opencl_c_atomic_scope_device __opencl_c_atomic_scope_all_devices `
)

var openCLTargets = []openCLTarget{
	{"gfx90a", "amd", "CL2.0", usualClaims + doubleClaims, nil, clangForAMD},
	{"gfx1100", "amd", "CL2.0", usualClaims + doubleClaims + imageClaims, nil, clangForAMD},
	{"skl", "intel", "CL3.0", usualClaims + intelClaims + doubleClaims + imageClaims + "__opencl_c_fp64 __opencl_c_images", []int{8, 16, 32}, ocloc},
}

func (o openCLTarget) info() *device.Info {
	return &device.Info{
		Runtime: device.OpenCL, Backend: device.OpenCL, Type: "gpu", Family: o.family, Name: o.name,
		Capabilities: strings.Fields(o.claims), SubGroupSizes: o.subGroupSizes,
		MaxGroupSize: 256, MaxGroupShape: [3]int{256, 256, 256}, ComputeUnits: 24, LocalMemory: 64 << 10, GlobalMemory: 8 << 30, MaxAllocation: 2 << 30,
	}
}

func runCompiler(command *exec.Cmd) ([]byte, error) {
	var output, log bytes.Buffer
	command.Stdout, command.Stderr = &output, &log
	if err := command.Run(); err != nil {
		return nil, &device.BuildError{Log: fmt.Sprintf("%.2000s%.2000s%s: %v", &output, &log, command.Args[0], err)}
	}
	return output.Bytes(), nil
}

func clangForAMD(name, source string, flags []string, isWhole bool) error {
	command := exec.Command("clang-19", slices.Concat([]string{
		"-x", "cl", "-c", "-w", "-O3", "--target=amdgcn-amd-amdhsa", "-mcpu=" + name, "--rocm-device-lib-path=" + os.Getenv(rocmVariable), "-o", "-", "-",
	}, flags)...)
	command.Stdin = strings.NewReader(source)
	object, err := runCompiler(command)
	if err != nil || !isWhole {
		return err
	}
	// A built-in function that ROCm's libraries lack is left for the linker to miss. The driver links printf's helper later.
	file, err := elf.NewFile(bytes.NewReader(object))
	if err != nil {
		return err
	}
	symbols, err := file.Symbols()
	for _, symbol := range symbols {
		if symbol.Section == elf.SHN_UNDEF && symbol.Name != "" && symbol.Name != "__printf_alloc" {
			return &device.BuildError{Log: "undefined symbol: " + symbol.Name}
		}
	}
	return err
}

func ocloc(name, source string, flags []string, isWhole bool) error {
	folder, err := os.MkdirTemp("", "ocloc")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if err := os.WriteFile(filepath.Join(folder, "kernel.cl"), []byte(source), 0o600); err != nil {
		return err
	}
	command := exec.Command("ocloc", "compile", "-file", "kernel.cl", "-device", name, "-options", strings.Join(append(flags, "-w"), " "))
	if command.Dir = folder; !isWhole {
		command.Args = append(command.Args, "-spv_only")
	}
	_, err = runCompiler(command)
	return err
}

// offlineDevice compiles for a target, each source once, and runs nothing.
type offlineDevice struct {
	openCLTarget
	outcomes sync.Map
}

var errOffline = errors.New("there is no device to run on")

func (d *offlineDevice) Build(source device.Source) (device.Program, error) {
	outcome, _ := d.outcomes.LoadOrStore(fmt.Sprint(source), sync.OnceValue(func() (err error) {
		for _, file := range source.Files {
			flags := strings.Fields(strings.Join(slices.Concat(source.Flags, file.Flags), " "))
			if !strings.Contains(strings.Join(flags, " "), "-cl-std=") {
				flags = append(flags, "-cl-std="+d.language)
			}
			if source.Unoptimised {
				flags = append(flags, "-cl-opt-disable")
			}
			err = cmp.Or(err, d.compile(d.name, file.Text, flags, len(source.Files) == 1))
		}
		return err
	}))
	return d, outcome.(func() error)()
}

func (*offlineDevice) Query(device.Query) (device.Answer, error) { return device.Answer{}, errOffline }
func (*offlineDevice) Launch(device.Launch) error                { return errOffline }
func (*offlineDevice) Perform(device.Action) error               { return errOffline }
func (*offlineDevice) Close() error                              { return nil }

// rejections gives the compiler's message for each test of a batch that does not build.
func (d *offlineDevice) rejections(info *device.Info, tests []*suites.Test) map[*suites.Test]string {
	rejected := map[*suites.Test]string{}
	if batch := tests[0].Batch; batch != nil && batch.Source != nil {
		_, err := d.Build(batch.Source(tests))
		if err != nil && len(tests) > 1 {
			maps.Copy(rejected, d.rejections(info, tests[:len(tests)/2]))
			maps.Copy(rejected, d.rejections(info, tests[len(tests)/2:]))
		}
		if err != nil && len(rejected) == 0 {
			rejected[tests[0]] = err.Error()
		}
		return rejected
	}
	// The others build as they run, and come as far as their first launch.
	session := &suites.Session{Info: info, Open: func() (device.Device, error) { return d, nil }}
	for _, test := range tests {
		bodies := []func(*suites.T){test.Body}
		for _, child := range test.Children {
			bodies = append(bodies, func(t *suites.T) { t.Must(child(t)) })
		}
		for _, body := range bodies {
			for _, failure := range session.Try(&suites.Test{ID: test.ID, Body: body}).Failures {
				if failure.Kind == reports.KindBuild {
					rejected[test] = failure.Message
				}
			}
		}
	}
	return rejected
}

const openCLSample = `^(subgroup/(reduce_add|ballot|barrier_local)/u?int32/[a-z]*(16)?|math/(exp|frexp)/float|atomic/add/int32/global/classic/device|generated/.*/7)$`

// TestOpenCLKernelsCompileForGPUs uses clang for AMD and ocloc for Intel. Select with -run OpenCLKernels/TARGET/SUITE.
func TestOpenCLKernelsCompileForGPUs(t *testing.T) {
	needTools(t, rocmVariable)
	known, err := requirements.Builtin().LoadExpectations(knownRejections)
	if err != nil {
		t.Fatal(err)
	}
	wanted := regexp.MustCompile(cmp.Or(*gpuTests, openCLSample))
	for _, target := range openCLTargets {
		t.Run(target.name, func(t *testing.T) {
			info, offline := target.info(), &offlineDevice{openCLTarget: target}
			features := requirements.NewFeatures(info.Features()...)
			for name, tests := range batchesToCompile(t, info, wanted) {
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					// A kernel that is known to be rejected is left out, since finding it again takes many builds.
					tests := slices.DeleteFunc(tests, func(test *suites.Test) bool { return known.For(test.ID, features).Skip() != nil })
					if len(tests) == 0 {
						t.Skip("the compiler is known to reject these")
					}
					for test, message := range offline.rejections(info, tests) {
						t.Errorf("%s: %s", test.ID, message)
					}
				})
			}
			t.Cleanup(func() {
				programs := 0
				offline.outcomes.Range(func(_, _ any) bool { programs++; return true })
				t.Logf("%d programs", programs)
			})
		})
	}
}

func batchesToCompile(t *testing.T, info *device.Info, wanted *regexp.Regexp) map[string][]*suites.Test {
	features, batches := requirements.NewFeatures(info.Features()...), map[string][]*suites.Test{}
	for _, suite := range builtin.Suites {
		for _, test := range suite.TestsOn(info, suites.Level(*gpuLevel)) {
			name := test.ID
			if test.Batch != nil {
				name = suite.Name + "/" + test.Batch.Name
			}
			// Each target gets another share.
			hash := fnv.New32a()
			fmt.Fprint(hash, info.Name, name)
			if !wanted.MatchString(test.ID) || hash.Sum32()%uint32(*gpuEvery) != 0 {
				continue
			}
			tags, err := requirements.Builtin().Tags(test.Requires, test.Unsupported, nil)
			if err != nil {
				t.Fatalf("%s: %v", test.ID, err)
			}
			if !tags.Judge(features).Skip {
				batches[name] = append(batches[name], test)
			}
		}
	}
	if len(batches) == 0 {
		t.Fatal("no test matches")
	}
	return batches
}
