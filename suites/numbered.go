package suites

import (
	"path"
	"slices"
	"strconv"

	"github.com/conformance/conformance/device"
)

// Find gives the Numbered tests that have the ids, whether or not any level has them.
func (s Suite) Find(target *device.Info, ids ...string) []*Test {
	if s.Numbered == nil || !s.IsFor(target.Runtime) {
		return nil
	}
	var numbers []uint64
	for _, id := range ids {
		if number, err := strconv.ParseUint(path.Base(id), 10, 64); err == nil {
			numbers = append(numbers, number)
		}
	}
	return slices.DeleteFunc(s.Numbered(target, numbers), func(test *Test) bool { return !slices.Contains(ids, test.ID) })
}
