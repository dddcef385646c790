package script

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"unsafe"

	"github.com/conformance/conformance/device"
)

// API is what a runtime lends to a script.
type API struct {
	// Variables are those that the script may use without declaring them.
	Variables map[string]uintptr
	// Invoke calls a function by its name, and returns its result as it is.
	Invoke func(function string, words []uintptr) (uintptr, error)
	// Failure is the *device.APIError for a status other than zero. It may call the driver for details only if the status ends the script.
	Failure func(function string, status int32, isFatal bool) error
	// Drain waits for what the script has enqueued, so that no command outlives its memory.
	Drain func() error
}

type runner struct {
	API
	script    *Script
	variables map[string]*uintptr
	pinner    runtime.Pinner
	folders   []string
}

// Run carries the script out.
func (s *Script) Run(api API) error {
	r := &runner{API: api, script: s, variables: map[string]*uintptr{}}
	defer r.pinner.Unpin()
	for name, value := range api.Variables {
		r.declare(name, value)
	}
	var err error
	for s.Done = 0; s.Done < len(s.Steps); s.Done++ {
		if err = r.perform(&s.Steps[s.Done]); err != nil {
			break
		}
	}
	for _, skipped := range s.Steps[min(s.Done+1, len(s.Steps)):] {
		if skipped.Always {
			err = cmp.Or(err, r.perform(&skipped))
		}
	}
	err = cmp.Or(err, api.Drain())
	for _, release := range slices.Backward(s.Releases) {
		if object := r.variables[release.object().Name]; object != nil && *object != 0 {
			err = cmp.Or(err, r.perform(&release))
		}
	}
	for _, folder := range r.folders {
		err = cmp.Or(err, os.RemoveAll(folder))
	}
	return err
}

func (r *runner) declare(name string, value uintptr) {
	r.variables[name] = &value
	r.pinner.Pin(&value)
}

// keep gives the address of memory, which stays in place until the script ends.
func (r *runner) keep(memory []byte) uintptr {
	r.pinner.Pin(&memory[0])
	return uintptr(unsafe.Pointer(&memory[0]))
}

func (r *runner) word(operand Operand) (uintptr, error) {
	variable := r.variables[operand.Name]
	switch {
	case operand.Kind == Literal:
		return uintptr(operand.Number), nil
	case operand.Kind == String:
		return r.keep([]byte(operand.Text + "\x00")), nil
	case variable == nil:
		return 0, fmt.Errorf("the script has no variable %q", operand.Name)
	case operand.Kind == Address:
		return uintptr(unsafe.Pointer(variable)), nil
	case operand.Kind == Element:
		return *Pointer[uintptr](*variable + 8*uintptr(operand.Number)), nil
	default:
		return *variable, nil
	}
}

func (r *runner) perform(step *Step) (err error) {
	words := make([]uintptr, len(step.Operands))
	for i, operand := range step.Operands {
		if words[i], err = r.word(operand); err != nil {
			return err
		}
	}
	switch step.Kind {
	case Call, Create:
		return r.call(step, words)
	case Help:
		return r.help(step, words)
	case Declare:
		r.declare(step.Name, 0)
	case Point:
		memory := r.script.Memory[step.Index]
		r.declare(step.Name, r.keep(memory.Data)+uintptr(memory.Origin))
	case Array:
		data := aligned(len(words) * step.Size)
		for i, word := range words {
			store(data[i*step.Size:][:step.Size], word)
		}
		r.declare(step.Name, r.keep(data))
	case Struct:
		data := aligned(step.Size)
		for i, member := range step.Members {
			store(data[member.Offset:][:member.Size], words[i])
		}
		r.declare(step.Name, r.keep(data))
	default:
		return fmt.Errorf("there is no step of kind %q", step.Kind)
	}
	return nil
}

// aligned relies on Go aligning an allocation of 16 bytes or more to a word.
func aligned(size int) []byte { return make([]byte, max(size, 16)) }

func store(to []byte, word uintptr) {
	copy(to, binary.LittleEndian.AppendUint64(nil, uint64(word)))
}

func (r *runner) call(step *Step, words []uintptr) error {
	// A loader would refuse this, and a driver need not survive it.
	if len(words) > 0 && words[0] == 0 && step.Operands[0].Kind == Value {
		return fmt.Errorf("%s cannot be called, since the driver gave NULL for %s", step.Function, step.Operands[0].Name)
	}
	// A driver that does not store the status leaves this, which is none.
	status := new(int32(1))
	if step.Kind == Create && !step.NoStatus {
		r.pinner.Pin(status)
		words = append(words, uintptr(unsafe.Pointer(status)))
	}
	result, err := r.Invoke(step.Function, words)
	if err != nil {
		return err
	}
	if step.Kind == Create {
		r.declare(step.Name, result)
	} else {
		*status = int32(result)
	}
	if step.NoStatus {
		if step.Kind == Create && result == 0 && step.Status == "" {
			return &device.APIError{Call: step.Function, Code: 1, Name: "NULL"}
		}
		return nil
	}
	if *status != 0 {
		err = r.Failure(step.Function, *status, step.Status == "")
	}
	if step.Status == "" {
		return err
	}
	*Pointer[int32](*r.variables[step.Status]) = *status
	if refusal, ok := errors.AsType[*device.APIError](err); ok && !refusal.Sticky {
		step.Refusal = refusal.Name
		return nil
	}
	return err
}
