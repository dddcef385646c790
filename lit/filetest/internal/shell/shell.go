// Package shell runs RUN lines in this process, with pipefail and with LLVM's `not` built in.
package shell

import (
	"context"
	"errors"
	"io"
	"sync"
	"syscall"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
)

// Shell keeps its folder and variables from line to line.
type Shell struct {
	runner *interp.Runner
	*family
}

// family is what a shell shares with its forks.
type family struct {
	mutex  sync.Mutex
	groups map[*host.Group]bool
	closed bool
}

// New starts a shell in a folder. Close must be called.
func New(folder string, environment expand.Environ) (*Shell, error) {
	s := &Shell{family: &family{groups: map[*host.Group]bool{}}}
	var err error
	s.runner, err = interp.New(
		interp.Dir(folder), interp.Env(environment), interp.Params("-o", "pipefail"),
		interp.CallHandler(preferProgram),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return s.execute }),
	)
	if err == nil {
		s.runner.Reset()
	}
	return s, err
}

// Fork returns a copy whose changes of folder and variables stay its own.
func (s *Shell) Fork() *Shell { return &Shell{s.runner.Subshell(), s.family} }

// KillLeftovers kills whatever the shell and its forks have left running.
func (f *family) KillLeftovers() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for group := range f.groups {
		group.Kill()
	}
	clear(f.groups)
}

// Close kills the leftovers, and lets nothing else start.
func (f *family) Close() {
	f.mutex.Lock()
	f.closed = true
	f.mutex.Unlock()
	f.KillLeftovers()
}

// Outcome is how a line ended.
type Outcome struct {
	Status int
	// Signal killed a program that was not expected to crash.
	Signal syscall.Signal
	// Missing names a program that was not found.
	Missing string
	// Unsupported is set if the interpreter could not run the line, which then says nothing about the test.
	Unsupported bool
	// TimedOut lines were killed, and leave the shell unusable. So does the end of the context.
	TimedOut bool
	Output   string
}

// witness collects, for one line, what its exit status does not tell.
type witness struct {
	mutex   sync.Mutex
	outcome Outcome
}

type witnessKey struct{}

func note(ctx context.Context, change func(*Outcome)) {
	if w, ok := ctx.Value(witnessKey{}).(*witness); ok {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		change(&w.outcome)
	}
}

// grace is how long killed programs, and the output of finished ones, are waited for.
const grace = time.Second

var errTimeout = errors.New("timed out")

// Run runs a line. What it starts in the background lives until Close, or the end of ctx.
func (s *Shell) Run(ctx context.Context, line Line, timeout time.Duration) Outcome {
	var output text.Clipper
	ctx, cancel := context.WithCancelCause(context.WithValue(ctx, witnessKey{}, &witness{}))
	defer time.AfterFunc(timeout, func() { cancel(errTimeout) }).Stop()
	done := make(chan error, 1)
	go func() { done <- s.run(ctx, line, &output) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		// The interpreter cannot be interrupted everywhere: it may be opening a named pipe.
		select {
		case <-done:
		case <-time.After(grace):
		}
	}
	var outcome Outcome
	note(ctx, func(seen *Outcome) { outcome = *seen })
	var status interp.ExitStatus
	switch {
	case ctx.Err() != nil:
		outcome = Outcome{Status: 1, TimedOut: errors.Is(context.Cause(ctx), errTimeout)}
	case errors.As(err, &status):
		outcome.Status = int(status)
	case err != nil:
		outcome.Status, outcome.Unsupported = 1, true
		_, _ = io.WriteString(&output, err.Error()+"\n")
	}
	outcome.Output = output.Take()
	return outcome
}

func (s *Shell) run(ctx context.Context, line Line, output io.Writer) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("the built-in shell cannot run this line; wrap it in bash -c")
		}
	}()
	if err := interp.StdIO(nil, output, output)(s.runner); err != nil {
		return err
	}
	for _, statement := range line.file.Stmts {
		// In "a; b" the status is b's, so a crash of a does not explain it.
		note(ctx, func(o *Outcome) { o.Signal = 0 })
		if err = s.runner.Run(ctx, statement); s.runner.Exited() {
			break
		}
	}
	return err
}
