package cl

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"unsafe"

	"github.com/conformance/conformance/internal/host"
)

const (
	layersVariable = "OPENCL_LAYERS"
	// tableSlots is the length of the dispatch table of OpenCL 3.0.
	tableSlots = 149
	// layerAPIQuery and layerAPIVersion are CL_LAYER_API_VERSION and CL_LAYER_API_VERSION_100.
	layerAPIQuery   = 0x4240
	layerAPIVersion = 100
)

type dispatchTable [tableSlots]uintptr

// layered is the one stack of layers that a process can have, since a layer is initialised only once.
var layered struct {
	sync.Mutex
	driver unsafe.Pointer
	// tables starts with the driver's, and has one more for each layer. Layers keep pointers to them.
	tables []*dispatchTable
}

// addLayers sends the platform's calls through the layers that OPENCL_LAYERS lists, the last of them first, as
// the Khronos loader does. Unlike that, it gives an error for a layer that it cannot use, so that none is left out unseen.
func (p *Platform) addLayers(listPlatforms uintptr) error {
	paths := slices.DeleteFunc(filepath.SplitList(os.Getenv(layersVariable)), func(path string) bool { return path == "" })
	if len(paths) == 0 {
		return nil
	}
	if p.lookUp != 0 {
		return fmt.Errorf("%s cannot be applied to a driver of cl_khr_icd 2.0; unset it", layersVariable)
	}
	layered.Lock()
	defer layered.Unlock()
	if layered.driver == nil {
		own := *(*dispatchTable)(p.table)
		// clGetPlatformIDs is the loader's to answer, and a driver may leave its slot empty.
		own[0] = listPlatforms
		tables, err := stack(&own, paths)
		if err != nil {
			return err
		}
		layered.driver, layered.tables = p.table, tables
	}
	if layered.driver != p.table {
		return fmt.Errorf("%s cannot be applied to platforms with different dispatch tables; unset it", layersVariable)
	}
	p.table = unsafe.Pointer(layered.tables[len(layered.tables)-1])
	return nil
}

func stack(driver *dispatchTable, paths []string) ([]*dispatchTable, error) {
	tables := []*dispatchTable{driver}
	var loaded []host.Library
	for _, path := range paths {
		library, err := host.OpenLibrary(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", layersVariable, err)
		}
		if slices.Contains(loaded, library) {
			continue
		}
		table, err := initLayer(library, tables[len(tables)-1])
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", layersVariable, path, err)
		}
		loaded, tables = append(loaded, library), append(tables, table)
	}
	return tables, nil
}

// initLayer gives the table that has the layer's functions, and target's where the layer has none.
func initLayer(library host.Library, target *dispatchTable) (*dispatchTable, error) {
	getInfo, err := library.Symbol("clGetLayerInfo")
	if err != nil {
		return nil, errors.New("it is not a layer: it has no clGetLayerInfo")
	}
	var version uint32
	if err := Error("clGetLayerInfo", int32(invoke(getInfo, layerAPIQuery, unsafe.Sizeof(version), &version, nil))); err != nil {
		return nil, err
	}
	if version != layerAPIVersion {
		return nil, fmt.Errorf("it has version %d of the layer API, and only %d is known", version, layerAPIVersion)
	}
	// The older function comes first, since a layer that gets it cleans up by itself at exit.
	name := "clInitLayer"
	initialise, err := library.Symbol(name)
	if err != nil {
		name = "clInitLayerWithProperties"
		initialise, err = library.Symbol(name)
	}
	if err != nil {
		return nil, errors.New("it is not a layer: it has no clInitLayer")
	}
	var count uint32
	var functions *uintptr
	if err := Error(name, int32(invoke(initialise, tableSlots, target, &count, &functions, nil))); err != nil {
		return nil, err
	}
	if functions == nil {
		return nil, fmt.Errorf("%s gave no dispatch table", name)
	}
	table := *target
	for slot, address := range unsafe.Slice(functions, min(count, tableSlots)) {
		if address != 0 {
			table[slot] = address
		}
	}
	return &table, nil
}
