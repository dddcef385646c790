package subgroup

import (
	"strconv"

	"github.com/conformance/conformance/internal/inputs"
	"github.com/conformance/conformance/internal/operations"
)

// trial is a sub-case: the patterns that fill one copy of a shape.
type trial struct {
	name string
	// values holds one pattern, or several that rows take in turn.
	values     []inputs.Pattern
	args, mask *inputs.Pattern
	// start is the position of the first row, or -1 for any.
	start int
}

// trials lists the sub-cases of a shape. If thorough, a pattern that singles out a lane is
// repeated until every lane has had its turn.
func (c *check) trials(l *layout, thorough bool) []trial {
	var all []trial
	include := func(next trial, lead *inputs.Pattern, positions int) {
		next.name, next.start = lead.Name, -1
		if !lead.Sweeps || !thorough {
			all = append(all, next)
			return
		}
		for round := 0; round*len(l.rows) < positions; round++ {
			next.name, next.start = lead.Name+"-"+strconv.Itoa(round), round*len(l.rows)
			all = append(all, next)
		}
	}

	values, args := c.op.Values(c.typ), c.argumentPatterns()
	usual := trial{values: values, mask: &inputs.AllActive}
	if len(args) > 0 {
		usual.args, args = args[0], args[1:]
	}
	if c.form == divergentForm {
		for i := range c.form.masks {
			usual.mask = &c.form.masks[i]
			include(usual, usual.mask, l.longest)
		}
		return all
	}
	if c.form.masks != nil {
		usual.mask = &c.form.masks[0]
	}
	for i := range values {
		usual.values = values[i : i+1]
		include(usual, &values[i], l.longest)
	}
	usual.values = values[:1]
	for _, usual.args = range args {
		include(usual, usual.args, c.bound(l, l.longest))
	}
	return all
}

func (c *check) argumentPatterns() (patterns []*inputs.Pattern) {
	if c.form == constantForm {
		return nil
	}
	for i := range c.op.Args {
		if !c.op.Args[i].Varies || !c.spelling.SharedArgument {
			patterns = append(patterns, &c.op.Args[i])
		}
	}
	return patterns
}

// bound is what the arguments of a row stay below.
func (c *check) bound(l *layout, lanes int) int {
	if c.op.Is(operations.Wraps) {
		return 2 * l.max
	}
	return lanes
}
