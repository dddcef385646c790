package reports

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/internal/text"
)

// Part is one shard's run, with the name by which errors call it.
type Part struct {
	Name string
	Run  *Run
}

// Merge joins every shard of one plan into the run that they make together. It refuses a shard that is
// missing, repeated, incomplete, or from another plan, seed, level, release, build of a driver or set of expectations.
func Merge(parts []Part) (*Run, error) {
	if len(parts) == 0 {
		return nil, errors.New("there is nothing to merge")
	}
	if err := checkShards(parts); err != nil {
		return nil, err
	}
	parts = slices.SortedFunc(slices.Values(parts), func(a, b Part) int { return a.Run.Shard.Index - b.Run.Shard.Index })
	first := parts[0].Run
	merged := &Run{
		Format: Format, Devices: slices.Clone(first.Devices), Tool: first.Tool, Seed: first.Seed, Level: first.Level,
		Options: first.Options, Expectations: first.Expectations, Complete: first.Complete,
	}
	var err error
	merged.Warnings = keepDeviceNames(merged.Devices, parts)
	if merged.Results, err = joinResults(parts); err != nil {
		return nil, err
	}

	var stopped []string
	var ended time.Time
	for _, part := range parts {
		run := part.Run
		merged.Drivers = append(merged.Drivers, run.Drivers...)
		merged.Warnings = append(merged.Warnings, run.Warnings...)
		if run.Stopped != "" {
			stopped = append(stopped, fmt.Sprintf("shard %d: %s", run.Shard.Index, run.Stopped))
		}
		if run.Started.IsZero() {
			continue
		}
		if merged.Started.IsZero() || run.Started.Before(merged.Started) {
			merged.Started = run.Started
		}
		if end := run.Started.Add(time.Duration(run.Seconds * float64(time.Second))); end.After(ended) {
			ended = end
		}
	}
	merged.Seconds = ended.Sub(merged.Started).Seconds()
	merged.Stopped = strings.Join(stopped, "; ")
	if merged.Stopped == "" && merged.NothingRan() {
		merged.Stopped = AllSkipped
	}
	merged.Sort()
	merged.FindCauses()
	merged.Drivers = slices.Compact(merged.Drivers)
	merged.Warnings = slices.Compact(slices.Sorted(slices.Values(merged.Warnings)))
	return merged, nil
}

// keepDeviceNames gives each result its own shard's name for a device that has several, and that device all of them.
func keepDeviceNames(devices []Device, parts []Part) (warnings []string) {
	for i := range devices {
		id := devices[i].ID
		var names []string
		for _, part := range parts {
			if name := part.Run.devicesByID()[id].Name; !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if len(names) == 1 {
			continue
		}
		devices[i].Name = strings.Join(names, " or ")
		warnings = append(warnings, fmt.Sprintf("%s is %q in shard 1 and %q in another", id, names[0], names[1]))
		for _, part := range parts {
			name := part.Run.devicesByID()[id].Name
			for n := range part.Run.Results {
				if result := &part.Run.Results[n]; result.Device == id {
					result.DeviceName = name
				}
			}
		}
	}
	return warnings
}

func checkShards(parts []Part) error {
	names := map[int]string{}
	for _, part := range parts {
		shard := part.Run.Shard
		if shard == nil && part.Run.Stopped != "" {
			return fmt.Errorf("%s is of a run that did not finish: %s", part.Name, part.Run.Stopped)
		}
		if shard == nil {
			return fmt.Errorf("%s is not a shard: it was written without --shard, or is already merged", part.Name)
		}
		if err := sameRun(parts[0].Run, part.Run); err != nil {
			return fmt.Errorf("%s and %s are not shards of one run: %w", parts[0].Name, part.Name, err)
		}
		if other, repeated := names[shard.Index]; repeated {
			return fmt.Errorf("shard %d of %d is repeated: %s and %s", shard.Index, shard.Count, other, part.Name)
		}
		names[shard.Index] = part.Name
	}
	const named = 10
	count := parts[0].Run.Shard.Count
	var missing []string
	for index := 1; index <= count && len(missing) < named; index++ {
		if _, given := names[index]; !given {
			missing = append(missing, strconv.Itoa(index))
		}
	}
	switch absent := count - len(parts); {
	case missing == nil:
		return nil
	case absent == 1:
		return fmt.Errorf("shard %s of %d is missing", missing[0], count)
	case absent > named:
		missing = append(missing, "...")
	}
	return fmt.Errorf("shards %s of %d are missing", strings.Join(missing, ", "), count)
}

// sameRun says how two shards differ, with the likeliest cause first.
func sameRun(a, b *Run) error {
	devices, others := a.devicesByID(), b.devicesByID()
	ids := func(devices map[string]Device) string { return strings.Join(slices.Sorted(maps.Keys(devices)), " ") }
	for _, pair := range []struct {
		what string
		a, b any
	}{
		{"releases of conformance", a.Tool, b.Tool},
		{"shard counts", a.Shard.Count, b.Shard.Count},
		{"seeds", a.Seed, b.Seed},
		{"levels", a.Level, b.Level},
		{"flags", strings.Join(a.Options, " "), strings.Join(b.Options, " ")},
		{"expectations", a.Expectations, b.Expectations},
		{"devices", ids(devices), ids(others)},
		{"numbers of planned results", a.Shard.Total, b.Shard.Total},
		{"plans", a.Shard.Plan, b.Shard.Plan},
	} {
		if pair.a != pair.b {
			return fmt.Errorf("their %s differ (%q and %q)", pair.what, fmt.Sprint(pair.a), fmt.Sprint(pair.b))
		}
	}
	for _, device := range a.Devices {
		other := others[device.ID]
		if device.driver() != other.driver() {
			return fmt.Errorf("the drivers of %s differ (%q and %q)", text.OneLine(device.ID), device.driver(), other.driver())
		}
		if device.Digest != other.Digest {
			return fmt.Errorf("the files of %s's driver differ, so one shard is of another build", text.OneLine(device.ID))
		}
		// Hosted runners mix processors, so the architecture may differ as the name may.
		differing := slices.DeleteFunc(append(without(device.Features, other.Features), without(other.Features, device.Features)...),
			featurelist.NamesProcessor)
		if len(differing) > 0 {
			return fmt.Errorf("%s has %s in only one of them", text.OneLine(device.ID), text.Some(compactFeatures(differing), 5))
		}
	}
	return nil
}

func joinResults(parts []Part) ([]Result, error) {
	count := 0
	for _, part := range parts {
		count += len(part.Run.Results)
	}
	results, owners := make([]Result, 0, count), make(map[item]string, count)
	for _, part := range parts {
		for i := range part.Run.Results {
			key := part.Run.Results[i].item()
			if owner, repeated := owners[key]; repeated {
				return nil, fmt.Errorf("%s is repeated: both %s and %s have a result for it", key, owner, part.Name)
			}
			owners[key] = part.Name
		}
		results = append(results, part.Run.Results...)
	}
	if total := parts[0].Run.Shard.Total; count != total {
		return nil, fmt.Errorf("the shards hold %s, but their plan has %d", text.Plural(count, "result"), total)
	}
	return results, nil
}

// without returns the names that are not among others.
func without(names, others []string) []string {
	excluded := make(map[string]bool, len(others))
	for _, name := range others {
		excluded[name] = true
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return excluded[name] })
}
