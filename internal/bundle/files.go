package bundle

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// mostUnpackedBytes bounds the files of one entry.
const mostUnpackedBytes = 16 << 30

// pack keeps modes and symbolic links, as zip.Writer.AddFS does not.
func pack(archive *zip.Writer, folder string) error {
	files := os.DirFS(folder)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		header := &zip.FileHeader{Name: filesFolder + name, Method: zip.Deflate}
		if header.SetMode(info.Mode()); info.IsDir() {
			header.Name += "/"
		}
		to, err := archive.CreateHeader(header)
		switch {
		case err != nil || info.IsDir():
			return err
		case info.Mode().Type() == fs.ModeSymlink:
			target, err := fs.ReadLink(files, name)
			_, writeErr := io.WriteString(to, target)
			return errors.Join(err, writeErr)
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is no file, folder or link, so a bundle cannot carry it", name)
		}
		from, err := files.Open(name)
		if err != nil {
			return err
		}
		_, err = io.Copy(to, from)
		return errors.Join(err, from.Close())
	})
}

// unpack writes through an os.Root, so that no name or link leads out of the folder.
func unpack(archive *zip.Reader, folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	room := uint64(mostUnpackedBytes)
	for _, file := range archive.File {
		name, isFile := strings.CutPrefix(file.Name, filesFolder)
		if !isFile {
			continue
		}
		if file.UncompressedSize64 > room {
			return fmt.Errorf("its files are over the limit of %d GiB", mostUnpackedBytes>>30)
		}
		room -= file.UncompressedSize64
		if err := unpackFile(root, filepath.Clean(name), file); err != nil {
			return err
		}
	}
	return nil
}

func unpackFile(root *os.Root, name string, file *zip.File) error {
	if file.Mode().IsDir() {
		return root.MkdirAll(name, 0o777)
	}
	from, err := file.Open()
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	if err := root.RemoveAll(name); err != nil {
		return err
	}
	if file.Mode().Type() == fs.ModeSymlink {
		const longestPath = 1 << 16
		target, err := io.ReadAll(io.LimitReader(from, longestPath))
		return errors.Join(err, root.Symlink(string(target), name))
	}
	to, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, file.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
