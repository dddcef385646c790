package cl

import (
	"path/filepath"
	"strings"

	"github.com/conformance/conformance/internal/host"
)

// Loader is the ICD loader of Windows. It alone knows of drivers that are not in the registry, such as those from the Store.
const Loader = "OpenCL.dll"

// IsLoader reports whether a library is that loader, and so no driver.
func IsLoader(path string) bool { return strings.EqualFold(filepath.Base(path), Loader) }

// throughLoader gives the platforms of all the loader's drivers. The loader applies any layers itself.
func throughLoader(loader host.Library) ([]*Platform, error) {
	const lister = "clGetPlatformIDs"
	list, err := loader.Symbol(lister)
	if err != nil {
		return nil, err
	}
	ids, err := listPlatforms[Handle](lister, list)
	if err != nil {
		return nil, err
	}
	platforms := make([]*Platform, len(ids))
	for i, id := range ids {
		platforms[i] = &Platform{ID: id, loader: loader}
	}
	return platforms, nil
}
