package suites

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/reports"
)

// replyVariable names the file in which a child that lives to the end leaves its reply.
const replyVariable = "CONFORMANCE_CHILD_REPLY"

// childOutputLimit bounds what is kept of each of a child's streams.
const childOutputLimit = 16 << 20

// Exit is how a child process ended.
type Exit struct {
	Stdout, Stderr string
	// Returned is set when the child's function ran to its end, and Err is what it returned.
	Returned bool
	Err      error
	// Signal killed the process; if it is 0, the process exited with Code.
	Signal syscall.Signal
	Code   int
}

type childReply struct {
	Verdict  trial.Verdict
	Asserted bool
	API      *device.APIError
	Build    *device.BuildError
	Other    string
}

// Spawn runs one of the test's Children in a new process, where T.Program is built anew, and
// waits for it. A failed assertion in the child fails the caller; its death is the caller's to judge.
func (t *T) Spawn(name string) Exit {
	folder, err := os.MkdirTemp("", "child")
	t.Must(err)
	defer func() { _ = os.RemoveAll(folder) }()
	replyPath := filepath.Join(folder, "reply")

	stdout, stderr := &text.Clipper{Limit: childOutputLimit}, &text.Clipper{Limit: childOutputLimit}
	command := t.session.Child(t.test, name)
	command.Env = append(command.Environ(), replyVariable+"="+replyPath)
	command.Stdout, command.Stderr = stdout, stderr
	if err := command.Run(); !errors.As(err, new(*exec.ExitError)) {
		t.Must(err)
	}
	exit := Exit{
		Stdout: host.UnixLines(stdout.Take()), Stderr: host.UnixLines(stderr.Take()),
		Code: command.ProcessState.ExitCode(), Signal: host.Killer(command.ProcessState),
	}
	// Go's runtime turns a driver's fault on one of its own threads into an exit, where a C program would die of the signal.
	if caught, start := host.CaughtSignal(exit.Stderr); caught == "SIGSEGV" && exit.Signal == 0 && exit.Code != 0 {
		exit.Code, exit.Signal, exit.Stderr = -1, syscall.SIGSEGV, exit.Stderr[:start]
	}
	if data, err := os.ReadFile(replyPath); err == nil {
		var reply childReply
		t.Must(json.Unmarshal(data, &reply))
		t.adopt(reply)
		exit.Returned, exit.Err = true, reply.err()
	}
	return exit
}

// Survive is Spawn for a child that must return nil and exit cleanly. Its death is a crash.
func (t *T) Survive(name string) Exit {
	exit := t.Spawn(name)
	if !exit.Returned || exit.Code != 0 {
		t.Crashed(exit)
	}
	t.Must(exit.Err)
	return exit
}

// Crashed fails with kind crash, for a child that did not die as it should have.
func (t *T) Crashed(exit Exit) {
	how := fmt.Sprintf("exited with status %d", exit.Code)
	if exit.Signal != 0 {
		how = fmt.Sprintf("was killed by signal %d (%v)", int(exit.Signal), exit.Signal)
	}
	t.fail(trial.Failure{Kind: reports.KindCrash, Facts: reports.Facts{Phase: reports.PhaseRun, Signal: host.SignalName(exit.Signal)}, Message: fmt.Sprintf("the test's process %s\n%.4000s", how, exit.Stderr)})
}

func (t *T) adopt(reply childReply) {
	t.asserted = t.asserted || reply.Asserted
	if reply.Verdict.Broken != "" {
		t.verdict.Broken = reply.Verdict.Broken
		t.stop(stopTest{})
	}
	if failures := reply.Verdict.Failures; len(failures) > 0 {
		for _, failure := range failures {
			if failure.Case == "" {
				failure.Case = t.subCase
			} else {
				failure.Case = t.path(failure.Case)
			}
			t.verdict.Add(failure)
		}
		t.stop(stopCase{})
	}
	t.Precondition(reply.Verdict.Unmet, reply.Verdict.Unmet == "", reply.Verdict.Detail)
}

func (r childReply) err() error {
	switch {
	case r.API != nil:
		return r.API
	case r.Build != nil:
		return r.Build
	case r.Other != "":
		return errors.New(r.Other)
	default:
		return nil
	}
}

// ExecuteChild is the other end of T.Spawn.
func (s *Session) ExecuteChild(test *Test, name string) error {
	built := s.build([]*Test{test})[test]
	t := newT(s, test, built.program)
	t.verdict.Broken = built.broken
	var reply childReply
	t.guard(func() {
		t.Must(built.err)
		err := test.Children[name](t)
		if errors.Is(err, device.ErrNoProgram) {
			t.Must(err)
		}
		if err != nil && !errors.As(err, &reply.API) && !errors.As(err, &reply.Build) {
			reply.Other = err.Error()
		}
	})
	reply.Verdict, reply.Asserted = t.verdict, t.asserted
	data, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	return os.WriteFile(os.Getenv(replyVariable), data, 0o600)
}
