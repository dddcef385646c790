package host

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// openShared lets others rename and remove the file while it is open, as os.OpenFile does not.
func openShared(path string, access, disposition, flags uint32) (*os.File, error) {
	const sharing = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := windows.CreateFile(name, access, sharing, nil, disposition, flags, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// StateOf follows links.
func StateOf(path string) FileState {
	file, err := openShared(path, windows.FILE_READ_ATTRIBUTES, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS)
	if err != nil {
		return FileState{}
	}
	defer func() { _ = file.Close() }()
	var status windows.ByHandleFileInformation
	// This is FILE_BASIC_INFO.
	var times struct {
		_, _              int64
		modified, changed windows.Filetime
		_                 uint64
	}
	_ = windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &status)
	_ = windows.GetFileInformationByHandleEx(windows.Handle(file.Fd()), windows.FileBasicInfo, (*byte)(unsafe.Pointer(&times)), uint32(unsafe.Sizeof(times)))
	return FileState{
		ID: int64(status.FileIndexHigh)<<32 | int64(status.FileIndexLow), Size: int64(status.FileSizeHigh)<<32 | int64(status.FileSizeLow),
		Modified: times.modified.Nanoseconds(), Changed: times.changed.Nanoseconds(),
	}
}

// CopyFolder keeps links, and the dates and the read-only attribute of files.
func CopyFolder(ctx context.Context, from, to string) error {
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		return err
	}
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || ctx.Err() != nil || !entry.Type().IsRegular() {
			return cmp.Or(err, ctx.Err())
		}
		original, err := entry.Info()
		if err != nil {
			return err
		}
		path := filepath.Join(to, name)
		return errors.Join(os.Chtimes(path, time.Time{}, original.ModTime()), os.Chmod(path, original.Mode()))
	})
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// checkWritable opens no device, since a named pipe would take that for its one client.
func (d Destination) checkWritable() error {
	if d.InPlace {
		return nil
	}
	file, err := os.OpenFile(d.Path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// pendingFile is written beside the file that it will replace, and so has the permissions that their folder hands down.
type pendingFile struct {
	*os.File
	target string
}

func (d Destination) pending() (pendingFile, error) {
	file, err := os.CreateTemp(filepath.Dir(d.Path), "."+filepath.Base(d.Path))
	return pendingFile{file, d.Path}, err
}

func (p pendingFile) CloseAtomicallyReplace() error {
	if err := errors.Join(p.Sync(), p.Close()); err != nil {
		return err
	}
	// A virus scanner or a reader may hold either file for a moment.
	for delay := time.Millisecond; ; delay *= 2 {
		err := os.Rename(p.Name(), p.target)
		isHeld := errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
		if !isHeld || delay > time.Second {
			return err
		}
		time.Sleep(delay)
	}
}

// Cleanup removes the file, unless it has taken its place.
func (p pendingFile) Cleanup() error {
	_ = p.Close()
	if err := os.Remove(p.Name()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// openToLock leaves the permissions to the folder, since Windows has none of this form.
func openToLock(path string, _ fs.FileMode) (*os.File, error) {
	return openShared(path, windows.GENERIC_WRITE|windows.FILE_READ_ATTRIBUTES, windows.OPEN_ALWAYS, windows.FILE_ATTRIBUTE_NORMAL)
}

// tryLock reports false if another process holds the file. A file system without locks is used as it is.
func tryLock(file *os.File) bool {
	// Nobody can read a locked byte, so it is one far beyond the end.
	place := &windows.Overlapped{OffsetHigh: math.MaxInt32}
	err := windows.LockFileEx(windows.Handle(file.Fd()), windows.LOCKFILE_EXCLUSIVE_LOCK|windows.LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, place)
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
