package suites

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

// lateCompiler builds anything, and at a launch rejects a program that holds its spoiling text.
type lateCompiler struct {
	device.Device
	spoiling string
}

func (lateCompiler) Build(source device.Source) (device.Program, error) {
	return source.Files[0].Text, nil
}

func (l lateCompiler) Launch(launch device.Launch) error {
	if strings.Contains(launch.Program.(string), l.spoiling) {
		return &device.BuildError{Log: l.spoiling}
	}
	return nil
}

func TestAKernelThatIsRejectedAtItsFirstUseFailsOnlyTheTestToBlame(t *testing.T) {
	batch := &Batch{Source: func(tests []*Test) device.Source {
		text := ""
		for _, test := range tests {
			text += test.ID
		}
		return device.Source{Files: []device.File{{Text: text}}}
	}}
	tests := []*Test{{ID: "a", Batch: batch}, {ID: "b", Batch: batch}, {ID: "c", Batch: batch}}
	run := func(spoiling string) (rejected []string, unexplained error) {
		session := &Session{Open: func() (device.Device, error) { return lateCompiler{spoiling: spoiling}, nil }}
		builds := session.build(tests)
		for _, test := range tests {
			one := newT(session, test, builds[test].program)
			one.shared = builds[test].shared
			if one.use(one.program, "kernel", func(p device.Program) error { return one.Device().Launch(device.Launch{Program: p}) }) != nil {
				rejected = append(rejected, test.ID)
			}
		}
		return rejected, builds[tests[0]].shared.unexplained()
	}
	g := NewWithT(t)
	g.Expect(run("b")).To(Equal([]string{"b"}))
	g.Expect(run("none")).To(BeEmpty())
	rejected, unexplained := run("ab")
	g.Expect(rejected).To(BeEmpty())
	g.Expect(unexplained).To(MatchError(ContainSubstring("each test alone does")))
}

func TestOneKernelsRejectionDoesNotExplainAnothers(t *testing.T) {
	shared := &sharedProgram{
		rejected:  map[string]error{"first": &device.BuildError{Log: "first"}, "second": &device.BuildError{Log: "second"}},
		explained: map[string]bool{"first": true},
	}
	NewWithT(t).Expect(shared.unexplained()).To(MatchError(ContainSubstring("second")))
}
