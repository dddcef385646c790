package supervise

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

// plantedFault is what a simulated driver does because of one test.
type plantedFault struct {
	name  string
	kind  reports.Kind
	phase reports.Phase
	// signal tells deaths of one kind and phase apart.
	signal string
	// inCompany faults show only after another test has run in the same worker.
	inCompany bool
	// poisons is set if the fault kills the first test of any program that holds its own.
	poisons bool
}

var plantedFaults = []plantedFault{
	{name: "mismatch", kind: reports.KindMismatch},
	{name: "rejected", kind: reports.KindBuild},
	{name: "compiler crash", kind: reports.KindCrash, phase: reports.PhaseBuild, signal: "SIGSEGV"},
	{name: "compiler hang", kind: reports.KindTimeout, phase: reports.PhaseBuild},
	{name: "crash", kind: reports.KindCrash, phase: reports.PhaseRun, signal: "SIGSEGV"},
	{name: "exit", kind: reports.KindCrash, phase: reports.PhaseRun},
	{name: "hang", kind: reports.KindTimeout, phase: reports.PhaseRun},
	{name: "poison", kind: reports.KindCrash, phase: reports.PhaseRun, signal: "SIGABRT", poisons: true},
	{name: "crash at exit", kind: reports.KindCrash, phase: reports.PhaseExit, signal: "SIGABRT"},
	{name: "crash in company", kind: reports.KindCrash, phase: reports.PhaseRun, signal: "SIGSEGV", inCompany: true},
	{name: "hang in company", kind: reports.KindTimeout, phase: reports.PhaseRun, inCompany: true},
	{name: "mismatch in company", kind: reports.KindMismatch, inCompany: true},
}

func (f plantedFault) result() *reports.Result {
	code := reports.Fail
	if f.kind == reports.KindTimeout {
		code = reports.Timeout
	}
	return &reports.Result{Code: code, Kind: f.kind, Message: f.name, Facts: reports.Facts{Phase: f.phase, Signal: f.signal}}
}

// simulation stands in for workers, and notes each fault that showed in one.
type simulation struct {
	faults map[string]plantedFault

	mutex sync.Mutex
	shown map[string]bool
}

func (s *simulation) Execute(ctx context.Context, items []*lit.Item, report func(*lit.Item, reports.Result)) {
	newNarrowing(s.try).runBatch(ctx, items, func(v verdict) { report(v.item, v.result) })
}

// show returns the result of the first fault of the items that is wanted, or nil.
func (s *simulation) show(items []*lit.Item, wanted func(plantedFault) bool) *reports.Result {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, item := range items {
		if fault, planted := s.faults[item.Test]; planted && wanted(fault) {
			s.shown[item.Test] = true
			return fault.result()
		}
	}
	return nil
}

func (s *simulation) try(items []*lit.Item, _ func(verdict)) (ended outcome) {
	items = slices.SortedFunc(slices.Values(items), func(a, b *lit.Item) int { return strings.Compare(a.Test, b.Test) })
	ended.begun = map[string]bool{}
	for i, item := range items {
		ended.program, ended.begun[item.Program] = item.Program, true
		program := slices.DeleteFunc(slices.Clone(items), func(other *lit.Item) bool { return other.Program != item.Program })
		if ended.death = s.show(program, func(f plantedFault) bool { return f.phase == reports.PhaseBuild }); ended.death != nil {
			return ended
		}
		result := s.show(program, func(f plantedFault) bool { return f.poisons })
		if result == nil {
			result = s.show(items[i:i+1], func(f plantedFault) bool { return f.phase != reports.PhaseExit && (i > 0 || !f.inCompany) })
		}
		switch {
		case result == nil:
			result = &reports.Result{Code: reports.Pass}
		case result.Phase == reports.PhaseRun:
			ended.death, ended.inFlight = result, item
			return ended
		}
		ended.finished = append(ended.finished, verdict{item: item, result: *result})
	}
	ended.death = s.show(items, func(f plantedFault) bool { return f.phase == reports.PhaseExit })
	return ended
}

func TestNoFailureIsLostAndNoInnocentTestFails(t *testing.T) {
	path := filepath.Join(t.TempDir(), "known.yaml")
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 1))
		s := &simulation{faults: map[string]plantedFault{}, shown: map[string]bool{}}
		var items []*lit.Item
		known, isKnown := "format: 1\nexpectations:\n", map[string]bool{}
		testsInProgram := 1 + random.IntN(12)
		for n := range 2 + random.IntN(10) {
			test := fmt.Sprintf("s/%02d", n)
			batch, program := fmt.Sprint(random.IntN(5)/4), fmt.Sprint(n/testsInProgram)
			items = append(items, &lit.Item{Test: test, Batch: batch, Program: program, Executor: s, Features: requirements.NewFeatures()})
			if random.IntN(3) > 0 {
				continue
			}
			fault := plantedFaults[random.IntN(len(plantedFaults))]
			s.faults[test], isKnown[test] = fault, random.IntN(3) > 0
			if isKnown[test] {
				known += fmt.Sprintf("  - {test: %s, fails: %s, reason: known}\n", test, fault.kind)
			}
		}
		if err := os.WriteFile(path, []byte(known), 0o600); err != nil {
			t.Fatal(err)
		}
		expectations, err := requirements.LoadExpectations(path)
		if err != nil {
			t.Fatal(err)
		}
		results := map[string]reports.Result{}
		runner := lit.Runner{Jobs: 1 + random.IntN(3), Retries: random.IntN(3), Report: func(result reports.Result) error {
			results[result.Test] = result
			return nil
		}}
		if err := runner.Run(t.Context(), lit.NewPlan(items, expectations)); err != nil {
			t.Fatal(err)
		}
		for _, item := range items {
			got := results[item.Test]
			fault, planted := s.faults[item.Test]
			want := reports.Pass
			switch {
			case isKnown[item.Test] && fault.inCompany && !s.shown[item.Test]:
				want, fault.kind = reports.XPass, ""
			case isKnown[item.Test]:
				want = reports.XFail
			case planted && (!fault.inCompany || s.shown[item.Test]):
				want = fault.result().Code
			}
			if got.Code != want || want != reports.Pass && got.Kind != fault.kind {
				t.Fatalf("seed %d: %s is %s (%s), want %s; the faults are %v", seed, item.Test, got.Code, got.Message, want, s.faults)
			}
		}
	}
}

func TestAKnownCrashMakesNoOtherTestRunAgain(t *testing.T) {
	crash := plantedFault{kind: reports.KindCrash, phase: reports.PhaseRun}
	for _, inCompany := range []bool{false, true} {
		crash.inCompany = inCompany
		s := &simulation{faults: map[string]plantedFault{"s/b": crash}, shown: map[string]bool{}}
		workers, verdicts := 0, map[string]reports.Kind{}
		counted := func(items []*lit.Item, early func(verdict)) outcome {
			workers++
			return s.try(items, early)
		}
		items := []*lit.Item{{Test: "s/a"}, {Test: "s/b", KillsWorker: true}, {Test: "s/c"}}
		newNarrowing(counted).runBatch(t.Context(), items, func(v verdict) { verdicts[v.item.Test] = v.result.Kind })
		if want := (map[string]reports.Kind{"s/a": "", "s/b": reports.KindCrash, "s/c": ""}); !maps.Equal(verdicts, want) {
			t.Errorf("with a crash that needs company (%v), the failures are %v", inCompany, verdicts)
		}
		if !inCompany && workers != 2 {
			t.Errorf("the batch took %d workers", workers)
		}
	}
}
