package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/reports"
)

func newListCommand(program *harness.Program) *cobra.Command {
	var s selection
	command := &cobra.Command{
		Use:   "list [PATH...]",
		Short: "Show what would run where, and why not elsewhere",
		RunE: func(command *cobra.Command, paths []string) error {
			if err := readLitVariables(command, paths); err != nil {
				return err
			}
			return s.list(command, program, paths)
		},
	}
	s.register(command, program)
	return command
}

func (s *selection) list(command *cobra.Command, program *harness.Program, paths []string) error {
	p, err := s.plan(command, program, paths)
	if err != nil {
		return err
	}
	defer p.Close()
	p.run.Results = p.plan.Preview()
	if len(p.run.Results) == 0 && p.nothingToRun != nil {
		return p.nothingToRun
	}
	if err := reports.WritePreview(command.OutOrStdout(), p.run); err != nil {
		return err
	}
	isBroken := func(result reports.Result) bool { return result.Code == reports.Unresolved }
	if len(p.gates) > 0 || slices.ContainsFunc(p.run.Results, isBroken) {
		return errFailed
	}
	return nil
}
