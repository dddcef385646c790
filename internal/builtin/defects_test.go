package builtin

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"
	"gopkg.in/yaml.v3"
)

const (
	defectsPath     = "../../ci/known-defects.yaml"
	defectsPagePath = "../../docs/defects.md"
)

const defectsHead = `# Driver defects

These are the defects that the suites find in the drivers that this project is tested on.
[Runtimes](runtimes.md) says which ran on what hardware. A row is one reason in
[ci/known-defects.yaml](../ci/known-defects.yaml), so a defect that shows in several ways may have several rows.
Other releases of a driver may share a defect. "Tests" gives the first pattern that the file has for the row.

To see a defect, run ` + "`conformance repro TEST --device ID`" + `, which writes a [standalone program](repro.md) and says
whether that shows it. Not every row has been confirmed in that way: some failures come and go, some need the
company of other kernels, and no program can be written for a trace. For a hang, pass ` + "`--timeout 20`" + `.

This page is generated: ` + "`go test ./internal/builtin -run Defects -update`" + `.
`

// driverTitles names the families of drivers. One that is missing here goes by its feature.
var driverTitles = map[string]string{
	"intel": "Intel CPU", "dpcpp": "DPC++", "pocl": "PoCL", "nvidia": "NVIDIA",
	"rusticl": "rusticl", "clover": "Clover", "oclgrind": "Oclgrind", "lavapipe": "lavapipe",
}

// oldDrivers matches the releases that later ones have replaced, or that are no longer developed.
var oldDrivers = regexp.MustCompile(`^(pocl-[356]|rusticl-22|clover|oclgrind)\b`)

// driverFeature matches a driver that an expression names, with the ! that may rule it out.
var driverFeature = regexp.MustCompile(`(!?)\bdriver-([\w.-]+)`)

// patterns is one pattern or a list of them.
type patterns []string

func (p *patterns) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*p = patterns{node.Value}
		return nil
	}
	return node.Decode((*[]string)(p))
}

// defect is all the entries that give one reason.
type defect struct {
	reason, tests string
	drivers       []string
}

func (d *defect) isCurrent() bool {
	return slices.ContainsFunc(d.drivers, func(driver string) bool { return !oldDrivers.MatchString(driver) })
}

func (d *defect) driversInWords() string {
	var names []string
	for _, driver := range d.drivers {
		family, release, _ := strings.Cut(driver, "-")
		// An entry for a whole family covers its releases.
		if release == "" || !slices.Contains(d.drivers, family) {
			names = append(names, strings.TrimSpace(cmp.Or(driverTitles[family], family)+" "+release))
		}
	}
	return strings.Join(names, ", ")
}

func readDefects(text []byte) ([]*defect, error) {
	var file struct {
		Expectations []struct {
			Test           patterns
			Device, Reason string
		}
	}
	if err := yaml.Unmarshal(text, &file); err != nil {
		return nil, err
	}
	var defects []*defect
	byReason := map[string]*defect{}
	for _, entry := range file.Expectations {
		reason := strings.Join(strings.Fields(entry.Reason), " ")
		if byReason[reason] == nil {
			byReason[reason] = &defect{reason: reason, tests: entry.Test[0]}
			defects = append(defects, byReason[reason])
		}
		d := byReason[reason]
		for _, match := range driverFeature.FindAllStringSubmatch(entry.Device, -1) {
			if match[1] == "" {
				d.drivers = append(d.drivers, match[2])
			}
		}
		if len(d.drivers) == 0 {
			return nil, fmt.Errorf("the entry for %s names no driver", entry.Test[0])
		}
		slices.Sort(d.drivers)
		d.drivers = slices.Compact(d.drivers)
	}
	return defects, nil
}

func defectsPage(defects []*defect) string {
	slices.SortStableFunc(defects, func(a, b *defect) int {
		return strings.Compare(strings.ToLower(a.driversInWords()), strings.ToLower(b.driversInWords()))
	})
	current := slices.DeleteFunc(slices.Clone(defects), func(d *defect) bool { return !d.isCurrent() })
	old := slices.DeleteFunc(slices.Clone(defects), (*defect).isCurrent)

	var page strings.Builder
	page.WriteString(defectsHead)
	section := func(title, scope string, rows []*defect) {
		fmt.Fprintf(&page, "\n## %s\n\nThese %d %s.\n\n| Drivers | Tests | Defect |\n|---|---|---|\n", title, len(rows), scope)
		for _, d := range rows {
			fmt.Fprintf(&page, "| %s | `%s` | %s |\n", d.driversInWords(), strings.ReplaceAll(d.tests, "|", `\|`), plainMarkdown.Replace(d.reason))
		}
	}
	section("In current releases", "are in the newest release of a driver that was tested", current)
	section("Only in old releases", "were seen only in PoCL 3.1, 5.0 or 6.0, in Mesa 22.3's rusticl or Clover, or in Oclgrind 21.10", old)
	return page.String()
}

var plainMarkdown = strings.NewReplacer("|", `\|`, "_", `\_`, "<", `\<`, "*", `\*`, "[", `\[`, "`", "\\`")

func TestDefectsPageIsCurrent(t *testing.T) {
	g := gomega.NewWithT(t)
	text, err := os.ReadFile(defectsPath)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	defects, err := readDefects(text)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	page := defectsPage(defects)
	if *update {
		g.Expect(os.WriteFile(defectsPagePath, []byte(page), 0o644)).To(gomega.Succeed())
	}
	if stored, err := os.ReadFile(defectsPagePath); err != nil || string(stored) != page {
		t.Errorf("docs/defects.md is out of date; run this test with -update (%v)", err)
	}
}

func TestDefectsOfOldReleasesAreCountedApart(t *testing.T) {
	g := gomega.NewWithT(t)
	defects, err := readDefects([]byte(`expectations:
  - {test: a/*, device: driver-pocl-5 && !driver-pocl-7, reason: Old.}
  - {test: [b/*, c], device: driver-clover, reason: Shared.}
  - {test: d, device: driver-pocl-7.1 && cpu, reason: Shared.}`))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	current, old, _ := strings.Cut(defectsPage(defects), "## Only in old releases")
	g.Expect(current).To(gomega.HaveSuffix("|---|\n| Clover, PoCL 7.1 | `b/*` | Shared. |\n\n"))
	g.Expect(old).To(gomega.HaveSuffix("|---|\n| PoCL 5 | `a/*` | Old. |\n"))
}
