// Package toolkit finds the libraries and headers of a CUDA toolkit, without loading any.
package toolkit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Toolkit is one installation of CUDA 12 or 13.
type Toolkit struct {
	Root string
	// Major is 12 or 13.
	Major int
	// NVRTC is the path of the compiler's library.
	NVRTC string
	// Includes are the folders of headers.
	Includes []string

	libraries []string
}

// Find takes the toolkit that CUDA_HOME or CUDA_PATH names, and otherwise the first in the usual places.
func Find() (*Toolkit, error) { return FindSuitable(func(*Toolkit) error { return nil }) }

// FindSuitable is Find for a toolkit against which suits has no objection. A named one is never replaced by another.
func FindSuitable(suits func(*Toolkit) error) (*Toolkit, error) {
	for _, variable := range []string{"CUDA_HOME", "CUDA_PATH"} {
		root := os.Getenv(variable)
		if root == "" {
			continue
		}
		found, err := at(root)
		if err == nil {
			err = suits(found)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", variable, err)
		}
		return found, nil
	}
	return firstOf(usualRoots(), suits)
}

func firstOf(roots []string, suits func(*Toolkit) error) (*Toolkit, error) {
	var objections []string
	for _, root := range roots {
		found, err := at(root)
		if err != nil {
			continue
		}
		objection := suits(found)
		if objection == nil {
			return found, nil
		}
		objections = append(objections, fmt.Sprintf("%s: %v", root, objection))
	}
	if len(objections) > 0 {
		return nil, errors.New("no CUDA toolkit suits (" + strings.Join(objections, "; ") + "); set CUDA_HOME to one that does")
	}
	return nil, errors.New("no CUDA 12 or 13 toolkit with NVRTC is in " + strings.Join(roots, ", ") + "; set CUDA_HOME to one")
}

func usualRoots() []string {
	var roots []string
	if prefix := os.Getenv("CONDA_PREFIX"); prefix != "" {
		roots = append(roots, prefix)
	}
	if nvcc, err := exec.LookPath("nvcc"); err == nil {
		if target, err := filepath.EvalSymlinks(nvcc); err == nil {
			roots = append(roots, filepath.Dir(filepath.Dir(target)))
		}
	}
	return append(roots, installedRoots()...)
}

func at(root string) (*Toolkit, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	t := &Toolkit{Root: root, libraries: folders(root, libraryFolders), Includes: folders(root, includeFolders)}
	for _, t.Major = range []int{13, 12} {
		t.NVRTC = t.Library("nvrtc")
		if t.NVRTC != "" {
			break
		}
	}
	if t.NVRTC == "" {
		return nil, fmt.Errorf("%s holds neither %s nor %s", root, libraryPattern("nvrtc", 13), libraryPattern("nvrtc", 12))
	}
	if !t.HasHeader("cuda_fp16.h") {
		return nil, fmt.Errorf("%s holds NVRTC but not the toolkit's headers, such as cuda_fp16.h", root)
	}
	return t, nil
}

func folders(root string, patterns []string) []string {
	var found []string
	for _, pattern := range patterns {
		// Matching within a DirFS keeps special characters in root literal.
		matches, _ := fs.Glob(os.DirFS(root), pattern)
		for _, match := range matches {
			if folder, err := filepath.EvalSymlinks(filepath.Join(root, match)); err == nil && !slices.Contains(found, folder) {
				found = append(found, folder)
			}
		}
	}
	return found
}

// Library is the path of a library of the toolkit, named as in cupti, or "" if there is none.
func (t *Toolkit) Library(name string) string {
	return lookIn(t.libraries, libraryPattern(name, t.Major))
}

// Builtins is the path of the library that NVRTC of a minor version needs.
func (t *Toolkit) Builtins(minor int) string {
	return filepath.Join(filepath.Dir(t.NVRTC), builtinsFile(t.Major, minor))
}

// DeviceRuntime is the path of the static library that kernels need to launch kernels, or "" if there is none.
func (t *Toolkit) DeviceRuntime() string { return lookIn(t.libraries, deviceRuntimeFile) }

// HasHeader reports whether a kernel could include name.
func (t *Toolkit) HasHeader(name string) bool { return lookIn(t.Includes, name) != "" }

var cubVersion = regexp.MustCompile(`(?m)^#define CUB_VERSION (\d+)`)

// CUBVersion is the macro CUB_VERSION, such as 200802 for 2.8.2. It is 0 without CUB.
func (t *Toolkit) CUBVersion() int {
	header, _ := os.ReadFile(lookIn(t.Includes, "cub/version.cuh"))
	match := cubVersion.FindSubmatch(header)
	if match == nil {
		return 0
	}
	version, _ := strconv.Atoi(string(match[1]))
	return version
}

func lookIn(folders []string, pattern string) string {
	for _, folder := range folders {
		if matches, _ := fs.Glob(os.DirFS(folder), pattern); len(matches) > 0 {
			return filepath.Join(folder, matches[0])
		}
	}
	return ""
}
