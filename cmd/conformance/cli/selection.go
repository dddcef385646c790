package cli

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/harness"
)

// selection is the flags that say which tests run where; list and run share them.
type selection struct {
	deviceFlags
	files             fileFlags
	suites, tests     []string
	filter, filterOut patterns
	shard             shard
	expect            []string
	rerunFailed       string
	requireFeatures   []string
}

func (s *selection) register(command *cobra.Command, program *harness.Program) {
	s.deviceFlags.register(command)
	s.registerBuilds(command)
	s.registerBundle(command)
	s.files.register(command)
	var names []string
	for _, suite := range program.Suites {
		names = append(names, suite.Name)
	}
	flags := command.Flags()
	flags.StringSliceVar(&s.suites, "suite", nil, "only these suites: "+strings.Join(names, ", "))
	flags.StringArrayVar(&s.tests, "test", nil, "only the test with exactly this id, at whichever level has it; may be repeated")
	flags.Var(&s.filter, "filter", "only tests whose id matches; if repeated, any of them")
	flags.Var(&s.filterOut, "filter-out", "leave out tests whose id matches; may be repeated")
	flags.Var((*labelFilter)(&s.options.LabelFilter), "label-filter", "only tests whose labels match this query of Ginkgo's")
	flags.Var((*level)(&s.options.Level), "level", "how much to test: "+strings.Join(levelNames(), ", "))
	flags.Var(&s.shard, "shard", "only share I of N, counted from 1")
	flags.IntVar(&s.shard.index, "run-shard", 0, "lit's spelling of I in --shard")
	flags.IntVar(&s.shard.count, "num-shards", 0, "lit's spelling of N in --shard")
	flags.StringArrayVar(&s.expect, "expect", nil, "a file of known defects; may be repeated")
	flags.StringVar(&s.rerunFailed, "rerun-failed", "", "only what failed in this result file, at its level and seed")
	flags.StringArrayVar(&s.requireFeatures, "require-features", nil, "fail unless this tag expression holds on every selected device; may be repeated")
	complete(command, "suite", names...)
	complete(command, "level", levelNames()...)
}

func (s *selection) matches(test string) bool {
	isNamed := len(s.tests) == 0 || slices.Contains(s.tests, test)
	return isNamed && s.filter.allow(test) && !s.filterOut.match(test)
}

// suitesToList spares a run the listing of suites that no filter can match. Nil stands for all.
func (s *selection) suitesToList() []string {
	if len(s.suites) > 0 {
		return s.suites
	}
	var names []string
	for _, pattern := range s.filter {
		name, _, isInOneSuite := strings.Cut(anchoredPrefix(pattern), "/")
		if !isInOneSuite {
			return nil
		}
		names = append(names, name)
	}
	return names
}

// anchoredPrefix is the text with which everything that a pattern matches must start.
func anchoredPrefix(pattern *regexp.Regexp) string {
	tree, err := syntax.Parse(pattern.String(), syntax.Perl)
	if err != nil || tree.Op != syntax.OpConcat || tree.Sub[0].Op != syntax.OpBeginText {
		return ""
	}
	if first := tree.Sub[1]; first.Op == syntax.OpLiteral && first.Flags&syntax.FoldCase == 0 {
		return string(first.Rune)
	}
	return ""
}

// narrowsTests reports whether the flags leave out any test.
func (s *selection) narrowsTests() bool {
	return len(s.suites)+len(s.tests)+len(s.filter)+len(s.filterOut) > 0 || s.rerunFailed != "" || s.options.Case != "" || s.options.LabelFilter != nil
}
