package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/fault"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/selfcheck"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

type selfcheckFlags struct {
	deviceFlags
	faults              patterns
	sample              int
	expect              []string
	jsonPath            string
	verbose, exhaustive bool
}

func newSelfcheckCommand(program *harness.Program) *cobra.Command {
	var f selfcheckFlags
	command := &cobra.Command{
		Use:   "selfcheck",
		Short: "Plant faults between the suites and a device, and report which tests notice each",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return f.run(command, program) },
	}
	f.register(command)
	f.registerWork(command)
	flags := command.Flags()
	flags.Var(&f.faults, "fault", "only faults whose name matches")
	flags.Var((*level)(&f.options.Level), "level", "plant faults only in the tests of this level")
	flags.IntVar(&f.sample, "sample", 0, "only so many faults, chosen by --seed")
	flags.BoolVar(&f.exhaustive, "exhaustive", false, "go on planting a fault after a batch of tests has noticed it")
	flags.StringArrayVar(&f.expect, "expect", nil, "a file of known defects, whose tests are left alone; may be repeated")
	flags.StringVar(&f.jsonPath, "json", "", "also write the findings to this JSON file")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "name every test that noticed a fault")
	return command
}

func (f *selfcheckFlags) choose(applicable []*fault.Fault) []*fault.Fault {
	chosen := slices.DeleteFunc(applicable, func(fault *fault.Fault) bool {
		return !f.faults.allow(fault.Name)
	})
	if f.sample > 0 && f.sample < len(chosen) {
		rand.New(rand.NewPCG(f.options.Seed, 0)).Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
		chosen = chosen[:f.sample]
	}
	return chosen
}

func (f *selfcheckFlags) run(command *cobra.Command, program *harness.Program) error {
	expectations, err := requirements.LoadExpectations(f.expect...)
	if err = errors.Join(err, reports.Files{JSON: f.jsonPath}.Check(f.expect...)); err != nil {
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
	if len(inventory.Failures) > 0 {
		return failure{fmt.Errorf("a driver failed to load: %q", inventory.Failures[0].Decided.Message)}
	}

	var all []*selfcheck.Report
	planted, survivors := 0, 0
	for _, info := range inventory.Devices {
		check := selfcheck.Check{
			Harness: h, Device: &info, Expectations: expectations, Exhaustive: f.exhaustive,
			Choose: f.choose, Progress: progressLines(command.ErrOrStderr(), info.ID),
		}
		report, err := check.Run(command.Context())
		if err == nil {
			err = report.Write(command.OutOrStdout(), f.verbose)
		}
		if err != nil {
			return failure{err}
		}
		all = append(all, report)
		planted, survivors = planted+len(report.Faults), survivors+report.Survivors()
	}
	if f.jsonPath != "" {
		if err := host.WriteFile(f.jsonPath, func(w io.Writer) error { return json.NewEncoder(w).Encode(all) }); err != nil {
			return failure{err}
		}
	}
	switch {
	case planted == 0:
		return errors.New("nothing to run: no fault matches the selection")
	case survivors > 0:
		return errFailed
	default:
		return nil
	}
}

func progressLines(w io.Writer, deviceID string) func(done, total int) {
	const interval = 15 * time.Second
	last := time.Now()
	return func(done, total int) {
		if time.Since(last) >= interval {
			last = time.Now()
			fmt.Fprintf(w, "%s: %d of %d tests have run with a fault\n", deviceID, done, total)
		}
	}
}
