package host

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// StateOf follows links.
func StateOf(path string) FileState {
	var status unix.Stat_t
	_ = unix.Stat(path, &status)
	return FileState{ID: int64(status.Ino), Size: status.Size, Modified: status.Mtim.Nano(), Changed: status.Ctim.Nano()}
}

// CopyFolder keeps links, modes, times and pipes, as os.CopyFS does not.
func CopyFolder(ctx context.Context, from, to string) error {
	if output, err := exec.CommandContext(ctx, "cp", "-a", from, to).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}

func realPath(path string) (string, error) {
	if !filepath.IsAbs(path) {
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		// filepath.Abs would fold "link/.." before the link is followed.
		path = here + "/" + path
	}
	return filepath.EvalSymlinks(path)
}

func (d Destination) checkWritable() error { return unix.Access(d.Path, unix.W_OK) }

func (d Destination) pending() (*renameio.PendingFile, error) {
	return renameio.NewPendingFile(d.Path,
		renameio.WithTempDir(filepath.Dir(d.Path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
}

func openToLock(path string, permissions fs.FileMode) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, permissions)
}

// tryLock reports false if another process holds the file. A file system without locks is used as it is.
func tryLock(file *os.File) bool {
	return !errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}
