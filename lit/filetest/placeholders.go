package filetest

import "github.com/conformance/conformance/lit/filetest/internal/script"

// placeholders are how older DPC++ tests name a device: a line for each type, which does nothing on the others.
func placeholders() script.Table {
	table := script.Table{
		"%sycl_triple":        {Template: "%{sycl_triple}"},
		"%BE_RUN_PLACEHOLDER": {Template: "%{run}"},
		"%sycl_be":            {Template: "%if level_zero %{level_zero%} %else %{%if cuda %{cuda%} %else %{%if hip %{hip%} %else %{opencl%}%}%}"},
		"%llvm_spirv":         {Verbatim: "llvm-spirv", Use: usesSYCL},
		"%llvm_link":          {Verbatim: "llvm-link", Use: usesSYCL},
	}
	// SYCL 2020 has no host device.
	for kind, feature := range map[string]string{"CPU": "cpu", "GPU": "gpu", "GPU_L0": "gpu && level_zero", "ACC": "accelerator", "HOST": "false"} {
		for system, condition := range map[string]string{"": feature, "_ON_LINUX": feature + " && linux"} {
			table["%"+kind+"_RUN"+system+"_PLACEHOLDER"] = script.Substitution{Template: "%if " + condition + " %{%{run}%} %else %{true%}", Use: usesPlaceholder}
			table["%"+kind+"_CHECK"+system+"_PLACEHOLDER"] = script.Substitution{Template: "%if " + condition + " %{| FileCheck %s%}"}
		}
	}
	return table
}
