package supervise

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// ownErrors are the kinds of report that valgrind makes about Go's runtime, which moves stacks and reuses their memory.
var ownErrors = strings.Fields("Cond Value1 Value2 Value4 Value8 Value16 Value32 Addr1 Addr2 Addr4 Addr8 Addr16 Addr32")

// loaderRule hides a harmless read that glibc makes when it loads a driver that has a run path.
const loaderRule = "{\nloader\nMemcheck:Addr8\nfun:strncmp\nfun:is_dst\n}\n"

// launcherEnv keeps Go's runtime from drawing the attention of a debugger or of valgrind. The user's own settings come last, and so win.
func launcherEnv(self, folder string) ([]string, error) {
	var rules strings.Builder
	rules.WriteString(loaderRule)
	for _, kind := range ownErrors {
		fmt.Fprintf(&rules, "{\ngo\nMemcheck:%s\nobj:%s\n}\n", kind, self)
	}
	suppressions := filepath.Join(folder, "valgrind.supp")
	env := []string{
		"GODEBUG=asyncpreemptoff=1," + os.Getenv("GODEBUG"),
		"VALGRIND_OPTS=--quiet --fair-sched=yes --suppressions=" + suppressions + " " + os.Getenv("VALGRIND_OPTS"),
	}
	return env, os.WriteFile(suppressions, []byte(rules.String()), 0o600)
}
