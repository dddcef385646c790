package reports

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/conformance/conformance/internal/text"
)

// Limits, in bytes, on the text that a report shows. JSON keeps what the runner recorded.
const (
	excerptLimit = 4 << 10
	textLimit    = 64 << 10
)

// shownLanes bounds the rows of a lane table in text. HTML shows every lane.
const shownLanes = 16

// verdict is the code with its kind, as in "FAIL (build)".
func (r *Result) verdict() string {
	if r.Kind == "" || r.Code == Timeout {
		return text.OneLine(string(r.Code))
	}
	return text.OneLine(fmt.Sprintf("%s (%s)", r.Code, r.Kind))
}

// why is the best one-line account of a result.
func (r *Result) why() string {
	switch {
	case strings.TrimSpace(r.Message) != "":
		return text.Headline(r.Message)
	case r.Unmet != "":
		return text.Headline("needs " + r.Unmet)
	}
	return text.Headline(r.Reason)
}

// failedCases names the sub-cases that failed.
func (r *Result) failedCases() []string {
	var names []string
	for _, failure := range r.Failures {
		if failure.Case != "" {
			names = append(names, failure.Case)
		}
	}
	return names
}

// attempts is empty for a test that ran once.
func (r *Result) attempts() string {
	switch {
	case r.FailedAttempts > 0:
		return fmt.Sprintf("%d of %d failed", r.FailedAttempts, r.Attempts)
	case r.Attempts > 1:
		return fmt.Sprint(r.Attempts)
	}
	return ""
}

func (r *Result) counts() string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(r.Counts)) {
		parts = append(parts, fmt.Sprintf("%s %d", text.OneLine(name), r.Counts[name]))
	}
	return strings.Join(parts, ", ")
}

// explain tells all that a result holds, apart from its output. Each message is cut to limit bytes.
func (r *Result) explain(limit int) string {
	var out strings.Builder
	field := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&out, "%s: %s\n", label, strings.TrimSpace(text.Indent(text.Excerpt(value, limit), "  ")))
		}
	}
	out.WriteString(text.Indent(text.Excerpt(r.Message, limit), ""))
	for _, failure := range r.Failures {
		if !strings.Contains(r.Message, failure.Message) {
			field(strings.TrimSpace("case "+text.OneLine(failure.Case)), failure.Message)
		}
		out.WriteString(text.Indent(laneTable(failure.Lanes), "  "))
	}
	field("backtrace", strings.Join(r.Frames, "\n"))
	field("at", r.Location)
	field("steps", strings.Join(r.Steps, "\n"))
	field("failed cases", text.Some(r.failedCases(), 8))
	field("attempts", r.attempts())
	field("counts", r.counts())
	if !strings.Contains(r.Message, r.Unmet) {
		field("needs", r.Unmet)
	}
	if !strings.Contains(r.Message, r.Reason) {
		field("expectation", r.Reason)
	}
	field("tracker", r.Tracker)
	field("spec", r.Spec)
	field("rerun", r.Rerun)
	field("reproducer", r.Repro)
	return out.String()
}

// WriteInFull writes a result with nothing cut short.
func WriteInFull(w io.Writer, result *Result) {
	fmt.Fprintf(w, "%s: %s\n%s", result.verdict(), result.item(), text.Indent(result.explain(math.MaxInt32)+result.quotedOutput(math.MaxInt32), "    "))
}

// quotedOutput marks each line, so that what a test printed cannot pass for a line of ours.
func (r *Result) quotedOutput(limit int) string {
	return text.Indent(text.Excerpt(r.Output, limit), "| ")
}

// laneTable shows the lanes around the first wrong one.
func laneTable(lanes []Lane) string {
	if len(lanes) == 0 {
		return ""
	}
	wrong := slices.IndexFunc(lanes, func(lane Lane) bool { return lane.Wrong })
	first := max(0, min(wrong-shownLanes/2, len(lanes)-shownLanes))
	shown := lanes[first:min(first+shownLanes, len(lanes))]
	input := func(string) string { return "" }
	if slices.ContainsFunc(shown, func(lane Lane) bool { return lane.Input != "" }) {
		input = func(value string) string { return text.Headline(value) + "\t" }
	}

	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "lane\t%sexpected\tactual\t\n", input("input"))
	for _, lane := range shown {
		mark := ""
		if lane.Wrong {
			mark = "  <- wrong"
		}
		fmt.Fprintf(table, "%d\t%s%s\t%s\t%s\n", lane.Index, input(lane.Input), text.Headline(lane.Expected), text.Headline(lane.Actual), mark)
	}
	_ = table.Flush() // A strings.Builder cannot fail.
	if hidden := len(lanes) - len(shown); hidden > 0 {
		fmt.Fprintf(&out, "  (%s not shown)\n", text.Plural(hidden, "lane"))
	}
	return out.String()
}
