package host

import "github.com/ebitengine/purego"

// Library is a shared library that this process has loaded.
type Library uintptr

// OpenLibrary loads a library and binds its symbols at once. A bare name is looked for as the system does.
func OpenLibrary(name string) (Library, error) {
	handle, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
	return Library(handle), err
}

// Symbol is the address of something that the library exports.
func (l Library) Symbol(name string) (uintptr, error) { return purego.Dlsym(uintptr(l), name) }
