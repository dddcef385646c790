package host

import (
	"errors"
	"io/fs"
	"os"
)

// ErrInUse is the error of CreateExclusive for a file that another process holds.
var ErrInUse = errors.New("another run is using it")

// CreateExclusive opens an empty file that no other caller gets until it is closed. The file has
// at most the given permissions. A device or a pipe is opened as it is.
func CreateExclusive(path string, permissions fs.FileMode) (*os.File, error) {
	target, err := Locate(path)
	if err != nil {
		return nil, err
	}
	for {
		file, err := openToLock(target.Path, permissions)
		if err != nil || target.InPlace {
			return file, err
		}
		claimed, err := claim(file, permissions)
		if claimed && err == nil {
			return file, nil
		}
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
	}
}

// claim locks and empties a file. It reports false if the last holder has removed it meanwhile.
func claim(file *os.File, permissions fs.FileMode) (bool, error) {
	if !tryLock(file) {
		return false, ErrInUse
	}
	opened, err := file.Stat()
	if err != nil {
		return false, err
	}
	if current, err := os.Stat(file.Name()); err != nil || !os.SameFile(opened, current) {
		return false, nil //nolint:nilerr // The caller opens the path again.
	}
	if tighter := opened.Mode().Perm() & permissions; tighter != opened.Mode().Perm() {
		if err := file.Chmod(tighter); err != nil {
			return false, err
		}
	}
	return true, file.Truncate(0)
}
