package requirements

import (
	"maps"
	"slices"
	"strings"
)

// trackRecord says, for each device and each observed test that an entry covers there, whether the
// entry is still true.
type trackRecord map[*deviceClass]map[string]bool

func trackRecords(entries []*Entry, classes []*deviceClass) []trackRecord {
	x := newExpectations(entries)
	records := make([]trackRecord, len(entries))
	position := map[*Entry]int{}
	for n, entry := range entries {
		records[n], position[entry] = trackRecord{}, n
	}
	for _, class := range classes {
		for test, o := range class.seen {
			for _, entry := range x.For(test, class.features).entries {
				if entry.effect != effectFails || !o.knowsFeaturesOf(entry) {
					continue
				}
				record := records[position[entry]]
				if record[class] == nil {
					record[class] = map[string]bool{}
				}
				record[class][test] = entry.stillTrue(o)
			}
		}
	}
	return records
}

// stillTrue gives up an entry that somebody has worked on only when the test passes, because a
// crash or a timeout may merely hide the defect. One that was only recorded must fit exactly.
func (e *Entry) stillTrue(o Observation) bool {
	if o.Passed {
		return false
	}
	if !strings.HasPrefix(e.Reason, recordedReason) || e.Tracker != "" || hasComment(e.node) {
		return true
	}
	cases := e.casesFor(o.Test)
	if slices.ContainsFunc(cases, func(g glob) bool { return len(g) > 1 }) {
		// A star excuses more than was seen.
		return false
	}
	covered := slices.DeleteFunc(slices.Clone(o.Failures), func(failure Failure) bool { return !e.covers(o.Test, failure) })
	return len(covered) > 0 && !slices.ContainsFunc(cases, func(g glob) bool {
		return !slices.ContainsFunc(covered, func(failure Failure) bool { return g.matches(failure.Case) })
	})
}

// revision is what takes the place of an entry.
type revision struct {
	device *Expr
	// tests has, for each of the entry's patterns, the patterns that replace it.
	tests  [][]string
	except []string
}

// revise returns nothing for an entry that is to go, and several where devices have come to differ.
func (r trackRecord) revise(entry *Entry, classes []*deviceClass, partial bool) (revisions []revision, changed bool) {
	// A test leaves the entry itself once it is stale on all devices.
	shared := map[string]bool{}
	for _, tests := range r {
		for test, live := range tests {
			shared[test] = shared[test] || live
			changed = changed || !live
		}
	}
	if !changed {
		return nil, false
	}
	if entry.device.namesAbsent(classes) {
		clear(shared)
	}
	// A device on which more is stale than that gets a copy of its own.
	device := entry.device
	for _, class := range classes {
		for test, live := range r[class] {
			if liveElsewhere, known := shared[test]; !live && (liveElsewhere || !known) {
				device = both(device, negate(class.exact))
				revisions = append(revisions, without(entry, both(entry.device, class.exact), r[class], partial)...)
				break
			}
		}
	}
	return append(without(entry, device, shared, partial), revisions...), true
}

// without takes the stale tests out of an entry's patterns, and returns nothing if no pattern is left.
func without(entry *Entry, device *Expr, live map[string]bool, partial bool) []revision {
	revised := revision{device: device}
	observed := slices.Sorted(maps.Keys(live))
	var except []string
	remains := false
	for _, pattern := range entry.patterns {
		globs, _ := compilePattern(pattern) // it compiled when the file was read
		var kept, names []string
		for _, g := range globs {
			if len(g) == 1 {
				if isLive, seen := live[g[0]]; isLive || !seen {
					names = append(names, g[0])
				}
				continue
			}
			matched := slices.DeleteFunc(slices.Clone(observed), func(test string) bool { return !g.matches(test) })
			stale := slices.DeleteFunc(slices.Clone(matched), func(test string) bool { return live[test] })
			if partial || len(stale) == 0 || len(stale) < len(matched) {
				kept, except = append(kept, g.String()), append(except, stale...)
			}
		}
		if len(kept)+len(names) == len(globs) {
			kept = []string{pattern}
		} else {
			kept = append(kept, compact(names)...)
		}
		revised.tests, remains = append(revised.tests, kept), remains || len(kept) > 0
	}
	if !remains {
		return nil
	}
	revised.except = compact(except)
	return []revision{revised}
}

func (g glob) String() string {
	pieces := make([]string, len(g))
	for n, piece := range g {
		pieces[n] = escapeGlob(piece)
	}
	return strings.Join(pieces, "*")
}
