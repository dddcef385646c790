package host

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// LibraryPathVariable lists folders in which the system looks for a library.
const LibraryPathVariable = "PATH"

// LibraryFile is the name of the file of a library such as OpenCL.
func LibraryFile(name string) string { return name + ".dll" }

// LibraryStem is the name of a library's file without its ending, in lower case. It is empty for any other file.
func LibraryStem(path string) string {
	if stem, found := strings.CutSuffix(strings.ToLower(filepath.Base(path)), ".dll"); found {
		return stem
	}
	return ""
}

// LibraryFolders are those in which the system usually looks for a bare name.
func LibraryFolders() []string {
	self, _ := os.Executable()
	system, _ := windows.GetSystemDirectory()
	return append([]string{filepath.Dir(self), system, filepath.Dir(system)}, filepath.SplitList(os.Getenv(LibraryPathVariable))...)
}

// skipWorkingFolder keeps a stray DLL among the user's files from standing in for a driver.
var skipWorkingFolder = sync.OnceValue(func() error { return windows.SetDllDirectory("") })

// OpenLibrary loads a library and binds its symbols at once. A bare name is looked for as the system does.
// What a library with a path needs is looked for beside it first.
func OpenLibrary(name string) (Library, error) {
	err := skipWorkingFolder()
	folders, flags := LibraryFolders(), uintptr(0)
	if err == nil && !IsBareName(name) {
		folders, flags = []string{""}, windows.LOAD_WITH_ALTERED_SEARCH_PATH
		name, err = filepath.Abs(name)
	}
	if err != nil {
		return 0, err
	}
	handle, err := windows.LoadLibraryEx(name, 0, flags)
	isIn := func(folder string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	}
	switch {
	case err == nil:
		return Library(handle), nil
	case !errors.Is(err, windows.ERROR_MOD_NOT_FOUND):
		return 0, fmt.Errorf("%s: %w", name, err)
	case slices.ContainsFunc(folders, isIn):
		return 0, fmt.Errorf("%s needs a DLL that is neither beside it nor on PATH", name)
	default:
		return 0, fmt.Errorf("%s: %w", name, ErrNoLibrary)
	}
}

// Symbol is the address of something that the library exports.
func (l Library) Symbol(name string) (uintptr, error) {
	address, err := windows.GetProcAddress(windows.Handle(l), name)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return address, nil
}

// IsRuntimeLibrary holds for the libraries through which abort, assert and an uncaught exception pass.
func IsRuntimeLibrary(path string) bool {
	return slices.Contains([]string{"ntdll", "kernel32", "kernelbase", "ucrtbase", "msvcrt", "vcruntime140", "msvcp140"}, LibraryStem(path))
}

// LoadedLibraries lists the shared libraries in this process, by their real paths.
func LoadedLibraries() ([]string, error) {
	const size = uint32(unsafe.Sizeof(windows.Handle(0)))
	modules := make([]windows.Handle, 4096)
	var used uint32
	if err := windows.EnumProcessModules(windows.CurrentProcess(), &modules[0], size*uint32(len(modules)), &used); err != nil {
		return nil, os.NewSyscallError("EnumProcessModules", err)
	}
	var paths []string
	// The first module is the program.
	for _, module := range modules[1:min(len(modules), int(used/size))] {
		if path, err := filepath.EvalSymlinks(pathOfModule(module)); err == nil && filepath.IsAbs(path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths, nil
}

// pathOfModule is empty for a module that has been unloaded.
func pathOfModule(module windows.Handle) string {
	path := make([]uint16, windows.MAX_LONG_PATH)
	length, _ := windows.GetModuleFileName(module, &path[0], uint32(len(path)))
	return windows.UTF16ToString(path[:length])
}

// IsSystemLibrary reports whether a library lies where Windows keeps its own. Vendors' drivers lie in its driver store.
func IsSystemLibrary(path string) bool {
	root, _ := windows.GetSystemWindowsDirectory()
	path = strings.ToLower(path)
	return strings.HasPrefix(path, strings.ToLower(root)+`\`) && !strings.Contains(path, `\driverstore\`)
}
