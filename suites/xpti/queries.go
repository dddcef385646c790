package xpti

import (
	"fmt"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/vulkan"
	"github.com/conformance/conformance/suites"
)

// queryTests check Vulkan's timestamps and its count of invocations.
func queryTests() (tests []*suites.Test) {
	batch := &suites.Batch{Name: "queries", Source: func([]*suites.Test) device.Source { return kernels.Source(device.Vulkan, "count", nil) }}
	add := func(id, section string, how vulkan.Measure, check func(*suites.T, *vulkan.Measure), requires ...string) {
		tests = append(tests, &suites.Test{
			ID: "xpti/" + id, Spec: "Vulkan: " + section, Requires: requires, Batch: batch, Cost: 20 * time.Millisecond,
			Body: func(t *suites.T) { check(t, new(how)) },
		})
	}
	const timestamps, statistics = "Timestamp Queries", "Pipeline Statistics Queries"
	// Only these promise that timestamps do not go back between submissions, as they might when a GPU sleeps.
	const steady = "VK_KHR_calibrated_timestamps || VK_EXT_calibrated_timestamps"
	add("timestamp/order", timestamps, vulkan.Measure{}, checkTimestamps, "vk-timestamps")
	add("timestamp/copied", timestamps, vulkan.Measure{Copied: true}, checkTimestamps, "vk-timestamps")
	add("timestamp/reused", timestamps, vulkan.Measure{Reused: true}, checkTimestamps, "vk-timestamps")
	add("timestamp/period", timestamps, vulkan.Measure{Pause: 40 * time.Millisecond}, checkPeriod, "vk-timestamps", steady)
	for _, row := range []struct {
		name string
		how  vulkan.Measure
	}{
		{"each", vulkan.Measure{}}, {"together", vulkan.Measure{Together: true}}, {"indirect", vulkan.Measure{Indirect: true}},
		{"copied", vulkan.Measure{Copied: true}}, {"narrow", vulkan.Measure{Narrow: true}}, {"copied-narrow", vulkan.Measure{Copied: true, Narrow: true}},
		{"reused", vulkan.Measure{Reused: true}},
	} {
		row.how.Statistics = true
		add("statistics/"+row.name, statistics, row.how, checkInvocations, "vk-pipelineStatisticsQuery")
	}
	add("statistics/nothing", statistics, vulkan.Measure{Statistics: true, Together: true}, checkNoInvocations, "vk-pipelineStatisticsQuery")
	return tests
}

// measuredRanges fit every device. Their sizes rise and fall, so that a count which lands in the wrong query shows.
var measuredRanges = []device.Range{
	{Global: []int{35}, Local: []int{7}}, {Global: []int{8192}, Local: []int{64}}, {Global: []int{1}, Local: []int{1}},
	{Global: []int{12, 9, 10}, Local: []int{4, 3, 2}}, {Global: []int{3, 300}, Local: []int{1, 1}},
}

// measure performs the launches, and checks that they ran and that every query is available.
func measure(t *suites.T, m *vulkan.Measure, ranges []device.Range) {
	const rounds = 200
	var outputs []*suites.Buffer
	for _, shape := range ranges {
		out := suites.Out(suites.Uint32, shape.Items())
		outputs = append(outputs, out)
		m.Launches = append(m.Launches, device.Launch{Program: t.Program(), Kernel: "main", Range: shape, Args: suites.Args(out, suites.Scalar(suites.Uint32, rounds))})
	}
	t.Must(t.Device().Perform(m))
	t.CheckGuards(outputs...)
	for _, out := range outputs {
		last := out.Len() - 1
		value := uint32(last)
		for range rounds {
			value = value*1664525 + 1013904223
		}
		t.Compare(suites.Lanes{Actual: out, At: []int{last}, Want: []suites.Want{suites.Exactly(uint64(value))}})
	}
	for i := range m.Available {
		t.ExpectFields(m, suites.Field(&m.Available[i]).IsNot(suites.Number(0)), "a query that was waited for is available")
	}
}

// checkTimestamps leaves out the first, which is of another submission.
func checkTimestamps(t *suites.T, m *vulkan.Measure) {
	measure(t, m, measuredRanges)
	t.Case("valid-bits", func() {
		for i := range m.Results {
			t.ExpectFields(m, suites.Field(&m.Results[i]).AtMost(suites.Field(&m.Highest)), "the bits beyond timestampValidBits are zero")
		}
	})
	last := len(m.Elapsed) - 1
	t.Case("order", func() {
		for i := 1; i < last; i++ {
			t.ExpectFields(m, suites.Field(&m.Elapsed[i]).AtMost(suites.Field(&m.Elapsed[i+1])), "a timestamp that follows a barrier is not the earlier one")
		}
	})
	t.Case("bracket", func() {
		span := suites.Field(&m.Elapsed[last]).Minus(suites.Field(&m.Elapsed[1]))
		t.ExpectFields(m, span.AtMost(hostBound(m)), "the launches take no longer than the host waits for them")
	})
}

// hostBound allows for the steps of the device's clock, and for its rate to differ from the host's by a twentieth.
func hostBound(m *vulkan.Measure) suites.Term {
	return suites.Field(&m.HostElapsed).Scaled(21, 20).Plus(suites.Field(&m.Tick).Scaled(2, 1))
}

func checkPeriod(t *suites.T, m *vulkan.Measure) {
	measure(t, m, measuredRanges[2:3])
	elapsed := suites.Field(&m.Elapsed[1])
	t.ExpectFields(m, elapsed.AtMost(hostBound(m)), "timestampPeriod does not overstate a step")
	t.ExpectFields(m, elapsed.Plus(suites.Field(&m.Tick)).AtLeast(suites.Field(&m.Pause).Scaled(19, 20)), "timestampPeriod does not understate a step")
}

// checkInvocations has no upper bound, since a device may run further invocations that change nothing.
func checkInvocations(t *suites.T, m *vulkan.Measure) {
	measure(t, m, measuredRanges)
	least := make([]int, len(m.Results))
	for i, shape := range measuredRanges {
		least[min(i, len(least)-1)] += shape.Items()
	}
	for i, count := range least {
		t.Case(fmt.Sprint("query-", i), func() {
			t.ExpectFields(m, suites.Field(&m.Results[i]).AtLeast(suites.Number(count)), "every invocation is counted")
		})
	}
}

func checkNoInvocations(t *suites.T, m *vulkan.Measure) {
	measure(t, m, nil)
	t.ExpectFields(m, suites.Field(&m.Results[0]).Is(suites.Number(0)), "a query with no dispatch counts nothing")
}
