package supervise

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
)

// Supervisor starts workers.
type Supervisor struct {
	// Launcher is a command that wraps the workers that run tests.
	Launcher []string
	// Env is added to every worker's environment.
	Env []string
	// Folder holds the workers' jobs and pipes.
	Folder string
	// Timeout bounds each test, and the loading of a driver.
	Timeout time.Duration
	// BuildTimeout bounds each build on a runtime.
	BuildTimeout func(runtime string) time.Duration
	// Logs is nil unless the output of every test is kept.
	Logs *Logs
	// Settings reaches workers as Job.Settings.
	Settings any
}

const (
	// endOfEvents is what the supervisor itself writes to the pipe once the worker is gone.
	endOfEvents  = "end"
	tickInterval = time.Second
	largestEvent = 64 << 20
)

// worker is a running worker as the supervisor sees it.
type worker struct {
	command *exec.Cmd
	group   *host.Group
	output  text.Clipper
	// log holds the whole output of a Logged job.
	log *os.File
	// stack is where the process crashed. It is set before events closes.
	stack []string
	// events closes when the process has ended and all that it sent has been read.
	events          chan event
	started         time.Time
	folder, scratch string
}

// The files in a worker's folder.
const jobFile, eventsFile, backtraceFile, logFile = "job", "events", "backtrace", "log"

func (s *Supervisor) start(job Job, driver device.Driver, launcher []string) (*worker, error) {
	job.Logged = s.Logs != nil && len(job.Tests) > 0
	w, pipe, err := s.prepare(job, driver, launcher)
	if err != nil {
		return nil, err
	}
	w.command.Stdout, w.command.WaitDelay = &w.output, host.StrayOutputWait
	if job.Logged {
		w.log, err = os.Create(filepath.Join(w.folder, logFile))
		w.command.Stdout = w.log
	}
	w.command.Stderr = w.command.Stdout
	if err == nil {
		w.group, err = host.Start(w.command)
	}
	if err != nil {
		_ = pipe.Close()
		return nil, err
	}
	go w.relay(pipe)
	return w, nil
}

// prepare makes a worker's files and its command.
func (s *Supervisor) prepare(job Job, driver device.Driver, launcher []string) (w *worker, pipe io.ReadWriteCloser, err error) {
	folder, err := os.MkdirTemp(s.Folder, "worker")
	if err != nil {
		return nil, nil, err
	}
	jobPath := filepath.Join(folder, jobFile)
	job.Events = filepath.Join(folder, eventsFile)
	if !job.Foreground {
		job.Backtrace = filepath.Join(folder, backtraceFile)
	}
	if err := s.writeJob(jobPath, job); err != nil {
		return nil, nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	var forLauncher []string
	if len(launcher) > 0 {
		if forLauncher, err = launcherEnv(self, folder); err != nil {
			return nil, nil, err
		}
	}
	words := append(slices.Clone(launcher), self, "worker")
	w = &worker{command: exec.Command(words[0], words[1:]...), events: make(chan event, 64), started: time.Now(), folder: folder, scratch: s.Folder}
	w.command.Env = slices.Concat(os.Environ(), s.Env, driver.Env, forLauncher, []string{jobVariable + "=" + jobPath})
	pipe, err = host.NewPipe(job.Events)
	return w, pipe, err
}

func (s *Supervisor) writeJob(path string, job Job) (err error) {
	if job.Settings, err = json.Marshal(s.Settings); err != nil {
		return err
	}
	data, err := json.Marshal(job)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

func (w *worker) relay(pipe io.ReadWriteCloser) {
	gone := make(chan struct{})
	go func() {
		_ = w.command.Wait()
		if w.group != nil {
			w.group.Kill()
		}
		close(gone)
		_, _ = io.WriteString(pipe, "\n"+endOfEvents+"\n")
	}()
	lines := bufio.NewScanner(pipe)
	lines.Buffer(nil, largestEvent)
	for lines.Scan() && lines.Text() != endOfEvents {
		// A dying worker may leave half a line.
		var e event
		if json.Unmarshal(lines.Bytes(), &e) == nil {
			w.events <- e
		}
	}
	<-gone
	_ = pipe.Close()
	if w.log != nil {
		_, _ = io.Copy(&w.output, io.NewSectionReader(w.log, 0, math.MaxInt64))
	}
	w.stack = driverFrames(host.ReadBacktrace(filepath.Join(w.folder, backtraceFile)), w.scratch)
	_ = os.RemoveAll(w.folder)
	close(w.events)
}

// watch passes events to handle, and calls tick now and then, until the worker ends. It kills the
// worker when ctx ends, or when budget, which is asked anew after each event, passes in silence.
func (w *worker) watch(ctx context.Context, budget func() time.Duration, handle func(event), tick func()) (timedOut bool) {
	timer := time.NewTimer(budget())
	defer timer.Stop()
	ticks, lastTick := time.Tick(tickInterval), time.Now()
	// The supervisor may be the one that is late, as after Ctrl-Z.
	wasStopped := func() bool { return time.Since(lastTick) > 3*tickInterval }
	for cancelled := ctx.Done(); ; {
		select {
		case e, open := <-w.events:
			if !open {
				return timedOut
			}
			if !timedOut {
				handle(e)
				timer.Reset(budget())
			}
		case <-timer.C:
			if len(w.events) > 0 || wasStopped() {
				timer.Reset(budget())
				continue
			}
			timedOut = true
			w.group.Kill()
		case <-ticks:
			if wasStopped() {
				timer.Reset(budget())
			}
			lastTick = time.Now()
			tick()
		case <-cancelled:
			cancelled = nil
			w.group.Kill()
		}
	}
}
