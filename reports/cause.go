package reports

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/cause"
	"github.com/conformance/conformance/internal/text"
)

// FindCauses gives each failing or XFAIL result its Cause. It reads no expectation.
func (r *Run) FindCauses() {
	for _, c := range r.cells() {
		results := slices.DeleteFunc(c.results, func(result *Result) bool { return result.Code == Unsupported })
		if !slices.ContainsFunc(results, (*Result).needsCause) {
			continue
		}
		tests := make([]cause.Test, len(results))
		for i, result := range results {
			tests[i] = cause.Test{ID: result.Test, Params: result.Params}
			if result.needsCause() {
				tests[i].Symptom, tests[i].Telling = result.symptom()
				tests[i].Unlinked, tests[i].Section, tests[i].Cases = result.Symbol != "", result.Spec, result.failedCases()
				tests[i].Detail = result.detail()
			}
		}
		for i, name := range cause.Name(c.suite, tests) {
			results[i].Cause = name
		}
	}
	r.separateCallers()
}

// separateCallers tells apart the crashes in one function of a library, such as LLVM, that different places in a driver lead to.
func (r *Run) separateCallers() {
	crashes := map[[2]string][]*Result{}
	for i := range r.Results {
		if result := &r.Results[i]; result.Cause != "" && result.caller() != "" {
			key := [2]string{result.Device, result.Cause}
			crashes[key] = append(crashes[key], result)
		}
	}
	for _, alike := range crashes {
		if slices.ContainsFunc(alike, func(result *Result) bool { return result.caller() != alike[0].caller() }) {
			for _, result := range alike {
				result.Cause += " < " + result.caller()
			}
		}
	}
}

func (r *Result) needsCause() bool { return r.Code.Failing() || r.Code == XFail }

// detail is what may tie a failure to others with its symptom.
func (r *Result) detail() string {
	switch {
	case r.Error != "":
		return r.Error + " from " + r.Call
	case r.Diagnostic != "":
		return quotedName.FindString(r.Diagnostic)
	case r.Check == CheckZeroSign, r.Check == CheckFinite, r.Check == CheckAccuracy:
		return string(r.Check)
	}
	return ""
}

var quotedName = regexp.MustCompile(`'[A-Za-z_]\w*'`)

// framesInCause is the number of frames of a crash that tell it from another.
const framesInCause = 2

var frameOffset = regexp.MustCompile(`\+0x[0-9a-f]+\)`)

// givingUp matches the functions through which a driver ends itself, whatever the reason.
var givingUp = regexp.MustCompile(`\((rust_panic|rust_begin_unwind|core::panicking::|core::(option|result)::\w+_failed|llvm::report_fatal_error|llvm::llvm_unreachable_internal)`)

// belowPanic leaves out the frames that every panic has, so that two panics are told apart by where they began.
func belowPanic(frames []string) []string {
	for i := len(frames) - 2; i >= 0; i-- {
		if givingUp.MatchString(frames[i]) {
			return frames[i+1:]
		}
	}
	return frames
}

// caller is the frame after those of a cause, if that is where the crash came from another library.
func (r *Result) caller() string {
	library := func(frame string) string {
		name, _, _ := strings.Cut(frame, "(")
		return name
	}
	frames := belowPanic(r.Frames)
	if len(frames) <= framesInCause || library(frames[framesInCause]) == library(frames[framesInCause-1]) {
		return ""
	}
	return frames[framesInCause]
}

