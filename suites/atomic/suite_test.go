package atomic_test

import (
	"testing"

	"github.com/conformance/conformance/cmd/conformance/clitest"
	"github.com/conformance/conformance/suites/atomic"
)

func TestMain(m *testing.M) { clitest.Main(m, atomic.Suite) }

func TestSuite(t *testing.T) { clitest.Run(t, "--expect", "../../ci/known-defects.yaml") }
