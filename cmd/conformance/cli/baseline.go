package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

func newBaselineCommand() *cobra.Command {
	var path string
	command := &cobra.Command{
		Use:   "baseline RESULTS.json",
		Short: "Write or update the expectation file under which these results pass",
		Long: `Write or update the expectation file under which these results pass.

It also records what each device can do, so that a run fails if a device loses a capability.
Comments, reasons and entries for other tests or devices are kept. The exit status is 1 if
the results hold a failure that no expectation can excuse, such as an UNRESOLVED test.`,
		Args: needs("one file of results", cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			return baseline(command.OutOrStdout(), args[0], path)
		},
	}
	command.Flags().StringVar(&path, "expect", "known-defects.yaml", "the expectation file")
	return command
}

func baseline(out io.Writer, resultsPath, path string) error {
	run, err := reports.Load(resultsPath)
	if err != nil {
		return err
	}
	observations, inexcusable := observe(run)
	if len(run.Results) == 0 && run.Stopped != "" {
		return fmt.Errorf("%s has no results: %s", resultsPath, run.Stopped)
	}
	partial := !run.Complete || run.Stopped != "" || run.Shard != nil && run.Shard.Count > 1 || len(inexcusable) > 0
	updated, err := requirements.UpdateBaseline(path, observations, capabilitiesOf(run), partial)
	if err != nil {
		return err
	}
	if updated.Changed {
		if err := host.WriteFile(path, func(w io.Writer) error {
			_, err := w.Write(updated.Text)
			return err
		}); err != nil {
			return err
		}
	}
	for _, entry := range updated.Narrowed {
		fmt.Fprintf(out, "narrowed %q\n", entry)
	}
	for _, entry := range updated.Dropped {
		fmt.Fprintf(out, "dropped %q, whose reason was %q\n", entry, entry.Reason)
	}
	for _, id := range slices.Sorted(maps.Keys(updated.Lost)) {
		fmt.Fprintf(out, "accepted that %s has lost %s\n", text.OneLine(id), text.OneLine(strings.Join(featurelist.Compact(updated.Lost[id]), ", ")))
	}
	fmt.Fprintf(out, "%s: %d added, %d narrowed, %d dropped\n", text.OneLine(path), updated.Added, len(updated.Narrowed), len(updated.Dropped))
	if len(inexcusable) > 0 {
		first := inexcusable[0]
		return failure{fmt.Errorf("no expectation can excuse %d of the results, such as %s of %q on %q: %.200q",
			len(inexcusable), first.Code, first.Test, first.Device, first.Message)}
	}
	return nil
}
