package host

import (
	"cmp"
	"debug/elf"
	"os"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"sync"

	"github.com/ianlancetaylor/demangle"
)

// Frame is one call on a native stack.
type Frame struct {
	// Library is a path. It is empty for code that was compiled into memory.
	Library string
	// Function is empty where the library has no symbol for the place.
	Function string
	// Offset counts from the start of the function, or else of the library.
	Offset uint64
}

// printedFrame matches a line of backtrace_symbols_fd, such as "/lib/libc.so.6(abort+0xd3)[0x7f0012]".
var printedFrame = regexp.MustCompile(`(?m)^(.*?)(?:\(([^()]*)[+-]0x([0-9a-f]+)\))? ?\[0x[0-9a-f]+\]$`)

// ReadBacktrace gives the stack that a process left after RecordCrashes, from the innermost frame on.
func ReadBacktrace(path string) []Frame {
	printed, _ := os.ReadFile(path)
	var frames []Frame
	for _, match := range printedFrame.FindAllStringSubmatch(string(printed), -1) {
		frame := Frame{Library: match[1], Function: match[2]}
		frame.Offset, _ = strconv.ParseUint(match[3], 16, 64)
		if frame.Function == "" {
			frame.findLocalFunction()
		}
		frame.Function = demangle.Filter(frame.Function, demangle.NoParams, demangle.NoTemplateParams)
		frames = append(frames, frame)
	}
	return frames
}

// findLocalFunction names a function that the library does not export.
func (f *Frame) findLocalFunction() {
	functions := functionsOf(f.Library)
	after := sort.Search(len(functions), func(i int) bool { return functions[i].Value > f.Offset })
	if after == 0 {
		return
	}
	// A return address may lie just past the end of a function that does not return.
	if function := functions[after-1]; f.Offset <= function.Value+function.Size {
		f.Function, f.Offset = function.Name, f.Offset-function.Value
	}
}

// symbolTables maps a library to its functions, since one defect may crash hundreds of workers.
var symbolTables sync.Map

func functionsOf(library string) []elf.Symbol {
	if known, found := symbolTables.Load(library); found {
		return known.([]elf.Symbol)
	}
	file, err := elf.Open(library)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	symbols, _ := file.Symbols()
	symbols = slices.DeleteFunc(symbols, func(s elf.Symbol) bool { return elf.ST_TYPE(s.Info) != elf.STT_FUNC || s.Size == 0 })
	slices.SortFunc(symbols, func(a, b elf.Symbol) int { return cmp.Compare(a.Value, b.Value) })
	symbolTables.Store(library, symbols)
	return symbols
}
