package host

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// Scratch is a temporary folder that goes when this process does, however it dies.
type Scratch struct {
	Path string
	// lifeline is the input of a process that removes the folder once that input ends.
	lifeline io.Closer
}

// NewScratch makes a folder in the system's place for them.
func NewScratch() (*Scratch, error) {
	folder, err := os.MkdirTemp("", "conformance")
	if err != nil {
		return nil, err
	}
	s := &Scratch{}
	if s.Path, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	// The pause lets the watchdog kill the workers, which could otherwise still write there.
	remover := exec.Command("/bin/sh", "-c", `read -r _; [ -d "$0" ] && sleep 1 && rm -rf "$0"`, s.Path)
	remover.Env = []string{"PATH=/usr/bin:/bin"}
	remover.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if s.lifeline, err = remover.StdinPipe(); err != nil {
		return nil, err
	}
	if err := remover.Start(); err != nil {
		return nil, err
	}
	go func() { _ = remover.Wait() }()
	return s, nil
}

// Remove removes the folder now.
func (s *Scratch) Remove() {
	_ = os.RemoveAll(s.Path)
	_ = s.lifeline.Close()
}
