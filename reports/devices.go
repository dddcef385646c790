package reports

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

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
		fmt.Fprint(out, "\n", text.Indent(wrap(compactFeatures(device.Features), featureColumns), "    "))
	}
	if len(run.Devices) > 0 && len(run.Drivers) > 0 {
		fmt.Fprintln(out)
	}
	fmt.Fprint(out, driverSection(run.Drivers))
	return out.Flush()
}

func (d Device) driver() string { return text.OneLine(strings.TrimSpace(d.Driver + " " + d.Version)) }

func driverSection(problems []DriverProblem) string {
	var out strings.Builder
	for _, problem := range problems {
		reason := strings.Join(strings.Fields(text.Excerpt(problem.Reason, excerptLimit)), " ")
		fmt.Fprintf(&out, "%s: %s\n", text.OneLine(strings.TrimSpace(problem.Runtime+" "+problem.Path)), reason)
	}
	return titled("Drivers that offered no device:", out.String())
}

// compactFeatures sorts features, with the sub-group sizes last, and writes a long run of sizes as sg-1..sg-4095.
func compactFeatures(features []string) []string {
	const longRun = 5
	var names []string
	var sizes []int
	for _, feature := range features {
		size, err := strconv.Atoi(strings.TrimPrefix(feature, "sg-"))
		if err == nil && feature == "sg-"+strconv.Itoa(size) {
			sizes = append(sizes, size)
		} else {
			names = append(names, text.OneLine(feature))
		}
	}
	slices.Sort(names)
	slices.Sort(sizes)
	for len(sizes) > 0 {
		length := 1
		for length < len(sizes) && sizes[length] == sizes[0]+length {
			length++
		}
		if length < longRun {
			names, sizes = append(names, fmt.Sprintf("sg-%d", sizes[0])), sizes[1:]
		} else {
			names, sizes = append(names, fmt.Sprintf("sg-%d..sg-%d", sizes[0], sizes[length-1])), sizes[length:]
		}
	}
	return names
}

func wrap(words []string, columns int) string {
	var out strings.Builder
	column := 0
	for i, word := range words {
		switch {
		case i == 0:
		case column+1+len(word) > columns:
			out.WriteByte('\n')
			column = 0
		default:
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += len(word)
	}
	return out.String()
}
