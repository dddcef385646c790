// Package bundle carries what was built on one machine to the machine that runs it.
//
// A bundle is a folder with one ZIP file for each build. So shards can fill one bundle, a file
// that was cut short is noticed, and programs stay executable through any store of CI artefacts.
package bundle

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/host"
)

const format = 1

// Bundle is the path of its folder.
type Bundle string

// Entry describes one build.
type Entry struct {
	Format int `json:"format"`
	// Key names the build within the bundle.
	Key string `json:"key"`
	// Compiler identifies what built it, and Targets what it was built for.
	Compiler string   `json:"compiler,omitempty"`
	Targets  []string `json:"targets,omitempty"`
	// Sources gives the Digest of each source, by name.
	Sources map[string]string `json:"sources"`
	// Failure is set if the build failed. Its form is the writer's own, as is that of Notes.
	Failure json.RawMessage `json:"failure,omitempty"`
	Notes   json.RawMessage `json:"notes,omitempty"`
}

// Digest is that of a source. Line endings do not count, since a checkout may change them.
func Digest(source string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(source, "\r\n", "\n")))
	return hex.EncodeToString(sum[:])
}

// Path is where a file for a key lies, given its ending.
func (b Bundle) Path(key, ending string) string {
	return filepath.Join(string(b), Digest(key)[:24]+ending)
}

const manifestName, filesFolder = "manifest.json", "files/"

// Put replaces an entry, whole or not at all. Its files are those under a folder, which may be "" for none.
func (b Bundle) Put(entry Entry, folder string) error {
	entry.Format = format
	return host.WriteFile(b.Path(entry.Key, ".zip"), func(w io.Writer) error {
		archive := zip.NewWriter(w)
		manifest, err := archive.Create(manifestName)
		if err == nil {
			err = json.NewEncoder(manifest).Encode(entry)
		}
		if err == nil && folder != "" {
			err = pack(archive, folder)
		}
		return errors.Join(err, archive.Close())
	})
}

// Remove drops an entry, so that an earlier build cannot stand for one that does not finish.
func (b Bundle) Remove(key string) error { return os.RemoveAll(b.Path(key, ".zip")) }

// ErrMissing marks a build that the bundle does not have.
var ErrMissing = errors.New("is not in the bundle")

// Get reads an entry. Unless folder is "", it also writes the entry's files there.
func (b Bundle) Get(key, folder string) (*Entry, error) {
	path := b.Path(key, ".zip")
	archive, err := zip.OpenReader(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s %w %s", key, ErrMissing, b)
	}
	var entry *Entry
	if err == nil {
		defer func() { _ = archive.Close() }()
		entry, err = readManifest(&archive.Reader)
	}
	if err == nil && folder != "" {
		err = unpack(&archive.Reader, folder)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s, the build of %s, is cut short or damaged: %w", path, key, err)
	case entry.Format != format:
		return nil, fmt.Errorf("%s has the format %d, and this release reads %d", path, entry.Format, format)
	case entry.Key != key:
		return nil, fmt.Errorf("%s is the build of %s, and not of %s", path, entry.Key, key)
	}
	return entry, nil
}

func readManifest(archive *zip.Reader) (*Entry, error) {
	const mostBytes = 16 << 20
	file, err := archive.Open(manifestName)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(file, mostBytes))
	entry := &Entry{}
	return entry, errors.Join(err, json.Unmarshal(content, entry), file.Close())
}

// Check refuses an entry that is for another target, or whose sources have changed. Target may
// be "". Digest gives the present digest of a source, or "" for one that this machine lacks.
func (e *Entry) Check(target string, digest func(name string) string) error {
	if target != "" && !slices.Contains(e.Targets, target) {
		return fmt.Errorf("the bundle has %s for %s, and the device needs %s", e.Key, strings.Join(e.Targets, ", "), target)
	}
	for _, name := range slices.Sorted(maps.Keys(e.Sources)) {
		if now := digest(name); now != "" && now != e.Sources[name] {
			return fmt.Errorf("the bundle is stale: %s has changed since %s was built", name, e.Key)
		}
	}
	return nil
}

// Keys lists the entries that can be read, in no order. It opens every one, so it is for messages.
func (b Bundle) Keys() (keys []string) {
	files, _ := os.ReadDir(string(b))
	for _, file := range files {
		archive, err := zip.OpenReader(filepath.Join(string(b), file.Name()))
		if err != nil {
			continue
		}
		if entry, err := readManifest(&archive.Reader); err == nil {
			keys = append(keys, entry.Key)
		}
		_ = archive.Close()
	}
	return keys
}
