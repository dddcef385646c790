package host

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// WriteFile gives write the file at path, on the terms of Destination.Write.
func WriteFile(path string, write func(io.Writer) error) error {
	target, err := Locate(path)
	if err != nil {
		return err
	}
	return target.Write(write)
}

// Destination is where a path leads.
type Destination struct {
	Path string
	// InPlace is set for a device, a pipe or an inherited descriptor, which a rename would destroy or miss.
	InPlace bool
	// Stream is set for our own standard output or error, which must keep its offset.
	Stream *os.File
}

// Locate follows links and creates missing folders.
func Locate(path string) (Destination, error) {
	if path == "-" || path == os.Stdout.Name() {
		return Destination{Path: os.Stdout.Name(), InPlace: true, Stream: os.Stdout}, nil
	}
	info, err := os.Stat(path)
	switch {
	case strings.HasSuffix(filepath.ToSlash(path), "/") || err == nil && info.IsDir():
		return Destination{}, syscall.EISDIR
	case errors.Is(err, fs.ErrNotExist):
		return locateNew(path)
	case err != nil:
		return Destination{}, err
	case path == os.DevNull:
		return Destination{Path: path, InPlace: true}, nil
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(info, open) {
			return Destination{Path: stream.Name(), InPlace: true, Stream: stream}, nil
		}
	}
	if !info.Mode().IsRegular() || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/") {
		return Destination{Path: path, InPlace: true}, nil
	}
	path, err = realPath(path)
	return Destination{Path: path}, err
}

func locateNew(path string) (Destination, error) {
	folder, name := filepath.Split(path)
	folder = cmp.Or(folder, "./")
	if link, err := os.Readlink(path); err == nil {
		if !filepath.IsAbs(link) {
			link = folder + link
		}
		return Locate(link)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return Destination{}, err
	}
	folder, err := realPath(folder)
	return Destination{Path: filepath.Join(folder, name)}, err
}

// Replaces reports whether Write would take the place of the file at path.
func (d Destination) Replaces(path string) bool {
	path, err := realPath(path)
	return err == nil && !d.InPlace && path == d.Path
}

// Probe finds out whether write can start. It opens no pipe, since that would wait for a reader.
func (d Destination) Probe() error {
	if d.Stream != nil {
		return nil
	}
	if err := d.checkWritable(); d.InPlace || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := d.pending()
	if err != nil {
		return err
	}
	return file.Cleanup()
}

// Write gives write the destination. A file is replaced whole or not at all, and keeps its permissions.
func (d Destination) Write(write func(io.Writer) error) error {
	if d.Stream != nil {
		return write(d.Stream)
	}
	if d.InPlace {
		file, err := os.OpenFile(d.Path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return cmp.Or(write(file), file.Close())
	}
	file, err := d.pending()
	if err != nil {
		return err
	}
	if err = write(file); err == nil {
		err = file.CloseAtomicallyReplace()
	}
	return cmp.Or(err, file.Cleanup())
}
