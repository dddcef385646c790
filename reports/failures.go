package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

// Past these bounds a cause gets one line, and then none. The files hold every failure.
const (
	explainedCauses = 40
	listedCauses    = 200
)

// failureSection shows each cause with its extent and its simplest example.
func failureSection(findings []*Finding) string {
	var out strings.Builder
	for i, finding := range findings[:min(len(findings), listedCauses)] {
		example := finding.Results[0]
		if i > 0 && i <= explainedCauses {
			out.WriteString("\n")
		}
		fmt.Fprintf(&out, "%s: %s", example.verdict(), example.item())
		if others := len(finding.Results) - 1; others > 0 {
			fmt.Fprintf(&out, ", and %d more with this cause", others)
		}
		out.WriteString("\n")
		if example.Code != Unresolved && !IsDriverCheck(example.Test) {
			fmt.Fprintf(&out, "    cause: %s\n", text.OneLine(finding.Cause))
		}
		if i < explainedCauses {
			out.WriteString(text.Indent(example.explain(excerptLimit)+example.quotedOutput(excerptLimit)+finding.others(), "    "))
		}
	}
	if len(findings) > listedCauses {
		fmt.Fprintf(&out, "... and %s: see the --html or --json report.\n", text.Plural(len(findings)-listedCauses, "more cause"))
	}
	return out.String()
}

func (f *Finding) others() string {
	if len(f.Results) == 1 {
		return ""
	}
	tests := make([]string, len(f.Results)-1)
	for i, other := range f.Results[1:] {
		tests[i] = other.Test
	}
	return "also: " + text.Some(tests, 4) + "\n"
}

// adviceSection tells whose the failures are, and what to do about them. Results is a file that holds them, if there is one.
func adviceSection(run *Run, findings []*Finding, results string) string {
	devices, described := run.devicesByID(), map[string]bool{}
	var drivers []string
	causes := 0
	for _, finding := range findings {
		example, d := finding.Results[0], devices[finding.Device]
		if example.Kind == "" || IsDriverCheck(example.Test) || d.Driver == "" {
			continue
		}
		causes++
		if !described[d.ID] {
			described[d.ID] = true
			drivers = append(drivers, fmt.Sprintf("%s (%s)", text.OneLine(d.ID), d.driver()))
		}
	}
	if causes == 0 {
		return ""
	}
	slices.Sort(drivers)
	steps := ""
	if results == "" {
		results = "results.json"
		steps = "run again with --json results.json, and then:\n"
	}
	file := text.OneLine(text.Argument(results))
	steps += fmt.Sprintf("conformance repro %[1]s      writes a standalone reproducer for each cause\n"+
		"conformance baseline %[1]s   records them as known, for run --expect known-defects.yaml\n"+
		"conformance claims %[1]s     shows which of the device's claims hold\n", file)
	return titled(fmt.Sprintf("These failures have %s. They are findings about the driver of %s. Next:",
		text.Plural(causes, "likely cause"), strings.Join(drivers, " and of ")), steps)
}
