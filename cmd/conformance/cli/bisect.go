package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/conformance/conformance/reports"
)

// exitUnjudged makes `git bisect run` skip a commit.
const exitUnjudged = 125

// bisect is the value of --bisect: the kinds of failure that make a commit bad. It is nil without the flag.
type bisect kinds

const anyKind = "any"

func (*bisect) Type() string     { return "kinds" }
func (b *bisect) String() string { return (*kinds)(b).String() }

func (b *bisect) Set(value string) error {
	if value == anyKind {
		*b = reports.Kinds
		return nil
	}
	return (*kinds)(b).Set(value)
}

// badCommit is the error of a run that showed the failure that is being bisected. Under --bisect, any other error is exitUnjudged.
type badCommit struct{ error }

func (b badCommit) Unwrap() error { return b.error }

// isBisecting reads the raw arguments, since a wrong flag stops the parser before it has seen them all.
func isBisecting(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return arg == "--bisect" || strings.HasPrefix(arg, "--bisect=") })
}

// judge gives the outcome of a finished run. A good commit must have run every one of the named tests.
func (b bisect) judge(run *reports.Run, named []string) error {
	ran := map[string]bool{}
	for i := range run.Results {
		result := &run.Results[i]
		if result.Test == reports.LoadCheck {
			return failure{errors.New("this commit cannot be judged: its driver did not load")}
		}
		ran[result.Test] = ran[result.Test] || result.Code != reports.Unsupported
	}
	if slices.ContainsFunc(run.Results, b.isSought) {
		return badCommit{errFailed}
	}
	if run.Failed() {
		return failure{errors.New("this commit cannot be judged: it fails in another way")}
	}
	for _, test := range named {
		if !ran[test] {
			return failure{fmt.Errorf("this commit cannot be judged: it does not support %s", test)}
		}
	}
	return nil
}

func (b bisect) isSought(result reports.Result) bool {
	failed := result.Code == reports.Fail || result.Code == reports.Timeout
	return failed && !reports.IsDriverCheck(result.Test) && slices.ContainsFunc(result.AllFailures(), func(f reports.Failure) bool {
		reachedTest := f.Phase != reports.PhaseStart && f.Phase != reports.PhaseOpen
		return reachedTest && slices.Contains(b, f.Kind)
	})
}
