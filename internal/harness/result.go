package harness

import (
	"fmt"
	"math"
	"time"

	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/reports"
)

// messageBytes bounds a message, which may quote a whole build log.
const messageBytes = 8000

func resultOf(verdict trial.Verdict, elapsed time.Duration, whole bool) reports.Result {
	limit := messageBytes
	if whole {
		limit = math.MaxInt32
	}
	result := reports.Result{Code: reports.Pass, Seconds: elapsed.Round(time.Microsecond).Seconds()}
	result.WorstULP, result.LimitULP = verdict.WorstULP, verdict.LimitULP
	result.Counts = verdict.Counts
	for _, failure := range verdict.Failures {
		result.Failures = append(result.Failures, reports.Failure{
			Case: failure.Case, Kind: failure.Kind, Facts: failure.Facts, Message: text.Clip(failure.Message, limit), Lanes: failure.Lanes,
		})
	}
	switch {
	case verdict.Broken != "":
		result.Code, result.Message = reports.Unresolved, text.Clip(verdict.Broken, limit)
	case len(result.Failures) > 0:
		first := result.Failures[0]
		result.Code, result.Kind, result.Facts, result.Message = reports.Fail, first.Kind, first.Facts, first.Message
		if first.Kind == reports.KindTimeout {
			result.Code = reports.Timeout
		}
	case verdict.Unmet != "":
		result.Code, result.Unmet = reports.Unsupported, verdict.Unmet
		result.Message = fmt.Sprintf("needs %s; %s", verdict.Unmet, verdict.Detail)
	case verdict.PassedAfter != "":
		result.Code, result.Kind, result.Message = reports.FlakyPass, reports.KindMismatch, text.Clip(verdict.PassedAfter, limit)
	}
	if result.Code.Failing() {
		result.Location, result.Steps, result.Output = verdict.Location, verdict.Steps, text.Clip(verdict.Output, limit)
	}
	return result
}
