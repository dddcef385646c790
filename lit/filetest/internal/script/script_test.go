package script

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"github.com/conformance/conformance/internal/directive"
)

func expand(text, source string) ([]string, error) {
	s, err := Parse(text)
	if err != nil {
		return nil, err
	}
	commands, err := Expand(s, Setting{
		Source: source, Scratch: "/scratch",
		Tables: []Table{{"%cc": {Template: "%cc -O2"}, "FileCheck": {Template: "FileCheck -v"}}, {"%cc": {Template: "gcc"}, "%{x}": {}}},
		Preset: Table{"%{run}": {Verbatim: "env %s"}, "%sycl": {Template: "long"}},
		Holds:  func(condition string) (bool, error) { return strings.TrimSpace(condition) == "yes", nil },
	})
	var lines []string
	for _, command := range commands {
		lines = append(lines, command.Text)
	}
	return lines, err
}

func TestUndefinedNames(t *testing.T) {
	for text, name := range map[string]string{
		"RUN: %{none}": "%{none}", "RUN: %sycl_triple": "%sycl_triple", "RUN: %ccflags": "%ccflags", "RUN: a%tools/b": "%tools",
		"DEFINE: %{a} = %{b}\nDEFINE: %{b} = %{a}\nRUN: %{a}": "%{a}",
	} {
		if _, err := expand(text, "/src/a.c"); err == nil || !strings.Contains(err.Error(), name+" is not defined") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestExpansion(t *testing.T) {
	for text, want := range map[string]string{
		"// RUN: %s %S %p %t %basename_t %:t":                        "/src/a.c /src /src /scratch/a.c.tmp a.c scratch/a.c.tmp",
		"\ufeff\r\n\tRUN:\ta \\ \r\nprose\r\n# RUN: b\r\nRUN: c":     "a  b|c",
		"RUN: %%s %%%s 5% %%{none}":                                  "%s %/src/a.c 5% %{none}",
		"RUN: %(line) %(line+2) \\\nRUN: %(line - 1)":                "1 3  1",
		"RUN: a\nEND. not yet\nRUN: b\nEND.\nRUN: c":                 "a|b",
		"RUN: %if yes %{a%if no %{b%} %else %{c%}%} %else %{d%}e":    "ace",
		"RUN: %if no %{a%}\nRUN: b":                                  "|b",
		"RUN: %cc %sycl %{run}":                                      "gcc -O2 long env %s",
		"RUN: FileCheck FileCheck-19 x/FileCheck|FileCheck":          "FileCheck -v FileCheck-19 x/FileCheck|FileCheck -v",
		"DEFINE: %{run} = a \\\nDEFINE:   %{x}\nRUN: %{run}":         "a",
		"DEFINE: %{a} = %{x}\nREDEFINE: %{x} = 1\nRUN: %{a}":         "1",
		"RUN: a=%{readfile:%t} 'b%{readfile:c}' \"%{readfile:d e}\"": `a="$(cat /scratch/a.c.tmp)" 'b'"$(cat c)"'' "$(cat d e)"`,
	} {
		if got, err := expand(text, "/src/a.c"); err != nil || strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, %v, want %q", text, got, err, want)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	bomb := "DEFINE: %{a0} =\n"
	for n := range 40 {
		bomb += fmt.Sprintf("DEFINE: %%{a%d} = %%{a%d}%%{a%d}\n", n+1, n, n)
	}
	for _, c := range [][2]string{
		{"prose", "1: the file has no RUN: line"},
		{"RUN: true\rRUN: false", "1: lines end in a bare carriage return"},
		{"\nRUN: a \\", "2: the directive ends in"},
		{"RUN: a \\\nDEFINE: %{a} = b\nRUN: c", "1: the directive ends in"},
		{"RUN: a\nXFAIL: a && \\", "2: the directive ends in"},
		{"RUN: a\nALLOW_RETRIES: few", "2: ALLOW_RETRIES: takes a whole number"},
		{"RUN: a\nALLOW_RETRIES: 1\nALLOW_RETRIES: 1", "3: ALLOW_RETRIES:"},
		{"RUN: a\nDEFINE: %a = b", "2: expected DEFINE: %{name} = value"},
		{"RUN: a\nDEFINE: %{x} = b", "2: %{x} is already defined"},
		{"RUN: a\nREDEFINE: %{y} = b", "2: %{y} is not defined"},
		{"RUN: %if yes", "1: %if has no %{"},
		{"RUN: %if yes %{ a", "1: a branch of %if has no closing"},
		{"RUN: %if yes %{%} %else a", "1: %else has no %{"},
		{"RUN: " + strings.Repeat("%if no %{", 10000), "1: substitutions nest deeper"},
		{bomb + "RUN: %{a40}", "42: the line expands beyond the limit"},
	} {
		if _, err := expand(c[0], "/a"); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.60q: got %v, want %s", c[0], err, c[1])
		}
	}
}

func TestPathsStayPaths(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pieces := append(strings.Fields("a é ' \" \\ $HOME ` ; & | ( ) < > * ? # ~ ! {a,b} %s %% $(x)"), " ", "\t", "\n")
	for range 500 {
		path := "/a"
		for range 1 + r.IntN(6) {
			path += pieces[r.IntN(len(pieces))]
		}
		lines, err := expand(`RUN: %s -I%s/x "a %s" 'b %s' "it's %s" '"'%s \"%s`, path)
		if err != nil {
			t.Fatal(err)
		}
		want := []string{path, "-I" + path + "/x", "a " + path, "b " + path, "it's " + path, `"` + path, `"` + path}
		if got, err := shell.Fields(lines[0], nil); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q became %s, which is %q, %v", path, lines[0], got, err)
		}
	}
}

func FuzzScript(f *testing.F) {
	f.Add("DEFINE: %{a} = %s \\\nDEFINE: b\nRUN: %if yes %{ %{a} %} %else %{ '%t' %} %(line+1)\nXFAIL: *\nEND.")
	f.Fuzz(func(t *testing.T, text string) {
		lines, err := expand(text, "/src/a b")
		if err == nil && (len(lines) == 0 || len(lines) > strings.Count(text, directive.Run)) {
			t.Fatalf("%d commands came from %q", len(lines), text)
		}
	})
}
