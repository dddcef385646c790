package reports

import "slices"

// Facts is what a program may want to know about a failure, so that none has to read its message.
type Facts struct {
	Phase Phase `json:"phase,omitempty"`
	// Call is the function of the API that refused, with the name and the number of its error.
	Call      string `json:"call,omitempty"`
	Error     string `json:"error,omitempty"`
	ErrorCode int    `json:"errorCode,omitempty"`
	// Signal killed the process, as in SIGSEGV.
	Signal string `json:"signal,omitempty"`
	// Symbol is a function or variable that the driver could not link.
	Symbol string `json:"symbol,omitempty"`
	// Diagnostic is the compiler's first error, or the error of the backend beneath a SYCL call.
	Diagnostic string `json:"diagnostic,omitempty"`
	// Check tells some sorts of mismatch from plain wrong results.
	Check Check `json:"check,omitempty"`
	// Frames is the native stack of a crash, from the innermost frame on, each as library(symbol+offset).
	Frames []string `json:"frames,omitempty"`
}

// KernelFrame stands in Frames for code that the driver compiled.
const KernelFrame = "(compiled kernel)"

// Check is what a mismatch is about.
type Check string

// The checks.
const (
	CheckGuard   Check = "guard"
	CheckAnswer  Check = "answer"
	CheckRefusal Check = "refusal"
	// A floating result is a zero of the wrong sign, infinite or NaN where it should not be, or only too inexact.
	CheckZeroSign Check = "zero-sign"
	CheckFinite   Check = "finite"
	CheckAccuracy Check = "accuracy"
)

// Phase is what a worker was doing when a test failed.
type Phase string

// The phases, in order.
const (
	PhaseStart   Phase = "start"
	PhaseList    Phase = "list"
	PhaseOpen    Phase = "open"
	PhaseBuild   Phase = "build"
	PhaseRun     Phase = "run"
	PhaseBetween Phase = "between"
	PhaseExit    Phase = "exit"
)

// AllFailures lists how a test failed. A failure of the whole test is one entry with no Case.
func (r *Result) AllFailures() []Failure {
	if len(r.Failures) > 0 || r.Kind == "" {
		return r.Failures
	}
	return []Failure{{Kind: r.Kind, Facts: r.Facts, Message: r.Message, Flaky: r.Flaky}}
}

// And adds to a failure what another run of the same test found, so that
// an expectation for one of the two cannot excuse the other.
func (r Result) And(other Result) Result {
	if r.Code == Unresolved || !other.Code.Failing() {
		return r
	}
	if other.Code == Unresolved {
		return other
	}
	failures := r.AllFailures()
	added := slices.DeleteFunc(slices.Clone(other.AllFailures()), func(f Failure) bool {
		return slices.ContainsFunc(failures, func(known Failure) bool { return known.Case == f.Case && known.Kind == f.Kind })
	})
	if len(added) > 0 {
		r.Failures = slices.Concat(failures, added)
	}
	if other.Code == Timeout && r.Code != Timeout {
		r.Code, r.Kind, r.Facts, r.Message = other.Code, other.Kind, other.Facts, other.Message
	}
	if r.Output == "" {
		r.Output = other.Output
	}
	return r
}
