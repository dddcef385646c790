// Package cache keeps a compiler's products on disk, for any number of processes at once.
//
// A key has a lock, a list of the files that its product was made from, and a product
// whose name covers the key and the state of those files. Lists and products appear by
// renaming, so a process that is killed leaves only a work folder, which is removed later.
package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/conformance/conformance/internal/host"
)

// Store is a folder of products.
type Store struct {
	folder string
	limit  int64
}

// Open uses the folder sycl in $CONFORMANCE_CACHE, or else in the user's cache.
func Open() (*Store, error) {
	root := os.Getenv("CONFORMANCE_CACHE")
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return nil, unusable(err)
		}
		root = filepath.Join(user, "conformance")
	}
	folder, err := filepath.Abs(filepath.Join(root, "sycl"))
	if err := errors.Join(err, os.MkdirAll(folder, 0o700)); err != nil {
		return nil, unusable(err)
	}
	return &Store{folder: folder, limit: sizeLimit}, nil
}

func unusable(err error) error {
	return fmt.Errorf("the cache of SYCL programs is unusable (set CONFORMANCE_CACHE to a writable folder): %w", err)
}

// Key is a digest of strings, and of slices and structs of strings.
func Key(parts ...any) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(digest[:16])
}

// Stamp changes when one of the files does. It reads none of them, but covers the time of
// the last change to the inode, which a copy that keeps size and date cannot preserve.
func Stamp(paths ...string) string {
	stamp, _ := stampAndLatest(paths)
	return stamp
}

func stampAndLatest(paths []string) (stamp string, latest int64) {
	var state []byte
	for _, path := range paths {
		status := host.StateOf(path)
		state = append(append(state, path...), 0)
		for _, number := range []int64{status.ID, status.Size, status.Modified, status.Changed} {
			state = binary.LittleEndian.AppendUint64(state, uint64(number))
		}
		latest = max(latest, status.Changed)
	}
	digest := sha256.Sum256(state)
	return hex.EncodeToString(digest[:]), latest
}

// Maker writes a product to the file output, working in an empty folder.
// It returns the files that it read and that the key does not cover.
type Maker func(folder, output string) (inputs []string, err error)

// Get gives the path of a key's product, which one process makes if there is none. A failure is not kept.
func (s *Store) Get(key string, maker Maker) (string, error) {
	if product, ok := s.find(key); ok {
		return product, nil
	}
	lock := flock.New(filepath.Join(s.folder, key+".lock"))
	if err := lock.Lock(); err != nil {
		return "", unusable(err)
	}
	defer func() { _ = lock.Unlock() }()
	if product, ok := s.find(key); ok {
		return product, nil
	}
	defer s.trim()
	return s.make(key, maker)
}

func (s *Store) listPath(key string) string { return filepath.Join(s.folder, key+".inputs") }

func (s *Store) productPath(key, stamp string) string {
	return filepath.Join(s.folder, key+"."+stamp[:16])
}

func (s *Store) find(key string) (string, bool) {
	list, err := os.ReadFile(s.listPath(key))
	if err != nil {
		return "", false
	}
	product := s.productPath(key, Stamp(strings.FieldsFunc(string(list), func(r rune) bool { return r == 0 })...))
	if status, err := os.Stat(product); err != nil || status.Size() == 0 {
		return "", false
	}
	// The date only orders trimming, so a cache that is read-only still serves.
	_ = os.Chtimes(product, time.Time{}, time.Now())
	return product, true
}

func (s *Store) make(key string, maker Maker) (string, error) {
	folder, err := os.MkdirTemp(s.folder, key+".work")
	if err != nil {
		return "", unusable(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	// The file system's clock is the one that dates the inputs.
	_, started := stampAndLatest([]string{folder})
	output := filepath.Join(folder, "product")
	inputs, err := maker(folder, output)
	if err != nil {
		return "", err
	}
	inputs = slices.DeleteFunc(inputs, func(path string) bool { return strings.HasPrefix(path, folder) })
	slices.Sort(inputs)
	inputs = slices.Compact(inputs)
	stamp, latest := stampAndLatest(inputs)
	if latest > started {
		// An input changed meanwhile, so the product serves this caller and is never found again.
		stamp = Key(folder)
	}
	product := s.productPath(key, stamp)
	if err := publish(output, product); err != nil {
		return "", unusable(err)
	}
	list := filepath.Join(folder, "inputs")
	if err := os.WriteFile(list, []byte(strings.Join(inputs, "\x00")), 0o600); err != nil {
		return "", unusable(err)
	}
	if err := publish(list, s.listPath(key)); err != nil {
		return "", unusable(err)
	}
	return product, nil
}

// publish renames a file once it is on the disk, so that a power cut cannot leave half of it.
func publish(from, to string) error {
	file, err := os.OpenFile(from, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(from, to)
}
