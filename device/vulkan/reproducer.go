package vulkan

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/vulkan/internal/spirv"
	"github.com/conformance/conformance/device/vulkan/internal/vk"
	"github.com/conformance/conformance/internal/text"
)

//go:embed repro
var reproTemplates embed.FS

var resultName = regexp.MustCompile(`^VK_[A-Z_0-9]+$`)

var reproducer = device.Reproducer{
	File: "repro.c", Templates: reproTemplates,
	Status: func(name string, code int) string {
		if resultName.MatchString(name) {
			return name
		}
		return strconv.Itoa(code)
	},
	Functions: map[string]any{
		"newModules": func(info *device.Info) *modules {
			return &modules{info: info, units: map[string]*Unit{}, names: map[*Shader]string{}}
		},
		"featureBlocks": func() []*vk.Block { return vk.Features },
		"needsFeature":  needsFeature,
		"property":      property,
		"isUniform":     func(class spirv.Class) bool { return class == spirv.UniformBuffer },
		"isImage":       func(class spirv.Class) bool { return class == spirv.Image },
	},
}

// modules compiles the shaders of a reproducer, which holds them as SPIR-V so that it needs no compiler.
type modules struct {
	info *device.Info
	// units is keyed by the name of the step that built each.
	units map[string]*Unit
	names map[*Shader]string
}

// Add notes a step's source. It gives no text.
func (m *modules) Add(step string, source *device.Source) (text string, err error) {
	m.units[step], err = NewUnit(m.info, *source)
	return "", err
}

// writtenDispatch is a dispatch with the C name of its module.
type writtenDispatch struct {
	*dispatch
	Module string
	// IsNew is set the first time that a module is met.
	IsNew bool
}

// Dispatch plans a launch of the program that a step built.
func (m *modules) Dispatch(step string, launch device.Launch) (*writtenDispatch, error) {
	d, err := m.units[step].dispatch(launch)
	if err != nil {
		return nil, device.Unwritable(err.Error())
	}
	isNew := m.names[d.Shader] == ""
	if isNew {
		m.names[d.Shader] = fmt.Sprint("module", len(m.names)+1)
	}
	return &writtenDispatch{d, m.names[d.Shader], isNew}, nil
}

// RequiredSize is the size of sub-group that a kernel of a step's program asks for, or 0.
func (m *modules) RequiredSize(step, kernel string) (int, error) {
	shader, err := m.units[step].Shader(kernel)
	if err != nil {
		return 0, device.Unwritable(err.Error())
	}
	return shader.RequiredSize, nil
}

// Listing is the module's words in C.
func (w *writtenDispatch) Listing() string {
	const wordsInLine = 12
	var out strings.Builder
	for i, word := range w.Words {
		if i%wordsInLine == 0 {
			out.WriteString("\n ")
		}
		fmt.Fprintf(&out, " %#x,", word)
	}
	return out.String()
}

// Command compiles the text to the same module, but for its float controls.
func (w *writtenDispatch) Command() string {
	words := []string{"glslc", "--target-env=vulkan" + w.Target, "-mfmt=num"}
	for _, macro := range w.Macros {
		words = append(words, "-D"+macro[0]+"="+macro[1])
	}
	return text.ShellWords(append(words, w.Module+".comp")...)
}

// blockMember is a property with the struct that holds it.
type blockMember struct {
	Block *vk.Block
	vk.Member
}

func property(name string) (blockMember, error) {
	block, member := vk.Find(name)
	if !slices.Contains(vk.Properties, block) || member.Format == vk.Text {
		return blockMember{}, device.Unwritable("there is no template for the query " + name)
	}
	return blockMember{block, member}, nil
}

// needsFeature reports whether a test's tags name one of Vulkan's features.
func needsFeature(requires []string, feature string) bool {
	return slices.ContainsFunc(requires, func(tag string) bool { return tag == "vk-"+feature || slices.Contains(synonyms[tag], "vk-"+feature) })
}
