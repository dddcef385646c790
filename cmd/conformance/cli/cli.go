// Package cli is the conformance command. A program that calls Main with suites
// of its own gets every command, runtime and report for them.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/lit/supervise"
	"github.com/conformance/conformance/suites"
)

// Exit statuses.
const (
	exitPassed    = 0
	exitFailed    = 1
	exitWrongCall = 2
)

const ballastBytes = 32 << 20

// failure is an error that exits with status 1. Any other is a wrong call, with status 2.
type failure struct{ error }

// errFailed is the failure of a command that has said why itself.
var errFailed = failure{errors.New("failed")}

// Main runs the command line of this process and returns its exit status. Call it first
// thing in main, since workers are the same program run again. Version may be empty.
func Main(version string, all ...suites.Suite) int {
	return run(newProgram(all), version)
}

func run(program *harness.Program, version string) int {
	// Never touched, this costs no memory, but spares a small heap most of its collections.
	ballast := make([]byte, ballastBytes)
	defer runtime.KeepAlive(ballast)
	if supervise.IsWorker() {
		return program.Work()
	}
	ctx, stop := interruptible()
	defer stop()
	err := newRootCommand(program, version).ExecuteContext(ctx)
	if err == nil {
		return exitPassed
	}
	if !errors.Is(err, errFailed) {
		fmt.Fprintln(os.Stderr, "conformance:", err)
	}
	if errors.As(err, &failure{}) || ctx.Err() != nil {
		return exitFailed
	}
	return exitWrongCall
}

// interruptible ends its context at the first signal, and leaves a second one to kill the process.
func interruptible() (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	// A closed console, as in `run | head`, must not cost the reports.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		select {
		case received := <-signals:
			cancel(fmt.Errorf("interrupted by %s", unix.SignalName(received.(syscall.Signal))))
			signal.Reset(syscall.SIGINT)
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}

func newRootCommand(program *harness.Program, version string) *cobra.Command {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	root := &cobra.Command{
		Use:   "conformance",
		Short: "Check that OpenCL, CUDA and SYCL devices do what they claim",
		Long: `Check that OpenCL, CUDA and SYCL devices do what they claim.

Exit status: 0 all passing; 1 something failing, or the run did not finish;
2 a wrong call, an absent device, or nothing to run.`,
		Version:       version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, command.CommandPath())
	})
	root.AddCommand(
		newDevicesCommand(program), newListCommand(program), newRunCommand(program),
		newReportCommand(), newMergeCommand(), newDiffCommand(), newBaselineCommand(),
		newSelfcheckCommand(program), newReproCommand(program),
	)
	return root
}
