package selfcheck

import (
	"fmt"
	"io"
	"strings"
)

// Report is what a Check found on one device.
type Report struct {
	Device string `json:"device"`
	// Applicable counts the faults that the device has tests for, chosen or not.
	Applicable int        `json:"applicable"`
	Faults     []*Finding `json:"faults"`
	// NeverRed lists those of the device's Families of tests that no fault turned red.
	Families int      `json:"families"`
	NeverRed []string `json:"neverRed"`
}

// Finding is the fate of one fault.
type Finding struct {
	Name    string `json:"name"`
	Mistake string `json:"mistake"`
	// Planted counts the tests that ran with the fault.
	Planted   int      `json:"planted"`
	NoticedBy []string `json:"noticedBy"`
	// BuildLog is set if the fault kept a program from building, which is no catch.
	BuildLog string `json:"buildLog,omitempty"`
}

// Survivors counts the faults that no test noticed.
func (r *Report) Survivors() int {
	count := 0
	for _, finding := range r.Faults {
		if len(finding.NoticedBy) == 0 {
			count++
		}
	}
	return count
}

// Write prints a line for each fault. Verbose names every test that noticed it.
func (r *Report) Write(w io.Writer, verbose bool) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n", r.Device)
	for _, f := range r.Faults {
		switch {
		case len(f.NoticedBy) > 0 && verbose:
			fmt.Fprintf(&text, "  caught    %s: %s\n              %s\n", f.Name, f.Mistake, strings.Join(f.NoticedBy, "\n              "))
		case len(f.NoticedBy) > 0:
			fmt.Fprintf(&text, "  caught    %s, by %d of %d, such as %s\n", f.Name, len(f.NoticedBy), f.Planted, f.NoticedBy[0])
		case f.BuildLog != "":
			fmt.Fprintf(&text, "  SURVIVED  %s did not build: %.600q\n", f.Name, f.BuildLog)
		default:
			fmt.Fprintf(&text, "  SURVIVED  %s, in %d tests: %s\n", f.Name, f.Planted, f.Mistake)
		}
	}
	// With only some of the faults, most families are bound to stay green.
	if len(r.Faults) == r.Applicable {
		fmt.Fprintf(&text, "  %d of %d test families were turned red by no fault\n", len(r.NeverRed), r.Families)
		for _, name := range r.NeverRed {
			fmt.Fprintf(&text, "    %s\n", name)
		}
	}
	fmt.Fprintf(&text, "  %d caught, %d survived, of %d faults that apply\n", len(r.Faults)-r.Survivors(), r.Survivors(), r.Applicable)
	_, err := io.WriteString(w, text.String())
	return err
}
