// Package script expands the substitutions in a test's RUN lines.
package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/directive"
)

// A line beyond these limits is refused.
const (
	maxLineBytes  = 1 << 20
	maxExpansions = 100_000
	maxNesting    = 64
)

// Use is a set of flags that a caller puts on substitutions, to learn which of them a line reaches.
type Use uint

// Substitution is what a name stands for.
type Substitution struct {
	// Template is expanded in turn. Its own name there means the definition that it hides.
	Template string
	// Verbatim follows it as it is, and Path follows that, quoted to stay one word.
	Verbatim, Path string
	Use            Use
}

// Table holds substitutions by name. A name that starts with a letter matches whole words only.
type Table map[string]Substitution

// Setting is what the lines of a script are expanded in.
type Setting struct {
	// Source is the test's file, and Scratch the folder for %t.
	Source, Scratch string
	// Tables come before lit's own substitutions, and Preset after. The longest name wins, and then
	// the first table. DEFINE may hide a name of Preset only.
	Tables []Table
	Preset Table
	// Holds judges the condition of an %if.
	Holds func(condition string) (bool, error)
	// BothBranches expands all branches, which shows what a line may use on any device.
	BothBranches bool
}

// Command is an expanded RUN line.
type Command struct {
	Line int
	Text string
	Uses Use
	// Conditions are those of the line's %if. HasUndefined is set, under BothBranches, if a branch has an undefined name.
	Conditions   []string
	HasUndefined bool
}

// Parse reads the directives of a test, which must have a RUN line. Its error is a *directive.Error.
func Parse(text string) (*directive.Script, error) {
	s, err := directive.Parse(text)
	if err == nil && !slices.ContainsFunc(s.Steps, func(step directive.Directive) bool { return step.Keyword == directive.Run }) {
		return nil, directive.Errorf(1, "the file has no RUN: line; if it is not a test, add it to excludes in lit.yaml")
	}
	return s, err
}

// Expand returns the commands. Its error is a *directive.Error, and comes with the commands before it.
func Expand(s *directive.Script, setting Setting) ([]Command, error) {
	defined := Table{}
	tables := slices.Concat([]Table{defined}, setting.Tables, []Table{pathsTable, setting.Preset})
	var commands []Command
	for _, step := range s.Steps {
		if step.Keyword != directive.Run {
			if err := define(tables, step); err != nil {
				return commands, err
			}
			continue
		}
		x := &expansion{Setting: &setting, tables: tables}
		x.text(step.Text, false, true)
		if x.err != nil {
			return commands, &directive.Error{Line: step.Line, Err: x.err}
		}
		commands = append(commands, Command{step.Line, strings.TrimSpace(x.out.String()), x.uses, x.conditions, x.hasUndefined})
	}
	return commands, nil
}

func define(tables []Table, step directive.Directive) error {
	name, value := step.Definition()
	owner := slices.IndexFunc(tables, func(table Table) bool { _, found := table[name]; return found })
	switch {
	case step.Keyword == directive.Define && owner >= 0 && owner < len(tables)-1:
		return directive.Errorf(step.Line, "%s is already defined; use %s", name, directive.Redefine)
	case step.Keyword == directive.Redefine && owner < 0:
		return directive.Errorf(step.Line, "%s is not defined; use %s", name, directive.Define)
	}
	tables[0][name] = Substitution{Template: value}
	return nil
}

type reference struct {
	table int
	name  string
}

// expansion is the state of one line. It keeps its first error.
type expansion struct {
	*Setting
	tables []Table

	out          commandText
	uses         Use
	conditions   []string
	hasUndefined bool
	active       []reference
	count, depth int
	err          error
}

func (x *expansion) fail(err error) {
	if x.err == nil {
		x.err = err
	}
}

