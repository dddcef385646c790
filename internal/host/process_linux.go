package host

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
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

// Killer is the signal that killed a process, or 0 if it exited.
func Killer(state *os.ProcessState) syscall.Signal {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal()
	}
	return 0
}

// MayHaveAborted reports whether a process ended as it does when it calls abort.
func MayHaveAborted(state *os.ProcessState) bool { return Killer(state) == syscall.SIGABRT }

// ShellCommand runs a line that the user wrote for the system's shell.
func ShellCommand(line string) *exec.Cmd { return exec.Command("sh", "-c", line) }

// Python is the usual name of Python 3.
func Python() string { return "python3" }
