package supervise

import (
	"bufio"
	"context"
	"encoding/json"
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
	// events closes when the process has ended and all that it sent has been read.
	events  chan event
	started time.Time
	folder  string
}

func (s *Supervisor) start(job Job, driver device.Driver, launcher []string) (w *worker, err error) {
	folder, err := os.MkdirTemp(s.Folder, "worker")
	if err != nil {
		return nil, err
	}
	jobPath := filepath.Join(folder, "job")
	job.Events = filepath.Join(folder, "events")
	if err := s.writeJob(jobPath, job); err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	pipe, err := host.NewPipe(job.Events)
	if err != nil {
		return nil, err
	}

	words := append(slices.Clone(launcher), self, "worker")
	w = &worker{command: exec.Command(words[0], words[1:]...), events: make(chan event, 64), started: time.Now(), folder: folder}
	w.command.Env = slices.Concat(os.Environ(), s.Env, driver.Env, []string{jobVariable + "=" + jobPath})
	w.command.Stdout, w.command.Stderr, w.command.WaitDelay = &w.output, &w.output, host.StrayOutputWait
	if w.group, err = host.Start(w.command); err != nil {
		_ = pipe.Close()
		return nil, err
	}
	go w.relay(pipe)
	return w, nil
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

func (w *worker) relay(pipe *os.File) {
	gone := make(chan struct{})
	go func() {
		_ = w.command.Wait()
		w.group.Kill()
		close(gone)
		_, _ = pipe.WriteString("\n" + endOfEvents + "\n")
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
