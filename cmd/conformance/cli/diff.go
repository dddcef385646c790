package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/reports"
)

var diffFormats = map[string]func(*reports.Difference, io.Writer) error{
	"text":     (*reports.Difference).WriteText,
	"markdown": (*reports.Difference).WriteMarkdown,
}

func newDiffCommand() *cobra.Command {
	var format string
	var pair string
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what changed between two runs",
		Long: `Show the regressions, fixes, tests that stopped running and changed features between
two runs. Devices pair by id. The exit status is 1 for a regression or lost coverage.`,
		Example: `  conformance diff main.json change.json --format markdown > comment.md`,
		Args:    needs("two files of results", cobra.ExactArgs(2)),
		RunE: func(command *cobra.Command, paths []string) error {
			write, known := diffFormats[format]
			if !known {
				return fmt.Errorf("--format is text or markdown, not %q", format)
			}
			runs, err := loadAll(paths)
			if err != nil {
				return err
			}
			if pair != "" {
				older, newer, _ := strings.Cut(pair, "=")
				if err := reports.PairDevices(runs[0].Run, runs[1].Run, older, newer); err != nil {
					return fmt.Errorf("--pair %s: %w", pair, err)
				}
			}
			difference := reports.Diff(runs[0].Run, runs[1].Run)
			if err := write(difference, command.OutOrStdout()); err != nil {
				return failure{err}
			}
			if difference.Failed() {
				return errFailed
			}
			return nil
		},
	}
	command.Flags().StringVar(&format, "format", "text", "text, or markdown for a pull request")
	command.Flags().StringVar(&pair, "pair", "", "compare two different devices: OLD-ID=NEW-ID")
	complete(command, "format", "text", "markdown")
	return command
}
