package suites

import (
	"fmt"
	"math"
	"strings"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/reports"
)

// Want is an oracle's answer for one value. The zero Want accepts anything.
type Want = number.Want

// Exactly wants one bit pattern.
func Exactly(bits uint64) Want { return number.Exactly(bits) }

// Between wants a number in a closed interval.
func Between(low, high float64) Want { return number.Between(low, high) }

// pictureLanes bounds the lanes that a failure shows around the first wrong one.
const pictureLanes = 64

// Lanes is a row of results, such as one sub-group's, beside what the oracle wants.
type Lanes struct {
	Actual *Buffer
	Want   []Want
	// At gives each lane's element of Actual, and of Input. Without it, lane i is element i.
	At []int
	// Input is shown in a failure. It may be nil.
	Input *Buffer
	// Where places the row in a failure, as in "work-group 2, sub-group 1". It may be nil.
	Where func() string
}

func (l *Lanes) element(lane int) int {
	if l.At == nil {
		return lane
	}
	return l.At[lane]
}

// Compare asserts that every lane holds what the oracle wants. It is the quick
// path for bulk results, and its failures carry a picture and a reproducer's check.
func (t *T) Compare(lanes Lanes) {
	typ, data := lanes.Actual.typ, lanes.Actual.Bytes()
	for lane := range lanes.Want {
		want := &lanes.Want[lane]
		if want.Rule == number.RuleAny {
			continue
		}
		t.asserted = true
		if !want.Accepts(typ, typ.Load(data, lanes.element(lane))) {
			t.fail(t.mismatch(&lanes, lane))
		}
	}
}

func (t *T) mismatch(lanes *Lanes, wrong int) trial.Failure {
	if len(t.verdict.Failures) >= trial.DetailedFailures {
		return trial.Failure{Kind: reports.KindMismatch}
	}
	where := ""
	if lanes.Where != nil {
		where = lanes.Where()
	}
	shown := lanes.picture(wrong)
	message := fmt.Sprintf("%s, lane %d: ", t.place(where), wrong)
	if shown.Input != "" {
		message += "input " + shown.Input + ", "
	}
	out := lanes.Actual
	failure := trial.Failure{
		Kind:    reports.KindMismatch,
		Message: message + "expected " + shown.Expected + ", actual " + shown.Actual,
		Claim: &trial.Claim{
			Data: out.arg.Data, Offset: out.arg.Origin + lanes.element(wrong)*out.typ.Size(),
			Type: out.typ, Want: lanes.Want[wrong],
		},
	}
	failure.Check = floatCheck(out.typ, lanes.Want[wrong], out.At(lanes.element(wrong)))
	first := wrong - wrong%pictureLanes
	for lane := first; lane < min(first+pictureLanes, len(lanes.Want)); lane++ {
		failure.Lanes = append(failure.Lanes, lanes.picture(lane))
	}
	return failure
}

// floatCheck says in what way a floating result is wrong, if it is one of the usual ways.
func floatCheck(typ Type, want Want, actual uint64) reports.Check {
	if !typ.IsFloat() {
		return ""
	}
	value := typ.Float(actual)
	switch {
	case value == 0 && want.Accepts(typ, actual^typ.SignBit()):
		return reports.CheckZeroSign
	case math.IsNaN(value) || math.IsInf(value, 0):
		return reports.CheckFinite
	case want.Rule == number.RuleRange && math.Abs(value-want.Low) < math.Abs(want.Low)/2:
		return reports.CheckAccuracy
	}
	return ""
}

func (l *Lanes) picture(lane int) reports.Lane {
	typ, element := l.Actual.typ, l.element(lane)
	actual := l.Actual.At(element)
	shown := reports.Lane{Index: lane, Expected: l.Want[lane].Format(typ), Actual: typ.Format(actual), Wrong: !l.Want[lane].Accepts(typ, actual)}
	// A lone byte equals the poison too often for the hint to be trusted.
	if shown.Wrong && typ.Size() > 1 && actual == Poison(typ) {
		shown.Actual = "unwritten"
	}
	if l.Input != nil && element < l.Input.Len() {
		shown.Input = l.Input.typ.Format(l.Input.At(element))
	}
	return shown
}

// place names the operation, type and shape that a failure is about.
func (t *T) place(where string) string {
	var parts []string
	add := func(label, value string) {
		if value != "" {
			parts = append(parts, label+value)
		}
	}
	add("", t.test.Params["op"])
	add("type ", t.test.Params["type"])
	add("shape ", t.shape)
	add("", where)
	if parts == nil {
		return t.test.ID
	}
	return strings.Join(parts, ", ")
}
