package cli

import (
	"fmt"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// endlessSuite has tests only for the fuzz command. Test n launches the kernel kN, for N = n modulo 8.
var endlessSuite = suites.Suite{
	Name:  "endless",
	Tests: func(*device.Info, suites.Level) []*suites.Test { return nil },
	Numbered: func(_ *device.Info, numbers []uint64) (tests []*suites.Test) {
		batch := &suites.Batch{Name: "all"}
		for _, n := range numbers {
			program := paddedKernel(fmt.Sprint("k", n%8))
			tests = append(tests, &suites.Test{ID: fmt.Sprint("endless/", n), Batch: batch, Body: program.run, Data: program})
		}
		return tests
	},
}

// paddedKernel is built together with other kernels, which a reduction removes.
type paddedKernel string

func (k paddedKernel) text(variant []byte) string {
	if variant != nil {
		return string(variant)
	}
	return string(k) + " needless also-needless last"
}

func (k paddedKernel) run(t *suites.T) {
	program := t.Build(device.Source{Files: []device.File{{Text: k.text(t.Variant())}}})
	in, out := suites.In(suites.Int32, []uint64{5, 6, 7, 8}), suites.Out(suites.Int32, 4)
	t.Launch(device.Launch{Program: program, Kernel: string(k), Range: device.Range{Global: []int{4}}}, in, out)
	t.Compare(suites.Lanes{Actual: out, Want: []suites.Want{2: suites.Exactly(7)}})
}

func (k paddedKernel) Reduce(from []byte, fails func(suites.Variant) bool, stop func() bool) error {
	for words := strings.Fields(k.text(from)); len(words) > 1 && !stop(); {
		words = words[:len(words)-1]
		text := strings.Join(words, " ")
		if !fails(suites.Variant{Data: []byte(text), Kernel: "kernel " + text + "\n", Outline: text}) {
			break
		}
	}
	return nil
}
