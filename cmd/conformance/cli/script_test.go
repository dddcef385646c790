package cli

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/conformance/conformance/reports"
)

func TestMain(m *testing.M) {
	if os.Getenv(strayVariable) != "" {
		time.Sleep(time.Hour)
	}
	testscript.Main(m, programs)
}

// programs are what scripts and benchmarks can run by name.
var programs = map[string]func(){"conformance": func() { os.Exit(run(fakeProgram(), "v0-test")) }}

var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"status": status, "verdicts": verdicts, "await": await, "gone": gone, "signal": signalProcess,
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Cmds: scriptCommands})
}

// status N COMMAND... runs a command that must exit with status N.
func status(script *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := script.Exec(args[1], args[2:]...); err != nil {
		got = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if got != args[0] {
		script.Fatalf("the exit status is %s, want %s", got, args[0])
	}
}

// verdicts FILE DEFAULT [TEST[@DEVICE]=VERDICT]... checks every result in a file. A verdict is
// CODE or CODE:kind, and DEFAULT is that of the other tests; those with unmet tags need not be named.
func verdicts(script *testscript.TestScript, _ bool, args []string) {
	loaded, err := reports.Load(script.MkAbs(args[0]))
	script.Check(err)
	named := map[string]string{}
	for _, arg := range args[2:] {
		name, verdict, _ := strings.Cut(arg, "=")
		named[name] = verdict
	}
	unseen := maps.Clone(named)
	for _, result := range loaded.Results {
		got := strings.TrimSuffix(fmt.Sprintf("%s:%s", result.Code, result.Kind), ":")
		want := args[1]
		if result.Test == "fake/wide" || result.Unmet == "aspect-fp64" || result.Unmet == "fp64" {
			want = string(reports.Unsupported)
		}
		for _, name := range []string{result.Test, result.Test + "@" + result.Device} {
			if verdict, ok := named[name]; ok {
				want = verdict
				delete(unseen, name)
			}
		}
		if got != want {
			script.Fatalf("%s on %s is %s, want %s: %s", result.Test, result.Device, got, want, result.Message)
		}
	}
	if len(unseen) > 0 || len(loaded.Results) == 0 {
		script.Fatalf("no result for %v", slices.Sorted(maps.Keys(unseen)))
	}
}

func eventually(script *testscript.TestScript, what string, holds func() bool) {
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			script.Fatalf("gave up waiting for %s", what)
		}
	}
}

// await FILE [TEXT] waits until a file exists and holds the text.
func await(script *testscript.TestScript, _ bool, args []string) {
	eventually(script, args[0], func() bool {
		data, err := os.ReadFile(script.MkAbs(args[0]))
		return err == nil && strings.Contains(string(data), strings.Join(args[1:], " "))
	})
}

// gone FILE waits until no process whose id is in the file is alive.
func gone(script *testscript.TestScript, _ bool, args []string) {
	for pid := range strings.FieldsSeq(script.ReadFile(args[0])) {
		id, err := strconv.Atoi(pid)
		script.Check(err)
		eventually(script, "the end of process "+pid, func() bool { return hasEnded(id) })
	}
}

// signal N sends a signal to the only command in the background.
func signalProcess(script *testscript.TestScript, _ bool, args []string) {
	number, err := strconv.Atoi(args[0])
	script.Check(err)
	script.Check(script.BackgroundCmds()[0].Process.Signal(syscall.Signal(number)))
}
