package builtin

import (
	_ "embed" // for the list
	"strings"
	"sync"

	"github.com/conformance/conformance/suites"
)

// smokeList has a runtime and a test's id on each line. smoke_test.go chooses them.
//
//go:embed smoke.txt
var smokeList string

var smokeTests = sync.OnceValue(func() map[string]bool {
	listed := map[string]bool{}
	for line := range strings.Lines(smokeList) {
		listed[strings.TrimSpace(line)] = true
	}
	return listed
})

func withSmokeLevel(all []suites.Suite) []suites.Suite {
	for i := range all {
		all[i].IsSmoke = func(runtime, id string) bool { return smokeTests()[runtime+" "+id] }
	}
	return all
}
