package fault

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/script"
)

// InScript is a Fault.Before that changes each step of a script.
func InScript(change func(s *script.Script, step *script.Step)) func(device.Action) {
	return func(action device.Action) {
		if s, isScript := action.(*script.Script); isScript {
			for i := range s.Steps {
				change(s, &s.Steps[i])
			}
		}
	}
}

// InCalls is a Fault.Before that changes the arguments of each call of one function.
func InCalls(function string, change func(arguments []script.Operand)) func(device.Action) {
	return InScript(func(_ *script.Script, step *script.Step) {
		if step.Function == function {
			change(step.Operands)
		}
	})
}

// InStrings is a Fault.Before that rewrites a script's strings, such as sources and options, as Replace does.
func InStrings(pairs ...string) func(device.Action) {
	return InScript(func(_ *script.Script, step *script.Step) {
		// A helper's strings are what the test looks for.
		if step.Kind == script.Help {
			return
		}
		for i := range step.Operands {
			step.Operands[i].Text = Replace(pairs...)("", step.Operands[i].Text)
		}
	})
}

// Swapping is a Fault.Before that has the driver take one constant for another, of the given value.
func Swapping(name string, value int64) func(device.Action) {
	return InScript(func(_ *script.Script, step *script.Step) {
		for i, operand := range step.Operands {
			if operand.Kind == script.Literal && operand.Name == name {
				step.Operands[i].Number = value
			}
		}
	})
}
