package atomic

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

// lock is a way to take and leave a lock. Nobody waits for one, so a device need not promise forward progress.
type lock struct {
	take, leave *operation
	// isTaken has %s for the call of take.
	isTaken string
}

var locks = []lock{
	{exchange, store, "%s == 0"},
	{strong, exchange, "(%s, swapped)"},
	{weak, store, "(%s, swapped)"},
	{testAndSet, clearFlag, "!%s"},
}

func (c *catalogue) addLocks() {
	for _, l := range locks {
		for _, pair := range [][2]order{{acquire, release}, {seqCst, seqCst}} {
			for _, reach := range []scope{workGroup, wholeDevice, system} {
				c.addLock(l, pair[0], pair[1], reach)
			}
		}
	}
}

func (c *catalogue) addLock(l lock, taking, leaving order, reach scope) {
	spell := func(op *operation, o order, pointer, operand string) (string, []string) {
		return c.spell(call{op, number.Uint32, global, explicit, o, reach}, arguments{pointer, operand, "expected"})
	}
	take, requires := spell(l.take, taking, "lock", "1u")
	leave, alsoRequires := spell(l.leave, leaving, "lock", "0u")
	ticket, _ := spell(add, relaxed, "tickets", "1u")
	if take == "" {
		return
	}
	own := switchCase{Code: len(c.tests), Text: fmt.Sprintf("if ("+l.isTaken+") { GUARDED((%s)); %s; }", take, ticket, leave)}
	c.add("model", suites.Test{
		ID: fmt.Sprintf("lock/%s/%s/%s", l.take.name, taking, reach), Spec: c.modelSpec,
		Params: map[string]string{"op": "lock " + l.take.name}, Requires: slices.Concat(requires, alsoRequires),
		Body: func(t *suites.T) { checkLock(t, own.Code, reach) },
		Data: part{kernel{"lock", "locking", number.Uint32, global, c.declaresModel}, []switchCase{own}},
	})
}

// checkLock has the holder of a lock compare a plain counter with an atomic one, and advance both.
func checkLock(t *suites.T, code int, reach scope) {
	group := min(groupSize(t, "locking"), pick(t.Info.Type == "cpu", 4, 64))
	items := leastGroups * group
	// The lock and the two counters lie in different cache lines.
	const stride = 64
	cells := suites.InOut(suites.Uint32, make([]uint64, leastGroups*3*stride))
	entered, stale := suites.Out(suites.Uint32, items), suites.Out(suites.Uint32, items)
	t.Run("locking", line(leastGroups, group), cells, entered, stale,
		word(code), word(effort(t, 1<<17)/items), word(stride), word(pick(reach == workGroup, 1, 0)))
	t.ExpectCount(entered, 0, suites.Between(0, float64(items-1)), "some work-item gets the lock")
	expect(t, stale, "the times that the holder of the lock missed an earlier holder's write", func(int) suites.Want { return suites.Exactly(0) })
	expect(t, cells, "the lock at the end", func(i int) suites.Want { return pick(i%(3*stride) == 0, suites.Exactly(0), suites.Want{}) })
}
