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
	"testing"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/extensions/globals"
	"github.com/onsi/ginkgo/v2/types"

	"github.com/conformance/conformance/cmd/conformance/cli"
	"github.com/conformance/conformance/internal/host"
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
	if !isUnderGinkgo() {
		run(t, slices.Concat(args, flag.Args()))
		return
	}
	// The ginkgo command waits for a report, so the run is its one spec. Its filters go to the run.
	config, _ := ginkgo.GinkgoConfiguration()
	args = slices.Concat(args, filtersOf(config), flag.Args())
	config.LabelFilter, config.FocusStrings, config.SkipStrings = "", nil, nil
	globals.Reset()
	ginkgo.It("passes on every device", func() { run(ginkgo.GinkgoTB(), args) })
	ginkgo.RunSpecs(t, "conformance", config)
}

func isUnderGinkgo() (found bool) {
	flag.Visit(func(given *flag.Flag) { found = found || strings.HasPrefix(given.Name, "ginkgo.") })
	return found
}

func filtersOf(config types.SuiteConfig) (args []string) {
	if config.LabelFilter != "" {
		args = append(args, "--label-filter", config.LabelFilter)
	}
	// Ginkgo joins a spec's texts with spaces, and its id has slashes there.
	forID := strings.NewReplacer(" ", "[ /]")
	for _, pattern := range config.FocusStrings {
		args = append(args, "--filter", forID.Replace(pattern))
	}
	for _, pattern := range config.SkipStrings {
		args = append(args, "--filter-out", forID.Replace(pattern))
	}
	return args
}

func run(t testing.TB, args []string) {
	t.Helper()
	var problem strings.Builder
	command := exec.Command(os.Args[0], append([]string{"run"}, args...)...)
	command.Env = append(os.Environ(), commandVariable+"=1", cli.SkipVariable+"=1")
	command.Stdout, command.Stderr = os.Stdout, &problem
	if err := host.Run(t.Context(), command); err != nil {
		t.Fatal(err)
	}
	if command.ProcessState.ExitCode() == cli.ExitSkipped && os.Getenv("CI") == "" {
		t.Skip(problem.String())
	}
	if !command.ProcessState.Success() {
		t.Fatalf("%v\n%s", command.ProcessState, &problem)
	}
}
