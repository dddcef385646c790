package reports

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

// Difference is what changed between two runs. It compares what the devices did, not what was
// expected of them: XFAIL counts as a failure, and XPASS as a pass.
type Difference struct {
	changes [categories][]change
	devices []deviceChange
	// slower never fails a comparison, since times depend on the load of the machine.
	slower []slowerBuild
	// notes say why the runs may not be comparable.
	notes   []string
	stopped string
	// stillFailing counts the tests that fail in both runs, and no worse in the newer.
	stillFailing int
}

type category int

const (
	regressed category = iota
	newlyFailing
	stoppedRunning
	fixed
	partlyFixed
	lessAccurate
	unsteady
	reclassified
	startedRunning
	categories

	unchanged category = -1
)

// noticeableULP is the least growth of a worst error that a diff shows.
const noticeableULP = 0.05

// change is one test on one device. A result is nil where its run had none.
type change struct {
	item
	before, after *Result
	detail        string
}

type deviceChange struct {
	id string
	// before or after is nil for a device that appeared or vanished.
	before, after *Device
	lost, gained  []string
}

// replaced reports whether an installed driver has taken the id of one that the user had named.
func (c deviceChange) replaced() bool {
	return c.before != nil && c.after != nil && c.before.Named && !c.after.Named && c.after.Digest != "" && c.before.Digest != c.after.Digest
}

// Diff compares two runs, pairing devices by id.
func Diff(older *Older, after *Run) *Difference {
	before, earlier := &older.run, maps.Clone(older.results)
	d := &Difference{stopped: after.Stopped, devices: diffDevices(before, after), notes: diffSettings(before, after), slower: slowerBuilds(before, after)}
	for i := range after.Results {
		key := after.Results[i].item()
		d.add(key, earlier[key], &after.Results[i])
		delete(earlier, key)
	}
	for key, result := range earlier {
		d.add(key, result, nil)
	}
	for _, changes := range d.changes {
		slices.SortFunc(changes, func(a, b change) int {
			if order := strings.Compare(a.device, b.device); order != 0 {
				return order
			}
			return a.compare(b.item)
		})
	}
	return d
}

// KeepDevice narrows a run to one device, and gives it the id under which Diff is to pair it.
func (r *Run) KeepDevice(id, pairedAs string) error {
	r.Devices = slices.DeleteFunc(r.Devices, func(d Device) bool { return d.ID != id })
	if len(r.Devices) == 0 {
		return fmt.Errorf("the run has no device %q", id)
	}
	r.Devices[0].ID, r.Devices[0].Named = pairedAs, false
	r.Results = slices.DeleteFunc(r.Results, func(result Result) bool { return result.Device != id })
	for i := range r.Results {
		r.Results[i].Device = pairedAs
	}
	return nil
}

// Failed reports a regression or lost coverage: a new or worse failure, a test
// that stopped running, a device that vanished, or a newer run that did not finish.
func (d *Difference) Failed() bool {
	return d.regressions()+len(d.changes[stoppedRunning]) > 0 || d.stopped != "" ||
		slices.ContainsFunc(d.devices, func(device deviceChange) bool { return device.after == nil || device.replaced() })
}

func (d *Difference) regressions() int {
	return len(d.changes[regressed]) + len(d.changes[newlyFailing])
}

func (d *Difference) add(key item, before, after *Result) {
	kind, detail := classify(before, after)
	if kind != unchanged {
		d.changes[kind] = append(d.changes[kind], change{key, before, after, detail})
	}
	if before.misbehaved() && after.misbehaved() && kind != regressed {
		d.stillFailing++
	}
}

func (r *Result) behaved() bool {
	return r != nil && (r.Code == Pass || r.Code == FlakyPass || r.Code == XPass)
}

func (r *Result) misbehaved() bool {
	return r != nil && (r.Code == Fail || r.Code == XFail || r.Code == Timeout)
}

func (r *Result) ran() bool { return r.behaved() || r.misbehaved() }

func classify(before, after *Result) (category, string) {
	switch {
	case after == nil && IsDriverCheck(before.Test):
		return fixed, ""
	case before.ran() && after == nil:
		return stoppedRunning, ""
	case before.ran() && !after.ran():
		return stoppedRunning, after.why()
	case after == nil || after.Code == Unsupported:
		return unchanged, ""
	case !before.ran():
		return classifyNew(before, after)
	case differsOnlyByChance(before, after):
		// Such a test changes from run to run on one driver.
		if before.Code == after.Code {
			return unchanged, ""
		}
		return unsteady, text.Headline(after.Reason)
	case before.behaved() && after.misbehaved():
		return regressed, after.why()
	case before.misbehaved() && after.misbehaved():
		return classifyFailures(before, after)
	case after.Code == FlakyPass && before.Code != FlakyPass:
		return unsteady, "it passed only when retried"
	case before.misbehaved():
		return fixed, ""
	case after.Code == XPass && before.Code != XPass:
		return reclassified, after.why()
	case after.WorstULP > before.WorstULP+noticeableULP:
		return lessAccurate, fmt.Sprintf("its worst error rose from %.2f to %.2f ULP", before.WorstULP, after.WorstULP)
	}
	return unchanged, ""
}

