package repro

// How a reproducer is built. The runtime's template gives the lines of buildFile, and buildCommand runs that to make programFile.
const (
	buildTemplate = "command"
	buildFile     = "build.sh"
	buildCommand  = "sh " + buildFile
	programFile   = "repro"
)

func buildScript(lines string) string { return "#!/bin/sh -e\n" + lines + "\n" }
