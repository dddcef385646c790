package trial

import (
	"strings"
	"syscall"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/relation"
)

// Witness narrows a test for a reproducer, and hears what that must check at the moment when it happens.
type Witness interface {
	// Wants, Shape, Simplify and Variant answer the methods of suites.T with the same names.
	Wants(subCase string) bool
	Shape(shape device.Range, legal func(device.Range) bool) device.Range
	Simplify(typ number.Type, values []uint64)
	Variant() []byte
	// Failed is called for every failure, in a test's child processes too.
	Failed(Failure)
	// Given passes on the memory of a buffer that T.Given marked.
	Given(data []byte)
}

// Claim is a broken expectation about one number, in a form that a standalone reproducer can check.
type Claim struct {
	// Answer is set for a claim about the latest query. Otherwise the claim is about
	// the value at byte Offset of the argument whose memory is Data.
	Answer bool
	Data   []byte
	Offset int
	Type   number.Type
	Want   number.Want
	// If Among is set, Want is for how many of that many values, from Offset on, have the bits Sought.
	Among  int
	Sought uint64
}

// Rule is any other broken expectation that a reproducer can check. One kind is set.
type Rule struct {
	// Refusal holds the names of the errors that the latest request may end with.
	Refusal []string
	// Pattern is what the text of the latest answer must match.
	Pattern string
	// Each is what every number of the latest answer must be.
	Each number.Want
	// Relation must hold between the fields of Action.
	Relation relation.Written
	Action   device.Action
	// Output is what the latest child must print, and Signal what must kill it.
	Output Output
	Signal syscall.Signal
}

// Output says how often a child prints some text.
type Output struct {
	// Stderr chooses standard error instead of standard output.
	Stderr      bool
	Text        string
	Least, Most int
}

// CaseWants reports whether a sub-case must run when only one, or with "" every one, is wanted:
// it is that one, lies inside it, or holds it.
func CaseWants(only, offered string) bool {
	return only == "" || strings.HasPrefix(only+"/", offered+"/") || strings.HasPrefix(offered+"/", only+"/")
}
