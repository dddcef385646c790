package builtin

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

var update = flag.Bool("update", false, "write suites/CATALOGUE.md anew")

const pagePath = "../../suites/CATALOGUE.md"

const pageHead = `# Catalogue of tests

The families of tests on each runtime, with the sections of the specifications that they check. A family is
the tests whose ids start with its name. The counts are for a device that has every feature and the sub-group
sizes 4 to 64 (1 to 32 on CUDA); ` + "`conformance list`" + ` shows each test on your devices.

This page is generated: ` + "`go test ./internal/builtin -update`" + `.
`

type family struct {
	name   string
	counts map[suites.Level]int
	specs  []string
}

// existsOn reports whether any device of the runtime could run the test, judging only the tags that name runtimes.
func existsOn(t *testing.T, test *suites.Test, runtime string) bool {
	aboutRuntimes := func(tags []string) []string {
		return slices.DeleteFunc(slices.Clone(tags), func(tag string) bool {
			return slices.ContainsFunc(strings.FieldsFunc(tag, func(r rune) bool { return strings.ContainsRune(" !&|(),", r) }),
				func(name string) bool { return !strings.HasPrefix(name, "runtime-") })
		})
	}
	if _, err := requirements.Builtin().Tags(test.Requires, test.Unsupported, test.XFail); err != nil {
		t.Fatalf("%s: %v", test.ID, err)
	}
	tags, _ := requirements.Builtin().Tags(aboutRuntimes(test.Requires), aboutRuntimes(test.Unsupported), nil)
	return !tags.Judge(requirements.NewFeatures("runtime-" + runtime)).Skip
}

func familiesOf(t *testing.T, suite suites.Suite, target *device.Info) []*family {
	var families []*family
	named := map[string]*family{}
	for _, level := range []suites.Level{suites.Premerge, suites.Full} {
		for _, test := range suite.TestsOn(target, level) {
			if !existsOn(t, test, target.Runtime) {
				continue
			}
			if test.Spec == "" {
				t.Errorf("%s names no section of a specification for %s", test.ID, target.Runtime)
			}
			name := strings.Join(strings.Split(test.ID, "/")[:2], "/")
			if named[name] == nil {
				named[name] = &family{name: name, counts: map[suites.Level]int{}}
				families = append(families, named[name])
			}
			f := named[name]
			f.counts[level]++
			if !slices.Contains(f.specs, test.Spec) {
				f.specs = append(f.specs, test.Spec)
			}
		}
	}
	slices.SortFunc(families, func(a, b *family) int { return strings.Compare(a.name, b.name) })
	return families
}

func TestCataloguePageIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString(pageHead)
	sizes := []int{4, 8, 16, 32, 64}
	escape := strings.NewReplacer("|", `\|`, "_", `\_`, "<", `\<`, "*", `\*`)
	for _, target := range []*device.Info{
		{Name: "OpenCL", Runtime: device.OpenCL, SubGroupSizes: sizes},
		{Name: "CUDA", Runtime: device.CUDA, SubGroupSizes: []int{1, 2, 4, 8, 16, 32}},
		{Name: "SYCL", Runtime: device.SYCL, SubGroupSizes: sizes},
		{Name: "Vulkan", Runtime: device.Vulkan, SubGroupSizes: sizes},
	} {
		fmt.Fprintf(&page, "\n## %s\n\n| Family | `premerge` | `full` | Specification |\n|---|--:|--:|---|\n", target.Name)
		for _, suite := range Suites {
			for _, f := range familiesOf(t, suite, target) {
				fmt.Fprintf(&page, "| `%s` | %d | %d | %s |\n",
					f.name, f.counts[suites.Premerge], f.counts[suites.Full], escape.Replace(strings.Join(f.specs, "; ")))
			}
		}
	}
	if *update {
		if err := os.WriteFile(pagePath, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if stored, err := os.ReadFile(pagePath); err != nil || string(stored) != page.String() {
		t.Errorf("suites/CATALOGUE.md is out of date; run this test with -update (%v)", err)
	}
}
