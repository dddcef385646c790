package reports

import (
	"errors"
	"fmt"
	"slices"

	"github.com/conformance/conformance/internal/text"
)

// Each element is checked as it is read, so that a large file of nonsense is refused at its first line.

func (l *loader) addDevice(device Device, line int) error {
	if _, repeated := l.devices[device.ID]; repeated || device.ID == "" {
		return fmt.Errorf("the device id %q is empty or appears twice", text.Headline(device.ID))
	}
	l.run.Devices, l.devices[device.ID] = append(l.run.Devices, device), line
	return nil
}

func (l *loader) addPlanned(planned plannedItem, _ int) error {
	if planned.Test == "" {
		return errors.New(`a planned result has no "test"`)
	}
	l.planned = append(l.planned, planned)
	return nil
}

func (l *loader) addResult(result Result, line int) error {
	l.shared.share(&result)
	key := result.item()
	switch _, repeated := l.results[key]; {
	case result.Test == "":
		return errors.New(`a result has no "test"`)
	case !slices.Contains(codes[:], result.Code):
		return fmt.Errorf("%s has the unknown result %q; results are %v", key, text.Headline(string(result.Code)), codes)
	case repeated:
		return fmt.Errorf("%s has a second result", key)
	}
	l.run.Results, l.results[key] = append(l.run.Results, result), line
	return nil
}

func (l *loader) checkKeys() error {
	for _, key := range []string{"format", "devices"} {
		if _, ok := l.keys[key]; !ok {
			return l.errorAt(1, fmt.Errorf("not a file of results: it has no %q", key))
		}
	}
	if _, ok := l.keys["results"]; !ok {
		return l.errorAt(1, errors.New(`it lists devices but has no "results": use conformance run --json, not conformance devices --json`))
	}
	return nil
}

func (l *loader) checkRun() error {
	run := &l.run
	if shard := run.Shard; shard != nil && (shard.Index < 1 || shard.Index > shard.Count || shard.Total < 0) {
		return l.errorAt(l.keys["shard"], fmt.Errorf("there is no shard %d of %d with %d results in all", shard.Index, shard.Count, shard.Total))
	}
	if len(run.Results) == 0 && run.Shard == nil && run.Stopped == "" {
		return l.errorAt(l.keys["results"], errors.New("the run has no results, which only a shard or a stopped run may have"))
	}
	for i := range run.Results {
		key := run.Results[i].item()
		if _, listed := l.devices[key.device]; !listed {
			return l.errorAt(l.results[key], fmt.Errorf(`%s: "devices" does not list that device`, key))
		}
	}
	return nil
}
