package shell

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"github.com/conformance/conformance/internal/text"
)

// ownVariables are set by the interpreter.
var ownVariables = strings.Fields("PWD OLDPWD HOME UID EUID GID IFS OPTIND PIPESTATUS")

// State is a line that gives another shell this one's folder, and the variables that its lines have set.
func (s *Shell) State() string {
	line := text.ShellWords("cd", s.runner.Dir)
	for _, name := range slices.Sorted(maps.Keys(s.runner.Vars)) {
		value := s.runner.Vars[name]
		if value.Kind != expand.String || value.Str == s.runner.Env.Get(name).Str || slices.Contains(ownVariables, name) {
			continue
		}
		line += " && "
		if value.Exported {
			line += "export "
		}
		line += name + "=" + text.ShellWords(value.Str)
	}
	return line
}
