package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
)

type testOnDevice struct{ test, device string }

// earlierRun is what --rerun-failed names. A rerun is green only if each of its failures ran again and passed.
type earlierRun struct {
	path string
	// ran holds every test that was not skipped, and failed those of them that failed.
	ran, failed map[testOnDevice]bool
}

// readEarlierRun takes from the earlier run the level and the seed that the user left open.
func (s *selection) readEarlierRun(command *cobra.Command) (*earlierRun, error) {
	run, err := reports.Load(s.rerunFailed)
	if err != nil {
		return nil, err
	}
	if run.Level != "" && !command.Flags().Changed("level") {
		if err := (*level)(&s.options.Level).Set(run.Level); err != nil {
			return nil, fmt.Errorf("%s: %w", s.rerunFailed, err)
		}
	}
	if run.Level != "" && !command.Flags().Changed("seed") {
		s.options.Seed = run.Seed
	}
	if run.Shard != nil && s.shard.count > 0 {
		if s.shard != (shard{run.Shard.Index, run.Shard.Count}) {
			return nil, fmt.Errorf("%s holds shard %d/%d, and not %s", s.rerunFailed, run.Shard.Index, run.Shard.Count, &s.shard)
		}
		// The failures are this shard's share already.
		s.shard = shard{}
	}
	earlier := &earlierRun{path: s.rerunFailed, ran: map[testOnDevice]bool{}, failed: map[testOnDevice]bool{}}
	unresolved := false
	for _, result := range run.Results {
		if reports.IsDriverCheck(result.Test) {
			return nil, fmt.Errorf("%s failed in %s, so tests are missing there; repeat the whole run", result.Test, s.rerunFailed)
		}
		key := testOnDevice{result.Test, result.Device}
		earlier.ran[key] = result.Code != reports.Unsupported
		if result.Code.Failing() {
			earlier.failed[key] = true
		}
		unresolved = unresolved || result.Code == reports.Unresolved
	}
	if run.Stopped != "" && !unresolved {
		return nil, fmt.Errorf("the run in %s did not finish (%s); repeat the whole run", s.rerunFailed, run.Stopped)
	}
	if len(earlier.failed) == 0 {
		return nil, fmt.Errorf("nothing to run: no test failed in %s", s.rerunFailed)
	}
	return earlier, nil
}

// choose keeps the items that failed, and as companions those that ran in a batch with one.
func (e *earlierRun) choose(items []*lit.Item) []*lit.Item {
	wanted := map[string]bool{}
	for _, item := range items {
		item.Companion = !e.failed[testOnDevice{item.Test, item.Device}]
		if !item.Companion {
			wanted[item.Batch] = true
		}
	}
	return slices.DeleteFunc(items, func(item *lit.Item) bool {
		return item.Companion && (item.Independent || !wanted[item.Batch])
	})
}

// leftOut describes the earlier failures that are absent from the results or skipped there. It is empty if there is none.
func (e *earlierRun) leftOut(results []reports.Result, among map[testOnDevice]bool) string {
	missing := maps.Clone(among)
	for _, result := range results {
		if result.Code != reports.Unsupported {
			delete(missing, testOnDevice{result.Test, result.Device})
		}
	}
	if len(missing) == 0 {
		return ""
	}
	first := slices.MinFunc(slices.Collect(maps.Keys(missing)), func(a, b testOnDevice) int {
		return cmp.Or(cmp.Compare(a.test, b.test), cmp.Compare(a.device, b.device))
	})
	return fmt.Sprintf("%d of the failures in %s, such as %q on %q, cannot run here or were left out", len(missing), e.path, first.test, first.device)
}

// amongPlanned narrows the failures to those of one shard's plan.
func (e *earlierRun) amongPlanned(planned []reports.Result) map[testOnDevice]bool {
	among := map[testOnDevice]bool{}
	for _, result := range planned {
		if key := (testOnDevice{result.Test, result.Device}); e.failed[key] {
			among[key] = true
		}
	}
	return among
}
