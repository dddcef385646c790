//go:build linux

package cli

import (
	"encoding/json"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/builtin"
	"github.com/conformance/conformance/internal/harness"
)

// meterVariable names the file to which the metered command's workers add their readings.
const meterVariable = "CONFORMANCE_METER"

// reading is the time that one worker spent inside its driver.
type reading struct {
	CPU, Wall, BuildWall time.Duration
	// Values counts the elements of the buffers that launches could write.
	Values int64
}

// meter times the calls into a driver. Calls that overlap count once.
type meter struct {
	mutex sync.Mutex
	depth int
	reading
}

func init() { programs["metered"] = func() { os.Exit(runMetered()) } }

// runMetered is the real command, with the time inside drivers measured.
func runMetered() int {
	m := &meter{}
	program := newProgram(builtin.Suites)
	defer m.flush()
	return run(m.wrap(program), "")
}

func (m *meter) flush() {
	if log, err := os.OpenFile(os.Getenv(meterVariable), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		_ = json.NewEncoder(log).Encode(m.reading)
		_ = log.Close()
	}
	m.reading = reading{}
}

func (m *meter) wrap(program *harness.Program) *harness.Program {
	unmetered := program.Runtimes
	program.Runtimes = func(compiler string) []device.Runtime {
		runtimes := unmetered(compiler)
		for i, runtime := range runtimes {
			runtimes[i] = meteredRuntime{runtime, m}
		}
		return runtimes
	}
	return program
}

// cpuTime includes the processes that a driver ran and waited for.
func cpuTime() time.Duration {
	var own unix.Timespec
	var children unix.Rusage
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &own)
	_ = unix.Getrusage(unix.RUSAGE_CHILDREN, &children)
	return time.Duration(own.Nano() + children.Utime.Nano() + children.Stime.Nano())
}

func (m *meter) enter() (leave func()) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.depth++
	outermost, cpu, started := m.depth == 1, cpuTime(), time.Now()
	return func() {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		m.depth--
		if outermost {
			m.CPU += cpuTime() - cpu
			m.Wall += time.Since(started)
		}
	}
}

func (m *meter) countValues(launch device.Launch) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, arg := range launch.Args {
		if arg.Kind == device.Buffer {
			m.Values += int64((len(arg.Data) - 2*arg.Origin) / arg.Type.Size())
		}
	}
}

type meteredRuntime struct {
	device.Runtime
	*meter
}

func (r meteredRuntime) Open(info device.Info) (device.Device, error) {
	defer r.enter()()
	opened, err := r.Runtime.Open(info)
	return meteredDevice{opened, r.meter}, err
}

type meteredDevice struct {
	device.Device
	*meter
}

func (d meteredDevice) Build(source device.Source) (device.Program, error) {
	defer d.enter()()
	defer func(started time.Time) { d.BuildWall += time.Since(started) }(time.Now())
	return d.Device.Build(source)
}

func (d meteredDevice) Launch(launch device.Launch) error {
	defer d.enter()()
	d.countValues(launch)
	return d.Device.Launch(launch)
}

func (d meteredDevice) Query(query device.Query) (device.Answer, error) {
	defer d.enter()()
	return d.Device.Query(query)
}

func (d meteredDevice) Perform(action device.Action) error {
	defer d.enter()()
	return d.Device.Perform(action)
}

func (d meteredDevice) Close() error {
	// The worker then exits through the C library, and never returns to runMetered.
	defer d.flush()
	defer d.enter()()
	return d.Device.Close()
}
