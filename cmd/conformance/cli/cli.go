// Package cli is the conformance command. A program that calls Main with suites
// of its own gets every command, runtime and report for them.
package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/lit/supervise"
	"github.com/conformance/conformance/suites"
)

// Exit statuses.
const (
	exitPassed    = 0
	exitFailed    = 1
	exitWrongCall = 2
)

// With SkipVariable set, a run whose tests no device can run exits with ExitSkipped. Package clitest sets it.
const (
	SkipVariable = "CONFORMANCE_MAY_SKIP"
	ExitSkipped  = 77
)

const ballastBytes = 32 << 20

// failure is an error that exits with status 1. Any other is a wrong call, with status 2.
type failure struct{ error }

// reported is a wrong call whose reports are written already, or belong to another run.
type reported struct{ error }

func (r reported) Unwrap() error { return r.error }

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
	command, err := newRootCommand(program, version).ExecuteC()
	if err == nil {
		return exitPassed
	}
	interrupted := command.Context() != nil && command.Context().Err() != nil
	status := exitFailed
	if !errors.As(err, &failure{}) && !interrupted {
		status = exitWrongCall
	}
	if status == exitWrongCall && !errors.As(err, &reported{}) {
		err = errors.Join(err, invalidateReports(command, os.Args[1:], err))
	}
	if !errors.Is(err, errFailed) {
		fmt.Fprintln(os.Stderr, "conformance:", text.Printable(err.Error()))
	}
	if isBisecting(os.Args[1:]) && !errors.As(err, &badCommit{}) {
		return exitUnjudged
	}
	if errors.As(err, &unsupported{}) && os.Getenv(SkipVariable) != "" {
		return ExitSkipped
	}
	return status
}

// longCommands finish their reports after a signal. The others die of it, as any tool does.
var longCommands = []string{"run", "selfcheck", "repro", "fuzz", "build"}

func prepareProcess(command *cobra.Command, _ []string) {
	if slices.Contains(longCommands, command.Name()) {
		command.SetContext(host.Interruptible(command.Context()))
	} else {
		// These commands hold whole result files, and should not need twice their memory.
		debug.SetGCPercent(15)
	}
}

func newRootCommand(program *harness.Program, version string) *cobra.Command {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	root := &cobra.Command{
		Use:   "conformance",
		Short: "Check that OpenCL, CUDA, SYCL and Vulkan devices do what they claim",
		Long: `Check that OpenCL, CUDA, SYCL and Vulkan devices do what they claim.

Exit status: 0 all passing; 1 something failing, or the run did not finish;
2 a wrong call, an absent device, or nothing to run;
125 under --bisect, a commit that cannot be judged.`,
		Version:          version,
		SilenceUsage:     true,
		SilenceErrors:    true,
		PersistentPreRun: prepareProcess,
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, command.CommandPath())
	})
	root.AddCommand(
		newDevicesCommand(program), newListCommand(program), newShowCommand(program), newRunCommand(program), newDebugCommand(program),
		newReportCommand(), newMergeCommand(), newDiffCommand(), newBaselineCommand(), newClaimsCommand(),
		newSelfcheckCommand(program), newReproCommand(program), newFuzzCommand(program), newBuildCommand(program),
	)
	for _, command := range root.Commands() {
		guardFlags(command)
	}
	return root
}
