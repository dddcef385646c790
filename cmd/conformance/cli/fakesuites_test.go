package cli

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// With FAKE_MERGED set, the two batches of fakeSuite share a worker.
var fakeSuite = suites.Suite{Name: "fake", Stateless: os.Getenv("FAKE_MERGED") != "", Tests: func(_ *device.Info, level suites.Level) []*suites.Test {
	var tests []*suites.Test
	add := func(name string, batch *suites.Batch, requires ...string) {
		tests = append(tests, &suites.Test{
			ID: "fake/" + name, Spec: "Fake 1.0, Copying", Params: map[string]string{"op": "copy", "type": "int32"},
			Requires: requires, Batch: batch, Data: name, Body: func(t *suites.T) { checkCopy(t, name) },
		})
	}
	batches := []*suites.Batch{fakeBatch("first"), fakeBatch("second")}
	for i := range 8 {
		add("k"+strconv.Itoa(i), batches[i/6])
	}
	add("double", batches[1], "fp64")
	add("wide", batches[1], "sg-128")
	if level == suites.Full {
		add("extra", batches[1])
	}
	return tests
}}

func fakeBatch(name string) *suites.Batch {
	return &suites.Batch{
		Name: name,
		Source: func(tests []*suites.Test) device.Source {
			var text strings.Builder
			for _, test := range tests {
				fmt.Fprintln(&text, test.Data)
			}
			return device.Source{Files: []device.File{{Text: text.String()}}}
		},
		Blames: func(log string, test *suites.Test) bool {
			return strings.HasSuffix(log, fmt.Sprint("symbol ", test.Data))
		},
	}
}

func checkCopy(t *suites.T, kernel string) {
	for i, name := range []string{"small", "large"} {
		items := 4 << i
		t.Case(name, func() {
			random := t.Rand("input")
			values, want := make([]uint64, items), make([]suites.Want, items)
			for i := range values {
				values[i] = random.Uint64N(1 << 30)
				want[i] = suites.Exactly(values[i])
			}
			in, out := suites.In(suites.Int32, values), suites.Out(suites.Int32, items)
			t.Run(kernel, device.Range{Global: []int{items}, Local: []int{4}}, in, out)
			t.Compare(suites.Lanes{Actual: out, Want: want, Input: in})
		})
	}
}

// oddSuite has the tests that are odd in themselves. It is empty unless FAKE_ODD is set.
var oddSuite = suites.Suite{Name: "odd", Tests: func(*device.Info, suites.Level) []*suites.Test {
	if os.Getenv("FAKE_ODD") == "" {
		return nil
	}
	children := map[string]func(*suites.T) error{
		"abort": func(*suites.T) error { misbehave("abort"); return os.ErrInvalid },
		"wrong": func(t *suites.T) error { t.Expect("child").To(Equal("right")); return os.ErrInvalid },
		"print": func(*suites.T) error { fmt.Print("hello"); return &device.APIError{Name: "REFUSED"} },
	}
	failOnGPU := func(t *suites.T) { t.Expect(t.Info.Type).To(Equal("cpu")) }
	return []*suites.Test{
		{ID: "odd/silent", Body: func(t *suites.T) {
			t.Compare(suites.Lanes{Actual: suites.Out(suites.Int8, 1), Want: []suites.Want{{}}})
		}},
		{ID: "odd/panic", Body: func(t *suites.T) { t.Case("inner", func() { panic("oops") }) }},
		{ID: "odd/misspelt", Requires: []string{"level-zero"}, Body: failOnGPU},
		{ID: "odd/xfail-gpu", XFail: []string{"!cpu"}, Body: failOnGPU},
		{ID: "odd/xfail-cpu", XFail: []string{"cpu"}, Body: failOnGPU},
		{ID: "odd/limit", Body: func(t *suites.T) {
			t.Precondition(device.KernelGroupLimit, t.Ask(device.Query{Name: device.KernelGroupLimit}) >= 8, "the kernel allows 4")
		}},
		{ID: "odd/answer", Body: func(t *suites.T) { t.ExpectAnswer(device.Query{Name: device.SubGroupSize, Local: []int{32}}, 8, 8) }},
		{ID: "odd/death", Children: children, Body: func(t *suites.T) {
			exit := t.Spawn("abort")
			t.Expect(exit.Signal).To(Equal(syscall.SIGABRT))
			t.Expect(exit.Stderr).To(Equal("last words\n"))
			t.Expect(exit.Returned).To(BeFalse())
			exit = t.Spawn("print")
			t.Expect(exit.Stdout).To(Equal("hello"))
			t.Expect(exit.Err).To(Equal(&device.APIError{Name: "REFUSED"}))
		}},
		{ID: "odd/child-crash", Children: children, Body: func(t *suites.T) { t.Survive("abort") }},
		{ID: "odd/child-mismatch", Children: children, Body: func(t *suites.T) { t.Spawn("wrong") }},
	}
}}

// manySuite has FAKE_MANY tests, of which only the first can run.
var manySuite = suites.Suite{Name: "many", Tests: func(*device.Info, suites.Level) []*suites.Test {
	count, _ := strconv.Atoi(os.Getenv("FAKE_MANY"))
	tests := make([]*suites.Test, count)
	for i := range tests {
		op, size := fmt.Sprint("op", i/100), strconv.Itoa(100+i%100)
		tests[i] = &suites.Test{
			ID: "many/" + op + "/int32/sg" + size, Params: map[string]string{"op": op, "type": "int32", "size": size},
			Requires: []string{"sg-" + size}[:min(i, 1)],
			Body:     func(t *suites.T) { t.Expect(t.Info.Type).To(Equal("cpu")) },
		}
	}
	return tests
}}
