package cli

import (
	"fmt"
	"os"
	"strings"
	"syscall"

	"github.com/ebitengine/purego"
)

func faultInC() { _ = syscall.Kill(os.Getpid(), syscall.SIGSEGV) }

func abortInC() { _ = syscall.Kill(os.Getpid(), syscall.SIGABRT) }

func abortAtExit() {
	register, _ := purego.Dlsym(purego.RTLD_DEFAULT, "__cxa_atexit")
	abort, _ := purego.Dlsym(purego.RTLD_DEFAULT, "abort")
	purego.SyscallN(register, abort, 0, 0)
}

func hasEnded(process int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", process))
	return err != nil || strings.Contains(string(stat), ") Z ")
}
