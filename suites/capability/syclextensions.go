package capability

import (
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// syclExtensionFiles are the files kernels/extension_*.cpp, whose form kernels/extension.cpp describes.
var syclExtensionFiles = []string{"general", "memory", "kernels", "images", "gpu"}

// ownProgram holds the tests that DPC++ 2025.3 cannot build or launch in one program with the others.
var ownProgram = map[string]bool{"local_memory": true, "cache_controls_argument": true}

var expandTags = strings.NewReplacer("+", "sycl_ext_oneapi_", "@", "aspect-ext_oneapi_")

// notOffered is not_offered of kernels/extension.cpp.
const notOffered = -1

func (c *catalogue) addSYCLExtensions(subject string) {
	file := templates.File(device.SYCL, "extension_"+subject, nil)
	sections := strings.Split(file.Text, "// test: ")
	program := func(tests []*suites.Test) device.Source {
		text := sections[0]
		for _, test := range tests {
			text += test.Data.(string)
		}
		return device.Source{Files: []device.File{{Name: file.Name, Text: text}}}
	}
	shared := &suites.Batch{Name: "extensions-" + subject, Source: program}
	for _, section := range sections[1:] {
		heading, _, _ := strings.Cut(section, "\n")
		declarations, body, _ := strings.Cut(section[len(heading):], "\n{")
		words := strings.Fields(expandTags.Replace(heading))
		name := words[0]
		c.add(suites.Test{
			ID: "extension/" + name, Requires: append(words[1:], "aspect-usm_shared_allocations"),
			Batch: pick(ownProgram[name], &suites.Batch{Name: name, Source: program}, shared),
			Body: func(t *suites.T) {
				out := suites.Out(suites.Int32, 1)
				t.Run(name, device.Range{}, out)
				t.Precondition("offered", out.At(0) != suites.Int32.FromInt(notOffered), "the extension's own query denies it for this device")
				expectValues(t, out, 42)
			},
		}, byRuntime{sycl: ownSpecification})
		c.tests[len(c.tests)-1].Data = "namespace CONFORMANCE_PROGRAM {" + declarations + "\n}\nCHECK(" + name + ") {" + body
	}
}
