package host

import (
	"runtime"
	"strings"
)

// Windows is set in the build for Windows, whose files, compilers and shells follow other conventions.
const Windows = runtime.GOOS == "windows"

// UnixLines undoes the line ends that the C library of Windows gives to what a program prints.
func UnixLines(printed string) string {
	if Windows {
		return strings.ReplaceAll(printed, "\r\n", "\n")
	}
	return printed
}

// TemporaryEnv gives the NAME=value pairs that put a process's temporary files in a folder.
func TemporaryEnv(folder string) []string {
	if Windows {
		return []string{"TMPDIR=" + folder, "TMP=" + folder, "TEMP=" + folder}
	}
	return []string{"TMPDIR=" + folder}
}
