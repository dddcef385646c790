package cooperative

import (
	"errors"
	"slices"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/suites"
)

// A chain is stir and exchange in turn, chainPairs times over, and is run chainRuns times.
const (
	chainPairs = 2
	chainRuns  = 3
)

var chainKernels = []kernel{stirWords, exchangeWords}

// recording is a way to make a graph. A copy is a clone on CUDA, and a sub-graph on SYCL.
type recording struct {
	name             string
	explicit, copied bool
}

var recordings = []recording{{"captured", false, false}, {"explicit", true, false}, {"copied", false, true}}

// eachChain lets run carry out the chain on r.out, and checks the outcome unless run says that there is none.
func eachChain(t *suites.T, over spread, run func(r *trial) (ran bool)) {
	exchangeWords.eachGrid(t, oneBlockEach, over, func(p plan, shape device.Range) {
		r := p.withInputs(t, "inputs", shape, fewRounds)
		want := r.in.Values()
		r.out = suites.InOut(p.Type, want)
		if !run(r) {
			return
		}
		t.CheckGuards(r.buffers()...)
		r.checkRollCall(t)
		for range chainPairs * chainRuns {
			for i := range want {
				want[i] = (want[i]*3 + uint64(i)) & p.Type.Mask()
			}
			want = exchanged(p.Type, want, p.lanes(), r.rounds)
		}
		r.compare(t, want)
	})
}

func keepsItsMeaning(how recording, over spread) func(*suites.T) {
	return func(t *suites.T) {
		eachChain(t, over, func(r *trial) bool {
			if t.Info.Runtime == device.CUDA {
				r.runAsCUDAGraph(t, how)
			} else {
				t.Must(r.runOnHost(t, "graph", flag(how.explicit), flag(how.copied)))
			}
			return true
		})
	}
}

func (r *trial) runAsCUDAGraph(t *suites.T, how recording) {
	stirred := suites.Out(r.Type, r.shape.Items())
	first, second := *r, *r
	first.kernel, first.in, first.out = stirWords, r.out, stirred
	second.in = stirred
	graph := &cuda.Graph{
		Launches: slices.Repeat([]device.Launch{first.request(t), second.request(t)}, chainPairs),
		Explicit: how.explicit, Cloned: how.copied, Runs: chainRuns,
	}
	t.Must(t.Device().Perform(graph))
	t.CheckGuards(stirred)
	t.ExpectFields(graph, suites.Field(&graph.Nodes).Is(suites.Number(2*chainPairs)), "each launch is a node")
	t.ExpectFields(graph, suites.Field(&graph.CooperativeNodes).Is(suites.Number(chainPairs)), "each cooperative launch stays one")
}

// runOnHost calls an entry of kernels/chain.cpp.
func (r *trial) runOnHost(t *suites.T, entry string, more ...*suites.Buffer) error {
	buffers := []*suites.Buffer{r.roll, r.out, suites.Scalar(suites.Uint32, uint64(r.rounds)), suites.Scalar(suites.Uint32, chainRuns)}
	return t.Device().Launch(device.Launch{Program: t.Program(), Kernel: entry, Range: r.shape, Args: suites.Args(append(buffers, more...)...)})
}

func flag(set bool) *suites.Buffer {
	if set {
		return suites.Scalar(suites.Uint32, 1)
	}
	return suites.Scalar(suites.Uint32, 0)
}

// survivesFusion takes the unfused result, or a refusal that blames the cooperative kernel.
func survivesFusion(over spread) func(*suites.T) {
	return func(t *suites.T) {
		eachChain(t, over, func(r *trial) bool {
			err := r.runOnHost(t, "fusion")
			if refusal, ok := errors.AsType[*device.APIError](err); ok && !refusal.Sticky {
				t.Expect(refusal.Detail).To(MatchRegexp(`(?i)root.?(sync|group)|cooperative`), "a refusal to fuse must give the true cause")
				return false
			}
			t.Must(err)
			return true
		})
	}
}
