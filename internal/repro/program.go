package repro

import (
	"maps"
	"math"
	"slices"
	"strings"
	"text/template"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/suites"
)

// fidelity is how much of a trace a program repeats.
type fidelity int

const (
	// plainest is the call that went wrong, and the build that it needs.
	plainest fidelity = iota
	// withGuards keeps the guard zones around buffers.
	withGuards
	// withHistory repeats every earlier call too.
	withHistory
)

// program is a reproducer. Its exported fields are what the templates read.
type program struct {
	Test   *suites.Test
	Device *device.Info
	Seed   uint64
	// Case and Message describe the failure as the test saw it.
	Case, Kind, Message string
	// File is the source's name, Build the commands that compile it, and Environment what loads the driver.
	File, Build string
	Environment []string
	// Timeout is the number of seconds that a call may take, and Patience the number for the whole program.
	Timeout, Patience int
	Steps             []*step
	// Culprit is the step that Check is about, or nil if it is about them all.
	Culprit *step
	Layouts []layout
	Check   check

	Language *device.Reproducer

	found     *finding
	arrays    map[place]*array
	templates *template.Template
	source    string
}

func (j *Job) newProgram(f *finding, level fidelity) (p *program, err error) {
	language := runtimes.Traits(j.Device.Runtime).Reproducer
	p = &program{
		Language: language,
		Test:     j.Test, Device: j.Device, Seed: j.Harness.Seed, Case: f.Case, Kind: f.Kind, Message: f.Message,
		File: language.File, Environment: environmentOf(j.Device),
		Timeout:  seconds(j.Harness.Timeout.Seconds()),
		Patience: seconds((j.Harness.Supervisor().BuildTimeout(j.Device.Runtime) + j.Harness.Timeout).Seconds()),
		found:    f, arrays: map[place]*array{},
	}
	if p.templates, err = loadTemplates(language); err != nil {
		return nil, err
	}
	if err := p.addSteps(level); err != nil {
		return nil, err
	}
	p.Check = p.newCheck()
	if p.Build, err = render(p.templates, buildTemplate, p); err != nil {
		return nil, err
	}
	p.source, err = render(p.templates, "program", p)
	return p, err
}

func seconds(span float64) int { return int(min(math.Ceil(span), math.MaxInt32)) }

// environmentOf lists the variables under which a program finds the same driver, in the same state, and no other.
func environmentOf(info *device.Info) []string {
	pairs := slices.Concat(runtimes.Environment(info.Runtime), info.Driver.Env)
	if only := runtimes.Traits(info.Runtime).OnlyDriver; only != nil {
		pairs = append(pairs, only(info.Driver.Path)...)
	}
	values := map[string]string{}
	for _, pair := range pairs {
		name, _, _ := strings.Cut(pair, "=")
		values[name] = pair
	}
	return slices.Sorted(maps.Values(values))
}
