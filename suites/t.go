package suites

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strings"

	"github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	"github.com/conformance/conformance/device"
)

// T is a running test. A failed assertion ends the current sub-case, or the test
// if there is none. Use it from the body's goroutine only; Device is safe in any.
type T struct {
	// Info is what the device claims.
	Info *device.Info

	session  *Session
	test     *Test
	gomega   *gomega.WithT
	program  device.Program
	subCase  string
	shape    string
	asserted bool
	verdict  Verdict
}

// stopCase and stopTest unwind a body through panic, as Ginkgo's own Fail does.
type (
	stopCase struct{}
	stopTest struct{}
)

func newT(session *Session, test *Test, program device.Program) *T {
	t := &T{Info: session.Info, session: session, test: test, program: program}
	t.gomega = gomega.NewWithT(gomegaFailures{t})
	return t
}

// gomegaFailures turns Gomega's failures into mismatches.
type gomegaFailures struct{ t *T }

func (gomegaFailures) Helper() {}

func (g gomegaFailures) Fatalf(format string, args ...any) {
	g.t.fail(Failure{Kind: kindMismatch, Message: strings.Trim(fmt.Sprintf(format, args...), "\n")})
}

// Expect starts a Gomega assertion, whose failure is a mismatch.
func (t *T) Expect(actual any) types.Assertion {
	t.asserted = true
	return t.gomega.Expect(actual)
}

// Must fails on an error: as kind build for a *device.BuildError, and api for any other.
// It does not count as an assertion.
func (t *T) Must(err error) {
	if err != nil {
		t.noteSticky(err)
		t.fail(failureOf(err))
	}
}

func (t *T) noteSticky(err error) {
	if api, ok := errors.AsType[*device.APIError](err); ok && api.Sticky {
		t.verdict.Sticky = true
	}
}

func (t *T) fail(failure Failure) {
	failure.Case = t.subCase
	t.witness(failure)
	t.verdict.add(failure)
	if t.verdict.Sticky {
		panic(stopTest{})
	}
	panic(stopCase{})
}

// Case runs a sub-case, which fails without ending the test. Expectation files name
// sub-cases, so keep names stable. Nested names are joined by a slash.
func (t *T) Case(name string, body func()) {
	if !t.Wants(name) {
		return
	}
	outer := t.subCase
	t.subCase = t.path(name)
	defer func() {
		t.subCase = outer
		if stop := recover(); stop != nil && stop != (stopCase{}) {
			panic(stop)
		}
	}()
	body()
}

// Wants reports whether Case would run the sub-case, which it does except while a failure
// is being shrunk. Ask it before packing several sub-cases into one launch.
func (t *T) Wants(name string) bool {
	return t.session.Shrinker == nil || t.session.Shrinker.Wants(t.path(name))
}

func (t *T) path(name string) string {
	if t.subCase == "" {
		return name
	}
	return t.subCase + "/" + name
}

// Rand gives numbers that depend only on the run's seed, the test's id, the sub-case and stream.
func (t *T) Rand(stream string) *rand.Rand {
	hash := fnv.New64a()
	fmt.Fprint(hash, t.test.ID, "\x00", t.path(stream))
	return rand.New(rand.NewPCG(t.session.Seed, hash.Sum64()))
}

// Precondition makes the test UNSUPPORTED, under a name such as kernel-group-limit, unless it
// holds. Judge it from a query, never from a result. Detail says what the device has instead.
func (t *T) Precondition(name string, holds bool, detail string) {
	if !holds {
		t.verdict.Unmet, t.verdict.Detail = name, detail
		panic(stopTest{})
	}
}

// Shape returns shape, or a smaller one that legal accepts while a failure is being shrunk.
// Legal must refuse every shape for which the kernel or the oracle is not defined.
func (t *T) Shape(shape device.Range, legal func(device.Range) bool) device.Range {
	if t.session.Shrinker == nil {
		return shape
	}
	return t.session.Shrinker.Shape(shape, legal)
}

// Simplify marks values as free: while a failure is being shrunk, any of them may be
// replaced, in place, by 0 or 1. Call it before the oracle reads them.
func (t *T) Simplify(typ Type, values []uint64) {
	if t.session.Shrinker != nil {
		t.session.Shrinker.Simplify(typ, values)
	}
}
