package program

import (
	"fmt"
	"strings"

	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/suites"
)

// valueType is a type that a kernel takes by value, with the layout that every kernel language gives it.
type valueType struct {
	// name and suffix stand on either side of a declared name, as in "int" and "[4]".
	name, suffix string
	size, align  int
	leaves       []leaf
	// definitions are the structs that it needs, innermost first.
	definitions []string
}

// leaf is a number within a value.
type leaf struct {
	// path follows the value's name in an expression, as in ".m1[2]".
	path   string
	typ    suites.Type
	offset int
}

// typeMaker spells types in one runtime's language.
type typeMaker struct {
	runtime string
	structs int
}

func (m *typeMaker) scalar(typ suites.Type) valueType {
	return valueType{name: runtimes.Spell(m.runtime, typ), size: typ.Size(), align: typ.Size(), leaves: []leaf{{typ: typ}}}
}

// vector is OpenCL's, in which three elements take the room of four.
func (m *typeMaker) vector(typ suites.Type, width int) valueType {
	size := typ.Size() * (width + width%2)
	made := valueType{name: fmt.Sprint(runtimes.Spell(m.runtime, typ), width), size: size, align: size}
	for i := range width {
		made.leaves = append(made.leaves, leaf{fmt.Sprintf(".s%x", i), typ, i * typ.Size()})
	}
	return made
}

func arrayOf(element valueType, length int) valueType {
	made := element
	made.suffix, made.size, made.leaves = fmt.Sprintf("[%d]", length), element.size*length, nil
	for i := range length {
		made.include(element, fmt.Sprintf("[%d]", i), i*element.size)
	}
	return made
}

func alignedTo(member valueType, align int) valueType {
	member.name, member.align = fmt.Sprintf("ALIGNED(%d) %s", align, member.name), align
	return member
}

func (v *valueType) include(part valueType, path string, offset int) {
	for _, inner := range part.leaves {
		v.leaves = append(v.leaves, leaf{path + inner.path, inner.typ, offset + inner.offset})
	}
}

// aggregate is a way to put members together.
type aggregate string

const (
	plainStruct  aggregate = "struct"
	packedStruct aggregate = "struct __attribute__((packed))"
	union        aggregate = "union"
)

// define makes a type of members. Only a union's first member is read.
func (m *typeMaker) define(kind aggregate, members ...valueType) valueType {
	m.structs++
	made := valueType{name: fmt.Sprint("type", m.structs), align: 1}
	var body strings.Builder
	for i, member := range members {
		if kind == packedStruct {
			member.align = 1
		}
		offset := roundUp(made.size, member.align)
		if kind == union {
			offset = 0
		}
		if kind != union || i == 0 {
			made.include(member, fmt.Sprint(".m", i), offset)
		}
		made.size, made.align = max(made.size, offset+member.size), max(made.align, member.align)
		made.definitions = append(made.definitions, member.definitions...)
		fmt.Fprintf(&body, " %s m%d%s;", member.name, i, member.suffix)
	}
	made.size = roundUp(made.size, made.align)
	made.definitions = append(made.definitions, fmt.Sprintf("typedef %s {%s } %s;", kind, body.String(), made.name))
	return made
}

func roundUp(size, align int) int { return (size + align - 1) / align * align }
