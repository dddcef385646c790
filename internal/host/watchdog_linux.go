package host

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// watchdogScript sleeps until its input ends, which happens however this process dies.
// It then kills the groups that are listed on the first line of descriptor 3.
const watchdogScript = `read -r _; read -r groups <&3; for group in $groups; do kill -s KILL -- "-$group"; done`

// watchdog is shared by the whole process, whose death it watches.
var watchdog liveGroups

type liveGroups struct {
	once sync.Once
	err  error
	// lifeline is held only so that it stays open.
	lifeline io.Closer

	mutex  sync.Mutex
	list   *os.File
	groups map[*Group]bool
}

func (l *liveGroups) start() error {
	l.once.Do(func() {
		if err := l.launch(); err != nil {
			l.err = fmt.Errorf("cannot start the watchdog that ends stray processes: %w", err)
		}
	})
	return l.err
}

func (l *liveGroups) launch() error {
	descriptor, err := unix.MemfdCreate("groups", unix.MFD_CLOEXEC)
	if err != nil {
		return err
	}
	l.list, l.groups = os.NewFile(uintptr(descriptor), "groups"), map[*Group]bool{}
	command := exec.Command("/bin/sh", "-c", watchdogScript)
	command.ExtraFiles = []*os.File{l.list}
	// A session of its own keeps it clear of signals sent to our group.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if l.lifeline, err = command.StdinPipe(); err != nil {
		return err
	}
	return command.Start()
}

func (l *liveGroups) has(group *Group) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.groups[group]
}

func (l *liveGroups) add(group *Group) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.groups[group] = true
	l.publish()
}

func (l *liveGroups) remove(group *Group) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	delete(l.groups, group)
	l.publish()
}

func (l *liveGroups) publish() {
	var line []byte
	for group := range l.groups {
		line = append(strconv.AppendInt(line, int64(group.id), 10), ' ')
	}
	// Without the watchdog, Kill still ends every group of a run that ends in order.
	_, _ = l.list.WriteAt(append(line, '\n'), 0)
}
