package suites

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/reports"
)

// Script is a sequence of calls to the runtime's C API, with what must hold after each. Nothing
// happens until Run. Each expectation is a sub-case, and a reproducer can repeat every one.
//
//	s.Call("clBuildProgram", program, 1, nil, nil, nil, nil)
//	s.ExpectStatus("no-device-list", "CL_INVALID_VALUE")
//	s.Run()
type Script struct {
	*script.Builder
	T      *T
	checks []scriptCheck
	// buffers are the memory that the calls point into.
	buffers []*Buffer
}

// scriptCheck applies once so many steps are done.
type scriptCheck struct {
	steps   int
	subCase string
	body    func()
	// isVital is set if the later calls cannot succeed once it has failed.
	isVital bool
}

// NewScript starts a script for an API that has these constants.
func (t *T) NewScript(constants map[string]int64) *Script {
	s := &Script{Builder: script.NewBuilder(constants), T: t}
	s.Program = t.program
	return s
}

// Memory gives a pointer to a buffer's elements, which have a type in C. What the calls write there shows in the buffer.
func (s *Script) Memory(name, cType string, memory *Buffer) script.Operand {
	s.buffers = append(s.buffers, memory)
	return s.Point(name, cType, memory.arg)
}

// Check judges memory in a sub-case, if the calls so far succeed. The later calls must leave that memory alone.
func (s *Script) Check(subCase string, body func()) {
	s.checks = append(s.checks, scriptCheck{steps: len(s.Steps), subCase: subCase, body: body})
}

// ExpectValue asserts what the first element of memory holds. What names it in the message.
func (s *Script) ExpectValue(subCase, what string, memory *Buffer, want Want) {
	s.Check(subCase, func() {
		s.T.expectFirst(memory, want, reports.Facts{}, func() string {
			return fmt.Sprintf("%s: expected %s, actual %s", what, want.Format(memory.typ), memory.typ.Format(memory.At(0)))
		})
	})
}

// ExpectStatus asserts that the latest call gives one of the named statuses. The script goes on whatever it gives.
func (s *Script) ExpectStatus(subCase string, names ...string) {
	status := Out(Int32, 1)
	index := s.Tolerate(status.arg)
	codes := make([]Want, len(names))
	for i, name := range names {
		codes[i] = Exactly(Int32.FromInt(s.Constant(name)))
	}
	s.Check(subCase, func() {
		call, actual := s.Steps[index], "success"
		facts := reports.Facts{Check: reports.CheckRefusal, Call: call.Function, Error: call.Refusal}
		if call.Refusal != "" {
			actual, facts.ErrorCode = fmt.Sprintf("%s (%s)", call.Refusal, Int32.Format(status.At(0))), int(Int32.Int(status.At(0)))
		}
		s.T.expectFirst(status, number.AnyOf(codes[0], codes[1:]...), facts, func() string {
			return fmt.Sprintf("%s: expected %s, actual %s", call.Function, strings.Join(names, " or "), actual)
		})
	})
}

// Status lets the latest call fail, and gives the memory that will hold its status.
func (s *Script) Status() *Buffer {
	status := Out(Int32, 1)
	s.Tolerate(status.arg)
	return status
}

// ExpectDistance asserts how many bytes one pointer lies past another. Equal handles have the distance 0.
func (s *Script) ExpectDistance(subCase, what string, left, right any, want Want) {
	distance := Out(Int64, 1)
	s.Subtract(s.Memory("distance", "int64_t", distance), left, right)
	s.ExpectValue(subCase, what, distance, want)
}

// ExpectSame asserts that two handles or pointers are equal.
func (s *Script) ExpectSame(subCase, what string, left, right any) {
	s.ExpectDistance(subCase, what+", as a difference from the right one", left, right, Exactly(0))
}

// ExpectObject asserts that a handle is not NULL. If it is, the error of a later call is not reported as well.
func (s *Script) ExpectObject(subCase, what string, handle script.Operand) {
	address := Out(Uint64, 1)
	s.Subtract(s.Memory("address", "int64_t", address), handle, nil)
	s.Check(subCase, func() {
		s.T.expectFirst(address, Between(1, 1<<64), reports.Facts{}, func() string { return what + ": expected an object, actual NULL" })
	})
	s.checks[len(s.checks)-1].isVital = true
}

// StringResult is room for a string that a call writes.
type StringResult struct {
	script.Operand
	// What names the string in messages.
	What   string
	memory *Buffer
}

// StringRoom is the size of a StringResult.
const StringRoom = 1 << 16

// NewString makes room for a string.
func (s *Script) NewString(what string) StringResult {
	memory := In(Uint8, make([]uint64, StringRoom))
	return StringResult{s.Memory("text", "char", memory), what, memory}
}

// String is the text, once the script has run.
func (r StringResult) String() string {
	text, _, _ := bytes.Cut(r.memory.Bytes(), []byte{0})
	return string(text)
}

// ExpectString asserts that a string is exactly text.
func (s *Script) ExpectString(subCase string, actual StringResult, text string) {
	s.expectMatches(subCase, actual, len(text)+1, text, len(text)+1, Exactly(1), fmt.Sprintf("%q", text))
}

// ExpectWord asserts that a string holds some text.
func (s *Script) ExpectWord(subCase string, actual StringResult, word string) {
	s.expectMatches(subCase, actual, StringRoom, word, len(word), Between(1, StringRoom), fmt.Sprintf("a text with %q", word))
}

// ExpectNoWord asserts that a string does not hold some text.
func (s *Script) ExpectNoWord(subCase string, actual StringResult, word string) {
	s.expectMatches(subCase, actual, StringRoom, word, len(word), Exactly(0), fmt.Sprintf("a text without %q", word))
}

func (s *Script) expectMatches(subCase string, actual StringResult, size int, word string, wordSize int, want Want, expected string) {
	matches := Out(Int64, 1)
	s.Count(s.Memory("matches", "int64_t", matches), actual.Operand, size, script.Text(word), wordSize, 1)
	s.Check(subCase, func() {
		s.T.expectFirst(matches, want, reports.Facts{}, func() string {
			return fmt.Sprintf("%s: expected %s, actual %.2000q", actual.What, expected, actual.String())
		})
	})
}

// Run performs the calls, and judges what they left. It fails on the error of a call that had to succeed.
func (s *Script) Run() {
	t := s.T
	err := t.Device().Perform(&s.Script)
	// After a call that wrongly failed or wrongly went ahead, the queue or the heap may be spoilt for the next test.
	if err != nil {
		t.verdict.Spoilt = true
	}
	for _, check := range s.checks {
		if check.steps > s.Done {
			break
		}
		failures := len(t.verdict.Failures)
		t.Case(check.subCase, check.body)
		if len(t.verdict.Failures) == failures {
			continue
		}
		if t.verdict.Failures[failures].Check == reports.CheckRefusal {
			t.verdict.Spoilt = true
		}
		if check.isVital {
			t.noteSticky(err)
			return
		}
	}
	t.Must(err)
	t.CheckGuards(s.buffers...)
}

func (t *T) expectFirst(memory *Buffer, want Want, facts reports.Facts, message func() string) {
	t.asserted = true
	if !want.Accepts(memory.typ, memory.At(0)) {
		claim := &trial.Claim{Data: memory.arg.Data, Offset: memory.arg.Origin, Type: memory.typ, Want: want}
		t.fail(trial.Failure{Kind: reports.KindMismatch, Facts: facts, Message: message(), Claim: claim})
	}
}
