package filetest

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/sycl"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/lit/filetest/internal/script"
)

// What a RUN line can use.
const (
	usesDevice script.Use = 1 << iota
	usesSYCL
	usesCompiler
	// usesRunner marks a line that belongs on the machine with the devices, though it is run only once.
	usesRunner
	usesPlaceholder
)

// preset is what the Python config of DPC++'s end-to-end tests would give them. It is always there,
// below the user's own definitions, and is found by looking at files: no program is run for it.
type preset struct {
	tools sycl.Toolchain
	// driverEnv makes the compiler's own driver visible, and missing says why there is no compiler.
	driverEnv []string
	missing   error

	features, launcher, extraEnv []string
	params, fixed                script.Table
}

func newPreset(options Options, mode mode) *preset {
	params := options.Params
	p := &preset{params: script.Table{}, features: slices.Concat(alwaysPresent, featuresOfMode[mode])}
	for name, value := range params {
		p.params["%{"+name+"}"] = script.Substitution{Template: value}
		if slices.Contains(switchedByParam, name) && !slices.Contains([]string{"false", "0", "off", "no"}, strings.ToLower(value)) {
			p.features = append(p.features, name)
		}
	}
	p.launcher = append(slices.Clone(options.Launcher), strings.Fields(params["run_launcher"])...)
	p.extraEnv = strings.FieldsFunc(params["extra_environment"], func(r rune) bool { return r == ',' })

	driver := sycl.New(options.SYCLCompiler).Drivers()[0]
	p.driverEnv = slices.DeleteFunc(driver.Env, func(pair string) bool { return !strings.HasPrefix(pair, "OCL_ICD_") })
	if p.tools, p.missing = sycl.ToolchainOf(&device.Info{Driver: driver}); p.missing == nil {
		p.findFeatures()
	} else {
		p.missing = fmt.Errorf("the test needs a DPC++ compiler; put icpx on PATH, or name one with --sycl-compiler: %w", p.missing)
	}
	p.fixed = p.fixedSubstitutions(params)
	return p
}

// compilerIdentity is the first line of the compiler's version.
func (p *preset) compilerIdentity() string {
	version, _ := exec.Command(p.tools.Compiler, "--version").Output()
	return cmp.Or(text.Headline(string(version)), p.tools.Compiler)
}

// toolFolders hold the compiler's programs. icpx keeps LLVM's in a folder of their own.
func (p *preset) toolFolders() []string {
	return []string{filepath.Join(p.tools.Prefix, "bin"), filepath.Join(p.tools.Prefix, "bin", "compiler")}
}

func exists(elements ...string) bool {
	_, err := os.Stat(filepath.Join(elements...))
	return err == nil
}

func cudaHome() string {
	return cmp.Or(os.Getenv("CUDA_PATH"), os.Getenv("CUDA_HOME"), "/usr/local/cuda")
}
func rocmHome() string { return cmp.Or(os.Getenv("ROCM_PATH"), "/opt/rocm") }

func (p *preset) findFeatures() {
	lib, include := p.tools.Lib(), p.tools.Include()
	present := map[string]bool{
		"opencl_icd":                         exists(lib, "libOpenCL.so") || exists(lib, "OpenCL.lib"),
		"opencl-cpu-rt":                      exists(p.tools.OwnOpenCL()) || exists(lib, "intel-ocl-cpu"),
		"xptifw":                             exists(p.tools.Library("xptifw")) && exists(include, "xpti", "xpti_trace_framework.h"),
		"preview-breaking-changes-supported": exists(lib, "libsycl-preview.so") || exists(lib, "sycl-preview.lib"),
		"level_zero_dev_kit":                 exists(include, "level_zero", "ze_api.h") || exists("/usr/include/level_zero/ze_api.h"),
		"cuda_dev_kit":                       exists(cudaHome(), "include", "cuda.h"),
		"hip_dev_kit":                        exists(rocmHome(), "include", "hip", "hip_runtime.h"),
		"device-config-file":                 exists(include, "llvm", "SYCLLowerIR", "DeviceConfigFile.hpp"),
		"non-root-user":                      os.Geteuid() != 0,
	}
	for feature, tool := range map[string]string{
		"llvm-spirv": "llvm-spirv", "llvm-link": "llvm-link", "ocloc": "ocloc", "opencl-aot": "opencl-aot", "cm-compiler": "cmc",
		"aoc": "aoc", "sycl-ls": "sycl-ls",
	} {
		_, err := exec.LookPath(tool)
		present[feature] = err == nil || slices.ContainsFunc(p.toolFolders(), func(folder string) bool { return exists(folder, tool) || exists(folder, tool+".exe") })
	}
	for feature, found := range present {
		if found {
			p.features = append(p.features, feature)
		}
	}
}

