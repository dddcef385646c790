package shell

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Line is a parsed command line.
type Line struct {
	file *syntax.File
}

// Parse reads a line of Bash. It refuses what the interpreter cannot do, so that this never passes for the test's failure.
func Parse(text string) (Line, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return Line{}, err
	}
	mayBeUnset := map[*syntax.ParamExp]bool{}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Redirect:
			if err := adaptRedirect(node); err != nil {
				return Line{}, err
			}
		case *syntax.CallExpr:
			if len(node.Args) > 0 && slices.Contains(lackingBuiltins, node.Args[0].Lit()) {
				return Line{}, fmt.Errorf("%s works only inside sh -c", node.Args[0].Lit())
			}
			for i := 1; i < len(node.Args); i++ {
				if flag := node.Args[i-1].Lit(); flag == "-z" || flag == "-n" {
					markExpansions(node.Args[i], mayBeUnset)
				}
			}
		case *syntax.UnaryTest, *syntax.ArithmExp, *syntax.ArithmCmd:
			markExpansions(node, mayBeUnset)
		case *syntax.ParamExp:
			if !mayBeUnset[node] {
				keepIfUnset(node)
			}
		}
	}
	return Line{file}, nil
}

var lackingBuiltins = []string{"ulimit", "umask", "jobs", "fg", "bg", "disown"}

// adaptRedirect turns ">& FILE" into "&> FILE", which means the same.
func adaptRedirect(redirect *syntax.Redirect) error {
	isStream := func(word string) bool { return word == "0" || word == "1" || word == "2" }
	target := redirect.Word.Lit()
	isNumber := target != "" && strings.Trim(target, "0123456789") == ""
	duplicates := redirect.Op == syntax.DplOut || redirect.Op == syntax.DplIn
	switch {
	case redirect.N != nil && !isStream(redirect.N.Value), duplicates && isNumber && !isStream(target), redirect.Op == syntax.RdrInOut:
		return fmt.Errorf("column %d: a redirection of this kind works only inside bash -c", redirect.Pos().Col())
	case redirect.Op == syntax.DplOut && !isNumber && target != "-":
		redirect.Op, redirect.N = syntax.RdrAll, nil
	case redirect.Op == syntax.RdrClob:
		redirect.Op = syntax.RdrOut
	}
	return nil
}

func markExpansions(node syntax.Node, marked map[*syntax.ParamExp]bool) {
	for inner := range syntax.Preorder(node) {
		if expansion, ok := inner.(*syntax.ParamExp); ok {
			marked[expansion] = true
		}
	}
}

// keepIfUnset makes $NAME stand for itself while no such variable is set, as it does under lit. Bash
// would drop it, which empties -rpath,$ORIGIN and makes grep "$EXPECTED" match anything.
func keepIfUnset(expansion *syntax.ParamExp) {
	if !expansion.Short || expansion.Index != nil || !syntax.ValidName(expansion.Param.Value) {
		return
	}
	literal := &syntax.Word{Parts: []syntax.WordPart{&syntax.SglQuoted{Value: "$" + expansion.Param.Value}}}
	expansion.Short, expansion.Exp = false, &syntax.Expansion{Op: syntax.DefaultUnset, Word: literal}
}

// StartsBackgroundJob reports whether the line has an &.
func (l Line) StartsBackgroundJob() bool {
	for node := range syntax.Preorder(l.file) {
		if statement, ok := node.(*syntax.Stmt); ok && statement.Background {
			return true
		}
	}
	return false
}
