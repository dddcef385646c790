// Package interpret runs a generated program, and so says what a device must give for it.
//
// It rejects any program whose result the specifications leave open: one with a race, a barrier that not
// all work-items meet, a read of memory that nobody wrote, an index out of bounds, a signed overflow, and
// so on. The generator's programs are valid by construction. The reducer relies on these checks alone.
//
// The work-items of a group run together, one statement at a time, and groups run one after another.
// Any other order gives the same result, since there are no races.
package interpret

import (
	"fmt"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// Problem is a kind of reason for rejecting a program.
type Problem string

// The problems.
const (
	Malformed     Problem = "malformed program"
	Race          Problem = "data race"
	Divergence    Problem = "divergent barrier or collective"
	Uninitialised Problem = "read of uninitialised memory"
	OutOfBounds   Problem = "access out of bounds"
	Undefined     Problem = "undefined result"
	Endless       Problem = "loop too long"
)

// Error says why a program has no single right result.
type Error struct {
	Problem Problem
	Detail  string
}

func (e *Error) Error() string { return string(e.Problem) + ": " + e.Detail }

// reject ends the run. Run turns the panic into its error.
func reject(problem Problem, format string, args ...any) {
	panic(&Error{problem, fmt.Sprintf(format, args...)})
}

// Outputs holds the memory of each buffer that the kernel may write, by name.
type Outputs map[string][]byte

// Run interprets one launch. The layout may be nil unless the program uses sub-groups.
func Run(p *kg.Program, launch int, layout Layout) (outputs Outputs, err error) {
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case *Error:
			outputs, err = nil, stop
		default:
			panic(stop)
		}
	}()
	checkForm(p)
	if layout == nil {
		layout = Consecutive(p.Shape, p.Shape.GroupItems())
	}
	m := newMachine(p, launch)
	for group := range p.Shape.GroupCount() {
		m.runGroup(group, layout)
	}
	outputs = Outputs{}
	for _, v := range p.Globals {
		if v.IsOutput() {
			outputs[v.Name] = m.objects[v.Name].bytes
		}
	}
	return outputs, nil
}

// Validate runs every launch, with each size of sub-group that a device is likely to choose.
func Validate(p *kg.Program) error {
	sizes := []int{p.Shape.GroupItems()}
	if p.UsesSubGroups() {
		sizes = []int{1, 4, 8, 16, 32, 64, kg.MaxGroupItems}
	}
	for launch := range p.Launches {
		for _, size := range sizes {
			if _, err := Run(p, launch, Consecutive(p.Shape, size)); err != nil {
				return err
			}
		}
	}
	return nil
}

// machine is the state of one launch.
type machine struct {
	program *kg.Program
	launch  int
	objects map[string]*object
	// pointers holds every address that was taken. A pointer's value is its position here.
	pointers []reference

	workGroup
	// item is the work-item for which expressions are being evaluated.
	item int
	// broken and continued hold the work-items that have jumped to each label.
	broken, continued map[string]itemSet
	// result is where the running helper returns its value. It is nil in the kernel.
	result *object
}

// workGroup is the state of the group that is running.
type workGroup struct {
	id       int
	everyone itemSet
	// subGroups lists the work-items of each sub-group by lane, and seats says where each work-item is.
	subGroups [][]int
	seats     []Seat
	// epoch and subGroupEpochs count the barriers that have fenced each address space.
	epoch          epochs
	subGroupEpochs []epochs
	// meetings and subGroupMeetings count barriers and collectives.
	meetings, subGroupMeetings int
}

func newMachine(p *kg.Program, launch int) *machine {
	m := &machine{
		program: p, launch: launch, objects: map[string]*object{},
		broken: map[string]itemSet{}, continued: map[string]itemSet{},
	}
	for _, v := range p.Globals {
		if v.Space == kg.Global || v.Space == kg.Constant {
			m.objects[v.Name] = newShared(v, v.Bytes(launch))
		}
	}
	return m
}

func (m *machine) runGroup(id int, layout Layout) {
	shape := m.program.Shape
	m.workGroup = workGroup{id: id, everyone: firstItems(shape.GroupItems())}
	m.seats = layout.seatsOf(shape, id)
	var err error
	if m.subGroups, err = subGroupsOf(m.seats); err != nil {
		reject(Malformed, "%v", err)
	}
	m.subGroupEpochs = make([]epochs, len(m.subGroups))
	m.pointers = m.pointers[:0]
	for _, v := range m.program.Globals {
		switch v.Space {
		case kg.Local:
			m.objects[v.Name] = newShared(v, make([]byte, v.Type.Size()))
		case kg.Private:
			own, value := m.private(v), v.Bytes(m.launch)
			for item := range m.everyone.each {
				copy(own.bytes[item*own.stride:], value)
			}
		}
	}
	m.block(m.program.Body, m.everyone)
}
