package repro

import "strings"

// How a reproducer is built. The runtime's template gives the lines of buildFile, and buildCommand runs that to make programFile.
const (
	buildTemplate = "windows command"
	buildFile     = "build.bat"
	buildCommand  = `.\` + buildFile
	programFile   = "repro.exe"
)

func buildScript(lines string) string {
	return strings.ReplaceAll("@echo off\nsetlocal\n"+lines+"\n", "\n", "\r\n")
}
