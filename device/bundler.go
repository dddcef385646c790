package device

// Bundler is a Runtime whose programs can be built on one machine, and carried in a bundle to another that has no compiler.
type Bundler interface {
	// FromBundle is the runtime that takes its programs from a bundle's folder.
	FromBundle(folder string) Runtime
	// Nominal describes a usual device of a named target, such as sm_90. It cannot be opened.
	Nominal(target string) (Info, error)
	// StartBundle puts into a bundle what lists devices, and gives the driver that fills it. Any
	// description opens with that driver, as a device that adds what it builds and runs nothing.
	StartBundle(folder string) (Driver, error)
	// TargetOf names what a device's programs are compiled for.
	TargetOf(*Info) string
}
