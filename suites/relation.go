package suites

import (
	"fmt"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/relation"
	"github.com/conformance/conformance/internal/trial"
)

type (
	// Term is a number or the name of a constant. Its methods Plus, Minus and Scaled give
	// other terms, and Is, IsNot, AtLeast, AtMost and Below give a Relation.
	Term = relation.Term
	// Relation is a statement about the fields of an Action. And and Or join two.
	Relation = relation.Relation
)

// Field is the value of a field of an Action. A time counts nanoseconds, and a string holds the name of a Constant.
func Field[V relation.Value](field *V) Term { return relation.Field(field) }

// Length is the length of a slice in an Action.
func Length[E any](field *[]E) Term { return relation.Length(field) }

// IsSet holds if a field of an Action is true.
func IsSet(field *bool) Relation { return relation.IsSet(field) }

// Number is a literal.
func Number[N ~int | ~int64](number N) Term { return relation.Number(number) }

// Constant is a name from the API's headers, such as CL_SUCCESS.
func Constant(name string) Term { return relation.Constant(name) }

// ExpectFields asserts a relation between the fields of an Action that was performed, and says why it must hold:
//
//	t.ExpectFields(c, suites.Field(&c.Waited).Is(suites.Constant("CL_SUCCESS")), "the wait succeeds")
func (t *T) ExpectFields(action device.Action, wanted Relation, why string) {
	written := wanted.Write(action)
	t.require(wanted.Holds(), trial.Rule{Relation: written, Action: action},
		fmt.Sprintf("%s: %s: expected %s, actual %s", action.Describe(), why, written.Text, strings.Join(written.Values, ", ")))
}
