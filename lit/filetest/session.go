package filetest

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/lit/filetest/internal/script"
	"github.com/conformance/conformance/lit/filetest/internal/shell"
	"github.com/conformance/conformance/reports"
)

const checker = "FileCheck"

type line struct {
	script.Command
	parsed shell.Line
}

// attempt is one device's way through the file.
type attempt struct {
	item       *lit.Item
	target     *target
	lines      []line
	spent      time.Duration
	transcript text.Clipper
	// result has no code while the attempt goes on.
	result reports.Result
}

func (a *attempt) finished(transcript bool) reports.Result {
	a.result.Seconds = a.spent.Seconds()
	if transcript {
		a.result.Output = a.transcript.Take()
	}
	return a.result
}

// session takes some devices through a file together.
type session struct {
	*file
	shell    *shell.Shell
	scratch  string
	attempts []*attempt
}

func (s *session) alive() []*attempt {
	return slices.DeleteFunc(slices.Clone(s.attempts), func(a *attempt) bool { return a.result.Code != "" })
}

// run gives each attempt its code, unless ctx ends. The lines before the first with %{run} are run once for all.
func (s *session) run(ctx context.Context) error {
	shared := s.sharedLines()
	if len(s.attempts) == 1 {
		shared = len(s.uses)
	}
	s.runLines(ctx, s.shell, 0, shared, s.attempts)
	if shared < len(s.uses) && len(s.alive()) > 0 {
		if err := s.takeTurns(ctx, shared); err != nil {
			return err
		}
	}
	for _, a := range s.alive() {
		switch {
		case ctx.Err() != nil:
		case s.mode == runOnly && !slices.Contains(s.builds, false):
			a.result = reports.Result{Code: reports.Unsupported, Unmet: "build-mode", Message: "the test only builds, and did so"}
		default:
			a.result.Code = reports.Pass
		}
	}
	return nil
}

// sharedLines counts the first lines, which all devices can share. A job in the background cannot be shared.
func (s *session) sharedLines() int {
	for n, use := range s.uses {
		if use&usesDevice != 0 || s.attempts[0].lines[n].parsed.StartsBackgroundJob() {
			return n
		}
	}
	return len(s.uses)
}

func (s *session) runLines(ctx context.Context, sh *shell.Shell, start, end int, attempts []*attempt) {
	for n := start; n < end && ctx.Err() == nil; n++ {
		attempts = slices.DeleteFunc(slices.Clone(attempts), func(a *attempt) bool { return a.result.Code != "" })
		switch {
		case len(attempts) == 0:
			return
		case s.mode != runOnly || !s.builds[n]:
			s.runLine(ctx, sh, n, attempts)
		case s.startsStage(n):
			s.restore(ctx, sh, n, attempts)
		}
	}
}

// runLine runs a line once, on behalf of the attempts.
func (s *session) runLine(ctx context.Context, sh *shell.Shell, n int, attempts []*attempt) {
	l := attempts[0].lines[n]
	least := slices.MinFunc(attempts, func(a, b *attempt) int { return int(a.spent - b.spent) }).spent
	started := time.Now()
	outcome := sh.Run(ctx, l.parsed, s.options.Timeout-least)
	if ctx.Err() != nil {
		return
	}
	for _, a := range attempts {
		a.spent += time.Since(started)
		if s.options.Transcripts {
			fmt.Fprintf(&a.transcript, "# RUN: at line %d\n$ %s\n%s", l.Line, l.Text, outcome.Output)
		}
		if outcome.Status != 0 || outcome.Missing == checker {
			a.result = s.failure(n, l, outcome)
		}
	}
}

func (s *session) failure(n int, l line, outcome shell.Outcome) reports.Result {
	result := reports.Result{Code: reports.Fail, Kind: reports.KindMismatch, Output: outcome.Output}
	firstRun := slices.IndexFunc(s.uses, func(use script.Use) bool { return use&usesDevice != 0 })
	how := fmt.Sprintf("exited with status %d", outcome.Status)
	switch {
	case outcome.TimedOut:
		result.Code, result.Kind, how = reports.Timeout, reports.KindTimeout, fmt.Sprintf("was stopped at the test's limit of %s", s.options.Timeout)
	case outcome.Missing == checker:
		// Nothing was checked, so not even an XFAIL may pass.
		result.Code, result.Kind, how = reports.Unresolved, "", "needs LLVM's FileCheck on PATH (Debian has it in /usr/lib/llvm-*/bin)"
	case outcome.Unsupported:
		result.Code, result.Kind, how = reports.Unresolved, "", "is beyond the built-in shell; wrap it in bash -c"
	case l.Uses&usesCompiler != 0 && l.Uses&usesDevice == 0, n < firstRun:
		result.Kind = reports.KindBuild
	case outcome.Signal != 0:
		result.Kind, result.Signal = reports.KindCrash, host.SignalName(outcome.Signal)
		how = "was killed by " + result.Signal
	}
	result.Message = fmt.Sprintf("%s:%d: the RUN line %s\n$ %s", s.path, l.Line, how, l.Text)
	return result
}
