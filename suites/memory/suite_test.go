package memory_test

import (
	"testing"

	"github.com/conformance/conformance/cmd/conformance/clitest"
	"github.com/conformance/conformance/suites/memory"
)

func TestMain(m *testing.M) { clitest.Main(m, memory.Suite) }

func TestSuite(t *testing.T) { clitest.Run(t, "--expect", "../../ci/known-defects.yaml") }
