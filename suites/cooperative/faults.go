package cooperative

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/internal/fault"
)

var faults = []*fault.Fault{
	{
		Name: "matrix-stride-ignored", Mistake: "a matrix is stored with half of its stride", Tests: `^cooperative/matrix/`, OnePerFamily: true,
		Text: fault.AtSite("stride", "${text} / 2"),
	},
	{
		Name: "matrix-accumulator-dropped", Mistake: "a product in a loop is added only twice", Tests: `^cooperative/matrix/`, OnePerFamily: true,
		Text: fault.Replace(`n < 3;`, "n < 2;"),
	},
	{
		// Every work-item still meets every barrier, and nothing waits that did not before.
		Name: "grid-barrier-is-local", Mistake: "a grid barrier synchronises only the work-group",
		Tests: `^cooperative/(barrier|exchange|local_memory|reduce|scan|graph)/`, OnePerFamily: true,
		Text: fault.Replace(`(?m)^(#define GRID_BARRIER\(\)).*$`, "$1 GROUP_BARRIER()"),
	},
	{
		Name: "grid-barrier-dropped", Mistake: "a grid barrier in a grid of one work-group does nothing",
		Tests: `^cooperative/one_group/barrier/`,
		Text:  fault.Replace(`(?m)^(#define GRID_BARRIER\(\)).*$`, "$1"),
	},
	{
		Name: "grid-rank-one-dimension", Mistake: "a work-item's rank in the grid ignores the third dimension",
		Tests: `^cooperative/grid/ids/3d`,
		Text:  fault.Replace(`DESCRIBE_GRID\(out \+ i \* 9\);`, "$0 out[i * 9] %= out[i * 9 + 6] * out[i * 9 + 7];"),
	},
	{
		Name: "limit-zero-with-local-memory", Mistake: "the limit of work-groups is 0 where they use over 1 KiB of local memory",
		Tests: `^cooperative/limit/query`,
		Answer: fault.Answering(device.CooperativeGroupLimit, func(q device.Query, limit int64) int64 {
			if q.LocalBytes > 1<<10 {
				return 0
			}
			return limit
		}),
	},
	{
		// That test only asks, so nothing is launched beyond the true limit.
		Name: "limit-ignores-local-memory", Mistake: "the limit of work-groups is too high where they use much local memory",
		Tests: `^cooperative/limit/query`, Runtimes: fault.OnCUDA,
		Answer: fault.Answering(device.CooperativeGroupLimit, func(q device.Query, limit int64) int64 {
			if q.LocalBytes > 48<<10 {
				return 4 * limit
			}
			return limit
		}),
	},
	{
		Name: "one-too-many-accepted", Mistake: "a launch beyond the limit is dropped without an error",
		Tests: `^cooperative/limit/one_more_refused`, Launch: fault.SwallowError,
	},
	{
		Name: "graph-forgets-cooperative", Mistake: "a cloned graph's nodes are no longer marked cooperative",
		Tests: `^cooperative/graph/`, Runtimes: fault.OnCUDA,
		Action: fault.After(func(graph *cuda.Graph) {
			if graph.Cloned {
				graph.CooperativeNodes = 0
			}
		}),
	},
	{
		Name: "graph-runs-once", Mistake: "a graph does nothing when it is submitted again",
		Tests: `^cooperative/one_group/graph/`, Runtimes: fault.OnSYCL,
		Text: fault.Replace(`run < runs; run\+\+\) queue.ext_oneapi_graph`, "run < 1; run++) queue.ext_oneapi_graph"),
	},
	{
		Name: "sub-group-starves", Mistake: "the first sub-group of a work-group stops making progress",
		Tests: `^cooperative/progress/`,
		Text:  fault.Replace(`if \(SUB_GROUP_LANE == 0\) \{`, "if (SUB_GROUP_LANE == 0 && SUB_GROUP > 0) {", `\(1u << 22\)`, "(1u << 12)"),
	},
}
