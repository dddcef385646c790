package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/conformance/conformance/reports"
)

func registerOutputs(flags *pflag.FlagSet, outputs *reports.Files) {
	flags.StringVar(&outputs.JUnit, "junit", "", "write JUnit XML to this file")
	flags.StringVar(&outputs.JSON, "json", "", "write the results as JSON to this file")
	flags.StringVar(&outputs.HTML, "html", "", "write a report for the browser to this file")
}

// invalidateReports keeps the reports of an earlier call from passing for those of one that was refused.
// It reads the arguments again, since a wrong flag ends their parsing.
func invalidateReports(command *cobra.Command, arguments []string, refusal error) error {
	if command.Flags().Lookup("junit") == nil {
		return nil
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	var outputs reports.Files
	registerOutputs(flags, &outputs)
	flags.StringVar(&outputs.JUnit, "xunit-xml-output", "", "")
	_ = flags.Parse(arguments) // What was read before a mistake still counts.

	// Any other word may name an input.
	others := slices.Clone(arguments)
	for i, word := range arguments {
		isOutputFlag := len(word) > 2 && word[:2] == "--" && flags.Lookup(word[2:]) != nil
		if isOutputFlag && i+1 < len(others) {
			others[i+1] = ""
		}
	}
	if earlier := command.Flags().Lookup("rerun-failed"); earlier != nil {
		others = append(others, earlier.Value.String())
	}
	return outputs.Invalidate("the call was refused: "+refusal.Error(), others...)
}

// checkOutputs refuses a report or a journal that cannot be written, or that would replace an input or one another.
func (f *runFlags) checkOutputs(inputs []string) error {
	if err := f.outputs.Check(inputs...); err != nil {
		return err
	}
	journal := f.journalPath()
	if err := (reports.Files{JSON: journal}).Check(inputs...); err != nil {
		return fmt.Errorf("cannot write the journal to %s: %w", journal, errors.Unwrap(err))
	}
	if journal != "" && f.outputs.Includes(journal) {
		return fmt.Errorf("%s cannot be both the journal and a report", journal)
	}
	return nil
}

// outputsAmongTests lists the outputs that lie under the paths of file tests and hold something that
// no run wrote. Such a file is a test, or what a test reads.
func (f *runFlags) outputsAmongTests(paths []string) []string {
	return slices.DeleteFunc(append(f.outputs.Paths(), f.journalPath()), func(output string) bool {
		info, err := os.Stat(output)
		if err != nil || info.Size() == 0 || reports.IsReport(output) || reports.IsJournal(output) {
			return true
		}
		return !slices.ContainsFunc(paths, func(folder string) bool { return liesUnder(output, folder) })
	})
}

func liesUnder(path, folder string) bool {
	resolve := func(path string) string {
		resolved, _ := filepath.EvalSymlinks(path)
		absolute, _ := filepath.Abs(resolved)
		return absolute
	}
	relative, err := filepath.Rel(resolve(folder), resolve(path))
	return err == nil && filepath.IsLocal(relative)
}

// republish writes the reports and summary of a run that was read from inputs, and fails if the run did.
func republish(command *cobra.Command, run *reports.Run, inputs []string, outputs reports.Files) error {
	if err := outputs.Check(inputs...); err != nil {
		return err
	}
	console := command.OutOrStdout()
	if outputs.Takes(os.Stdout) {
		console = command.ErrOrStderr()
	}
	if err := errors.Join(outputs.Write(run), reports.WriteSummary(console, run, cmp.Or(outputs.JSONFile(), inputs[0]))); err != nil {
		return failure{err}
	}
	if run.Failed() {
		return errFailed
	}
	return nil
}
