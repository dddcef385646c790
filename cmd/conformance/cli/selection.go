package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/suites"
)

// selection is the flags that say which tests run where; list and run share them.
type selection struct {
	deviceFlags
	files             fileFlags
	suites            []string
	filter, filterOut pattern
	shard             shard
	expect            []string
	rerunFailed       string
	requireFeatures   string
}

func (s *selection) register(command *cobra.Command, program *harness.Program) {
	s.deviceFlags.register(command)
	s.files.register(command)
	var names []string
	for _, suite := range program.Suites {
		names = append(names, suite.Name)
	}
	flags := command.Flags()
	flags.StringSliceVar(&s.suites, "suite", nil, "only these suites: "+strings.Join(names, ", "))
	flags.Var(&s.filter, "filter", "only tests whose id matches")
	flags.Var(&s.filterOut, "filter-out", "leave out tests whose id matches")
	flags.Var((*level)(&s.options.Level), "level", "premerge or full")
	flags.Var(&s.shard, "shard", "only share I of N, counted from 1")
	flags.IntVar(&s.shard.index, "run-shard", 0, "lit's spelling of I in --shard")
	flags.IntVar(&s.shard.count, "num-shards", 0, "lit's spelling of N in --shard")
	flags.StringArrayVar(&s.expect, "expect", nil, "a file of known defects; may be repeated")
	flags.StringVar(&s.rerunFailed, "rerun-failed", "", "only what failed in this result file, at its level and seed")
	flags.StringVar(&s.requireFeatures, "require-features", "", "fail unless this tag expression holds on every selected device")
	complete(command, "suite", names...)
	complete(command, "level", string(suites.Premerge), string(suites.Full))
}

type testOnDevice struct{ test, device string }

// failedBefore reads --rerun-failed, and takes from it the level and seed that the user left open.
func (s *selection) failedBefore(command *cobra.Command) (map[testOnDevice]bool, error) {
	earlier, err := reports.Load(s.rerunFailed)
	if err != nil {
		return nil, err
	}
	if earlier.Level != "" && !command.Flags().Changed("level") {
		if err := (*level)(&s.options.Level).Set(earlier.Level); err != nil {
			return nil, fmt.Errorf("%s: %w", s.rerunFailed, err)
		}
	}
	if earlier.Level != "" && !command.Flags().Changed("seed") {
		s.options.Seed = earlier.Seed
	}
	failed := map[testOnDevice]bool{}
	for _, result := range earlier.Results {
		if result.Code.Failing() {
			failed[testOnDevice{result.Test, result.Device}] = true
		}
	}
	if len(failed) == 0 {
		return nil, fmt.Errorf("nothing to run: no test failed in %s", s.rerunFailed)
	}
	return failed, nil
}

func (s *selection) matches(test string) bool {
	return (s.filter.Regexp == nil || s.filter.MatchString(test)) && (s.filterOut.Regexp == nil || !s.filterOut.MatchString(test))
}
