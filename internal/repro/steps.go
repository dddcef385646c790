package repro

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
)

// step is a call, which becomes a function that returns a status.
type step struct {
	*call
	Name string
	// Template writes the function.
	Template string
	// Uses names the step that built the program which a query or an action is about.
	Uses    string
	Kernels []kernel
	// Request holds the fields of an action.
	Request map[string]any
	// Arrays are the memory of all the kernels' arguments.
	Arrays []*array
}

type kernel struct {
	device.Launch
	Uses      string
	Arguments []argument
}

type argument struct {
	// Kind is buffer, read_only, scalar or local.
	Kind         string
	Array        *array
	Origin, Size int
}

// layout is a buffer in which a kernel recorded how the device grouped its work-items. It must
// turn out as it did for the test, if the expected value is to apply.
type layout struct{ Seen, Recorded *array }

// givenBuffers are the given buffers that bear on the claim: those of its own launch, or the latest if it is about an answer.
func (f *finding) givenBuffers() []given {
	return slices.DeleteFunc(slices.Clone(f.Given), func(g given) bool {
		return g.Place == f.Place || g.Place.Call != f.Place.Call && !f.Claim.Answer
	})
}

// needed gives the calls that a program repeats.
func (f *finding) needed(level fidelity) []*call {
	wanted := map[callID]bool{}
	for _, g := range f.givenBuffers() {
		wanted[g.Place.Call] = true
	}
	calls := f.calls
	if f.culprit != nil {
		wanted[f.culprit.ID] = true
		last := slices.Index(calls, f.culprit)
		for i, c := range calls {
			if level == withHistory && c.overlap != nil && c.overlap == f.culprit.overlap {
				last = i
			}
		}
		calls = calls[:last+1]
	}
	repeatsEverything := level == withHistory || f.culprit == nil
	// Backwards, since a build comes before what uses it.
	for _, c := range slices.Backward(calls) {
		if repeatsEverything && c.Build == nil {
			wanted[c.ID] = true
		}
		if wanted[c.ID] {
			wanted[c.Program] = true
			for _, l := range c.Launches {
				wanted[l.Built] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(calls), func(c *call) bool { return !wanted[c.ID] })
}

func (p *program) addSteps(level fidelity) error {
	f := p.found
	calls := f.needed(level)
	if len(calls) == 0 {
		calls = f.calls
	}
	names, counts := map[callID]string{}, map[string]int{}
	for _, c := range calls {
		s, stem := &step{call: c, Uses: names[c.Program], Template: c.Action}, "action"
		switch {
		case c.Build != nil:
			s.Template, stem = "build", "build"
		case c.Query != nil:
			s.Template, stem = "query", "query"
		case c.Action == "":
			s.Template, stem = "launch", "launch"
		case p.templates.Lookup(c.Action) == nil:
			return fmt.Errorf("there is no template for the action %s", c.Action)
		default:
			decoder := json.NewDecoder(bytes.NewReader(c.Fields))
			decoder.UseNumber()
			if err := decoder.Decode(&s.Request); err != nil {
				return err
			}
		}
		counts[stem]++
		if counts[stem] > 1 {
			stem += strconv.Itoa(counts[stem])
		}
		s.Name, names[c.ID] = stem, stem
		if err := p.addKernels(s, names, level); err != nil {
			return err
		}
		p.Steps = append(p.Steps, s)
		if c == f.culprit {
			p.Culprit = s
		}
	}
	return p.addLayouts()
}

func (p *program) addKernels(s *step, names map[callID]string, level fidelity) (err error) {
	for i, l := range s.Launches {
		k := kernel{Launch: l.Launch, Uses: names[l.Built]}
		labels, stem := p.labelArguments(l), s.Name
		if i > 0 {
			stem += fmt.Sprint("_kernel", i)
		}
		for position, arg := range l.Args {
			home := l.Homes[position]
			if arg.Kind != device.Local && p.arrays[home] == nil {
				name := strings.TrimPrefix(fmt.Sprint(stem, "_arg", position, labels[position]), "launch_")
				if p.arrays[home], err = newArray(name, arg, level > plainest || p.found.inGuardOf(home, arg)); err != nil {
					return err
				}
				s.Arrays = append(s.Arrays, p.arrays[home])
			}
			a := argument{Kind: [...]string{"buffer", "read_only", "scalar", "local"}[arg.Kind], Array: p.arrays[home], Size: arg.Size}
			if a.Array != nil {
				a.Origin, a.Array.Written = a.Array.Origin, a.Array.Written || arg.Kind == device.Buffer
			}
			k.Arguments = append(k.Arguments, a)
		}
		s.Kernels = append(s.Kernels, k)
	}
	return nil
}

var parameterName = regexp.MustCompile(`(\w+)\s*(,|$)`)

// labelArguments reads the names of a kernel's parameters from its text, where that is plain enough.
func (p *program) labelArguments(l launch) []string {
	labels := make([]string, len(l.Args))
	signature := regexp.MustCompile(`\b` + regexp.QuoteMeta(l.Kernel) + `(?:\(|,[^,()]*,)([^()]*)\)\s*\{`)
	for _, u := range p.Units() {
		match := signature.FindStringSubmatch(u.Text)
		if match == nil || u.Step.ID != l.Built {
			continue
		}
		names := parameterName.FindAllStringSubmatch(match[1], -1)
		for i, arg := range l.Args {
			if len(names) > 0 && (arg.Kind != device.Local || p.Language.LocalIsParameter) {
				labels[i], names = "_"+names[0][1], names[1:]
			}
		}
	}
	return labels
}

func (f *finding) inGuardOf(at place, arg device.Arg) bool {
	return f.Claim != nil && f.Place == at && (f.Claim.Offset < arg.Origin || f.Claim.Offset >= len(arg.Data)-arg.Origin)
}

func (p *program) addLayouts() error {
	for _, g := range p.found.givenBuffers() {
		seen := p.arrays[g.Place]
		if seen == nil {
			continue
		}
		data := g.Data[seen.dropped : len(g.Data)-seen.dropped]
		recorded, err := newArray(seen.Name+"_as_recorded", device.Arg{Kind: device.Scalar, Type: seen.typ, Data: data}, true)
		if err != nil {
			return err
		}
		p.Layouts = append(p.Layouts, layout{seen, recorded})
	}
	return nil
}
