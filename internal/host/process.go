// Package host is all that the program asks of the operating system: process trees that
// never outlive a run, the event pipe, signals, libraries, and files that are replaced whole.
package host

import (
	"context"
	"os/exec"
	"time"
)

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
