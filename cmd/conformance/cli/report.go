package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/reports"
)

func newReportCommand() *cobra.Command {
	var outputs reports.Files
	var expect []string
	command := &cobra.Command{
		Use:   "report RESULTS",
		Short: "Write the summary and reports of a saved run again",
		Long: `Write the summary and reports of a saved run again. RESULTS is what run --json
wrote, or the journal that a killed run left. The exit status is the run's.`,
		Example: `  conformance report results.json --html report.html
  conformance report results.json.journal --json results.json --junit results.xml`,
		Args: needs("one file of results", cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, paths []string) error {
			run, err := reports.Load(paths[0])
			if err != nil {
				return err
			}
			if expect != nil {
				if err := rejudge(run, expect); err != nil {
					return err
				}
			}
			return republish(command, run, append(paths, expect...), outputs)
		},
	}
	registerOutputs(command.Flags(), &outputs)
	command.Flags().StringArrayVar(&expect, "expect", nil, "judge the results again, by this file of known defects; may be repeated")
	return command
}

// needs says what the arguments should be, where cobra would only count them.
func needs(what string, check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if check(command, args) != nil {
			return fmt.Errorf("%s takes %s: %s", command.Name(), what, command.UseLine())
		}
		return nil
	}
}
