package interpret

import (
	kg "github.com/conformance/conformance/internal/kernelgen"
)

// mostRounds bounds each run of a loop.
const mostRounds = 100

// block runs statements for the active work-items, and returns those that reach the end.
func (m *machine) block(block kg.Block, active itemSet) itemSet {
	for _, s := range block {
		if active == nobody {
			break
		}
		active = m.statement(s, active)
	}
	return active
}

func (m *machine) statement(s kg.Stmt, active itemSet) itemSet {
	switch s := s.(type) {
	case *kg.Declare:
		m.declare(m.private(s.Variable), s.Value, active)
	case *kg.Assign:
		m.assign(s, active)
	case *kg.If:
		taken := m.where(s.Condition, active)
		return m.block(s.Then, taken).union(m.block(s.Else, active.without(taken)))
	case *kg.Loop:
		return m.loop(s, active)
	case *kg.Switch:
		return m.switchOn(s, active)
	case *kg.Region:
		return m.block(s.Body, active).union(take(m.broken, s.Label))
	case *kg.Break:
		m.broken[s.Label] = m.broken[s.Label].union(active)
		return nobody
	case *kg.Continue:
		m.continued[s.Label] = m.continued[s.Label].union(active)
		return nobody
	case *kg.Return:
		if s.Value != nil {
			m.declare(m.result, s.Value, active)
		}
		return nobody
	case *kg.Call:
		m.call(s, active)
	case *kg.Barrier:
		m.barrier(s, active)
	case *kg.Atomic:
		m.atomic(s, active)
	case *kg.Collective:
		m.collective(s, active)
	default:
		reject(Malformed, "a statement of type %T", s)
	}
	return active
}

// take removes and returns the work-items that have jumped to a label.
func take(jumped map[string]itemSet, label string) itemSet {
	items := jumped[label]
	delete(jumped, label)
	return items
}

func (m *machine) where(condition *kg.Expr, active itemSet) (holding itemSet) {
	for m.item = range active.each {
		if m.holds(condition) {
			holding.add(m.item)
		}
	}
	return holding
}

func (m *machine) declare(o *object, value *kg.Expr, active itemSet) {
	for m.item = range active.each {
		m.initialise(o, value)
	}
}

func (m *machine) assign(s *kg.Assign, active itemSet) {
	value := s.Value
	if s.Op != kg.Set {
		value = kg.Apply(s.Op, s.Target, s.Value)
	}
	// The value and the target's indices may read the target, so nothing is stored until both are known.
	targets := make([]cell, len(value.Type.Cells()))
	values := make([]uint64, len(targets))
	for m.item = range active.each {
		for i := range targets {
			targets[i], values[i] = m.cellOf(s.Target, i), m.eval(value, i)
		}
		for i, target := range targets {
			m.store(target, values[i])
		}
	}
}

func (m *machine) loop(s *kg.Loop, active itemSet) (done itemSet) {
	counter := s.Counter.Ref()
	start, goesOn := s.From, kg.Compare(kg.Less, counter, s.Bound)
	step := &kg.Assign{Target: counter, Op: kg.Add, Value: kg.Int(counter.Type, s.Step)}
	if s.Form == kg.CountDown {
		start, goesOn = s.Bound, kg.Compare(kg.Less, s.From, counter)
		step.Op, step.Value = kg.Sub, kg.Int(counter.Type, 1)
	}
	m.declare(m.private(s.Counter), start, active)

	before := m.workGroup
	groupSplit, subGroupSplit := false, false
	for round := 0; ; round++ {
		testsFirst := s.Form != kg.DoWhile && s.Form != kg.GotoLoop
		if testsFirst || round > 0 {
			staying := m.where(goesOn, active)
			done, active = done.union(active.without(staying)), staying
		}
		if active == nobody {
			break
		}
		if round == mostRounds {
			reject(Endless, "%s", s.Label)
		}
		groupSplit = groupSplit || active != m.everyone
		subGroupSplit = subGroupSplit || m.splitsSubGroup(active)
		if s.Form == kg.While {
			m.assign(step, active)
		}
		active = m.block(s.Body, active).union(take(m.continued, s.Label))
		if s.Form != kg.While {
			m.assign(step, active)
		}
	}
	// On the strictest reading of OpenCL C, work-items that meet in a loop must all run the same rounds of it.
	if groupSplit && m.meetings > before.meetings || subGroupSplit && m.subGroupMeetings > before.subGroupMeetings {
		reject(Divergence, "work-items meet in %s, but leave it at different times", s.Label)
	}
	return done.union(take(m.broken, s.Label))
}

func (m *machine) switchOn(s *kg.Switch, active itemSet) itemSet {
	entering := make([]itemSet, len(s.Cases))
	unmatched := active
	for i, c := range s.Cases {
		if !c.Default {
			entering[i] = m.where(s.Value.With(kg.Equal, c.Value), active)
			unmatched = unmatched.without(entering[i])
		}
	}
	var running itemSet
	for i, c := range s.Cases {
		if c.Default {
			entering[i], unmatched = unmatched, nobody
		}
		running = m.block(c.Body, running.union(entering[i]))
	}
	return running.union(unmatched).union(take(m.broken, s.Label))
}

func (m *machine) call(s *kg.Call, active itemSet) {
	f := m.program.Function(s.Function)
	for i, param := range f.Params {
		m.declare(m.private(param), s.Args[i], active)
	}
	outer := m.result
	m.result = m.private(s.Result)
	m.declare(m.result, f.Result, m.block(f.Body, active))
	m.result = outer
}
