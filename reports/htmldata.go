package reports

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

// This file builds the shapes that page/model.js reads.

// shown is a text as the page has it. The page finds a result by comparing such texts.
func shown(content string) string { return text.Excerpt(content, textLimit) }

// textTable gives each distinct text a number, since results repeat most of theirs.
type textTable struct {
	index map[string]int
	texts []string
}

func (t *textTable) number(content string) int {
	number, known := t.index[content]
	if !known {
		number = len(t.texts)
		t.index[content], t.texts = number, append(t.texts, shown(content))
	}
	return number
}

func (t *textTable) numbers(texts ...string) []int {
	numbers := make([]int, len(texts))
	for i, content := range texts {
		numbers[i] = t.number(content)
	}
	return numbers
}

func (t *textTable) row(r *Result) []any {
	texts := t.numbers(r.Test, r.Suite, r.Device, string(r.Code), string(r.Kind), r.Message, r.Unmet, r.Cause,
		r.Reason, r.Tracker, r.Spec, r.Output, strings.Join(r.Frames, "\n"), r.Location, strings.Join(r.Steps, "\n"), r.attempts(),
		r.Rerun, r.Repro)
	for len(texts) > 0 && texts[len(texts)-1] == 0 {
		texts = texts[:len(texts)-1]
	}
	params := make([]int, 0, 2*len(r.Params))
	for _, name := range slices.Sorted(maps.Keys(r.Params)) {
		params = append(params, t.number(name), t.number(r.Params[name]))
	}
	row := []any{texts, params, math.Round(min(r.Seconds, math.MaxInt32) * 1e6)}
	switch {
	case r.WorstULP > 0:
		return append(row, t.failures(r), []float64{r.WorstULP, r.LimitULP})
	case len(r.Failures) > 0:
		return append(row, t.failures(r))
	}
	return row
}

func (t *textTable) failures(r *Result) []any {
	failures := make([]any, len(r.Failures))
	for i, failure := range r.Failures {
		lanes := make([]int, 0, 5*len(failure.Lanes))
		for _, lane := range failure.Lanes {
			wrong := 0
			if lane.Wrong {
				wrong = 1
			}
			lanes = append(lanes, lane.Index, t.number(lane.Input), t.number(lane.Expected), t.number(lane.Actual), wrong)
		}
		failures[i] = []any{t.numbers(failure.Case, failure.Message), lanes}
	}
	return failures
}

type jsonObject = map[string]any

// listOf converts each item. It is never nil, which JSON would write as null.
func listOf[From, To any](items []From, convert func(From) To) []To {
	list := make([]To, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}

func describeRun(run *Run, firstView string) jsonObject {
	notes := slices.DeleteFunc(noteSections(run), func(note string) bool { return note == "" })
	return jsonObject{
		"firstView": firstView, "failed": run.Failed(), "stopped": shown(run.Stopped), "facts": runFacts(run),
		"devices": listOf(run.Devices, func(d Device) jsonObject {
			return jsonObject{
				"id": shown(d.ID), "name": shown(d.Name), "driver": d.driver(), "library": shown(d.library()),
				"features": listOf(compactFeatures(d.Features), shown),
			}
		}),
		"causes": listOf(run.Findings(func(Code) bool { return true }), func(f *Finding) jsonObject {
			example := f.Results[0]
			return jsonObject{
				"cause": shown(f.Cause), "device": shown(f.Device), "code": shown(string(example.Code)), "kind": shown(string(example.Kind)),
				"count": len(f.Results), "example": shown(example.Test),
			}
		}),
		"claims": describeClaims(NewClaimTable(run.Claims())),
		"notes": listOf(notes, func(note string) jsonObject {
			title, body, _ := strings.Cut(note, ":\n")
			return jsonObject{"title": title, "body": body}
		}),
	}
}

func describeClaims(table *ClaimTable) jsonObject {
	cell := func(c *Claim) jsonObject {
		if c == nil {
			return nil
		}
		return jsonObject{"status": c.Status, "value": c.Value, "passed": c.Passed, "failed": c.Failed, "causes": listOf(c.Causes, shown)}
	}
	return jsonObject{
		"devices": listOf(table.Devices, shown),
		"rows": listOf(table.Rows, func(row ClaimRow) jsonObject {
			return jsonObject{"name": shown(row.Name), "cells": listOf(row.Cells, cell)}
		}),
	}
}

func runFacts(run *Run) []string {
	facts := []string{}
	fact := func(known bool, format string, values ...any) {
		if known {
			facts = append(facts, text.OneLine(fmt.Sprintf(format, values...)))
		}
	}
	fact(!run.Started.IsZero(), "%s", run.Started.UTC().Format("2006-01-02 15:04 UTC"))
	fact(run.Seconds > 0, "%.1f s", run.Seconds)
	fact(run.Level != "", "level %s", run.Level)
	fact(true, "seed %d", run.Seed)
	if run.Shard != nil {
		fact(true, "shard %d of %d", run.Shard.Index, run.Shard.Count)
	}
	fact(run.Options != nil, "%s", strings.Join(run.Options, " "))
	fact(run.Tool != "", "conformance %s", run.Tool)
	foreign := 0
	for i := range run.Results {
		if run.Results[i].isForAnotherRuntime() {
			foreign++
		}
	}
	fact(foreign > 0, "%s for other runtimes not shown", text.Plural(foreign, "skipped test"))
	return facts
}
