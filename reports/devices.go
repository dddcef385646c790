package reports

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/internal/text"
)

const featureColumns = 96

// WriteDevices lists each device with its features, and each driver that offered no device.
func WriteDevices(w io.Writer, run *Run) error {
	out := bufio.NewWriter(w)
	for i, device := range run.Devices {
		if i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintf(out, "%s: %s\n", text.OneLine(device.ID), text.OneLine(device.Name))
		fmt.Fprintf(out, "  runtime %s, backend %s", text.OneLine(device.Runtime), text.OneLine(device.Backend))
		if driver := device.driver(); driver != "" {
			fmt.Fprintf(out, ", driver %s", driver)
		}
		if device.library() != "" {
			fmt.Fprintf(out, "\n  loaded from %s", text.OneLine(device.library()))
		}
		for _, name := range slices.Sorted(maps.Keys(device.Limits)) {
			fmt.Fprintf(out, "\n  %s: %d", text.OneLine(name), device.Limits[name])
		}
		fmt.Fprint(out, "\n", text.Indent(text.Wrap(compactFeatures(device.Features), featureColumns), "    "))
	}
	if len(run.Devices) > 0 && len(run.Drivers) > 0 {
		fmt.Fprintln(out)
	}
	fmt.Fprint(out, driverSection(run.Drivers))
	return out.Flush()
}

func (d Device) driver() string { return text.OneLine(strings.TrimSpace(d.Driver + " " + d.Version)) }

// library is the driver's own file, if that is known.
func (d Device) library() string {
	if len(d.Libraries) == 0 {
		return ""
	}
	return d.Libraries[0]
}

func driverSection(problems []DriverProblem) string {
	var out strings.Builder
	for _, problem := range problems {
		reason := strings.Join(strings.Fields(text.Excerpt(problem.Reason, excerptLimit)), " ")
		fmt.Fprintf(&out, "%s: %s\n", text.OneLine(strings.TrimSpace(problem.Runtime+" "+problem.Path)), reason)
	}
	return titled("Drivers that offered no device:", out.String())
}

// compactFeatures lists features for a person to read.
func compactFeatures(features []string) []string {
	names := featurelist.Compact(features)
	for i, name := range names {
		names[i] = text.OneLine(name)
	}
	return names
}