// symptom says how a test failed, in words that do not depend on which test it is.
func (r *Result) symptom() (words string, telling bool) {
	switch {
	case r.Code == XPass:
		return "a pass where a failure is expected", false
	case r.Code == Unresolved, IsDriverCheck(r.Test):
		return text.Headline(r.Message), true
	case r.Kind == KindCrash:
		words = fmt.Sprintf("a crash%s%s", text.Bracketed(r.Signal), phaseWords[r.Phase])
		if len(r.Frames) == 0 {
			return words, false
		}
		if r.Frames[0] == KernelFrame {
			return words + " in the kernel", false
		}
		var top []string
		frames := belowPanic(r.Frames)
		for _, frame := range frames[:min(framesInCause, len(frames))] {
			// Offsets change with every build of a driver.
			top = append(top, frameOffset.ReplaceAllString(frame, ")"))
		}
		place := strings.Join(slices.Compact(top), " < ")
		return words + " in " + strings.ReplaceAll(place, "()", ""), !strings.HasSuffix(place, "()")
	case r.Kind == KindTimeout:
		return "a hang" + phaseWords[r.Phase], false
	case r.Kind == KindBuild && r.Diagnostic != "":
		return "the compiler says: " + r.generalised(r.Diagnostic), true
	case r.Kind == KindBuild:
		return "a failed build", false
	case r.Kind == KindAPI && r.Error != "":
		return fmt.Sprintf("%s%s from %s", r.Error, text.Bracketed(r.Diagnostic), r.generalised(r.Call)), false
	case r.Kind == KindAPI:
		return "a failed call", false
	case r.Check == CheckRefusal && r.Call != "" && r.Error == "":
		return "an invalid call that is accepted", false
	default:
		return cmp.Or(checkWords[r.Check], "wrong results"), false
	}
}

var phaseWords = map[Phase]string{PhaseStart: " at the start", PhaseOpen: " on opening the device", PhaseBuild: " of the compiler", PhaseExit: " at exit"}

var checkWords = map[Check]string{CheckGuard: "a write outside a buffer", CheckAnswer: "a wrong answer to a query", CheckRefusal: "a wrong error code"}

// particulars matches what differs between two reports of one error: quoted names, paths, mangled names and numbers.
var particulars = regexp.MustCompile(`'[^']*'|"[^"]*"|\S*[/.]\w+:\d+(:\d+)?:?|\b_Z\w+|\b\w*\d\w*`)

func (r *Result) generalised(words string) string {
	words = strings.TrimSpace(particulars.ReplaceAllString(words, "…"))
	if op := r.Params["op"]; len(op) > 2 {
		words = strings.ReplaceAll(words, op, "…")
	}
	return text.Headline(strings.TrimLeft(words, "… "))
}

// Finding is the results on one device that have one cause.
type Finding struct {
	Cause, Device string
	// Results starts with the simplest.
	Results []*Result
}

// Findings groups the results that include chooses. Crashes and wrong results come first.
func (r *Run) Findings(include func(Code) bool) []*Finding {
	var findings []*Finding
	byCause := map[[3]string]*Finding{}
	for i := range r.Results {
		result := &r.Results[i]
		if !result.needsCause() || !include(result.Code) {
			continue
		}
		key := [3]string{result.Cause, result.Device, string(result.Code)}
		if byCause[key] == nil {
			byCause[key] = &Finding{Cause: result.Cause, Device: result.Device}
			findings = append(findings, byCause[key])
		}
		byCause[key].add(result)
	}
	slices.SortStableFunc(findings, func(a, b *Finding) int { return cmp.Compare(a.gravity(), b.gravity()) })
	return findings
}

func (f *Finding) add(result *Result) {
	f.Results = append(f.Results, result)
	if result.complexity() < f.Results[0].complexity() {
		f.Results[0], f.Results[len(f.Results)-1] = result, f.Results[0]
	}
}

// complexity prefers a test with a short id, of a common type, and with a message to show.
func (r *Result) complexity() int {
	complexity := 100*strings.Count(r.Test, "/") + len(r.Test)
	if !slices.Contains([]string{"int32", "uint32", "float"}, r.Params["type"]) {
		complexity += 10
	}
	if r.Params["size"] == "1" {
		complexity += 10
	}
	return complexity
}

func (f *Finding) gravity() int {
	example := f.Results[0]
	if at := slices.Index(Kinds, example.Kind); at >= 0 {
		return at
	}
	return len(Kinds) + slices.Index(codes[:], example.Code)
}
