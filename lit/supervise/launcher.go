package supervise

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// ownErrors are the kinds of report that valgrind makes about Go's runtime, which moves stacks and reuses their memory.
var ownErrors = strings.Fields("Cond Value1 Value2 Value4 Value8 Value16 Value32 Addr1 Addr2 Addr4 Addr8 Addr16 Addr32")

// ownParameters are the pointers that Go's runtime passes to the system, which valgrind can only suppress by name.
var ownParameters = strings.Fields(`read(buf) write(buf) pread64(buf) pwrite64(buf) openat(filename) fstat(buf)
	fstatat(buf) fstatat(file_name) getdents64(dirp) readlinkat(path) readlinkat(buf) mkdirat(pathname) unlinkat(pathname)
	renameat(oldpath) renameat(newpath) faccessat(pathname) faccessat2(pathname) fchmodat(path) utimensat(filename)
	chdir(path) getcwd(buf) execve(filename) execve(argv) execve(envp) execve(argv[i]) execve(envp[i]) pipe2(filedes)
	wait4(status) wait4(rusage) futex(futex) futex(timeout) epoll_ctl(event) epoll_pwait(events) getrandom(buf)
	clock_gettime(tp) nanosleep(req) sched_getaffinity(mask) prlimit64(new_rlim) prlimit64(old_rlim) sigaltstack(ss)
	sigaltstack(oss) rt_sigprocmask(set) rt_sigprocmask(oldset) rt_sigaction(act->sa_handler) rt_sigaction(act->sa_mask)
	rt_sigaction(act->sa_flags) rt_sigaction(act->sa_restorer) rt_sigaction(oldact)`)

// loaderRule hides a harmless read that glibc makes when it loads a driver that has a run path.
const loaderRule = "{\nloader\nMemcheck:Addr8\nfun:strncmp\nfun:is_dst\n}\n"

// launcherEnv keeps Go's runtime from drawing the attention of a debugger or of valgrind. The user's own settings come last, and so win.
func launcherEnv(self, folder string) ([]string, error) {
	var rules strings.Builder
	rules.WriteString(loaderRule)
	for _, kind := range ownErrors {
		fmt.Fprintf(&rules, "{\ngo\nMemcheck:%s\nobj:%s\n}\n", kind, self)
	}
	for _, parameter := range ownParameters {
		fmt.Fprintf(&rules, "{\ngo\nMemcheck:Param\n%s\nobj:%s\n}\n", parameter, self)
	}
	suppressions := filepath.Join(folder, "valgrind.supp")
	env := []string{
		"GODEBUG=asyncpreemptoff=1," + os.Getenv("GODEBUG"),
		"VALGRIND_OPTS=--quiet --fair-sched=yes --suppressions=" + suppressions + " " + os.Getenv("VALGRIND_OPTS"),
	}
	return env, os.WriteFile(suppressions, []byte(rules.String()), 0o600)
}
