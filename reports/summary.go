package reports

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/conformance/conformance/internal/text"
)

// WriteSummary writes the text that ends a run. Its last line is "N passed, N failed, N skipped".
// Its advice names the file results, which may be empty.
func WriteSummary(w io.Writer, run *Run, results string) error {
	out := bufio.NewWriter(w)
	counts := tallyOf(run.Results)
	findings := run.Findings(Code.Failing)
	sections := append([]string{failureSection(findings)}, noteSections(run)...)
	for _, section := range append(sections, matrixSection(run.cells(), counts), adviceSection(run, findings, results)) {
		if section != "" {
			fmt.Fprintln(out, section)
		}
	}
	if seconds := run.BuildSeconds(); seconds >= 1 {
		fmt.Fprintf(out, "Building kernels took %.0f s, summed over the workers.\n", seconds)
	}
	if run.Shard != nil {
		fmt.Fprintf(out, "This is shard %d of %d.\n", run.Shard.Index, run.Shard.Count)
	}
	if counts[XFail] > 0 {
		fmt.Fprintf(out, "%d really passed, and %d failed as expected (XFAIL); the last line counts both as passed.\n",
			counts[Pass]+counts[FlakyPass], counts[XFail])
	}
	if run.Stopped != "" {
		fmt.Fprintf(out, "The run did not finish, and so it fails: %s\n", text.OneLine(run.Stopped))
	}
	fmt.Fprintf(out, "%d passed, %d failed, %d skipped\n", counts.passed(), counts.failed(), counts[Unsupported])
	return out.Flush()
}

// noteSections tells what did not fail the run but deserves a look. A section is a title and indented lines, or empty.
func noteSections(run *Run) []string {
	return []string{
		nowhereSection(run),
		driverSection(run.Drivers),
		titled("Warnings:", text.Printable(strings.Join(run.Warnings, "\n"))),
	}
}

func titled(title, body string) string {
	if body == "" {
		return ""
	}
	return title + "\n" + text.Indent(body, "  ")
}

func matrixSection(cells []*cell, total tally) string {
	if len(cells) == 0 {
		return ""
	}
	columns := slices.DeleteFunc(slices.Clone(codes[:]), func(code Code) bool { return total[code] == 0 && code != Pass && code != Fail })
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	row := func(suite, device string, value func(Code) any, last string) {
		fmt.Fprintf(table, "%s\t%s\t", text.OneLine(suite), text.OneLine(device))
		for _, code := range columns {
			fmt.Fprintf(table, "%*v\t", max(len(code), len(fmt.Sprint(total[code]))), value(code))
		}
		fmt.Fprintf(table, "%8s\n", last)
	}
	row("suite", "device", func(code Code) any { return code }, "seconds")
	for _, c := range cells {
		row(c.suite, c.device, func(code Code) any { return c.counts[code] }, fmt.Sprintf("%.1f", c.seconds))
	}
	_ = table.Flush() // A strings.Builder cannot fail.
	return out.String()
}

// gap counts the tests that no device ran for want of one feature.
type gap struct {
	unmet string
	tests int
}

// ranNowhere counts the tests that were UNSUPPORTED on every device. A test that
// different devices refused for different reasons counts under each.
func ranNowhere(results []Result) (tests int, gaps []gap) {
	ran := map[string]bool{}
	for i := range results {
		if !results[i].isForAnotherRuntime() {
			ran[results[i].Test] = ran[results[i].Test] || results[i].Code != Unsupported
		}
	}
	counts, counted := map[string]int{}, map[[2]string]bool{}
	for i := range results {
		result := &results[i]
		if ran[result.Test] || result.isForAnotherRuntime() {
			continue
		}
		unmet := cmp.Or(text.Headline(result.Unmet), text.Headline(result.Reason), result.why(), "no reason given")
		if key := [2]string{result.Test, unmet}; !counted[key] {
			counted[key] = true
			counts[unmet]++
		}
	}
	for _, somewhere := range ran {
		if !somewhere {
			tests++
		}
	}
	for _, unmet := range slices.Sorted(maps.Keys(counts)) {
		gaps = append(gaps, gap{unmet, counts[unmet]})
	}
	slices.SortStableFunc(gaps, func(a, b gap) int { return b.tests - a.tests })
	return tests, gaps
}

func nowhereSection(run *Run) string {
	tests, gaps := ranNowhere(run.Results)
	where := "on no device"
	if run.Shard != nil {
		where += " in this shard"
	}
	var lines strings.Builder
	for _, g := range gaps {
		fmt.Fprintf(&lines, "%6d  %s\n", g.tests, g.unmet)
	}
	return titled(text.Plural(tests, "test")+" ran "+where+", by what was missing:", lines.String())
}
