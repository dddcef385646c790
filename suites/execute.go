package suites

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/extensions/globals"
	"github.com/onsi/ginkgo/v2/formatter"
	"github.com/onsi/ginkgo/v2/types"
	"github.com/onsi/gomega"

	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

// unmetSkip names the precondition of a spec that calls Skip.
const unmetSkip = "spec-precondition"

// current is the T of the Ginkgo suite that this worker runs.
var current *T

// Current gives a Ginkgo spec its device and the checks of this package. It is the same in every node of a worker.
func Current() *T {
	if current == nil {
		ginkgo.Fail("there is no device here: call suites.Current inside a spec or its setup, and run the suite through clitest.Run or cli.Main", 1)
	}
	return current
}

// execution is one run of Ginkgo over some tests of a batch.
type execution struct {
	*Session
	t      *T
	builds map[*Test]build
	// tests is keyed by the specs' texts. It holds the wanted ones, and those that they need before them.
	tests  map[string]*Test
	wanted map[*Test]bool
	// lastFailure is what makes Ginkgo skip the rest of an Ordered container, or of the suite.
	lastFailure trial.Failure
	retired     bool
}

func keyOf(texts []string) string { return strings.Join(texts, "\x00") }

// Execute builds the program of some tests of one Batch, and runs them as Ginkgo specs. It stops
// early after a verdict that ends the worker. Its error is a failure after the last spec, as in an AfterSuite,
// or one that belongs to no single test.
func (s *Session) Execute(tests []*Test) (err error) {
	e := &execution{Session: s, t: newT(s, &Test{}, nil), tests: map[string]*Test{}, wanted: map[*Test]bool{}}
	config := ginkgoConfig()
	for _, test := range tests {
		e.wanted[test] = true
	}
	if written := tests[0].spec; written == nil {
		globals.Reset()
		e.declareRows(tests)
	} else {
		if written.declare != nil {
			globals.Reset()
			written.declare()
		}
		tests = s.withEarlierSpecs(tests)
		for _, test := range tests {
			e.tests[keyOf(test.spec.texts)] = test
			nonEmpty := slices.DeleteFunc(slices.Clone(test.spec.texts), func(text string) bool { return text == "" })
			config.FocusStrings = append(config.FocusStrings, "^ ?"+regexp.QuoteMeta(strings.Join(nonEmpty, " "))+"$")
		}
	}
	e.builds = s.build(tests)

	ginkgo.ReportBeforeEach(e.begin)
	ginkgo.BeforeEach(e.checkBuild)
	ginkgo.AfterEach(e.failForSubCases)
	ginkgo.ReportAfterEach(e.finish)
	ginkgo.ReportAfterSuite("", func(report ginkgo.Report) { err = e.finishSuite(report) })
	current, gomega.Default = e.t, e.t.gomega
	defer func() { current = nil }()
	// Standard output is kept for what the driver prints, and without the variable Ginkgo exits after a focused spec.
	formatter.ColorableStdOut = io.Discard
	_ = os.Setenv("GINKGO_EDITOR_INTEGRATION", "true")
	ginkgo.RunSpecs(ignoreFailure{}, "", config)
	if !e.retired {
		for _, test := range tests {
			err = cmp.Or(err, e.builds[test].shared.unexplained())
		}
	}
	return err
}

// ignoreFailure stands in for testing.T, since each spec's report has been passed on already.
type ignoreFailure struct{}

func (ignoreFailure) Fail() {}

// declareRows writes a spec for each row of a table. One container keeps their order, since Ginkgo shuffles only the top level.
func (e *execution) declareRows(tests []*Test) {
	const container = "rows"
	ginkgo.Describe(container, func() {
		for _, test := range tests {
			e.tests[keyOf([]string{container, test.ID})] = test
			ginkgo.It(test.ID, func() { e.t.guard(func() { test.Body(e.t) }) })
		}
	})
}

// withEarlierSpecs adds the specs that come before the tests in an Ordered container, so that a verdict does not depend on a filter.
func (s *Session) withEarlierSpecs(tests []*Test) []*Test {
	features := requirements.NewFeatures(s.Info.Features()...)
	all := slices.Clone(tests)
	for _, test := range tests {
		for _, earlier := range test.spec.earlier {
			tags, err := requirements.Builtin().Tags(earlier.Requires, earlier.Unsupported, nil)
			if err == nil && !tags.Judge(features).Skip && !earlier.Pending && !slices.Contains(all, earlier) {
				all = append(all, earlier)
			}
		}
	}
	return all
}

func (e *execution) begin(report ginkgo.SpecReport) {
	test := e.tests[keyOf(textsOf(report))]
	e.t.reset(test, e.builds[test].program)
	e.t.shared, e.t.alone = e.builds[test].shared, nil
	if e.wanted[test] && !e.retired {
		e.Started(test)
	}
}

