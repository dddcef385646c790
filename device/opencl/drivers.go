package opencl

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
)

const (
	systemVendors = "/etc/OpenCL/vendors"
	icdSizeLimit  = 64 << 10
)

func (r finder) Drivers() []device.Driver {
	var drivers []device.Driver
	for _, path := range filepath.SplitList(os.Getenv(filenamesVariable)) {
		if path = strings.TrimSpace(path); path != "" {
			drivers = append(drivers, fromFile(path, true))
		}
	}
	if vendors := os.Getenv(vendorsVariable); vendors != "" {
		drivers = append(drivers, fromVendors(vendors, true)...)
		// An empty folder may hide the installed drivers from one that OCL_ICD_FILENAMES names.
		if len(drivers) == 0 {
			drivers = append(drivers, unusable(vendors, true, errors.New("the folder holds no .icd file")))
		}
	} else {
		drivers = append(drivers, r.installed()...)
	}
	return distinct(drivers)
}

func fromVendors(path string, named bool) []device.Driver {
	if status, err := os.Stat(path); err == nil && !status.IsDir() {
		return []device.Driver{fromFile(absolute(path), true)}
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return []device.Driver{unusable(path, named, err)}
	}
	var drivers []device.Driver
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".icd" {
			drivers = append(drivers, fromFile(filepath.Join(path, entry.Name()), named))
		}
	}
	return drivers
}

// fromFile takes a library, or an .icd file that names one.
func fromFile(path string, named bool) device.Driver {
	library, origin := path, ""
	if filepath.Ext(path) == ".icd" {
		var err error
		if library, err = readICD(path); err != nil {
			return unusable(path, named, err)
		}
		origin = path + ": "
	}
	// A bare name is for the dynamic linker to find.
	if !host.IsBareName(library) {
		library = absolute(library)
		if _, err := os.Stat(library); err != nil && named {
			return unusable(library, named, fmt.Errorf("%s%w", origin, err))
		}
	}
	return device.Driver{Runtime: device.OpenCL, Path: library, Named: named, Env: host.SanitizerEnv(RealFile(library))}
}

func unusable(path string, named bool, err error) device.Driver {
	return device.Driver{Runtime: device.OpenCL, Path: path, Named: named, Problem: err.Error()}
}

// absolute lets a worker in another folder find the file.
func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

func readICD(path string) (library string, err error) {
	content, err := text.ReadRegularFile(path, icdSizeLimit)
	if err != nil {
		return "", err
	}
	for i, line := range strings.Split(string(content), "\n") {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case strings.ContainsRune(line, 0):
			return "", fmt.Errorf("%s:%d: a NUL byte; an .icd file is text that names a library", path, i+1)
		case library != "":
			return "", fmt.Errorf("%s:%d: a second library; an .icd file names only one", path, i+1)
		default:
			library = line
		}
	}
	if library == "" {
		return "", fmt.Errorf("%s: the file names no library", path)
	}
	return library, nil
}

// distinct keeps the first mention of each library, which is a Named one if any is.
func distinct(drivers []device.Driver) []device.Driver {
	seen := map[string]bool{}
	return slices.DeleteFunc(drivers, func(driver device.Driver) bool {
		file := RealFile(driver.Path)
		repeated := seen[file]
		seen[file] = true
		return repeated
	})
}

// RealFile follows links, and looks for a bare name where the dynamic linker usually does.
func RealFile(library string) string {
	folders := []string{""}
	if host.IsBareName(library) {
		folders = host.LibraryFolders()
	}
	for _, folder := range folders {
		if file, err := filepath.EvalSymlinks(filepath.Join(folder, library)); err == nil {
			return absolute(file)
		}
	}
	return library
}
