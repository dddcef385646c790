package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/shell"

	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/reports"
)

// litFlags are lit's flags for what the console shows.
type litFlags struct {
	shown                    map[reports.Code]*bool
	timeTests, noProgressBar bool
}

var showableCodes = []reports.Code{reports.Unsupported, reports.Pass, reports.FlakyPass, reports.XFail}

func (f *litFlags) register(command *cobra.Command) {
	flags := command.Flags()
	f.shown = map[reports.Code]*bool{}
	for _, code := range showableCodes {
		f.shown[code] = flags.Bool("show-"+strings.ToLower(string(code)), false, "list the tests that are "+string(code))
	}
	flags.BoolVar(&f.timeTests, "time-tests", false, "list the slowest tests")
	flags.BoolVar(&f.noProgressBar, "no-progress-bar", false, "show progress as plain lines, as in a log")
	flags.BoolP("succinct", "s", false, "lit's flag for what is the default here")
}

// console hides a terminal, so that no bar is drawn on it.
func (f *litFlags) console(out io.Writer) io.Writer {
	if f.noProgressBar {
		return struct{ io.Writer }{out}
	}
	return out
}

const slowestShown = 20

func (f *litFlags) writeLists(out io.Writer, run *reports.Run) {
	for _, code := range showableCodes {
		for i := 0; *f.shown[code] && i < len(run.Results); i++ {
			if result := &run.Results[i]; result.Code == code {
				fmt.Fprintf(out, "%s: %s on %s\n", code, text.OneLine(result.Test), text.OneLine(result.Device))
			}
		}
	}
	if !f.timeTests {
		return
	}
	slowest := slices.SortedStableFunc(slices.Values(run.Results), func(a, b reports.Result) int { return cmp.Compare(b.Seconds, a.Seconds) })
	fmt.Fprintln(out, "Slowest tests:")
	for _, result := range slowest[:min(slowestShown, len(slowest))] {
		fmt.Fprintf(out, "%8.2f s  %s on %s\n", result.Seconds, text.OneLine(result.Test), text.OneLine(result.Device))
	}
}

// readLitVariables takes flags from lit's environment variables. They are for file tests only.
func readLitVariables(command *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	flags := command.Flags()
	words, err := shell.Fields(os.Getenv("LIT_OPTS"), os.Getenv)
	// The variable may hold flags of run, which list has no use for.
	flags.ParseErrorsAllowlist.UnknownFlags = command.Name() == "list"
	if err == nil && len(words) > 0 {
		err = flags.Parse(words)
		if err == nil && flags.NArg() > 0 {
			err = fmt.Errorf("%q is no flag", flags.Arg(0))
		}
	}
	if err != nil {
		return fmt.Errorf("LIT_OPTS: %w", err)
	}
	for _, name := range []string{"filter", "filter-out", "xfail"} {
		variable := "LIT_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		value := os.Getenv(variable)
		if value == "" || flags.Changed(name) {
			continue
		}
		if name != "xfail" {
			// lit ignores case, and writes an id as "suite :: path".
			value = "(?i)" + strings.ReplaceAll(value, " :: ", "/")
		}
		if err := flags.Set(name, value); err != nil {
			return fmt.Errorf("%s: %w", variable, err)
		}
	}
	return nil
}
