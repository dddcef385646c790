package suites

import (
	"errors"
	"regexp"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/reports"
)

// missingSymbol matches how linkers and drivers name what they cannot find.
var missingSymbol = regexp.MustCompile(`(?i)(?:cannot find symbol|undefined symbol|undefined reference to|unresolved (?:extern(?:al)? )?(?:function|symbol|reference to)|` +
	`unimplemented function\(s\) used|symbols not found|undeclared (?:function|identifier)|implicit declaration of function)[\s:\['"` + "`" + `]+([A-Za-z_]\w*)`)

// firstError also matches the errors of ptxas and of LLVM's translator, which come before their driver's "error: command failed".
var firstError = regexp.MustCompile(`(?i)\b(error *|InvalidLlvmModule): .*`)

// backendError is what SYCL's runtime says beside its own error code, which is the same for most failures.
var backendError = regexp.MustCompile(`UR_RESULT_ERROR_\w+`)

// FactsOf gives the fields of a device's error.
func FactsOf(err error) reports.Facts {
	if rejected, ok := errors.AsType[*device.BuildError](err); ok {
		facts := reports.Facts{Phase: reports.PhaseBuild}
		if match := missingSymbol.FindStringSubmatch(rejected.Log); match != nil {
			facts.Symbol = match[1]
		}
		facts.Diagnostic = text.Headline(firstError.FindString(rejected.Log))
		return facts
	}
	facts := reports.Facts{Phase: reports.PhaseRun}
	if refusal, ok := errors.AsType[*device.APIError](err); ok {
		facts.Call, facts.Error, facts.ErrorCode = refusal.Call, refusal.Name, refusal.Code
		facts.Diagnostic = backendError.FindString(refusal.Detail)
	}
	return facts
}

func failureOf(err error) trial.Failure {
	kind := reports.KindAPI
	if _, rejected := errors.AsType[*device.BuildError](err); rejected {
		kind = reports.KindBuild
	}
	return trial.Failure{Kind: kind, Facts: FactsOf(err), Message: err.Error()}
}
