package suites

import (
	"io/fs"
	"strings"
	"sync"
	"text/template"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
)

// Kernels is a suite's kernel text: the text/template files in its folder kernels. A runtime gets
// NAME.cl, NAME.cu or NAME.cpp, or else NAME.h, which is for all three. Vulkan gets NAME.comp,
// and has a prelude of its own, which its package describes. Actions are written between
// <% and %>, since C nests braces.
//
// Three templates hide what differs between the languages, for the kernels that want them:
//
//	<%template "prelude"%>
//	<%template "kernel" "swap"%>GLOBAL u32 *out<%template "scratch" "u32"%>
//	  scratch[LOCAL_ID(0)] = GLOBAL_ID(0);
//	  BARRIER();
//	  out[GLOBAL_ID(0)] = scratch[LOCAL_ID(0) ^ 1];
//	}
//
// "prelude" defines u8, u16, i32, u32, i64, u64, GLOBAL, LOCAL, FUNCTION, GLOBAL_ID(d), GLOBAL_SIZE(d), LOCAL_ID(d),
// LOCAL_SIZE(d), GROUP_ID(d), GROUP_COUNT(d), BARRIER() and ALIGNED(n). "kernel" starts a kernel, up to its first
// parameter. "scratch" ends the parameters with a Local argument of the given type, and opens the body.
// The function spell gives the language's name for a Type.
type Kernels struct {
	byRuntime map[string]func() *template.Template
}

// NewKernels reads the folder kernels of files when it is first needed.
func NewKernels(files fs.FS) Kernels {
	k := Kernels{byRuntime: map[string]func() *template.Template{}}
	for _, runtime := range runtimes.Names() {
		k.byRuntime[runtime] = sync.OnceValue(func() *template.Template {
			shared := template.New("").Delims("<%", "%>").Option("missingkey=error")
			shared.Funcs(template.FuncMap{"spell": func(typ Type) string { return runtimes.Spell(runtime, typ) }})
			template.Must(shared.Parse(runtimes.Traits(runtime).Prelude))
			return template.Must(shared.ParseFS(files, "kernels/*"))
		})
	}
	return k
}

// File renders the template that name has for a runtime. It panics on a wrong
// template, which is a mistake in the suite and leaves its tests UNRESOLVED.
func (k Kernels) File(runtime, name string, data any) device.File {
	file := name + runtimes.Traits(runtime).FileEnding
	templates := k.byRuntime[runtime]()
	chosen := file
	if templates.Lookup(file) == nil && !runtimes.Traits(runtime).IsShading && templates.Lookup(name+".h") != nil {
		chosen = name + ".h"
	}
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, chosen, data); err != nil {
		panic(err)
	}
	return device.File{Name: file, Text: text.String()}
}

// Source is a program of that one File.
func (k Kernels) Source(runtime, name string, data any) device.Source {
	return device.Source{Files: []device.File{k.File(runtime, name, data)}}
}
