package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/reports"
)

// gdb's breakpoints must wait for the driver, which is loaded after the program has started.
var gdb = []string{"gdb", "-q", "-ex", "set breakpoint pending on", "--args"}

func newDebugCommand(program *harness.Program) *cobra.Command {
	var f deviceFlags
	command := &cobra.Command{
		Use:   "debug TEST [-- COMMAND...]",
		Short: "Run one test in the foreground, under gdb or another command",
		Long: `Run one test with the terminal attached, no time limit and nothing clipped.

The test runs under COMMAND. Without one, it runs under gdb if that is installed and the input
is a terminal, and otherwise by itself. The exit status is 0 if the test's last run passed.`,
		Example: `  conformance debug subgroup/ids/uint32/sg8/partial --device opencl-pocl-cpu-0
  conformance debug subgroup/ids/uint32/sg8/partial --device opencl-pocl-cpu-0 -- strace -f`,
		Args: func(command *cobra.Command, args []string) error {
			if dash := command.ArgsLenAtDash(); dash != 1 && (dash >= 0 || len(args) != 1) {
				return errors.New("debug takes one test, and then a command only after --")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error { return f.debug(command, program, args[0], args[1:]) },
	}
	f.register(command)
	f.registerBuilds(command)
	f.registerBundle(command)
	f.registerInputs(command)
	command.Flags().StringVar(&f.options.Case, "case", "", "run only this sub-case")
	return command
}

func (f *deviceFlags) debug(command *cobra.Command, program *harness.Program, id string, launcher []string) error {
	if _, err := exec.LookPath(gdb[0]); err == nil && len(launcher) == 0 && term.IsTerminal(int(os.Stdin.Fd())) {
		launcher = gdb
	}
	f.options.Launcher, f.options.Jobs = launcher, 1
	found, err := f.findOne(command, program, id)
	if err != nil {
		return err
	}
	defer found.Close()
	var results []reports.Result
	state, err := found.Supervisor().Foreground(found.device, found.suite.Name, found.test.ID, func(result reports.Result) {
		result.Test, result.Device = found.test.ID, found.device.ID
		results = append(results, result)
		reports.WriteInFull(command.OutOrStdout(), &result)
	})
	switch {
	case err != nil:
		return err
	case len(results) == 0:
		return failure{fmt.Errorf("the test did not finish (%v)", state)}
	case results[len(results)-1].Code.Failing():
		return errFailed
	case !state.Success():
		return failure{fmt.Errorf("the process failed after the test (%v)", state)}
	default:
		return nil
	}
}
