// Package clitest runs a suite under `go test`, with the same supervisor, workers
// and reports as the conformance command:
//
//	func TestMain(m *testing.M) { clitest.Main(m, mysuite.Suite) }
//	func TestSuite(t *testing.T) { clitest.Run(t, "--expect", "known-defects.yaml") }
//
// Flags of `conformance run` follow a double dash: go test . -args -- --filter reduce_add
package clitest

import (
	"flag"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/conformance/conformance/cmd/conformance/cli"
	"github.com/conformance/conformance/suites"
)

// commandVariable makes the test binary act as the conformance command.
const commandVariable = "CONFORMANCE_TEST_BINARY"

// hasMain is set by Main. Without it, the binary that Run starts would run the tests again, and so on without end.
var hasMain bool

// Main is the whole of a TestMain.
func Main(m *testing.M, all ...suites.Suite) {
	if os.Getenv(commandVariable) != "" {
		os.Exit(cli.Main("", all...))
	}
	hasMain = true
	flag.Parse()
	if !testing.Short() {
		// Without its log of inputs `go test` caches nothing, and it cannot know that a driver changed.
		_ = flag.Set("test.testlogfile", "")
	}
	os.Exit(m.Run())
}

// Run runs the suites on every device, passing args to `conformance run`. It skips under -short.
// Where no device can run any test it skips too, unless the variable CI is set.
func Run(t *testing.T, args ...string) {
	t.Helper()
	if !hasMain {
		t.Fatal("clitest.Run needs this in its package: func TestMain(m *testing.M) { clitest.Main(m, suite) }")
	}
	if testing.Short() {
		t.Skip("-short leaves out the tests on devices")
	}
	var problem strings.Builder
	command := exec.CommandContext(t.Context(), os.Args[0], slices.Concat([]string{"run"}, args, flag.Args())...)
	command.Env = append(os.Environ(), commandVariable+"=1", cli.SkipVariable+"=1")
	command.Stdout, command.Stderr = os.Stdout, &problem
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	err := command.Run()
	if err == nil {
		return
	}
	if command.ProcessState.ExitCode() == cli.ExitSkipped && os.Getenv("CI") == "" {
		t.Skip(problem.String())
	}
	t.Fatalf("%v\n%s", err, &problem)
}
