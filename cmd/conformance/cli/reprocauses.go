package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/reports"
)

// eachCause writes a reproducer for each cause of a run's failures, or for those of its expected failures if it has no others.
func (f *reproFlags) eachCause(command *cobra.Command, program *harness.Program, path string) error {
	if ignored := givenFlags(command, "case", "results"); ignored != nil {
		return fmt.Errorf("%s is for one test, and not for a result file", ignored[0])
	}
	run, err := loadWithSettings(command, path)
	if err != nil {
		return err
	}
	findings := run.Findings(func(code reports.Code) bool { return code == reports.Fail || code == reports.Timeout })
	if len(findings) == 0 {
		findings = run.Findings(func(code reports.Code) bool { return code == reports.XFail })
	}
	h, err := harness.New(program, f.options)
	if err != nil {
		return err
	}
	defer h.Close()
	inventory, err := f.detect(command.Context(), h)
	if err != nil {
		return err
	}
	if selector, _ := f.selector(); selector.Narrows() {
		findings = slices.DeleteFunc(findings, func(finding *reports.Finding) bool { return deviceOf(inventory, finding) == nil })
	}
	if len(findings) == 0 {
		return fmt.Errorf("nothing to reproduce: no test failed in %s on the selected devices", path)
	}

	out, missing := command.OutOrStdout(), 0
	for i, finding := range findings {
		fmt.Fprintf(out, "Cause %d of %d, on %s: %s\n", i+1, len(findings), text.OneLine(finding.Device), text.OneLine(finding.Cause))
		if err := f.reproduce(command, h, deviceOf(inventory, finding), cmp.Or(finding.Results[0].File, finding.Results[0].Test), run); err != nil {
			if command.Context().Err() != nil {
				return err
			}
			fmt.Fprintf(out, "No confirmed reproducer: %s\n", text.Printable(err.Error()))
			missing++
		}
		fmt.Fprintln(out)
	}
	if missing > 0 {
		return failure{fmt.Errorf("%d of %d causes have no confirmed reproducer", missing, len(findings))}
	}
	return nil
}

func deviceOf(inventory *harness.Inventory, finding *reports.Finding) *device.Info {
	at := slices.IndexFunc(inventory.Devices, func(d device.Info) bool { return d.ID == finding.Device })
	if at < 0 {
		return nil
	}
	return &inventory.Devices[at]
}

func (f *reproFlags) reproduce(command *cobra.Command, h *harness.Harness, target *device.Info, name string, run *reports.Run) error {
	if target == nil {
		return errors.New("the device is not present")
	}
	named, err := subjectOf(h.Program, name)
	if err != nil {
		return err
	}
	// Each reproducer needs a scratch folder of its own.
	if h, err = named.newHarness(h.Program, f.options); err != nil {
		return err
	}
	defer h.Close()
	test, err := findRunnable(h, named.suite, target, named.id)
	if err != nil {
		return err
	}
	return f.write(command, &chosenTest{h, named.suite, target, test}, run, filepath.Join(f.job.Output, folderName(named.id, target.ID)))
}
