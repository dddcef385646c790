package reports

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

// codes lists the verdicts in the order that reports show them.
var codes = [...]Code{Pass, FlakyPass, XFail, Unsupported, Fail, XPass, Timeout, Unresolved}

// Failed reports whether a result is failing or the run did not finish.
func (r *Run) Failed() bool {
	return r.Stopped != "" || slices.ContainsFunc(r.Results, func(result Result) bool { return result.Code.Failing() })
}

// NothingRan reports whether every test was skipped, which is no reason to be green.
func (r *Run) NothingRan() bool {
	return !slices.ContainsFunc(r.Results, func(result Result) bool { return result.Code != Unsupported })
}

// AllSkipped is the Stopped of a whole run in which NothingRan.
const AllSkipped = "every test was skipped"

// Sort orders devices by id and results by suite, test and device, so that equal runs give equal reports.
func (r *Run) Sort() {
	slices.SortFunc(r.Devices, func(a, b Device) int { return strings.Compare(a.ID, b.ID) })
	slices.SortFunc(r.Drivers, func(a, b DriverProblem) int {
		return cmp.Or(strings.Compare(a.Runtime, b.Runtime), strings.Compare(a.Path, b.Path), strings.Compare(a.Reason, b.Reason))
	})
	slices.SortFunc(r.Results, func(a, b Result) int {
		if order := strings.Compare(a.Suite, b.Suite); order != 0 {
			return order
		}
		return a.item().compare(b.item())
	})
}

// isForAnotherRuntime reports a skip that says nothing about the device. Only JSON and JUnit keep such results.
func (r *Result) isForAnotherRuntime() bool {
	return r.Code == Unsupported && r.Unmet != "" && !slices.ContainsFunc(strings.FieldsFunc(r.Unmet, isOperator), func(name string) bool {
		return !strings.HasPrefix(name, "runtime-")
	})
}

func isOperator(r rune) bool { return strings.ContainsRune(" !|&(),", r) }

// item names one test on one device.
type item struct{ test, device string }

func (r *Result) item() item { return item{r.Test, r.Device} }

func (i item) String() string { return text.OneLine(i.test) + " on " + text.OneLine(i.device) }

func (i item) compare(other item) int {
	if order := strings.Compare(i.test, other.test); order != 0 {
		return order
	}
	return strings.Compare(i.device, other.device)
}

func (r *Run) devicesByID() map[string]Device {
	devices := make(map[string]Device, len(r.Devices))
	for _, device := range r.Devices {
		devices[device.ID] = device
	}
	return devices
}

// tally counts results by code.
type tally map[Code]int

func tallyOf(results []Result) tally {
	counts := tally{}
	for i := range results {
		counts[results[i].Code]++
	}
	return counts
}

func (t tally) passed() int { return t[Pass] + t[FlakyPass] + t[XFail] }

func (t tally) failed() int {
	failed := 0
	for code, count := range t {
		if code.Failing() {
			failed += count
		}
	}
	return failed
}

// cell holds the results of one suite on one device.
type cell struct {
	suite, device string
	// deviceName is set where the shards of a merged run differ in it.
	deviceName string
	results    []*Result
	counts     tally
	seconds    float64
}

func (r *Run) cells() []*cell {
	var cells []*cell
	index := map[[3]string]*cell{}
	for i := range r.Results {
		result := &r.Results[i]
		key := [3]string{result.Suite, result.Device, result.DeviceName}
		c := index[key]
		if c == nil {
			c = &cell{suite: result.Suite, device: result.Device, deviceName: result.DeviceName, counts: tally{}}
			index[key] = c
			cells = append(cells, c)
		}
		c.results = append(c.results, result)
		c.counts[result.Code]++
		c.seconds += result.Seconds
	}
	slices.SortFunc(cells, func(a, b *cell) int {
		return cmp.Or(strings.Compare(a.suite, b.suite), strings.Compare(a.device, b.device), strings.Compare(a.deviceName, b.deviceName))
	})
	return cells
}