// text expands up to the end or, in a branch, past its %}, and returns what follows.
// A branch that is not live is only read.
func (x *expansion) text(rest string, inBranch, live bool) string {
	if x.depth++; x.depth > maxNesting {
		x.fail(fmt.Errorf("substitutions nest deeper than the limit of %d", maxNesting))
	}
	defer func() { x.depth-- }()
	for rest != "" && x.err == nil {
		switch {
		case strings.HasPrefix(rest, "%%"):
			rest = x.emit(rest[1:], 1, live)
		case inBranch && strings.HasPrefix(rest, "%}"):
			return rest[2:]
		case strings.HasPrefix(rest, "%if "):
			rest = x.conditional(rest[len("%if "):], live)
		case live && strings.HasPrefix(rest, "%{readfile:") && strings.Contains(rest, "}"):
			var path string
			path, rest, _ = strings.Cut(rest[len("%{readfile:"):], "}")
			x.out.commandOutput(func() { x.text("cat "+path, false, true) })
		default:
			rest = x.word(rest, live)
		}
		if x.out.Len() > maxLineBytes || x.count > maxExpansions {
			x.fail(fmt.Errorf("the line expands beyond the limit of %d MiB or %d substitutions", maxLineBytes>>20, maxExpansions))
		}
	}
	if inBranch {
		x.fail(errors.New("a branch of %if has no closing %}"))
	}
	return ""
}

func (x *expansion) emit(text string, length int, live bool) string {
	if live {
		x.out.plain(text[:length])
	}
	return text[length:]
}

func (x *expansion) conditional(rest string, live bool) string {
	condition, rest, opened := strings.Cut(rest, "%{")
	if !opened {
		x.fail(errors.New("%if has no %{ after its condition"))
		return ""
	}
	x.count++
	x.conditions = append(x.conditions, condition)
	holds, err := x.Holds(condition)
	x.fail(err)
	rest = x.text(rest, true, live && (holds || x.BothBranches))
	otherwise, found := strings.CutPrefix(strings.TrimSpace(rest), "%else")
	if !found {
		return rest
	}
	if otherwise, opened = strings.CutPrefix(strings.TrimSpace(otherwise), "%{"); !opened {
		x.fail(errors.New("%else has no %{ after it"))
	}
	return x.text(otherwise, true, live && (!holds || x.BothBranches))
}

func isWordByte(c byte) bool {
	return c == '_' || c == '-' || c == '.' || c == '/' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// word expands the substitution that rest starts with, or else copies one word or character.
func (x *expansion) word(rest string, live bool) string {
	length := 1
	for isWordByte(rest[0]) && length < len(rest) && isWordByte(rest[length]) {
		length++
	}
	if !live || rest[0] == ' ' {
		return x.emit(rest, length, live)
	}
	var best reference
	for n, table := range x.tables {
		consider := func(name string) {
			if _, found := table[name]; found && len(name) > len(best.name) && !slices.Contains(x.active, reference{n, name}) {
				best = reference{n, name}
			}
		}
		if isWordByte(rest[0]) {
			consider(rest[:length])
			continue
		}
		for size := 1; size <= min(len(rest), MaxNameBytes) && rest[size-1] != ' '; size++ {
			consider(rest[:size])
		}
	}
	if name := undefinedName(rest, best.name, x.tables[best.table][best.name]); name != "" {
		x.hasUndefined = true
		if !x.BothBranches {
			x.fail(undefinedError(name, best.name))
		}
	}
	if best.name == "" {
		return x.emit(rest, length, live)
	}
	x.substitute(best)
	return rest[len(best.name):]
}

// MaxNameBytes is the length of the longest name that is found.
const MaxNameBytes = 128

// ValidName reports whether a table's key can ever match: it is one word, or starts with a sign such as %.
func ValidName(name string) bool {
	return name != "" && len(name) <= MaxNameBytes && !strings.Contains(name, " ") &&
		(!isWordByte(name[0]) || !slices.ContainsFunc([]byte(name), func(c byte) bool { return !isWordByte(c) }))
}

func (x *expansion) substitute(ref reference) {
	x.count++
	value := x.tables[ref.table][ref.name]
	if ref.table == len(x.tables)-2 {
		value.Path = paths[ref.name](x.Setting)
	}
	x.uses |= value.Use
	x.active = append(x.active, ref)
	x.text(value.Template, false, true)
	x.active = x.active[:len(x.active)-1]
	x.out.plain(value.Verbatim)
	x.out.path(value.Path)
}
