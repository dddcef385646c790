package script

import (
	"path/filepath"
	"strings"
)

// paths are lit's own substitutions, and pathsTable has their names.
var paths, pathsTable = func() (map[string]func(*Setting) string, Table) {
	fixed := func(text string) func(*Setting) string { return func(*Setting) string { return text } }
	base := func(s *Setting) string { return filepath.Base(s.Source) }
	folder := func(s *Setting) string { return filepath.Dir(s.Source) }
	temporary := func(s *Setting) string { return filepath.Join(s.Scratch, base(s)+".tmp") }
	all := map[string]func(*Setting) string{
		"%basename_t": base, "%{s:basename}": base, "%{t:stem}": base,
		"%/et":       func(s *Setting) string { return strings.ReplaceAll(temporary(s), `\`, `\\`) },
		"%{pathsep}": fixed(string(filepath.ListSeparator)), "%{fs-sep}": fixed(string(filepath.Separator)),
		"%{fs-src-root}": func(s *Setting) string { return rootOf(s.Source) }, "%{fs-tmp-root}": func(s *Setting) string { return rootOf(s.Scratch) },
	}
	forSed := strings.NewReplacer("@", `\@`, "&", `\&`)
	for letter, path := range map[string]func(*Setting) string{
		"s": func(s *Setting) string { return s.Source }, "S": folder, "p": folder,
		"t": temporary, "T": func(s *Setting) string { return s.Scratch },
	} {
		resolved := func(s *Setting) string { return realPath(path(s)) }
		all["%"+letter], all["%/"+letter] = path, withSlashes(path)
		all["%{"+letter+":real}"], all["%{/"+letter+":real}"] = resolved, withSlashes(resolved)
		all["%{/"+letter+":regex_replacement}"] = func(s *Setting) string { return forSed.Replace(filepath.ToSlash(path(s))) }
		all["%:"+letter] = func(s *Setting) string {
			drive := filepath.VolumeName(path(s))
			return strings.TrimLeft(filepath.ToSlash(strings.TrimSuffix(drive, ":")+path(s)[len(drive):]), "/")
		}
	}
	names := Table{}
	for name := range all {
		names[name] = Substitution{}
	}
	return all, names
}()

func withSlashes(path func(*Setting) string) func(*Setting) string {
	return func(s *Setting) string { return filepath.ToSlash(path(s)) }
}

func rootOf(path string) string { return filepath.VolumeName(path) + string(filepath.Separator) }

// realPath resolves links in as much of the path as exists.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if path == filepath.Dir(path) {
		return path
	}
	return filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
}
