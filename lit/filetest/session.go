package filetest

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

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
	attempts []*attempt
}

func (s *session) alive() []*attempt {
	return slices.DeleteFunc(slices.Clone(s.attempts), func(a *attempt) bool { return a.result.Code != "" })
}

func (s *session) run(ctx context.Context) {
	for next := 0; next < len(s.uses) && ctx.Err() == nil; {
		alive := s.alive()
		switch {
		case len(alive) == 0:
			return
		case len(s.attempts) == 1 || s.uses[next]&usesDevice == 0:
			s.runLine(ctx, s.shell, next, alive)
			next++
		default:
			end := s.endOfTurn(next)
			s.takeTurns(ctx, next, end, alive)
			next = end
		}
	}
	for _, a := range s.alive() {
		if ctx.Err() == nil {
			a.result.Code = reports.Pass
		}
	}
}

// takeTurns runs some lines for one device after another, each from the same state of the shell.
func (s *session) takeTurns(ctx context.Context, start, end int, attempts []*attempt) {
	before := s.shell
	for _, a := range attempts {
		own := before.Fork()
		for n := start; n < end && a.result.Code == "" && ctx.Err() == nil; n++ {
			s.runLine(ctx, own, n, []*attempt{a})
		}
		if a.result.Code == "" {
			s.shell = own
		}
	}
}

// endOfTurn says how far one device goes, from a line with %{run}, before the next device starts:
// through the lines with %{run} that follow, and up to the last line that reads what they redirected.
// Otherwise a check on a line of its own would see the output of the last device only.
func (s *session) endOfTurn(start int) int {
	end := start
	written := map[string]bool{}
	for n := start; n < len(s.uses); n++ {
		reads := false
		for _, a := range s.attempts {
			overwritten := a.lines[n].parsed.Overwrites()
			for name := range written {
				if slices.Contains(overwritten, name) {
					written[name] = n == end
				} else {
					reads = reads || written[name] && mentions(a.lines[n].Text, name)
				}
			}
		}
		if !reads && (n != end || s.uses[n]&usesDevice == 0) {
			continue
		}
		for ; end <= n; end++ {
			for _, a := range s.attempts {
				for _, name := range a.lines[end].parsed.Overwrites() {
					written[name] = true
				}
			}
		}
	}
	return end
}

func mentions(content, name string) bool {
	if !strings.Contains(content, name) {
		return false
	}
	whole, _ := regexp.MatchString(`(^|[^\w.-])`+regexp.QuoteMeta(name)+`($|[^\w.-])`, content)
	return whole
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
	case l.Uses&usesCompiler != 0 && l.Uses&usesDevice == 0, n < firstRun:
		result.Kind = reports.KindBuild
	case outcome.Signal != 0:
		result.Kind, how = reports.KindCrash, "was killed by "+unix.SignalName(outcome.Signal)
	}
	result.Message = fmt.Sprintf("%s:%d: the RUN line %s\n$ %s", s.path, l.Line, how, l.Text)
	return result
}
