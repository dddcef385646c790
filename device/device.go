// Package device is the interface between specs and compute runtimes: describe,
// build, launch and query. Packages opencl, cuda, sycl and vulkan implement it.
//
// Every request is a plain value that passes through one of Device's methods,
// so a wrapper can plant a fault in it or record it for a reproducer.
package device

// Names of the runtimes, which are the APIs that specs are launched through.
const (
	OpenCL = "opencl"
	CUDA   = "cuda"
	SYCL   = "sycl"
	Vulkan = "vulkan"
)

// Runtime finds and opens the devices of one API.
type Runtime interface {
	Traits() *Traits
	// Drivers says where devices may be. The supervisor calls it, so it must not load a driver.
	Drivers() []Driver
	// List loads a driver and describes its devices, leaving ID, Driver and Index to the caller.
	// It wraps ErrAbsent when the driver is not installed or has no hardware to drive.
	List(Driver) ([]Info, error)
	// Open loads a driver and opens a device that List described, usually in another process.
	Open(Info) (Device, error)
	// Missing says what the user asked of this runtime, through its own variables
	// or its compiler, that is not among the devices that its drivers listed.
	Missing(listed []Info) error
	// Show says how to make another program see target, and none of this runtime's other
	// devices. The target may be of any runtime, and listed holds the devices of all.
	Show(target *Info, listed []Info) View
}

// View is what a program sees of a runtime's devices.
type View struct {
	// Env holds NAME=value pairs for the program.
	Env []string
	// Position is the target's place among the devices that the program sees. It is 0 where the others can be hidden.
	Position int
}

// Driver is a library or compiler that may offer devices. A process loads at most one.
type Driver struct {
	Runtime string `json:"runtime"`
	Path    string `json:"path"`
	// Beneath is the library of another runtime that this driver is made to run on, if any.
	Beneath string `json:"beneath,omitempty"`
	// Named is set when the user pointed at this driver. The run then fails unless it loads and offers a device.
	Named bool `json:"named,omitempty"`
	// Env holds NAME=value pairs that a process needs from its start to load the driver.
	Env []string `json:"env,omitempty"`
	// Bundle is the folder that the programs come from, or with FillsBundle go into. See Bundler.
	Bundle      string `json:"bundle,omitempty"`
	FillsBundle bool   `json:"fillsBundle,omitempty"`
	// Problem says why the driver cannot even be tried, such as an unreadable .icd file.
	Problem string `json:"problem,omitempty"`
}

// String names the driver in messages.
func (d Driver) String() string {
	if d.Beneath == "" {
		return d.Path
	}
	return d.Path + " on " + d.Beneath
}

// Device is an open device. Its methods block until the work is done, and may be
// called from several goroutines at once; concurrent launches use separate queues.
type Device interface {
	// Build compiles and links. A rejected source gives a *BuildError.
	Build(Source) (Program, error)
	// Launch allocates the buffers, copies them in, runs the kernel and copies them back.
	Launch(Launch) error
	// Query asks the runtime about the device or a kernel.
	Query(Query) (Answer, error)
	// Perform carries out a request that only this runtime knows, and fills in its results.
	Perform(Action) error
	Close() error
}

// Program is a built Source, meaningful only to the Device that built it.
type Program any

// Action is a pointer to a struct, defined by a runtime's package, that holds a
// request and the fields for what the runtime answered.
type Action interface {
	// Describe names the request in messages.
	Describe() string
}
