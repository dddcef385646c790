// Package bindtest checks bindings against C headers, by turning them into static assertions for g++.
package bindtest

import (
	_ "embed"
	"fmt"
	"maps"
	"os/exec"
	"reflect"
	"slices"
	"strings"
)

//go:embed kinds.hpp
var kinds string

// Bindings is what Go assumes of some headers.
type Bindings struct {
	Headers []string
	// Functions holds structs as package bind fills them. A uintptr stands for any pointer.
	Functions []any
	// Structs maps a C type to a value of its Go twin, whose fields are tagged c:"member".
	// Untagged fields are padding.
	Structs map[string]any
	// Prefixes is Structs for twins that are only read in C's memory, and may stop short of the end.
	Prefixes  map[string]any
	Constants map[string]int64
}

// Compile fails, with the log of g++, unless the headers in some folders agree with the bindings.
func (b Bindings) Compile(includes []string) (string, error) {
	arguments := []string{"-std=c++17", "-fsyntax-only", "-w", "-x", "c++", "-"}
	for _, folder := range includes {
		arguments = append(arguments, "-I", folder)
	}
	command := exec.Command("g++", arguments...)
	command.Stdin = strings.NewReader(b.assertions())
	log, err := command.CombinedOutput()
	return string(log), err
}

func (b Bindings) assertions() string {
	var text strings.Builder
	assert := func(about, format string, values ...any) {
		fmt.Fprintf(&text, "static_assert(%s, %q);\n", fmt.Sprintf(format, values...), about)
	}
	for _, header := range b.Headers {
		fmt.Fprintf(&text, "#include <%s>\n", header)
	}
	text.WriteString(kinds)
	for _, table := range b.Functions {
		for field := range reflect.TypeOf(table).Fields() {
			if symbol := field.Tag.Get("c"); symbol != "" {
				// A macro would make the assertion about a newer symbol than the one that is loaded.
				fmt.Fprintf(&text, "#ifdef %[1]s\n#error %[1]s is a macro for another symbol\n#endif\n", symbol)
				assert(symbol, "%s::fits<decltype(&%s)>", b.kind(field.Type), symbol)
			}
		}
	}
	for relation, twins := range map[string]map[string]any{"==": b.Structs, ">=": b.Prefixes} {
		for name, twin := range twins {
			layout := reflect.TypeOf(twin)
			assert("size of "+name, "sizeof(%s) %s %d", name, relation, layout.Size())
			for field := range layout.Fields() {
				if member := field.Tag.Get("c"); member != "" {
					assert("offset of "+name+"."+member, "offsetof(%s, %s) == %d", name, member, field.Offset)
					assert("type of "+name+"."+member, "%s::fits<decltype(((%s *)0)->%s)>", b.kind(field.Type), name, member)
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(b.Constants)) {
		assert(name, "(long long)(%s) == %dLL", name, b.Constants[name])
	}
	return text.String()
}

// kind spells a Go type as one of the descriptions in kinds.hpp.
func (b Bindings) kind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Int:
		return fmt.Sprintf("go::Integer<%d, true>", t.Size())
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uint:
		return fmt.Sprintf("go::Integer<%d, false>", t.Size())
	case reflect.Float32, reflect.Float64:
		return fmt.Sprintf("go::Float<%d>", t.Size())
	case reflect.Interface:
		return b.kind(reflect.TypeFor[int32]())
	case reflect.Uintptr, reflect.UnsafePointer:
		return "go::Opaque"
	case reflect.String:
		return b.kind(reflect.TypeFor[*byte]())
	case reflect.Pointer, reflect.Slice:
		return "go::Pointer<" + b.kind(t.Elem()) + ">"
	case reflect.Array:
		return fmt.Sprintf("go::Array<%s, %d>", b.kind(t.Elem()), t.Len())
	case reflect.Func:
		parts := []string{"go::Void"}
		if t.NumOut() > 0 {
			parts[0] = b.kind(t.Out(0))
		}
		for parameter := range t.Ins() {
			parts = append(parts, b.kind(parameter))
		}
		return "go::Function<" + strings.Join(parts, ", ") + ">"
	}
	for _, twins := range []map[string]any{b.Structs, b.Prefixes} {
		for name, twin := range twins {
			if reflect.TypeOf(twin) == t {
				return "go::Struct<" + name + ">"
			}
		}
	}
	panic(fmt.Sprintf("%v has no C type: list it in Structs", t))
}
