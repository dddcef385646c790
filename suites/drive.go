package suites

import (
	"fmt"
	"math"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/reports"
)

// Device opens the device if need be. Use it where an error is the expected answer.
func (t *T) Device() device.Device {
	opened, err := t.session.device()
	t.Must(err)
	return opened
}

// Program is the batch's shared program.
func (t *T) Program() device.Program { return t.program }

// Build builds a program of the test's own.
func (t *T) Build(source device.Source) device.Program {
	program, err := t.Device().Build(source)
	t.Must(err)
	return program
}

// UseProgram makes a program the one that Run and Ask mean. A worker builds each source once.
func (t *T) UseProgram(source device.Source) {
	key := fmt.Sprintf("%#v", source)
	if t.programs[key] == nil {
		t.programs[key] = t.Build(source)
	}
	t.program = t.programs[key]
}

// Run launches a kernel of the batch's program. See Launch.
func (t *T) Run(kernel string, shape device.Range, args ...*Buffer) {
	t.Launch(device.Launch{Program: t.program, Kernel: kernel, Range: shape}, args...)
}

// Launch runs a kernel with args, and fails if it wrote to a guard zone.
func (t *T) Launch(launch device.Launch, args ...*Buffer) {
	launch.Args = Args(args...)
	t.shape = launch.Range.String()
	t.Must(t.use(launch.Program, launch.Kernel, func(program device.Program) error {
		launch.Program = program
		return t.Device().Launch(launch)
	}))
	t.CheckGuards(args...)
}

// Ask puts a question whose answer is one number. Without a Program, it is about the batch's.
func (t *T) Ask(query device.Query) int64 {
	answer := t.answer(query)
	if len(answer.Values) != 1 {
		t.Must(fmt.Errorf("the query %s gave %d numbers instead of one", query.Name, len(answer.Values)))
	}
	return answer.Values[0]
}

func (t *T) answer(query device.Query) device.Answer {
	if query.Program == nil {
		query.Program = t.program
	}
	var answer device.Answer
	t.Must(t.use(query.Program, query.Kernel, func(program device.Program) (err error) {
		query.Program = program
		answer, err = t.Device().Query(query)
		return err
	}))
	if low, high, bounded := legalAnswers(query.Name, t.Info); bounded && len(answer.Values) == 1 {
		t.checkAnswer(query, answer.Values[0], low, high)
	}
	return answer
}

// legalAnswers bounds the answers that tests plan by. An illegal one would otherwise pass for a reason to skip.
func legalAnswers(query string, info *device.Info) (low, high int64, bounded bool) {
	switch query {
	case device.KernelGroupLimit:
		return 1, int64(info.MaxGroupSize), true
	case device.SubGroupSize, device.SubGroupCount:
		return 1, math.MaxInt32, true
	case device.CooperativeGroupLimit:
		return 0, math.MaxInt64, true
	case "CL_DEVICE_ADDRESS_BITS":
		return 32, 64, true
	default:
		return 0, 0, false
	}
}

// ExpectAnswer asserts that the answer to a question lies from low to high.
func (t *T) ExpectAnswer(query device.Query, low, high int64) {
	t.checkAnswer(query, t.Ask(query), low, high)
	t.asserted = true
}

func (t *T) checkAnswer(query device.Query, answer, low, high int64) {
	if answer < low || answer > high {
		want := Between(float64(low), float64(high))
		about := query.Name
		if query.Local != nil {
			about += " for local size " + device.Range{Global: query.Local}.String()
		}
		t.fail(trial.Failure{
			Kind: reports.KindMismatch, Facts: reports.Facts{Check: reports.CheckAnswer},
			Message: fmt.Sprintf("the query %s: expected %s, actual %d", about, want.Format(Int64), answer),
			Claim:   &trial.Claim{Answer: true, Type: Int64, Want: want},
		})
	}
}
