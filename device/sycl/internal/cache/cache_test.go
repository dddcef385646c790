package cache

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
)

func open(t *testing.T) (*WithT, *Store) {
	g := NewWithT(t)
	t.Setenv("CONFORMANCE_CACHE", t.TempDir())
	store, err := Open()
	g.Expect(err).NotTo(HaveOccurred())
	return g, store
}

func writing(text string, inputs ...string) Maker {
	return func(_, output string) ([]string, error) { return inputs, os.WriteFile(output, []byte(text), 0o600) }
}

func content(path string, err error) (string, error) {
	data, unread := os.ReadFile(path)
	return string(data), errors.Join(err, unread)
}

// tick waits for the file system's clock, which is coarse, to move.
func tick(t *testing.T) {
	path := filepath.Join(t.TempDir(), "clock")
	now := func() int64 {
		NewWithT(t).Expect(os.WriteFile(path, []byte("x"), 0o600)).To(Succeed())
		_, latest := stampAndLatest([]string{path})
		return latest
	}
	for start := now(); now() == start; {
		time.Sleep(time.Millisecond)
	}
}

func TestKeysKeepTheirPartsApart(t *testing.T) {
	g := NewWithT(t)
	g.Expect(Key("ab", "c")).NotTo(Equal(Key("a", "bc")))
	g.Expect(Key([]string{"a b"})).NotTo(Equal(Key([]string{"a", "b"})))
	g.Expect(Key([]string{"a"}, []string{})).NotTo(Equal(Key([]string{}, []string{"a"})))
}

func TestConcurrentCallersMakeOnce(t *testing.T) {
	g, store := open(t)
	var made atomic.Int32
	var callers errgroup.Group
	for range 8 {
		callers.Go(func() error {
			_, err := content(store.Get(Key("a"), func(folder, output string) ([]string, error) {
				made.Add(1)
				time.Sleep(20 * time.Millisecond)
				return writing("product")(folder, output)
			}))
			return err
		})
	}
	g.Expect(callers.Wait()).To(Succeed())
	g.Expect(made.Load()).To(BeEquivalentTo(1))
}

func TestAnInputThatKeepsItsSizeAndDateStillCounts(t *testing.T) {
	g, store := open(t)
	input, date := filepath.Join(t.TempDir(), "a header"), time.Unix(1, 0)
	write := func(text string) {
		tick(t)
		g.Expect(errors.Join(os.WriteFile(input, []byte(text), 0o600), os.Chtimes(input, date, date))).To(Succeed())
	}
	write("1")
	g.Expect(content(store.Get(Key("a"), writing("old", input)))).To(Equal("old"))
	g.Expect(content(store.Get(Key("a"), writing("new", input)))).To(Equal("old"))
	write("2")
	g.Expect(content(store.Get(Key("a"), func(folder, output string) ([]string, error) {
		write("3")
		return writing("raced", input)(folder, output)
	}))).To(Equal("raced"))
	g.Expect(content(store.Get(Key("a"), writing("new", input)))).To(Equal("new"))
}

func TestAFailureIsNotKept(t *testing.T) {
	g, store := open(t)
	g.Expect(store.Get(Key("a"), func(string, string) ([]string, error) { return nil, os.ErrInvalid })).Error().To(MatchError(os.ErrInvalid))
	g.Expect(content(store.Get(Key("a"), writing("product")))).To(Equal("product"))
}

func TestAKilledMakerLeavesNoProduct(t *testing.T) {
	if os.Getenv("BE_KILLED") != "" {
		store, _ := Open()
		_, _ = store.Get(Key("a"), func(folder, output string) ([]string, error) {
			_, _ = writing("half")(folder, output)
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Kill()
			select {}
		})
	}
	g, store := open(t)
	victim := exec.Command(os.Args[0], "-test.run", t.Name())
	victim.Env = append(os.Environ(), "BE_KILLED=1")
	g.Expect(victim.Run()).To(MatchError("signal: killed"))
	left, _ := filepath.Glob(filepath.Join(store.folder, "*.work*"))
	g.Expect(left).To(HaveLen(1))
	g.Expect(os.Chtimes(left[0], time.Time{}, time.Now().Add(-2*abandoned))).To(Succeed())

	g.Expect(content(store.Get(Key("a"), writing("whole")))).To(Equal("whole"))
	g.Expect(left[0]).NotTo(BeADirectory())
}

func TestTrimmingDropsWhatWasUsedLongestAgo(t *testing.T) {
	g, store := open(t)
	big, products := strings.Repeat("x", 100_000), map[string]string{}
	for _, name := range []string{"used", "unused"} {
		products[name], _ = store.Get(Key(name), writing(big))
	}
	foreign := filepath.Join(store.folder, "notes.txt")
	g.Expect(os.WriteFile(foreign, nil, 0o600)).To(Succeed())
	files, _ := filepath.Glob(filepath.Join(store.folder, "*"))
	for _, file := range files {
		g.Expect(os.Chtimes(file, time.Time{}, time.Now().Add(-2*inUse))).To(Succeed())
	}
	g.Expect(store.Get(Key("used"), nil)).To(Equal(products["used"]))

	store.limit = 1
	g.Expect(content(store.Get(Key("new"), writing(big)))).To(Equal(big))
	g.Expect(filepath.Glob(filepath.Join(store.folder, Key("unused")+"*"))).To(BeEmpty())
	g.Expect([]string{products["used"], foreign}).To(HaveEach(BeARegularFile()))
}
