package cli

import (
	"github.com/spf13/cobra"

	"github.com/conformance/conformance/reports"
)

func newMergeCommand() *cobra.Command {
	var outputs reports.Files
	command := &cobra.Command{
		Use:   "merge SHARD...",
		Short: "Join the results of every shard of a run",
		Long: `Join the results, or journals, of every shard of a run. The exit status is that of
the whole run, or 2 if a shard is missing, repeated or from another run.`,
		Example: `  conformance merge shard-*.json --json results.json --junit results.xml`,
		Args:    needs("the results of every shard", cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, paths []string) error {
			parts, err := loadAll(paths)
			if err != nil {
				return err
			}
			run, err := reports.Merge(parts)
			if err != nil {
				return err
			}
			return republish(command, run, paths, outputs)
		},
	}
	registerOutputs(command.Flags(), &outputs)
	return command
}

func loadAll(paths []string) ([]reports.Part, error) {
	parts := make([]reports.Part, len(paths))
	for i, path := range paths {
		run, err := reports.Load(path)
		if err != nil {
			return nil, err
		}
		parts[i] = reports.Part{Name: path, Run: run}
	}
	return parts, nil
}
