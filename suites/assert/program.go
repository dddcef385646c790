package assert

import (
	"embed"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

//go:embed kernels
var kernelFiles embed.FS

var kernels = suites.NewKernels(kernelFiles)

// program is a way to build the kernels. The zero program is kernels/single.h, optimised.
type program struct {
	linked      bool
	unoptimised bool
}

// parts names the headers in kernels/ that are the program's translation units.
func (p program) parts() []string {
	if p.linked {
		return []string{"caller", "ndebug", "library"}
	}
	return []string{"single"}
}

func (p program) source(runtime string) device.Source {
	source := device.Source{Unoptimised: p.unoptimised}
	for _, part := range p.parts() {
		file := kernels.File(runtime, "dialect", part)
		file.Name = part + path.Ext(file.Name)
		if part == "ndebug" {
			file.Flags = []string{"-DNDEBUG"}
		}
		source.Files = append(source.Files, file)
	}
	return source
}

// site is an assert in the kernels' text, and so what a message about it must say.
type site struct {
	file       string
	line       int
	function   string
	expression string
}

var (
	functionLine  = regexp.MustCompile(`^(?:ENTRY\((\w+)\)|(?:DEVICE|EXTERNAL) \w+ (\w+)\(.*) \{$`)
	assertLine    = regexp.MustCompile(`^\s*(nameless_)?assert\((.* != (\d+))\);$`)
	directiveLine = regexp.MustCompile(`^#line (\d+) "(.*)"$`)
)

// sites finds the asserts whose expression ends in "!= NUMBER", by that number.
func (p program) sites(runtime string) map[int]site {
	sites := map[int]site{}
	for _, file := range p.source(runtime).Files {
		here := site{file: file.Name}
		for line := range strings.Lines(file.Text) {
			line = strings.TrimRight(line, "\r\n")
			here.line++
			if match := directiveLine.FindStringSubmatch(line); match != nil {
				here.line, here.file = number(match[1])-1, match[2]
			} else if match := functionLine.FindStringSubmatch(line); match != nil {
				here.function = match[1] + match[2]
				if match[1] != "" && runtime == device.SYCL {
					here.function = "body" // what KERNEL calls the function that it defines
				}
			} else if match := assertLine.FindStringSubmatch(line); match != nil {
				found := here
				found.expression = match[2]
				if match[1] != "" {
					found.function = ""
				}
				sites[number(match[3])] = found
			}
		}
	}
	return sites
}

func (s site) String() string {
	return fmt.Sprintf("`%s` at %s:%d in %s", s.expression, s.file, s.line, s.function)
}

// number reads digits that a pattern matched. One that is too large saturates, and so equals no line or id.
func number(digits string) int {
	value, _ := strconv.Atoi(digits)
	return value
}
