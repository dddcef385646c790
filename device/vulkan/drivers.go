package vulkan

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
)

// The variables that name drivers. Loaders before 1.3.207 know only the second.
const (
	filesVariable    = "VK_DRIVER_FILES"
	oldFilesVariable = "VK_ICD_FILENAMES"
	addedVariable    = "VK_ADD_DRIVER_FILES"
)

const manifestSizeLimit = 1 << 20

// registeredDrivers stands for all that Windows lists in its registry, where only the loader looks.
const registeredDrivers = "vulkan-1.dll"

// Drivers follows the loader's search.
func (finder) Drivers() []device.Driver {
	if named := cmp.Or(os.Getenv(filesVariable), os.Getenv(oldFilesVariable)); named != "" {
		return distinct(fromList(named))
	}
	drivers := fromList(os.Getenv(addedVariable))
	if runtime.GOOS == "windows" {
		return append(distinct(drivers), device.Driver{Runtime: device.Vulkan, Path: registeredDrivers, Env: []string{addedVariable + "="}})
	}
	for _, folder := range usualFolders() {
		drivers = append(drivers, fromFolder(filepath.Join(folder, "vulkan", "icd.d"), false)...)
	}
	return distinct(drivers)
}

func usualFolders() (folders []string) {
	home, _ := os.UserHomeDir()
	for _, list := range []string{
		cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), cmp.Or(os.Getenv("XDG_CONFIG_DIRS"), "/etc/xdg"), "/etc",
		cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share"),
	} {
		folders = append(folders, filepath.SplitList(list)...)
	}
	return folders
}

// fromList takes the manifests and folders that the user named.
func fromList(list string) (drivers []device.Driver) {
	for _, path := range filepath.SplitList(list) {
		if path = strings.TrimSpace(path); path == "" {
			continue
		}
		if status, err := os.Stat(path); err != nil || !status.IsDir() {
			drivers = append(drivers, fromManifest(path, true))
		} else if found := fromFolder(path, true); len(found) > 0 {
			drivers = append(drivers, found...)
		} else {
			drivers = append(drivers, device.Driver{Runtime: device.Vulkan, Path: path, Named: true, Problem: "the folder holds no .json file"})
		}
	}
	return drivers
}

func fromFolder(folder string, named bool) (drivers []device.Driver) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			drivers = append(drivers, fromManifest(filepath.Join(folder, entry.Name()), named))
		}
	}
	return drivers
}

func fromManifest(path string, named bool) device.Driver {
	// A worker may be in another folder.
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	driver := device.Driver{Runtime: device.Vulkan, Path: path, Named: named}
	if library, err := libraryOf(path); err != nil {
		driver.Problem = err.Error()
	} else {
		driver.Env = append(onlyDriver(path), host.SanitizerEnv(library)...)
	}
	return driver
}

// libraryOf reads a manifest. A bare name in it is for the dynamic linker to find.
func libraryOf(manifest string) (string, error) {
	content, err := text.ReadRegularFile(manifest, manifestSizeLimit)
	if err != nil {
		return "", err
	}
	var parsed struct {
		ICD struct {
			Library string `json:"library_path"`
		}
	}
	if err := json.Unmarshal(content, &parsed); err != nil {
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += strings.Count(string(content[:max(0, syntax.Offset-1)]), "\n")
		}
		return "", fmt.Errorf("%s:%d: this is no driver's manifest: %w", manifest, line, err)
	}
	switch library := parsed.ICD.Library; {
	case library == "":
		return "", fmt.Errorf("%s: the manifest has no ICD.library_path", manifest)
	case filepath.IsAbs(library) || filepath.Base(library) == library:
		return library, nil
	default:
		return filepath.Join(filepath.Dir(manifest), library), nil
	}
}

// distinct keeps the first manifest of each library, which is a Named one if any is.
func distinct(drivers []device.Driver) []device.Driver {
	seen := map[string]bool{}
	return slices.DeleteFunc(drivers, func(driver device.Driver) bool {
		library, _ := libraryOf(driver.Path)
		file, _ := filepath.EvalSymlinks(library)
		key := cmp.Or(library, driver.Path)
		if filepath.IsAbs(file) {
			key = file
		}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// onlyDriver gives the NAME=value pairs under which the loader reads this manifest and no other.
func onlyDriver(manifest string) []string {
	if manifest == registeredDrivers {
		return nil
	}
	return []string{filesVariable + "=" + manifest, oldFilesVariable + "=" + manifest}
}

// Show can narrow a program's view to one driver. Beside a device of another runtime it changes
// nothing, since a program that uses both wants Vulkan for the same GPU.
func (finder) Show(target *device.Info, _ []device.Info) device.View {
	if target.Runtime != device.Vulkan {
		return device.View{}
	}
	return device.View{Env: onlyDriver(target.Driver.Path), Position: target.Index}
}

// Missing has nothing to add: a named driver that offers no device fails by itself.
func (finder) Missing([]device.Info) error { return nil }