func (p *preset) fixedSubstitutions(params map[string]string) script.Table {
	lib, include := p.tools.Lib(), p.tools.Include()
	words := func(words ...string) script.Substitution {
		return script.Substitution{Verbatim: text.ShellWords(words...), Use: usesSYCL}
	}
	path := func(path string) script.Substitution { return script.Substitution{Path: path, Use: usesSYCL} }
	compiler := func(path, flags string) script.Substitution {
		// The tests are written for clang++, whereas icpx defaults to unsafe maths.
		if strings.TrimSuffix(filepath.Base(p.tools.Compiler), ".exe") == "icpx" {
			flags = "-ffp-model=precise " + flags
		}
		return script.Substitution{Verbatim: strings.TrimSpace(text.ShellWords(path) + " " + flags), Use: usesSYCL | usesCompiler}
	}
	cCompiler := filepath.Join(filepath.Dir(p.tools.Compiler), strings.NewReplacer("icpx", "icx", "++", "").Replace(filepath.Base(p.tools.Compiler)))
	table := script.Table{
		"%clangxx":                  compiler(p.tools.Compiler, params["cxx_flags"]),
		"%clang":                    compiler(cCompiler, params["c_flags"]),
		"sycl-ls":                   {Verbatim: "sycl-ls", Use: usesSYCL},
		"sycl-trace":                {Verbatim: "sycl-trace", Use: usesSYCL},
		"%sycl_libs_dir":            path(lib),
		"%sycl_static_libs_dir":     path(lib),
		"%opencl_include_dir":       path(include),
		"%xptifw_dispatcher":        path(p.tools.Library("xptifw")),
		"%sycl_include":             words("-isystem", include),
		"%sycl_options":             words("-lsycl", "-isystem", include, "-isystem", filepath.Join(include, "sycl"), "-L"+lib),
		"%opencl_lib":               words("-L"+lib, "-lOpenCL"),
		"%xptifw_lib":               words("-L"+lib, "-lxptifw", "-I"+include),
		"%level_zero_options":       words("-lze_loader", "-I"+include),
		"%cuda_options":             words("-L"+filepath.Join(cudaHome(), "lib64"), "-lcuda", "-I"+filepath.Join(cudaHome(), "include")),
		"%hip_options":              words("-L"+filepath.Join(rocmHome(), "lib"), "-lamdhip64", "-I"+filepath.Join(rocmHome(), "include")),
		"%{run-unfiltered-devices}": {Verbatim: text.ShellWords(p.launcher...), Use: usesRunner},
		"%{run-aux}":                {Use: usesRunner},
	}
	for name, template := range map[string]string{
		"%{build}": "%clangxx -fsycl %{sycl_target_opts} %verbose_print %s", "%e2e_tests_root": "%{root}",
		"%{l0_leak_check}": "env UR_L0_LEAKS_DEBUG=1", "%gpu_aot_target_opts": cmp.Or(params["gpu_aot_target_opts"], `"-device *"`),
		"%include_option": "-include", "%debug_option": "-g", "%cxx_std_option": "-std=", "%fPIC": "-fPIC", "%shared_lib": "-shared",
		"%O0": "-O0", "%no_opt": "-O0", "%fp-model-": "-ffp-model=", "%obj_ext": ".o", "%threads_lib": "-lpthread",
		"%dynamic_lib_suffix": "so", "%device_config_file_include_flag": "", "%verbose_print": "",
	} {
		table[name] = script.Substitution{Template: template}
	}
	if host.Windows {
		for name, template := range map[string]string{"%fPIC": "", "%threads_lib": "", "%obj_ext": ".obj", "%dynamic_lib_suffix": "dll"} {
			table[name] = script.Substitution{Template: template}
		}
		table["%cuda_options"] = words("-L"+filepath.Join(cudaHome(), "lib", "x64"), "-lcuda", "-I"+filepath.Join(cudaHome(), "include"))
	}
	maps.Copy(table, placeholders())
	if _, verbose := params["verbose-print"]; verbose {
		table["%verbose_print"] = script.Substitution{Template: "-DVERBOSE_PRINT"}
	}
	return table
}

// substitutions are those of a line that runs on one target, in a build that serves a group of them.
// With no target, they serve to find out what a line uses.
func (p *preset) substitutions(on *target, group []*target) script.Table {
	var triples, flags, hipFlags, run []string
	for _, t := range group {
		if info := t.compileFor(); !slices.Contains(triples, sycl.Triple(info)) {
			own := sycl.TargetFlags(info)[1:]
			triples, flags = append(triples, sycl.Triple(info)), append(flags, own...)
			if info.Backend == "hip" {
				hipFlags = own
			}
		}
	}
	if on != nil {
		run = slices.Concat([]string{"env"}, on.selection, p.launcher)
	}
	triple := strings.Join(triples, ",")
	table := maps.Clone(p.fixed)
	table["%{run}"] = script.Substitution{Verbatim: text.ShellWords(run...), Use: usesDevice}
	table["%{sycl_triple}"] = script.Substitution{Verbatim: triple}
	table["%{sycl_target_opts}"] = script.Substitution{Verbatim: strings.TrimSpace("-fsycl-targets=" + triple + " " + text.ShellWords(flags...))}
	table["%{hip_arch_opts}"] = script.Substitution{Verbatim: text.ShellWords(hipFlags...)}
	return table
}
