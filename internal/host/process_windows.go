package host

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Group is a started command together with every process that it starts.
type Group struct {
	mutex sync.Mutex
	// job is 0 once the group is gone.
	job windows.Handle
}

// newJob makes a Job Object whose processes the system kills when its handle is closed, however that happens.
func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, os.NewSyscallError("CreateJobObject", err)
	}
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	ok, _, err := setJobInformation.Call(uintptr(job), windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(limits)), unsafe.Sizeof(*limits))
	if ok == 0 {
		return 0, errors.Join(os.NewSyscallError("SetInformationJobObject", err), windows.CloseHandle(job))
	}
	return job, nil
}

// joinOwnJob covers the moment between a child's start and its entry into a job of its own.
var joinOwnJob = sync.OnceValue(func() error {
	job, err := newJob()
	if err != nil {
		return err
	}
	return os.NewSyscallError("AssignProcessToJobObject", windows.AssignProcessToJobObject(job, windows.CurrentProcess()))
})

// Start starts command in a Job Object of its own, which dies with this
// process even if that is terminated. The caller waits for command, and must call Kill.
func Start(command *exec.Cmd) (*Group, error) {
	if err := joinOwnJob(); err != nil {
		return nil, err
	}
	job, err := newJob()
	if err != nil {
		return nil, err
	}
	group := &Group{job: job}
	if command.SysProcAttr == nil {
		command.SysProcAttr = &syscall.SysProcAttr{}
	}
	// It must start no process before it is in the job. A process group of its own keeps it clear of Ctrl-C.
	command.SysProcAttr.CreationFlags |= windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP
	if err := command.Start(); err != nil {
		group.Kill()
		return nil, err
	}
	if err := group.admit(command.Process.Pid); err != nil {
		group.Kill()
		_ = command.Process.Kill()
		_ = command.Wait()
		return nil, err
	}
	return group, nil
}

// admit puts a suspended process in the job, and lets it run.
func (g *Group) admit(id int) error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_SUSPEND_RESUME|windows.PROCESS_QUERY_INFORMATION, false, uint32(id))
	if err != nil {
		return os.NewSyscallError("OpenProcess", err)
	}
	defer func() { _ = windows.CloseHandle(process) }()
	if err := windows.AssignProcessToJobObject(g.job, process); err != nil {
		return os.NewSyscallError("AssignProcessToJobObject", err)
	}
	if status, _, _ := resumeProcess.Call(uintptr(process)); uint32(status) != 0 {
		return os.NewSyscallError("NtResumeProcess", windows.NTStatus(status))
	}
	return nil
}

// Kill kills what is left of the group. Calls after the first do nothing.
func (g *Group) Kill() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.job != 0 {
		// Closing the job would kill them too, but with the status of success.
		_ = windows.TerminateJobObject(g.job, statusKilled)
		_ = windows.CloseHandle(g.job)
		g.job = 0
	}
}

// jobAccounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
type jobAccounting struct {
	_               [4]int64
	_, _            uint32
	activeProcesses uint32
	_               uint32
}

// Release forgets the group if it is empty, and reports whether it was.
// One that still has a process in the background needs Kill later.
func (g *Group) Release() bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.job == 0 {
		return true
	}
	counts := new(jobAccounting)
	ok, _, _ := queryJobInformation.Call(uintptr(g.job), windows.JobObjectBasicAccountingInformation, uintptr(unsafe.Pointer(counts)), unsafe.Sizeof(*counts), 0)
	if ok == 0 || counts.activeProcesses > 0 {
		return false
	}
	_ = windows.CloseHandle(g.job)
	g.job = 0
	return true
}

// Killer is the signal that stands for the exception that ended a process, or 0 if it exited.
func Killer(state *os.ProcessState) syscall.Signal { return signalOf(uint32(state.ExitCode())) }

// MayHaveAborted reports whether a process ended as it does when it calls abort. Older C libraries then exit with status 3.
func MayHaveAborted(state *os.ProcessState) bool {
	return Killer(state) == syscall.SIGABRT || state.ExitCode() == 3
}

// ShellCommand runs a line that the user wrote for the system's shell.
func ShellCommand(line string) *exec.Cmd {
	command := exec.Command(cmp.Or(os.Getenv("ComSpec"), "cmd.exe"))
	// cmd.exe has rules of its own for quotes. With /s it takes off the outer pair and leaves the rest.
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	return command
}

// Python is the usual name of Python 3. The name python3 mostly leads to an advertisement for it.
func Python() string {
	if _, err := exec.LookPath("py"); err == nil {
		return "py"
	}
	return "python"
}
