// Package reduce shrinks a generated program for as long as a failure remains.
//
// An edit knows nothing of what makes a program valid. Each candidate is put to the interpreter
// first, and only one that has a single right result is tried on the device. That takes a compilation,
// so the edits that can remove the most come first.
package reduce

import (
	"fmt"

	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/kernelgen/interpret"
	"github.com/conformance/conformance/internal/kernelgen/printer"
)

// Job is the reduction of one failing program.
type Job struct {
	// Language is the one in which the program fails.
	Language *printer.Language
	// Fails reports whether a valid candidate still fails in the same way.
	Fails func(*kg.Program) bool
	// Stop is asked before each candidate.
	Stop func() bool

	best *kg.Program
	// tried holds the candidates that were judged, since different edits often give the same one.
	tried map[string]bool
}

// edit changes the program that it was made for.
type edit func()

// A pass lists the edits of one kind that a program allows, the most promising first.
type pass func(*kg.Program) []edit

// Run gives the smallest program that it finds.
func (j *Job) Run(p *kg.Program) *kg.Program {
	j.best, j.tried = clone(p), map[string]bool{j.identity(p): true}
	j.apply(fewerLaunches)
	for progress := true; progress; {
		progress = j.removeStatements()
		// Finer edits are tried only once the coarser ones have nothing left to remove.
		for _, next := range []pass{flatterControl, smallerShapes, simplerValues, inlinedVariables, forwardedAssignments, plainerProgram} {
			if j.apply(next) {
				progress = true
				j.apply(deadStores)
			}
		}
	}
	return j.best
}

// apply tries each edit of a pass. After one that is kept, it goes on from the same position in the new list.
func (j *Job) apply(edits pass) (progress bool) {
	for position := 0; !j.Stop(); {
		candidate := clone(j.best)
		all := edits(candidate)
		if position >= len(all) {
			break
		}
		all[position]()
		if j.accepts(candidate) {
			progress = true
		} else {
			position++
		}
	}
	return progress
}

func (j *Job) accepts(candidate *kg.Program) bool {
	candidate.Prune()
	identity := j.identity(candidate)
	if j.tried[identity] {
		return false
	}
	j.tried[identity] = true
	if interpret.Validate(candidate) != nil || !j.Fails(candidate) {
		return false
	}
	j.best = candidate
	return true
}

// identity is equal for programs that a device cannot tell apart.
func (j *Job) identity(p *kg.Program) string {
	parts := []any{j.Language.Kernels(p), p.Shape, p.Unoptimised, p.Launches}
	for _, v := range p.Globals {
		parts = append(parts, v.Type.Size(), v.Data)
	}
	return fmt.Sprint(parts...)
}

func clone(p *kg.Program) *kg.Program {
	copied, err := kg.Decode(p.Encode())
	if err != nil {
		panic(err)
	}
	return copied
}
