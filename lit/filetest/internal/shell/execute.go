package shell

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"github.com/conformance/conformance/internal/host"
)

// The statuses that shells give a program that is not there, cannot start, or dies of a signal.
const (
	statusMissing  = 127
	statusNoStart  = 126
	statusSignaled = 128
)

// programsOnPath are built-ins of the interpreter that it lacks, or that take what is no number for 0.
var programsOnPath = []string{"kill", "test", "[", "printf"}

func preferProgram(_ context.Context, args []string) ([]string, error) {
	isAssignment := args[0] == "printf" && len(args) > 1 && args[1] == "-v"
	if slices.Contains(programsOnPath, args[0]) && !isAssignment {
		return append([]string{"env"}, args...), nil
	}
	return args, nil
}

// call is a command with its leading env and not words taken off.
type call struct {
	args      []string
	variables map[string]string
	nots      int
	// crash is set by not --crash, which nots does not count.
	crash bool
}

func parseCall(args []string, environment expand.Environ) call {
	const usualVariables = 100
	c := call{args: args, variables: make(map[string]string, usualVariables)}
	for name, value := range environment.Each {
		if value.Exported && value.IsSet() && value.Kind == expand.String {
			c.variables[name] = value.Str
		} else {
			delete(c.variables, name)
		}
	}
	for len(c.args) > 1 {
		switch {
		case c.args[0] == "not" && c.args[1] == "--crash":
			c.crash, c.args = true, c.args[2:]
		case c.args[0] == "not":
			c.nots, c.args = c.nots+1, c.args[1:]
		case c.args[0] != "env" || !c.takeEnv():
			return c
		}
	}
	return c
}

// takeEnv applies the forms of env that lit has. Others, and one with no command, are left to the real env.
func (c *call) takeEnv() bool {
	variables := maps.Clone(c.variables)
	for rest := c.args[1:]; len(rest) > 0; rest = rest[1:] {
		switch name, value, assigns := strings.Cut(rest[0], "="); {
		case name == "-i":
			clear(variables)
		case name == "-u" && len(rest) > 1:
			rest = rest[1:]
			delete(variables, rest[0])
		case strings.HasPrefix(name, "-"):
			return false
		case assigns:
			variables[name] = value
		default:
			c.args, c.variables = rest, variables
			return true
		}
	}
	return false
}

func (f *family) execute(ctx context.Context, args []string) error {
	shell := interp.HandlerCtx(ctx)
	c := parseCall(args, shell.Env)
	if len(c.args) == 0 || c.args[0] == "not" {
		fmt.Fprintln(shell.Stderr, "not: no command follows")
		return interp.ExitStatus(statusMissing)
	}
	search := shell.Env
	if path, set := c.variables["PATH"]; set {
		search = expand.ListEnviron("PATH=" + path)
	}
	path, err := interp.LookPathDir(shell.Dir, search, c.args[0])
	if err != nil && slices.Contains(programsOnPath, c.args[0]) {
		// They are there even where a test has changed PATH.
		path, err = exec.LookPath(c.args[0])
	}
	if err != nil && interp.IsBuiltin(c.args[0]) && !slices.Contains(programsOnPath, c.args[0]) {
		status := 0
		if shell.Builtin(ctx, c.args) != nil {
			status = 1
		}
		return c.verdict(ctx, status, 0)
	}
	// No number of nots turns a program that never ran into a pass.
	if err != nil {
		note(ctx, func(o *Outcome) { o.Missing = c.args[0] })
		fmt.Fprintln(shell.Stderr, err)
		return interp.ExitStatus(statusMissing)
	}
	state, err := f.runProgram(ctx, path, c)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		fmt.Fprintln(shell.Stderr, err)
		return interp.ExitStatus(statusNoStart)
	case c.crash && host.MayHaveAborted(state):
		return c.verdict(ctx, statusSignaled+int(syscall.SIGABRT), syscall.SIGABRT)
	case host.Killer(state) != 0:
		return c.verdict(ctx, shellStatus(statusSignaled+int(host.Killer(state))), host.Killer(state))
	default:
		return c.verdict(ctx, shellStatus(state.ExitCode()), 0)
	}
}

// shellStatus keeps a status of Windows, which has 32 bits, from being cut down to 0.
func shellStatus(status int) int { return min(status, math.MaxUint8) }

// verdict follows LLVM's not: a crash is a failure unless --crash asks for one.
func (c call) verdict(ctx context.Context, status int, signal syscall.Signal) error {
	switch {
	case c.crash && signal != 0:
		status = 0
	case c.crash:
		fmt.Fprintf(interp.HandlerCtx(ctx).Stderr, "not --crash: %s exited with status %d, and did not crash\n", c.args[0], status)
		status = 1
	case signal != 0:
		if signal != syscall.SIGPIPE {
			note(ctx, func(o *Outcome) { o.Signal = signal })
		}
		return interp.ExitStatus(status)
	}
	if c.nots%2 == 1 {
		status = 1 - min(status, 1)
	}
	if status == 0 {
		return nil
	}
	return interp.ExitStatus(status)
}

func (f *family) runProgram(ctx context.Context, path string, c call) (*os.ProcessState, error) {
	shell := interp.HandlerCtx(ctx)
	environment := make([]string, 0, len(c.variables))
	for name, value := range c.variables {
		environment = append(environment, name+"="+value)
	}
	slices.Sort(environment)
	args := slices.Clone(c.args)
	for i, arg := range args {
		if arg == "/dev/null" {
			args[i] = os.DevNull
		}
	}
	var command *exec.Cmd
	var group *host.Group
	var err error
	// A script that a line has just written stays busy while another test's fork holds it open.
	for delay := time.Millisecond; delay < grace; delay *= 2 {
		command = &exec.Cmd{
			Path: path, Args: args, Env: environment, Dir: shell.Dir,
			Stdin: shell.Stdin, Stdout: shell.Stdout, Stderr: shell.Stderr, WaitDelay: grace,
		}
		if group, err = f.start(command); !errors.Is(err, syscall.ETXTBSY) {
			break
		}
		time.Sleep(delay)
	}
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, group.Kill)
	err = command.Wait()
	if group.Release() {
		stop()
	}
	if command.ProcessState == nil {
		return nil, err
	}
	return command.ProcessState, nil
}

func (f *family) start(command *exec.Cmd) (*host.Group, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.closed {
		return nil, errors.New("the test has ended")
	}
	group, err := host.Start(command)
	if err == nil {
		f.groups[group] = true
	}
	return group, err
}
