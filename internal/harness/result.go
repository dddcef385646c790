package harness

import (
	"fmt"
	"time"

	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/suites"
)

// messageBytes bounds a message, which may quote a whole build log.
const messageBytes = 8000

func resultOf(verdict suites.Verdict, elapsed time.Duration) reports.Result {
	result := reports.Result{Code: reports.Pass, Seconds: elapsed.Round(time.Microsecond).Seconds()}
	for _, failure := range verdict.Failures {
		converted := reports.Failure{Case: failure.Case, Kind: reports.Kind(failure.Kind), Message: text.Clip(failure.Message, messageBytes)}
		for _, lane := range failure.Lanes {
			converted.Lanes = append(converted.Lanes, reports.Lane(lane))
		}
		result.Failures = append(result.Failures, converted)
	}
	switch {
	case verdict.Broken != "":
		result.Code, result.Message = reports.Unresolved, text.Clip(verdict.Broken, messageBytes)
	case len(result.Failures) > 0:
		result.Code, result.Kind, result.Message = reports.Fail, result.Failures[0].Kind, result.Failures[0].Message
	case verdict.Unmet != "":
		result.Code, result.Unmet = reports.Unsupported, verdict.Unmet
		result.Message = fmt.Sprintf("needs %s; %s", verdict.Unmet, verdict.Detail)
	}
	return result
}
