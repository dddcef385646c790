package integer_test

import (
	"testing"

	"github.com/conformance/conformance/cmd/conformance/clitest"
	"github.com/conformance/conformance/suites/integer"
)

func TestMain(m *testing.M) { clitest.Main(m, integer.Suite) }

func TestSuite(t *testing.T) { clitest.Run(t, "--expect", "../../ci/known-defects.yaml") }
