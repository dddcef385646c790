package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/suites"
)

func newShowCommand(program *harness.Program) *cobra.Command {
	var f deviceFlags
	command := &cobra.Command{
		Use:   "show TEST",
		Short: "Print a test's tags, specification section, build options and kernel",
		Long: `Print a test's tags, specification section, build options and kernel, as they are for
the first selected device that can run it. Nothing is built or launched.`,
		Example: "  conformance show subgroup/reduce_add/int32/sg8 --runtime opencl",
		Args:    cobra.ExactArgs(1),
		RunE:    func(command *cobra.Command, args []string) error { return f.show(command, program, args[0]) },
	}
	f.register(command)
	f.registerBuilds(command)
	f.registerInputs(command)
	return command
}

func (f *deviceFlags) show(command *cobra.Command, program *harness.Program, id string) error {
	suite, err := suiteOf(program, id)
	if err != nil {
		return err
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
	err = fmt.Errorf("there is no device for %q", id)
	for _, find := range []func(*harness.Harness, suites.Suite, *device.Info, string) (*suites.Test, error){findRunnable, findTest} {
		for i := range inventory.Devices {
			var test *suites.Test
			if test, err = find(h, suite, &inventory.Devices[i], id); err == nil {
				_, err := fmt.Fprint(command.OutOrStdout(), text.Printable(describeTest(h, test, &inventory.Devices[i])))
				return err
			}
		}
	}
	return err
}

func describeTest(h *harness.Harness, test *suites.Test, target *device.Info) string {
	var out strings.Builder
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&out, "%-15s%s\n", name+":", value)
		}
	}
	field("Test", test.ID)
	field("Device", target.ID)
	field("Level", string(h.Level))
	field("Specification", test.Spec)
	field("Requires", strings.Join(test.Requires, ", "))
	field("Unsupported", strings.Join(test.Unsupported, ", "))
	field("XFail", strings.Join(test.XFail, ", "))
	field("Labels", strings.Join(test.Labels, ", "))
	if test.Batch == nil || test.Batch.Source == nil {
		fmt.Fprintf(&out, "\nThe test builds any kernel while it runs. To see those, use: conformance run --test %s --logs DIR\n", text.Argument(test.ID))
		return out.String()
	}
	source := test.Batch.Source([]*suites.Test{test})
	field("Batch", test.Batch.Name)
	for _, file := range source.Files {
		options := text.ShellWords(slices.Concat(source.Flags, h.BuildOptions, file.Flags)...)
		field("Build options", cmp.Or(options, "the runtime's defaults"))
		if source.Unoptimised {
			field("Optimiser", "off")
		}
		field("File", file.Name)
		fmt.Fprintf(&out, "\n%s\n", strings.TrimRight(file.Text, "\n"))
	}
	return out.String()
}
