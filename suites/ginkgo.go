package suites

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/extensions/globals"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/host"
)

// Ginkgo is the suite of this program's top-level Ginkgo containers, those written as var _ = Describe(...).
// A spec's id is the suite's name and the texts of its containers and itself, joined by slashes.
func Ginkgo(name string) Suite {
	return Suite{Name: name, Tests: func(*device.Info, Level) []*Test { return testsOf(name, nil, nil, topLevelSpecs()) }}
}

// Specs lists the Ginkgo specs that declare writes, for a suite whose Tests mixes them with others.
// They share batch, and so its program.
func Specs(suite string, batch *Batch, declare func()) []*Test {
	// Declaring another tree discards the top-level one, so that is read first.
	topLevelSpecs()
	return testsOf(suite, batch, declare, preview(declare))
}

// The keys of the labels that the harness reads.
const (
	requiresLabel    = "requires"
	unsupportedLabel = "unsupported"
	xfailLabel       = "xfail"
	idLabel          = "id"
	sectionLabel     = "section"
)

// Requires tags a container or a spec: it runs only on the devices for which the expression holds.
func Requires(expression string) ginkgo.Labels { return label(requiresLabel, expression) }

// Unsupported tags a container or a spec: it does not run on the devices for which the expression holds.
func Unsupported(expression string) ginkgo.Labels { return label(unsupportedLabel, expression) }

// XFail tags a container or a spec: it must fail on the devices for which the expression holds.
func XFail(expression string) ginkgo.Labels { return label(xfailLabel, expression) }

// ID gives a spec an id, after the suite's name, that stays when its text is reworded.
func ID(id string) ginkgo.Labels { return label(idLabel, id) }

// Section names the part of a specification that a container or a spec checks.
func Section(section string) ginkgo.Labels { return label(sectionLabel, section) }

// label escapes the value, since Ginkgo keeps characters such as & and / for its filters.
func label(key, value string) ginkgo.Labels { return ginkgo.Label(key + ":" + url.QueryEscape(value)) }

// spec is what a Test that was written in Ginkgo knows of itself.
type spec struct {
	// declare writes the tree. It is nil for the top-level one.
	declare func()
	// texts are those of its containers and its own.
	texts []string
	// earlier are the specs before it in an Ordered container.
	earlier []*Test
}

func textsOf(report types.SpecReport) []string {
	return append(slices.Clone(report.ContainerHierarchyTexts), report.LeafNodeText)
}

// ginkgoState guards Ginkgo's one tree.
var ginkgoState sync.Mutex

var topLevelSpecs = sync.OnceValue(func() types.SpecReports { return preview(nil) })

// preview lists a tree without running it. With no declare, it lists the top-level one.
func preview(declare func()) types.SpecReports {
	ginkgoState.Lock()
	defer ginkgoState.Unlock()
	if declare != nil {
		globals.Reset()
		declare()
	}
	// Ginkgo starts to catch SIGINT and SIGTERM, and never stops.
	defer host.RestoreInterrupts()
	return ginkgo.PreviewSpecs("", ginkgoConfig()).SpecReports.WithLeafNodeType(types.NodeTypeIt)
}

func ginkgoConfig() types.SuiteConfig {
	config := types.NewDefaultSuiteConfig()
	// The order is the same in every worker, and the supervisor keeps the time.
	config.RandomSeed, config.Timeout = 1, 0
	return config
}

func testsOf(suite string, shared *Batch, declare func(), specs types.SpecReports) []*Test {
	tests := make([]*Test, len(specs))
	batches := map[string]*Batch{}
	ordered := map[string][]*Test{}
	containers := orderedContainers(specs)
	for i, report := range specs {
		test := testOf(suite, report)
		test.spec.declare = declare
		if container := containers[i]; container != "" {
			test.spec.earlier = slices.Clip(ordered[container])
			ordered[container] = append(ordered[container], test)
		}
		name := test.spec.texts[0]
		if report.IsSerial {
			name += " (serial)"
		}
		if batches[name] == nil {
			batches[name] = &Batch{Name: name, Exclusive: report.IsSerial}
		}
		test.Batch = cmp.Or(shared, batches[name])
		tests[i] = test
	}
	return tests
}

// specCost is a guess, by which shards are balanced.
const specCost = 100 * time.Millisecond

func testOf(suite string, report types.SpecReport) *Test {
	texts := textsOf(report)
	test := &Test{ID: suite + "/" + strings.Join(texts, "/"), Labels: report.Labels(), spec: &spec{texts: texts}}
	for _, written := range test.Labels {
		key, value, _ := strings.Cut(written, ":")
		if unescaped, err := url.QueryUnescape(value); err == nil {
			value = strings.TrimSpace(unescaped)
		}
		switch strings.ToLower(strings.TrimSpace(key)) {
		case requiresLabel:
			test.Requires = append(test.Requires, value)
		case unsupportedLabel:
			test.Unsupported = append(test.Unsupported, value)
		case xfailLabel:
			test.XFail = append(test.XFail, value)
		case idLabel:
			test.ID = suite + "/" + value
		case sectionLabel:
			test.Spec = value
		}
	}
	test.Cost = specCost
	switch report.State {
	case types.SpecStatePending:
		test.Pending = true
	case types.SpecStateSkipped:
		test.Broken = fmt.Sprintf("%s: another spec has the focus, so this one cannot run; remove the F of FIt or FDescribe", report.LeafNodeLocation)
	}
	return test
}

// orderedContainers names, for each spec, the outermost container in which every spec is Ordered. It is empty for other specs.
func orderedContainers(specs types.SpecReports) []string {
	containersOf := func(report types.SpecReport) []string {
		names, path := make([]string, len(report.ContainerHierarchyTexts)), ""
		for depth, text := range report.ContainerHierarchyTexts {
			path += fmt.Sprintln(report.ContainerHierarchyLocations[depth], text)
			names[depth] = path
		}
		return names
	}
	hasUnordered := map[string]bool{}
	for _, report := range specs {
		for _, container := range containersOf(report) {
			hasUnordered[container] = hasUnordered[container] || !report.IsInOrderedContainer
		}
	}
	outermost := make([]string, len(specs))
	for i, report := range specs {
		containers := containersOf(report)
		if at := slices.IndexFunc(containers, func(name string) bool { return !hasUnordered[name] }); at >= 0 {
			outermost[i] = containers[at]
		}
	}
	return outermost
}
