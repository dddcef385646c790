package lit

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

// judge applies XFAIL and expectations to what an executor saw.
func (e *entry) judge(result reports.Result) reports.Result {
	passed := result.Code == reports.Pass
	if !passed && result.Code != reports.Fail && result.Code != reports.Timeout {
		return result
	}
	if e.xfail && passed {
		result.Code, result.Message = reports.XPass, "passed, but its XFAIL holds on this device"
		return result
	}
	// As in lit, XFAIL does not excuse a timeout.
	if e.xfail && result.Code == reports.Fail {
		result.Code, result.Reason = reports.XFail, reports.OwnXFailReason
		return result
	}
	return Judge(result, e.expected)
}

// Judge applies expectations to a result that is PASS, FAIL or TIMEOUT.
func Judge(result reports.Result, expected requirements.Expected) reports.Result {
	failures := FailuresOf(&result)
	markFlaky(&result, failures, expected)
	outcome, expectation := expected.Judge(failures)
	switch outcome {
	case requirements.ExpectedFailure:
		result.Code = reports.XFail
	case requirements.UnexpectedPass:
		result.Code = reports.XPass
		result.Message = fmt.Sprintf("passed, but %s:%d expects it to fail", expectation.File, expectation.Line)
	default:
		return leadWithUnexpected(result, failures, expected)
	}
	result.Reason, result.Tracker = expectation.Reason, expectation.Tracker
	return result
}

// markFlaky records which failures may come and go, so that diff can tell them from regressions.
func markFlaky(result *reports.Result, failures []requirements.Failure, expected requirements.Expected) {
	result.FlakyFor = expected.FlakyFor()
	result.Flaky = result.FlakyFor != ""
	if len(result.Failures) == 0 && len(failures) > 0 {
		result.Flaky = expected.IsFlaky(failures[0])
	}
	for i := range result.Failures {
		result.Failures[i].Flaky = expected.IsFlaky(failures[i])
	}
}

// leadWithUnexpected names the first failure that no expectation covers, where a
// known one comes before it and would otherwise be all that the message shows.
func leadWithUnexpected(result reports.Result, failures []requirements.Failure, expected requirements.Expected) reports.Result {
	uncovered := expected.Uncovered(failures)
	if len(uncovered) == 0 || uncovered[0] == failures[0] {
		return result
	}
	first := result.Failures[slices.Index(failures, uncovered[0])]
	what := "the test"
	if first.Case != "" {
		what = "sub-case " + first.Case
	}
	result.Kind, result.Facts = first.Kind, first.Facts
	result.Message = fmt.Sprintf("%s failed (%s), which no expectation covers\n%s", what, first.Kind, first.Message)
	return result
}

// FailuresOf gives a result's failures as expectations see them.
func FailuresOf(result *reports.Result) []requirements.Failure {
	var failures []requirements.Failure
	for _, failure := range result.AllFailures() {
		failures = append(failures, requirements.Failure{Case: failure.Case, Kind: string(failure.Kind)})
	}
	if failures == nil && result.Code != reports.Pass && result.Code != reports.XPass {
		return []requirements.Failure{{Kind: string(reports.KindMismatch)}}
	}
	return failures
}

// Rejudge undoes what expectations did to a stored result, and applies others.
func Rejudge(result reports.Result, expected requirements.Expected) reports.Result {
	wasExpected := result.Reason != "" && result.Reason != reports.OwnXFailReason
	switch {
	case result.Code == reports.XPass && wasExpected:
		result.Code, result.Message, result.Cause = reports.Pass, "", ""
	case result.Code == reports.XFail && wasExpected && result.Kind == reports.KindTimeout:
		result.Code = reports.Timeout
	case result.Code == reports.XFail && wasExpected:
		result.Code = reports.Fail
	case result.Unmet == unmetExpectation && expected.Skip() == nil:
		result.Code, result.Unmet, result.Message = reports.Unresolved, "", "an expectation skipped the test in this run, and none does now"
		return result
	case result.Code != reports.Pass && result.Code != reports.Fail && result.Code != reports.Timeout:
		return result
	}
	result.Reason, result.Tracker = "", ""
	if skip := expected.Skip(); skip != nil {
		skipped := *skippedBy(skip)
		skipped.Test, skipped.Suite, skipped.Device, skipped.Params = result.Test, result.Suite, result.Device, result.Params
		return skipped
	}
	return Judge(result, expected)
}
