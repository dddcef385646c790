package reports

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestMergeUndoesShardingInAnyOrder(t *testing.T) {
	g := NewWithT(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		run := largeRun(1 + random.IntN(40))
		run.Seed, run.Level, run.Warnings, run.Drivers = 7, "full", []string{"unused"}, []DriverProblem{{"cuda", "libcuda.so.1", "absent"}}
		run.FindCauses()
		parts := shardsOf(run, 1+random.IntN(12))
		random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		g.Expect(Merge(parts)).To(Equal(run))
	}
}

func TestMergeRefusesAMismatchedShard(t *testing.T) {
	for want, spoil := range map[string]func(*Run){
		"2.json is not a shard":                     func(r *Run) { r.Shard = nil },
		"shard 1 of 3 is repeated: 1.json and 2.js": func(r *Run) { r.Shard.Index = 1 },
		`shard counts differ ("3" and "4")`:         func(r *Run) { r.Shard.Count = 4 },
		"plans differ":                              func(r *Run) { r.Shard.Plan = "other" },
		"numbers of planned results differ":         func(r *Run) { r.Shard.Total++ },
		"seeds differ":                              func(r *Run) { r.Seed++ },
		"levels differ":                             func(r *Run) { r.Level = "full" },
		"releases of conformance differ":            func(r *Run) { r.Tool = "2" },
		"devices differ":                            func(r *Run) { r.Devices = append(r.Devices, Device{ID: "e"}) },
		`d differ ("acme 1.0" and "acme 1.1")`:      func(r *Run) { r.Devices[0].Version = "1.1" },
		"d has cpu in only one":                     func(r *Run) { r.Devices[0].Features = nil },
		"hold 7 results, but their plan has 8":      func(r *Run) { r.Results = r.Results[1:] },
		"both 1.json and 2.json have a result":      func(r *Run) { r.Results[0].Test = "s/FAIL" },
	} {
		parts := shardsOf(everyCode(), 3)
		spoil(parts[1].Run)
		NewWithT(t).Expect(Merge(parts)).Error().To(MatchError(ContainSubstring(want)))
	}
}

func TestMergeRefusesAMissingShardEvenIfEmpty(t *testing.T) {
	g := NewWithT(t)
	parts := shardsOf(everyCode(), 30)
	g.Expect(Merge(parts[:29])).Error().To(MatchError("shard 30 of 30 is missing"))
	g.Expect(Merge(slices.Delete(slices.Clone(parts), 1, 3))).Error().To(MatchError("shards 2, 3 of 30 are missing"))
	parts[0].Run.Shard.Count = 1 << 60
	g.Expect(Merge(parts[:1])).Error().To(MatchError(ContainSubstring("11, ... of")))
	g.Expect(Merge(nil)).Error().To(HaveOccurred())
}

func TestMergeKeepsWhatHappenedToEachShard(t *testing.T) {
	g := NewWithT(t)
	parts, noon := shardsOf(runOf(resultOf("s/t", "d", Pass)), 2), time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)
	first, second := parts[0].Run, parts[1].Run
	first.Started, first.Seconds = noon.Add(time.Minute), 5
	second.Started, second.Seconds, second.Stopped = noon, 10, "interrupted"
	second.Devices[0].Name, second.Devices[0].Features = "Other", []string{"cpu", "arch-other"}
	g.Expect(Merge(parts)).To(And(HaveField("Started", noon), HaveField("Seconds", 65.0), HaveField("Stopped", "shard 2: interrupted"),
		HaveField("Failed()", true), HaveField("Warnings", ConsistOf(ContainSubstring(`"Other"`)))))
}
