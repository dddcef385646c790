package suites

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/trial"
)

// The assertions in this file, unlike Gomega's, can be repeated by a standalone reproducer.

// ExpectRefusal asserts that err, which the latest request gave here or in the
// latest child, is a *device.APIError whose Name is one of name and others.
func (t *T) ExpectRefusal(err error, name string, others ...string) {
	names := append([]string{name}, others...)
	t.noteSticky(err)
	refusal, ok := errors.AsType[*device.APIError](err)
	actual := "success"
	if err != nil {
		actual = err.Error()
	}
	t.require(ok && slices.Contains(names, refusal.Name), trial.Rule{Refusal: names},
		fmt.Sprintf("expected the error %s, actual %s", strings.Join(names, " or "), actual))
}

// ExpectText asserts that the answer to a question matches a POSIX extended regular expression.
func (t *T) ExpectText(query device.Query, pattern string) {
	text := t.answer(query).Text
	t.require(regexp.MustCompilePOSIX(pattern).MatchString(text), trial.Rule{Pattern: pattern},
		fmt.Sprintf("the query %s: expected a match of %s, actual %q", query.Name, pattern, text))
}

// ExpectEach asserts that every number in the answer to a question lies from low to high.
func (t *T) ExpectEach(query device.Query, low, high int64) {
	want := Between(float64(low), float64(high))
	for i, value := range t.answer(query).Values {
		t.require(low <= value && value <= high, trial.Rule{Each: want},
			fmt.Sprintf("the query %s, entry %d: expected %s, actual %d", query.Name, i, want.Format(Int64), value))
	}
}

// Output says how often a child prints some Text: from Least to Most times, on standard output or, with Stderr, error.
type Output = trial.Output

// ExpectOutput asserts what the latest child printed.
func (t *T) ExpectOutput(exit Exit, want Output) {
	stream, printed := "standard output", exit.Stdout
	if want.Stderr {
		stream, printed = "standard error", exit.Stderr
	}
	count := strings.Count(printed, want.Text)
	t.require(want.Least <= count && count <= want.Most, trial.Rule{Output: want},
		fmt.Sprintf("%s: expected %q %s times, actual %d times in %.2000q",
			stream, want.Text, Between(float64(want.Least), float64(want.Most)).Format(Int64), count, printed))
}

// ExpectSignal asserts that a signal killed the latest child.
func (t *T) ExpectSignal(exit Exit, signal syscall.Signal) {
	actual := fmt.Sprintf("exit status %d", exit.Code)
	if exit.Signal != 0 {
		actual = fmt.Sprintf("signal %d (%v)", int(exit.Signal), exit.Signal)
	}
	t.require(exit.Signal == signal, trial.Rule{Signal: signal},
		fmt.Sprintf("the test's process: expected signal %d (%v), actual %s\n%.4000s", int(signal), signal, actual, exit.Stderr))
}
