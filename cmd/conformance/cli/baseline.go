package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

func newBaselineCommand() *cobra.Command {
	var path string
	command := &cobra.Command{
		Use:   "baseline RESULTS.json",
		Short: "Write or update the expectation file under which these results pass",
		Long: `Write or update the expectation file under which these results pass.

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
	partial := run.Stopped != "" || run.Shard != nil && run.Shard.Count > 1 || len(inexcusable) > 0
	updated, err := requirements.UpdateBaseline(path, observations, partial)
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
	fmt.Fprintf(out, "%s: %d added, %d narrowed, %d dropped\n", path, updated.Added, len(updated.Narrowed), len(updated.Dropped))
	if len(inexcusable) > 0 {
		first := inexcusable[0]
		return failure{fmt.Errorf("no expectation can excuse %d of the results, such as %s of %q on %q: %.200q",
			len(inexcusable), first.Code, first.Test, first.Device, first.Message)}
	}
	return nil
}

// ownXFail is the reason of a result that the test's own tag excused.
const ownXFail = "its XFAIL holds on this device"

// observe undoes what expectations did to the results, and sets aside the failures that they cannot touch.
func observe(run *reports.Run) (observations []requirements.Observation, inexcusable []reports.Result) {
	features := map[string]*requirements.Features{}
	for _, d := range run.Devices {
		features[d.ID] = requirements.NewFeatures(d.Features...)
	}
	for _, r := range run.Results {
		o := requirements.Observation{Test: r.Test, Device: features[r.Device], Message: r.Message}
		switch {
		case r.Code == reports.Unsupported, r.Code == reports.FlakyPass, r.Code == reports.XFail && r.Reason == ownXFail:
			continue
		case r.Code == reports.Pass, r.Code == reports.XPass && r.Reason != "":
			o.Passed = true
		case r.Code == reports.Unresolved, r.Code == reports.XPass, isDriverCheck(r.Test):
			inexcusable = append(inexcusable, r)
			continue
		case len(r.Failures) == 0:
			o.Failures = []requirements.Failure{{Kind: string(cmp.Or(r.Kind, reports.KindMismatch))}}
		}
		for _, f := range r.Failures {
			o.Failures = append(o.Failures, requirements.Failure{Case: f.Case, Kind: string(f.Kind)})
		}
		observations = append(observations, o)
	}
	return observations, inexcusable
}
