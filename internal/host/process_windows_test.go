package host

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
	"unsafe"

	. "github.com/onsi/gomega"
	"golang.org/x/sys/windows"
)

const roleVariable = "HOST_TEST_ROLE"

// roles are what the test binary does as a child.
var roles = map[string]func(){
	"sleep": func() { time.Sleep(time.Hour) },
	"parent": func() {
		child := playing("sleep")
		child.Stdout = os.Stdout
		fmt.Println(child.Start())
		time.Sleep(time.Hour)
	},
	"assert": func() {
		RestoreFatalSignals()
		expression, file := []byte("x > 0\x00"), []byte("kernel.c\x00")
		_, _, _ = libcs[0].NewProc("_assert").Call(uintptr(unsafe.Pointer(&expression[0])), uintptr(unsafe.Pointer(&file[0])), 7)
	},
	"fault": func() {
		RestoreFatalSignals()
		_ = RecordCrashes(os.Args[1])
		_, _, _ = libcs[0].NewProc("qsort").Call(8, 2, 8, libcs[0].NewProc("strcmp").Addr())
	},
	"interrupt": func() {
		ctx, cancel := context.WithTimeout(Interruptible(context.Background()), time.Minute)
		defer cancel()
		_ = windows.GenerateConsoleCtrlEvent(windows.CTRL_C_EVENT, 0)
		<-ctx.Done()
		fmt.Print(context.Cause(ctx))
	},
}

func TestMain(m *testing.M) {
	if role := roles[os.Getenv(roleVariable)]; role != nil {
		role()
		return
	}
	m.Run()
}

func playing(role string, arguments ...string) *exec.Cmd {
	command := exec.Command(os.Args[0], arguments...)
	command.Env = append(os.Environ(), roleVariable+"="+role)
	return command
}

func TestKillEndsBackgroundProcesses(t *testing.T) {
	g, command := NewWithT(t), playing("parent")
	stdout, err := command.StdoutPipe()
	g.Expect(err).To(Succeed())
	group, err := Start(command)
	g.Expect(err).To(Succeed())
	reader := bufio.NewReader(stdout)
	g.Expect(reader.ReadString('\n')).To(Equal("<nil>\n"))
	g.Expect(group.Release()).To(BeFalse())
	group.Kill()
	// The pipe ends only when the grandchild, which shares it, is gone.
	g.Expect(io.ReadAll(reader)).To(BeEmpty())
	g.Expect(command.Wait()).NotTo(Succeed())
	g.Expect(Killer(command.ProcessState)).To(Equal(syscall.SIGKILL))
}

func TestAFailedAssertPrintsAndAborts(t *testing.T) {
	g, command := NewWithT(t), playing("assert")
	output, _ := command.CombinedOutput()
	g.Expect(string(output)).To(And(ContainSubstring("x > 0"), ContainSubstring("kernel.c")))
	g.Expect(Killer(command.ProcessState)).To(Equal(syscall.SIGABRT))
}

func TestAFaultLeavesItsStack(t *testing.T) {
	g := NewWithT(t)
	file, err := os.CreateTemp("", "backtrace")
	g.Expect(err, file.Close()).To(Succeed())
	defer func() { g.Expect(os.Remove(file.Name())).To(Succeed()) }()
	command := playing("fault", file.Name())
	output, _ := command.CombinedOutput()
	// Windows may let Go's runtime report the exception, which Wine never does.
	caught, _ := CaughtSignal(string(output))
	g.Expect([]string{caught, SignalName(Killer(command.ProcessState))}).To(ContainElement("SIGSEGV"), "%s", output)
	frames := ReadBacktrace(file.Name())
	g.Expect(len(frames)).To(BeNumerically(">=", 3))
	g.Expect(frames[:2]).To(HaveEach(HaveField("Library", HaveSuffix("ucrtbase.dll"))))
	g.Expect(os.Executable()).To(Equal(frames[len(frames)-1].Library))
}

func TestCtrlCInterrupts(t *testing.T) {
	command := playing("interrupt")
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	NewWithT(t).Expect(command.Output()).To(BeEquivalentTo("interrupted by SIGINT"))
}

func TestGosReportOfAnExceptionIsUnderstood(t *testing.T) {
	name, start := CaughtSignal("log\nException 0xc0000094 0x0 0x0 0x7ff6\nPC=0x7ff6\n")
	NewWithT(t).Expect([]any{name, start}).To(Equal([]any{"SIGFPE", 4}))
}
