// Package builtin lists the suites that the conformance command ships with.
package builtin

import (
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/assert"
	"github.com/conformance/conformance/suites/atomic"
	"github.com/conformance/conformance/suites/capability"
	"github.com/conformance/conformance/suites/convert"
	"github.com/conformance/conformance/suites/cooperative"
	"github.com/conformance/conformance/suites/generated"
	"github.com/conformance/conformance/suites/image"
	"github.com/conformance/conformance/suites/integer"
	"github.com/conformance/conformance/suites/math"
	"github.com/conformance/conformance/suites/memory"
	"github.com/conformance/conformance/suites/program"
	"github.com/conformance/conformance/suites/sort"
	"github.com/conformance/conformance/suites/subgroup"
	"github.com/conformance/conformance/suites/xpti"
)

// Suites is in the order in which they are listed.
var Suites = withSmokeLevel([]suites.Suite{
	subgroup.Suite, sort.Suite, assert.Suite, xpti.Suite, cooperative.Suite, capability.Suite,
	math.Suite, integer.Suite, convert.Suite, image.Suite, program.Suite, generated.Suite, atomic.Suite, memory.Suite,
})
