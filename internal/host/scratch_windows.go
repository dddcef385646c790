package host

import (
	"io/fs"
	"os"
	"path/filepath"
)

// ownerFile is open for as long as its folder is in use. Windows refuses to remove it until then.
const ownerFile = "conformance.owner"

// Scratch is a temporary folder that goes when this process does or, if that is terminated, when the next one is made.
type Scratch struct {
	Path  string
	owner *os.File
}

// NewScratch makes a folder in the system's place for them.
func NewScratch() (*Scratch, error) {
	temporary, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	owners, _ := fs.Glob(os.DirFS(temporary), "conformance*/"+ownerFile)
	for _, owner := range owners {
		if path := filepath.Join(temporary, owner); os.Remove(path) == nil {
			_ = os.RemoveAll(filepath.Dir(path))
		}
	}
	s := &Scratch{}
	if s.Path, err = os.MkdirTemp(temporary, "conformance"); err != nil {
		return nil, err
	}
	s.owner, err = os.Create(filepath.Join(s.Path, ownerFile))
	return s, err
}

// Remove removes the folder now. If a dying process still holds a file, the rest is left for NewScratch.
func (s *Scratch) Remove() {
	_ = s.owner.Close()
	if os.RemoveAll(s.Path) != nil {
		_ = os.WriteFile(s.owner.Name(), nil, 0o600)
	}
}
