package repro

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/reports"
)

// A reproducer that meets the defect exits with this status, after printing these words.
const (
	defectStatus = 1
	defectShown  = "DEFECT SHOWN: "
)

// candidate is a program, with what came of running it.
type candidate struct {
	*program
	Verdict, Printed   string
	confirmed, refuted bool
}

// choose gives the plainest program that shows the defect. If none does, it gives the one with guard zones.
func (j *Job) choose(ctx context.Context, shrunk, original *finding) (*candidate, error) {
	guarded, err := j.newProgram(shrunk, withGuards)
	if err != nil {
		return nil, fmt.Errorf("no reproducer can be written: %w", err)
	}
	if shrunk.is(reports.KindTimeout) && !j.mayHang() {
		return &candidate{program: guarded, Verdict: "Not run, since it would hang the device once more."}, nil
	}
	programs := []*program{guarded}
	// Only a CPU may be made to write past a buffer.
	if bare, err := j.newProgram(shrunk, plainest); err == nil && j.Device.Type == "cpu" {
		programs = []*program{bare, guarded}
	}
	if whole, err := j.newProgram(original, withHistory); err == nil {
		programs = append(programs, whole)
	}
	var fallback *candidate
	for _, p := range slices.CompactFunc(programs, func(a, b *program) bool { return a.source == b.source }) {
		c := &candidate{program: p}
		if err := j.confirm(ctx, c); err != nil || c.confirmed {
			return c, err
		}
		if p.source == guarded.source {
			fallback = c
			if !c.refuted {
				break
			}
		}
	}
	return fallback, nil
}

var (
	missingTool  = regexp.MustCompile(`(?m)^.*(: not found|command not found|is not recognized as|Can't recognize|\.h: No such file|\.h' file not found|cannot find -l).*$`)
	compileError = regexp.MustCompile(`error: .*`)
)

func (j *Job) confirm(ctx context.Context, c *candidate) error {
	folder, err := os.MkdirTemp(j.Harness.Folder, "repro")
	if err != nil {
		return err
	}
	if err := c.writeProgram(folder); err != nil {
		return err
	}
	state, printed, err := j.execute(ctx, folder, nil, host.ShellCommand(buildCommand))
	if err != nil {
		return err
	}
	c.Printed = printed
	if !state.Success() {
		c.judgeBuild()
		return nil
	}
	if state, c.Printed, err = j.execute(ctx, folder, c.Environment, exec.Command(filepath.Join(folder, programFile), strconv.Itoa(j.Device.Index))); err != nil {
		return err
	}
	crashed := c.found.Signal != "" && host.SignalName(host.Killer(state)) == c.found.Signal
	c.confirmed = crashed || state.ExitCode() == defectStatus && strings.Contains(c.Printed, defectShown)
	c.refuted = !c.confirmed
	if c.confirmed {
		c.Verdict = fmt.Sprintf("Confirmed: the program shows the defect on %s (%v).", j.Device.ID, state)
	} else {
		c.Verdict = fmt.Sprintf("Not confirmed: the program does not show the defect on %s (%v).", j.Device.ID, state)
	}
	return nil
}

// judgeBuild reads the log of a build that failed. Where it compiles the kernels too, that can be the defect itself.
func (c *candidate) judgeBuild() {
	recorded := compileError.FindString(c.found.Message)
	switch missing := missingTool.FindString(c.Printed); {
	case c.Language.BuildsKernels && c.found.is(reports.KindBuild) && recorded != "" && strings.Contains(c.Printed, recorded):
		c.confirmed, c.Verdict = true, "Confirmed: the compiler rejects the program with the same error."
	case missing != "":
		c.Verdict = "Not run, since this machine cannot build it: " + headline(missing)
	default:
		c.refuted, c.Verdict = true, "Not confirmed: the program does not build."
	}
}

// printedLimit bounds what is kept of a program's output: half of it from the start, and half from the end.
const printedLimit = 8 << 10

func (j *Job) execute(ctx context.Context, folder string, environment []string, command *exec.Cmd) (*os.ProcessState, string, error) {
	// The program's own alarm ends it before this does.
	bounded, cancel := context.WithTimeout(ctx, j.Harness.Supervisor().BuildTimeout(j.Device.Runtime)+2*j.Harness.Timeout)
	defer cancel()
	printed := &text.Clipper{Limit: printedLimit}
	command.Dir, command.Stdout, command.Stderr = folder, printed, printed
	command.Env = slices.Concat(os.Environ(), j.Harness.Env(), environment)
	err := host.Run(bounded, command)
	return command.ProcessState, host.UnixLines(printed.Take()), cmp.Or(context.Cause(ctx), err)
}

const (
	reportFile = "report.md"
	bisectFile = "bisect.sh"
)

func (p *program) writeProgram(folder string) error {
	return errors.Join(
		os.WriteFile(filepath.Join(folder, p.File), []byte(p.source), 0o666),
		os.WriteFile(filepath.Join(folder, buildFile), []byte(buildScript(p.Build)), 0o777))
}

func (j *Job) write(c *candidate) error {
	report, err := render(c.templates, reportFile, c)
	if err != nil {
		return err
	}
	bisect, err := render(c.templates, bisectFile, c)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(j.Output, 0o777); err != nil {
		return err
	}
	return errors.Join(c.writeProgram(j.Output), os.WriteFile(filepath.Join(j.Output, reportFile), []byte(report), 0o666),
		os.WriteFile(filepath.Join(j.Output, bisectFile), []byte(bisect), 0o777))
}
