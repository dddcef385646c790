package cli

import (
	"fmt"
	"io"
	"runtime/debug"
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
			difference, err := compareFiles(paths[0], paths[1], pair)
			if err != nil {
				return err
			}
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

func compareFiles(olderPath, newerPath, pair string) (*reports.Difference, error) {
	olderID, newerID, _ := strings.Cut(pair, "=")
	load := func(path, device string) (*reports.Run, error) {
		run, err := reports.Load(path)
		if err != nil || pair == "" {
			return run, err
		}
		if err := run.KeepDevice(device, newerID); err != nil {
			return nil, fmt.Errorf("--pair %s: %w", pair, err)
		}
		return run, nil
	}
	before, err := load(olderPath, olderID)
	if err != nil {
		return nil, err
	}
	older := reports.NewOlder(before)
	// The memory of the first run then serves for the second.
	debug.FreeOSMemory()
	after, err := load(newerPath, newerID)
	if err != nil {
		return nil, err
	}
	return reports.Diff(older, after), nil
}
