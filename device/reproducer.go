package device

import "io/fs"

// Reproducer is how a runtime's calls are written as a standalone program. Package repro renders it.
type Reproducer struct {
	// File names the program's source.
	File string
	// Templates has the folder repro, whose files define "program", "command", "windows command", "needs", "build",
	// "launch", "query", and a template for each Action that is named after its Go type. Functions are theirs to call.
	Templates fs.FS
	Functions map[string]any
	// Status spells an error, by its name or else its code, as an expression of the program's language.
	Status func(name string, code int) string
	// BuildsKernels is set if the kernels are compiled with the program, so that a rejected kernel fails its build.
	BuildsKernels bool
	// HasThreads is set if the program can repeat launches that overlapped in time.
	HasThreads bool
	// LocalIsParameter is set if a Local argument is among a kernel's parameters.
	LocalIsParameter bool
}

// Unwritable is the error of a template that cannot repeat a request.
type Unwritable string

func (u Unwritable) Error() string { return string(u) }