func (e *execution) checkBuild() {
	if e.t.test == nil || e.retired {
		ginkgo.Skip("this worker does not run the spec")
	}
	// Ginkgo may try a spec again, and keeps what the earlier attempts found.
	e.t.reset(e.t.test, e.t.program)
	built := e.builds[e.t.test]
	if built.broken != "" {
		e.t.verdict.Broken = built.broken
		e.t.stop(stopTest{})
	}
	e.t.Must(built.err)
}

// failForSubCases tells Ginkgo of the failures that did not end the spec.
func (e *execution) failForSubCases() {
	if len(e.t.verdict.Failures) > 0 && !ginkgo.CurrentSpecReport().Failed() {
		e.t.stop(stopTest{})
	}
}

func (e *execution) finish(report ginkgo.SpecReport) {
	test := e.t.test
	if test == nil || e.retired {
		return
	}
	verdict := e.verdictOf(report)
	if len(verdict.Failures) > 0 {
		e.lastFailure = verdict.Failures[0]
	}
	e.retired = verdict.EndsWorker() && e.wanted[test]
	if e.wanted[test] {
		delete(e.wanted, test)
		e.Finished(test, verdict)
	}
}

// verdictOf joins what Ginkgo saw of a spec with what this package's checks recorded.
func (e *execution) verdictOf(report ginkgo.SpecReport) trial.Verdict {
	verdict := e.t.verdict
	verdict.Output = report.CapturedGinkgoWriterOutput
	for _, step := range report.SpecEvents.WithType(types.SpecEventByStart) {
		verdict.Steps = append(verdict.Steps, step.Message)
	}
	if report.Failed() && e.t.test.spec != nil {
		verdict.Location = report.Failure.Location.String()
		// A failed sub-case is reported once the spec has ended, from inside Ginkgo.
		if strings.Contains(report.Failure.Location.FileName, "/onsi/ginkgo/") {
			verdict.Location = report.LeafNodeLocation.String()
		}
	}
	switch {
	case report.State == types.SpecStatePanicked:
		verdict.Broken = fmt.Sprintf("the test panicked: %s\n%s", report.Failure.ForwardedPanic, report.Failure.Location.FullStackTrace)
	case report.State == types.SpecStateTimedout:
		verdict.Add(trial.Failure{Kind: reports.KindTimeout, Message: report.Failure.Message})
	case report.Failed() && !e.t.toldGinkgo:
		verdict.Add(trial.Failure{Kind: reports.KindMismatch, Message: report.Failure.Message})
	case report.State == types.SpecStateSkipped && !e.t.toldGinkgo:
		e.explainSkip(report, &verdict)
	case report.State == types.SpecStatePassed && len(report.AdditionalFailures) > 0:
		verdict.PassedAfter = report.AdditionalFailures[0].Failure.Message
	case report.State == types.SpecStatePassed:
		verdict = e.t.concluded(verdict)
	}
	return verdict
}

// explainSkip tells a spec's own Skip from one that follows a failure, which must not look like a missing feature.
func (e *execution) explainSkip(report ginkgo.SpecReport, verdict *trial.Verdict) {
	neverStarted := report.NumAttempts == 0
	followsFailure := neverStarted && e.lastFailure.Kind != "" && !strings.Contains(report.Failure.Message, "Skip()")
	if followsFailure {
		verdict.Add(trial.Failure{Kind: e.lastFailure.Kind, Facts: e.lastFailure.Facts, Message: "the spec did not run, since one before it failed: " + e.lastFailure.Message})
		return
	}
	verdict.Unmet, verdict.Detail = unmetSkip, report.Failure.Message
}

// finishSuite gives a failed BeforeSuite to every spec, and returns any other failure of the suite's own nodes.
func (e *execution) finishSuite(report ginkgo.Report) error {
	for _, node := range report.SpecReports {
		if node.LeafNodeType == types.NodeTypeIt || node.State == types.SpecStatePassed {
			continue
		}
		message := fmt.Sprintf("%s at %s: %s", node.LeafNodeType, node.Failure.Location, cmp.Or(node.Failure.ForwardedPanic, node.Failure.Message))
		if len(e.wanted) == 0 && node.Failed() {
			return errors.New(message)
		}
		verdict := trial.Verdict{Unmet: unmetSkip, Detail: message}
		if node.Failed() {
			verdict = trial.Verdict{Failures: []trial.Failure{{Kind: reports.KindMismatch, Message: message}}}
		}
		for test := range e.wanted {
			e.Finished(test, verdict)
		}
		return nil
	}
	return nil
}
