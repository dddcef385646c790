package vulkan

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/vulkan/internal/vk"
	"github.com/conformance/conformance/internal/number"
)

// Measure is an Action that runs launches in order, under a pool of queries.
//
// Timestamps are one more than the launches. The first is submitted alone, the host sleeps for Pause once it has
// been written, and each of the others follows a launch. With Statistics, each query counts the invocations of one launch.
type Measure struct {
	Launches []device.Launch
	Pause    time.Duration
	// Statistics counts invocations. Together has one query span all launches, of which there may be none.
	Statistics, Together bool
	// Indirect takes the numbers of work-groups from a buffer.
	Indirect bool
	// Copied reads the queries with vkCmdCopyQueryPoolResults, and Narrow reads them as 32 bits.
	Copied, Narrow bool
	// Reused does it all twice, with a reset of the pool between.
	Reused bool

	// Results and Available have an entry for each query.
	Results, Available []uint64
	// Elapsed holds the nanoseconds from the first timestamp to each, and HostElapsed those of the host's clock round them all.
	Elapsed     []int64
	HostElapsed int64
	// Highest is the greatest timestamp that has only valid bits, and Tick the nanoseconds of one step, rounded up.
	Highest uint64
	Tick    int64
}

// Describe names the request in messages.
func (m *Measure) Describe() string {
	if m.Statistics {
		return fmt.Sprintf("the invocations of %d launches", len(m.Launches))
	}
	return fmt.Sprintf("the timestamps round %d launches", len(m.Launches))
}

func (m *Measure) queries() int {
	switch {
	case m.Together:
		return 1
	case m.Statistics:
		return len(m.Launches)
	default:
		return len(m.Launches) + 1
	}
}

func (m *Measure) perform(g *gpu) error {
	info := vk.QueryPoolCreateInfo{Type: vk.TypeQueryPoolCreateInfo, QueryType: vk.QueryTimestamp, QueryCount: uint32(m.queries())}
	if m.Statistics {
		info.QueryType, info.PipelineStatistics = vk.QueryStatistics, vk.StatisticInvocations
	}
	made := &objects{gpu: g}
	defer made.destroy()
	pool := create(made, g.CreateQueryPool, g.DestroyQueryPool, info)
	if m.Reused {
		made.then(func() error { return m.measure(g, pool) })
	}
	made.then(func() error { return m.measure(g, pool) })
	return made.err
}

func (m *Measure) measure(g *gpu, pool vk.Handle) error {
	count, word, flags := uint32(m.queries()), number.Uint64, uint32(vk.ResultWait|vk.ResultWithAvailability|vk.Result64)
	if m.Narrow {
		word, flags = number.Uint32, flags&^vk.Result64
	}
	stride := 2 * word.Size()
	results := device.Arg{Data: make([]byte, int(count)*stride)}
	others, err := m.groupCounts(g)
	if err != nil {
		return err
	}
	started := time.Now()
	err = g.run(m.Launches, append(others, results), func(r *recording) {
		g.CmdResetQueryPool(r.commands, pool, 0, count)
		m.record(r, pool, others)
		if m.Copied && r.made.err == nil {
			g.CmdCopyQueryPoolResults(r.commands, pool, 0, count, r.arena, r.start(results), uint64(stride), flags)
		}
	})
	m.HostElapsed = time.Since(started).Nanoseconds()
	if err == nil && !m.Copied {
		err = g.GetQueryPoolResults(g.device, pool, 0, count, uint(len(results.Data)), results.Data, uint64(stride), flags)
	}
	period := float64(math.Float32frombits(uint32(g.number("timestampPeriod"))))
	m.Highest, m.Tick = math.MaxUint64>>(64-min(64, g.timestampBits)), int64(math.Ceil(period))
	m.Results, m.Available, m.Elapsed = nil, nil, nil
	for i := range int(count) {
		m.Results, m.Available = append(m.Results, word.Load(results.Data, 2*i)), append(m.Available, word.Load(results.Data, 2*i+1))
		m.Elapsed = append(m.Elapsed, int64(min(float64((m.Results[i]-m.Results[0])&m.Highest)*period, 1<<62)))
	}
	return err
}

// groupCounts gives a buffer for each indirect launch.
func (m *Measure) groupCounts(g *gpu) (buffers []device.Arg, err error) {
	for i := 0; m.Indirect && i < len(m.Launches); i++ {
		d, err := g.plan(m.Launches[i])
		if err != nil {
			return nil, err
		}
		counts := device.Arg{Kind: device.ReadOnly}
		for _, groups := range d.Groups {
			counts.Data = binary.NativeEndian.AppendUint32(counts.Data, groups)
		}
		buffers = append(buffers, counts)
	}
	return slices.Clip(buffers), nil
}

func (m *Measure) record(r *recording, pool vk.Handle, groupCounts []device.Arg) {
	g := r.gpu
	launch := func(i int) {
		if !m.Indirect {
			r.dispatch(r.dispatches[i])
		} else if r.bind(r.dispatches[i]); r.made.err == nil {
			g.CmdDispatchIndirect(r.commands, r.arena, r.start(groupCounts[i]))
		}
		r.barrier()
	}
	switch {
	case m.Together:
		g.CmdBeginQuery(r.commands, pool, 0, 0)
		for i := range m.Launches {
			launch(i)
		}
		g.CmdEndQuery(r.commands, pool, 0)
	case m.Statistics:
		for i := range m.Launches {
			g.CmdBeginQuery(r.commands, pool, uint32(i), 0)
			launch(i)
			g.CmdEndQuery(r.commands, pool, uint32(i))
		}
	default:
		g.CmdWriteTimestamp(r.commands, vk.StageBottomOfPipe, pool, 0)
		r.made.then(r.submit)
		time.Sleep(m.Pause)
		r.made.then(r.begin)
		for i := 0; i < len(m.Launches) && r.made.err == nil; i++ {
			launch(i)
			g.CmdWriteTimestamp(r.commands, vk.StageBottomOfPipe, pool, uint32(i+1))
		}
	}
}
