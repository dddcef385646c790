package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

type claimsFlags struct {
	format, jsonPath, profile string
	devices                   []string
}

var claimFormats = map[string]func(io.Writer, *reports.Run, *reports.ClaimTable) error{
	"text":     func(w io.Writer, _ *reports.Run, table *reports.ClaimTable) error { return table.WriteText(w) },
	"markdown": func(w io.Writer, _ *reports.Run, table *reports.ClaimTable) error { return table.WriteMarkdown(w) },
	"html": func(w io.Writer, run *reports.Run, _ *reports.ClaimTable) error {
		return reports.WriteClaimsHTML(w, run)
	},
}

func newClaimsCommand() *cobra.Command {
	var f claimsFlags
	command := &cobra.Command{
		Use:   "claims RESULTS.json",
		Short: "Show which of each device's extensions, features, sizes and limits hold",
		Long: `Show each claim of each device as verified, broken or untested, with the causes of the broken ones.
With --profile, the exit status is 1 unless every device has verified all that the profile needs.`,
		Args: needs("one file of results", cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, paths []string) error { return f.run(command, paths[0]) },
	}
	flags := command.Flags()
	flags.StringVar(&f.format, "format", "text", "text, markdown for a pull request, or html")
	flags.StringVar(&f.jsonPath, "json", "", "also write the claims to this JSON file")
	flags.StringVar(&f.profile, "profile", "", "a YAML file of the claims that an application needs")
	flags.StringSliceVar(&f.devices, "device", nil, "only the devices with these ids")
	complete(command, "format", "text", "markdown", "html")
	return command
}

func (f *claimsFlags) run(command *cobra.Command, path string) (err error) {
	write, known := claimFormats[f.format]
	if !known {
		return fmt.Errorf("--format is text, markdown or html, not %q", f.format)
	}
	var profile *requirements.Profile
	if f.profile != "" {
		if profile, err = requirements.LoadProfile(f.profile, reports.LimitNames); err != nil {
			return err
		}
	}
	output := reports.Files{JSON: f.jsonPath}
	run, err := reports.Load(path)
	if err = cmp.Or(err, output.Check(path, f.profile)); err != nil {
		return err
	}
	claims, err := f.chosen(run)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if output.Takes(os.Stdout) {
		command.SetOut(command.ErrOrStderr())
	}
	table := reports.NewClaimTable(claims)
	err = write(command.OutOrStdout(), run, table)
	if f.jsonPath != "" {
		err = errors.Join(err, host.WriteFile(f.jsonPath, func(w io.Writer) error { return reports.WriteClaimsJSON(w, claims) }))
	}
	if err == nil && profile != nil {
		err = checkProfile(profile, run, table.Devices, claims)
	}
	if err != nil {
		return failure{err}
	}
	return nil
}

// chosen narrows the run to the devices of --device, and returns their claims.
func (f *claimsFlags) chosen(run *reports.Run) ([]*reports.Claim, error) {
	isLeftOut := func(id string) bool { return f.devices != nil && !slices.Contains(f.devices, id) }
	run.Devices = slices.DeleteFunc(run.Devices, func(d reports.Device) bool { return isLeftOut(d.ID) })
	run.Results = slices.DeleteFunc(run.Results, func(r reports.Result) bool { return isLeftOut(r.Device) })
	claims := run.Claims()
	for _, id := range f.devices {
		if !slices.ContainsFunc(claims, func(claim *reports.Claim) bool { return claim.Device == id }) {
			return nil, fmt.Errorf("there is no device %q", id)
		}
	}
	if len(claims) == 0 {
		return nil, errors.New("the run has no device")
	}
	return claims, nil
}

func checkProfile(profile *requirements.Profile, run *reports.Run, devices []string, claims []*reports.Claim) error {
	if run.Stopped != "" || run.Shard != nil && run.Shard.Count > 1 {
		return errors.New("a profile needs a whole run, and this is one shard or did not finish")
	}
	made := map[[2]string]*reports.Claim{}
	for _, claim := range claims {
		made[[2]string{claim.Device, claim.Name}] = claim
	}
	var unmet []string
	for _, device := range devices {
		for _, name := range slices.Concat(profile.Claims, slices.Sorted(maps.Keys(profile.Limits))) {
			claim, problem := made[[2]string{device, name}], ""
			switch {
			case claim == nil:
				problem = "is not claimed"
			case claim.Status != reports.Verified:
				problem = "is " + string(claim.Status)
			case claim.Value < profile.Limits[name]:
				problem = fmt.Sprintf("is %d, and %d is needed", claim.Value, profile.Limits[name])
			default:
				continue
			}
			unmet = append(unmet, fmt.Sprintf("%s: %s %s", text.OneLine(device), name, problem))
		}
	}
	if unmet != nil {
		return fmt.Errorf("the profile is not met:\n  %s", strings.Join(unmet, "\n  "))
	}
	return nil
}
