package repro

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"sync"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/suites"
)

// recorder lives in a worker. It narrows a test as its plan says, and writes each call to the trace before making it.
type recorder struct {
	device.Device
	trace *os.File
	child bool

	mutex sync.Mutex
	calls int
	// built spares each further attempt in this worker its builds.
	built []builtSource
	attempt
}

type builtSource struct {
	source  device.Source
	program device.Program
}

// attempt is what a recorder knows of one run of the test.
type attempt struct {
	plan     plan
	values   int
	programs map[device.Program]callID
	actions  map[device.Action]callID
	// buffers is keyed by the first byte of an argument.
	buffers map[*byte]place
	given   []given
}

func (r *recorder) begin(p plan) {
	r.attempt = attempt{
		plan: p, programs: map[device.Program]callID{}, actions: map[device.Action]callID{}, buffers: map[*byte]place{},
	}
}

func (r *recorder) write(entry record) {
	if err := appendRecord(r.trace, entry); err != nil {
		// This leaves the test UNRESOLVED, where a trace with a gap would mislead.
		panic(err)
	}
}

func (r *recorder) calling(c *call, program device.Program, launches ...device.Launch) callID {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.calls++
	c.ID, c.InChild, c.Program = callID{os.Getpid(), r.calls}, r.child, r.programs[program]
	for i, l := range launches {
		built := r.programs[l.Program]
		l.Program = nil
		homes := make([]place, len(l.Args))
		for j, arg := range l.Args {
			homes[j] = place{c.ID, i, j}
			if len(arg.Data) == 0 {
				continue
			}
			if known := r.buffers[&arg.Data[0]]; known.Call == c.ID {
				homes[j] = known
			}
			r.buffers[&arg.Data[0]] = homes[j]
		}
		c.Launches = append(c.Launches, launch{l, built, homes})
	}
	r.write(record{Call: c})
	return c.ID
}

func (r *recorder) returned(id callID, answer device.Answer, err error) error {
	result := &outcome{ID: id, Answer: answer}
	if err != nil {
		result.Error, result.Misshapen = err.Error(), errors.Is(err, device.ErrMisshapenAnswer)
		result.Refusal, _ = errors.AsType[*device.APIError](err)
		_, result.Rejected = errors.AsType[*device.BuildError](err)
	}
	r.write(record{Return: result})
	return err
}

func (r *recorder) Build(source device.Source) (program device.Program, err error) {
	id := r.calling(&call{Build: &source}, nil)
	if program = r.builtBefore(source); program == nil {
		program, err = r.Device.Build(source)
	}
	if err == nil {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.built, r.programs[program] = append(r.built, builtSource{source, program}), id
	}
	return program, r.returned(id, device.Answer{}, err)
}

// builtBefore finds a program of an earlier attempt that this one has not had yet.
func (r *recorder) builtBefore(source device.Source) device.Program {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, earlier := range r.built {
		if _, taken := r.programs[earlier.program]; !taken && reflect.DeepEqual(earlier.source, source) {
			return earlier.program
		}
	}
	return nil
}

func (r *recorder) Launch(l device.Launch) error {
	id := r.calling(&call{}, nil, l)
	return r.returned(id, device.Answer{}, r.Device.Launch(l))
}

func (r *recorder) Query(query device.Query) (device.Answer, error) {
	plain := query
	plain.Program = nil
	id := r.calling(&call{Query: &plain}, query.Program)
	answer, err := r.Device.Query(query)
	return answer, r.returned(id, answer, err)
}

func (r *recorder) Perform(action device.Action) error {
	var program device.Program
	var launches []device.Launch
	fields := map[string]any{}
	value := reflect.ValueOf(action).Elem()
	for field, content := range value.Fields() {
		if !field.IsExported() {
			continue
		}
		switch content := content.Addr().Interface().(type) {
		case *device.Program:
			program = *content
		case *device.Launch:
			if content.Kernel != "" {
				launches = append(launches, *content)
			}
		case *[]device.Launch:
			launches = append(launches, *content...)
		case *[]device.Arg:
			// Host memory is recorded as the arguments of a launch that has no kernel.
			launches = append(launches, device.Launch{Args: *content})
		default:
			fields[field.Name] = content
		}
	}
	// An action whose fields cannot be written down has no template either.
	text, _ := json.Marshal(fields)
	id := r.calling(&call{Action: value.Type().String(), Fields: text}, program, launches...)
	r.mutex.Lock()
	r.actions[action] = id
	r.mutex.Unlock()
	return r.returned(id, device.Answer{}, r.Device.Perform(action))
}

func (r *recorder) Wants(subCase string) bool {
	wanted := trial.CaseWants(r.plan.Case, subCase)
	if wanted {
		r.write(record{Asked: subCase})
	}
	return wanted
}

func (r *recorder) Shape(shape device.Range, legal func(device.Range) bool) device.Range {
	r.write(record{Shape: &shapeChoice{shape, smallerShapes(shape, legal)}})
	if r.plan.Shape != nil && r.plan.Replaces == shape.String() && legal(*r.plan.Shape) {
		return *r.plan.Shape
	}
	return shape
}

func (r *recorder) Simplify(typ suites.Type, values []uint64) {
	free := &freeValues{First: r.values, Levels: make([]simplicity, len(values))}
	simple := [...]uint64{one: typ.FromInt(1), zero: 0}
	for i := range values {
		if at := free.First + i; at < len(r.plan.Values) && r.plan.Values[at] != arbitrary {
			values[i] = simple[r.plan.Values[at]]
		}
		switch values[i] {
		case simple[zero]:
			free.Levels[i] = zero
		case simple[one]:
			free.Levels[i] = one
		}
	}
	r.values += len(values)
	r.write(record{Values: free})
}

func (r *recorder) Given(data []byte) {
	at := r.buffers[&data[0]]
	if len(r.given) > 0 && r.given[0].Place.Call != at.Call {
		r.given = nil
	}
	for _, known := range r.given {
		if known.Place == at {
			return
		}
	}
	r.given = append(r.given, given{at, data})
}

func (r *recorder) Failed(f trial.Failure) {
	entry := &failure{Case: f.Case, Kind: string(f.Kind), Message: f.Message, Signal: f.Signal}
	if f.Rule != nil {
		rule := *f.Rule
		entry.Place.Call = r.actions[rule.Action]
		rule.Action, entry.Rule = nil, &rule
	}
	if f.Claim != nil {
		claim := *f.Claim
		if !claim.Answer {
			entry.Place = r.buffers[&claim.Data[0]]
		}
		claim.Data, entry.Claim, entry.Given = nil, &claim, r.given
	}
	r.write(record{Failure: entry})
}
