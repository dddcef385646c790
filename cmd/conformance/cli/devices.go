package cli

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/reports"
)

func newDevicesCommand(program *harness.Program) *cobra.Command {
	var flags deviceFlags
	var jsonPath string
	command := &cobra.Command{
		Use:   "devices",
		Short: "Show each device with its features, and each driver that failed to load",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if (reports.Files{JSON: jsonPath}).Takes(os.Stdout) {
				command.SetOut(command.ErrOrStderr())
			}
			h, err := harness.New(program, flags.options)
			if err != nil {
				return err
			}
			defer h.Close()
			inventory, absent := flags.detect(command.Context(), h)
			if inventory == nil {
				return absent
			}
			found := &reports.Run{Format: reports.Format, Devices: harness.Describe(inventory.Devices), Drivers: inventory.Problems}
			if jsonPath != "" {
				harness.AddDigests(found.Devices)
				if err := h.AddDescriptions(found.Devices, inventory.Devices); err != nil {
					return err
				}
			}
			if absent == nil {
				err = reports.WriteDevices(command.OutOrStdout(), found)
			}
			if jsonPath != "" {
				err = errors.Join(err, host.WriteFile(jsonPath, func(w io.Writer) error { return reports.WriteDevicesJSON(w, found) }))
			}
			if err == nil && len(inventory.Failures) > 0 {
				return errFailed
			}
			return errors.Join(absent, err)
		},
	}
	flags.register(command)
	flags.registerBundle(command)
	command.Flags().StringVar(&jsonPath, "json", "", "also write the devices to this JSON file")
	return command
}
