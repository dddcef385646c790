package repro

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/gob"
	"os"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/trial"
)

// record is one entry of a trace. One field is set.
type record struct {
	Call    *call
	Return  *outcome
	Failure *failure
	// Asked is a sub-case that the test offered and the plan wanted.
	Asked  string
	Shape  *shapeChoice
	Values *freeValues
}

// callID numbers the calls of a worker and of its children.
type callID struct{ Process, Number int }

// call is a request to the device, with its buffers as they were beforehand.
type call struct {
	ID callID
	// InChild is set for a call from a process that the test spawned.
	InChild bool
	Build   *device.Source
	Query   *device.Query
	// Action is the Go type of a device.Action, and Fields its value in JSON.
	Action string
	Fields []byte
	// Launches holds a plain launch, or those of an Action.
	Launches []launch
	// Program is the build that a query or an Action is about.
	Program callID
	// Outcome is filled in when a trace is read, unless the call never returned.
	Outcome *outcome
	// overlap is the first of a run of plain launches that overlapped in time, if this is one of them.
	overlap *call
}

type launch struct {
	device.Launch
	Built callID
	// Homes gives, for each argument, the first place in the call that has the same memory.
	Homes []place
}

// outcome is how a call returned.
type outcome struct {
	ID      callID
	Answer  device.Answer
	Error   string
	Refusal *device.APIError
	// Rejected is set for a source that did not build, and Misshapen for an answer of an impossible size.
	Rejected, Misshapen bool
}

// place is an argument of a call.
type place struct {
	Call        callID
	Launch, Arg int
}

// failure is a trial.Failure whose pointers were turned into places in the trace.
type failure struct {
	Case, Kind, Message string
	// Signal killed the process in a crash, as in SIGSEGV. It is empty where the driver called exit.
	Signal string
	// Claim has no Data: Place says which argument it was.
	Claim *trial.Claim
	// Rule has no Action: Place.Call is the one that it was.
	Rule  *trial.Rule
	Place place
	Given []given
}

// given is what a buffer held after its launch, where the oracle relied on that.
type given struct {
	Place place
	Data  []byte
}

// shapeChoice is a call of T.Shape.
type shapeChoice struct {
	Original device.Range
	// Smaller lists legal shapes, the smallest first.
	Smaller []device.Range
}

// freeValues is a call of T.Simplify. First counts the values of the calls before it.
type freeValues struct {
	First  int
	Levels []simplicity
}

// appendRecord makes one write, so that a crash or another process cannot tear the record.
func appendRecord(file *os.File, r record) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(r); err != nil {
		return err
	}
	_, err := file.Write(data.Bytes())
	return err
}

func (c *call) isLaunch() bool { return c.Action == "" && len(c.Launches) > 0 }

func (c *call) joinOverlap(earlier map[callID]*call) {
	for _, other := range earlier {
		if other.Outcome == nil && other.ID.Process == c.ID.Process && c.isLaunch() && other.isLaunch() {
			other.overlap = cmp.Or(other.overlap, other)
			c.overlap = other.overlap
		}
	}
}

// readTrace gives the records that are whole, with each outcome joined to its call.
func readTrace(path string) ([]record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var records []record
	calls := map[callID]*call{}
	for reader := bufio.NewReader(file); ; {
		var r record
		if whole := gob.NewDecoder(reader).Decode(&r) == nil; !whole {
			return records, nil
		}
		if r.Call != nil {
			r.Call.joinOverlap(calls)
			calls[r.Call.ID] = r.Call
		} else if r.Return != nil {
			calls[r.Return.ID].Outcome = r.Return
		}
		records = append(records, r)
	}
}
