// Package host is all that the program asks of the operating system: process trees that
// never outlive a run, the event pipe, signals, libraries, and files that are replaced whole.
package host

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// Group is a started command together with every process that it starts.
type Group struct {
	id int
}

// Start starts command in a process group of its own, which dies with this
// process even under SIGKILL. The caller waits for command, and must call Kill.
func Start(command *exec.Cmd) (*Group, error) {
	if err := watchdog.start(); err != nil {
		return nil, err
	}
	// Pdeathsig covers the moment before the watchdog hears of the group.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := command.Start(); err != nil {
		return nil, err
	}
	group := &Group{id: command.Process.Pid}
	watchdog.add(group)
	return group, nil
}

// Kill kills what is left of the group. Calls after the first do nothing,
// since the group's number may have been given out again.
func (g *Group) Kill() {
	if watchdog.has(g) {
		_ = syscall.Kill(-g.id, syscall.SIGKILL)
		watchdog.remove(g)
	}
}

// Release forgets the group if it is empty, and reports whether it was.
// One that still has a process in the background needs Kill later.
func (g *Group) Release() bool {
	empty := errors.Is(syscall.Kill(-g.id, 0), syscall.ESRCH)
	if empty {
		watchdog.remove(g)
	}
	return empty
}

// Run runs a command to its end, or to that of ctx, and leaves none of its processes behind.
// Its error is about starting the command. How it ended is in command.ProcessState.
func Run(ctx context.Context, command *exec.Cmd) error {
	command.WaitDelay = StrayOutputWait
	group, err := Start(command)
	if err != nil {
		return err
	}
	defer group.Kill()
	defer context.AfterFunc(ctx, group.Kill)()
	if err := command.Wait(); command.ProcessState == nil {
		return err
	}
	return nil
}

// StrayOutputWait bounds the wait for a process that a command left holding its output.
const StrayOutputWait = 200 * time.Millisecond

// Killer is the signal that killed a process, or 0 if it exited.
func Killer(state *os.ProcessState) syscall.Signal {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal()
	}
	return 0
}