// differsOnlyByChance reports whether the same flaky entries cover, in both runs, all that may have changed.
func differsOnlyByChance(before, after *Result) bool {
	// Format 1 was first written without FlakyFor.
	sameEntries := before.FlakyFor == after.FlakyFor || before.FlakyFor == "" && after.FlakyFor == string(KindMismatch)
	return before.Flaky && after.Flaky && sameEntries && !after.Code.Failing() && slices.Equal(before.steadyFailures(), after.steadyFailures())
}

// steadyFailures names the failures that no flaky entry covers.
func (r *Result) steadyFailures() []string {
	var names []string
	for _, failure := range r.AllFailures() {
		isFlaky := failure.Flaky
		if r.FlakyFor == "" {
			isFlaky = failure.Kind == KindMismatch
		}
		if !isFlaky && r.misbehaved() {
			names = append(names, failure.Case+" "+string(failure.Kind))
		}
	}
	return names
}

// classifyNew judges a test that had no verdict in the older run.
func classifyNew(before, after *Result) (category, string) {
	switch {
	case after.behaved() || after.Code == XFail:
		return startedRunning, ""
	case before != nil && before.Code == after.Code:
		return unchanged, ""
	}
	return newlyFailing, after.why()
}

func classifyFailures(before, after *Result) (category, string) {
	was, is := before.caseKinds(), after.caseKinds()
	added, gone := without(is, was), without(was, is)
	// A result that lists no sub-cases may have failed in any of them.
	itemised := len(was) > 0 && len(is) > 0
	switch {
	case before.Kind != after.Kind && (!itemised || len(added) > 0):
		return regressed, "it fails in another way: " + after.why()
	case !itemised && slices.ContainsFunc(after.Failures, func(f Failure) bool { return f.Kind != before.Kind }):
		return regressed, "it fails in another way too: " + after.why()
	case itemised && len(added) > 0:
		return regressed, "it now fails " + text.Some(added, 4)
	case itemised && len(gone) > 0:
		return partlyFixed, "it no longer fails " + text.Some(gone, 4)
	case before.Code == XFail && after.Code != XFail:
		return reclassified, ""
	}
	return unchanged, ""
}

func (r *Result) caseKinds() []string {
	names := make([]string, len(r.Failures))
	for i, failure := range r.Failures {
		names[i] = fmt.Sprintf("%s (%s)", failure.Case, failure.Kind)
		if failure.Case == "" {
			names[i] = "outside any case" + names[i]
		}
	}
	return names
}

func diffDevices(before, after *Run) []deviceChange {
	var changes []deviceChange
	// What stood for a driver that did not load may go without loss.
	unloaded := map[string]bool{}
	for i := range before.Results {
		if result := &before.Results[i]; result.Test == LoadCheck {
			unloaded[result.Device] = true
		}
	}
	remaining := after.devicesByID()
	for _, was := range before.Devices {
		is, kept := remaining[was.ID]
		delete(remaining, was.ID)
		if !kept {
			if !unloaded[was.ID] {
				changes = append(changes, deviceChange{id: was.ID, before: &was})
			}
			continue
		}
		c := deviceChange{was.ID, &was, &is, without(was.Features, is.Features), without(is.Features, was.Features)}
		if len(c.lost)+len(c.gained) > 0 || was.driver() != is.driver() || was.Name != is.Name || c.replaced() {
			changes = append(changes, c)
		}
	}
	for id, is := range remaining {
		changes = append(changes, deviceChange{id: id, after: &is})
	}
	slices.SortFunc(changes, func(a, b deviceChange) int { return strings.Compare(a.id, b.id) })
	return changes
}

func diffSettings(before, after *Run) []string {
	shard := func(run *Run) string {
		if run.Shard == nil {
			return "the whole run"
		}
		return fmt.Sprintf("%d/%d", run.Shard.Index, run.Shard.Count)
	}
	var notes []string
	for _, setting := range [][3]string{
		{"release of conformance", before.Tool, after.Tool},
		{"seed", fmt.Sprint(before.Seed), fmt.Sprint(after.Seed)},
		{"level", before.Level, after.Level},
		{"list of flags", strings.Join(before.Options, " "), strings.Join(after.Options, " ")},
		{"shard", shard(before), shard(after)},
	} {
		if setting[1] != setting[2] {
			notes = append(notes, fmt.Sprintf("the %s was %q and is %q", setting[0], setting[1], setting[2]))
		}
	}
	if before.Stopped != "" {
		notes = append(notes, "the older run did not finish: "+before.Stopped)
	}
	if after.Stopped != "" {
		notes = append(notes, "the newer run did not finish: "+after.Stopped)
	}
	return notes
}
