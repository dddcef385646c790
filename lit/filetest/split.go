package filetest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/conformance/conformance/internal/bundle"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/lit/filetest/internal/shell"
	"github.com/conformance/conformance/reports"
)

// Under build-only, each run of consecutive build lines leaves the scratch folder in the bundle.
// Under run-only, that entry is unpacked in place of those lines.

const outputFolder = "Output"

func (f *file) bundle() bundle.Bundle {
	return bundle.Bundle(cmp.Or(f.options.Bundle, filepath.Join(f.config.root, outputFolder, "bundle")))
}

// BundleForDevices is the bundle through which a machine with no compiler lists its SYCL devices, or else empty.
func (t *Tests) BundleForDevices() string {
	first := slices.IndexFunc(t.files, func(f *file) bool { return f.needsSYCL && f.needsDevice })
	if t.mode != runOnly || t.preset.missing == nil || first < 0 {
		return ""
	}
	folder, _ := filepath.Abs(string(t.files[first].bundle()))
	return folder
}

// startBundle lets a machine with no compiler list its devices. Once is enough for each bundle.
func (s *session) startBundle() {
	if _, isStarted := s.startedBundles.LoadOrStore(s.bundle(), true); !isStarted {
		// This is no test's failure. A machine that needs the program fails for want of it.
		_ = s.preset.tools.StartBundle(string(s.bundle()))
	}
}

// stageKey names the entry for the build lines from line n on.
func (f *file) stageKey(n int) string {
	relative, _ := filepath.Rel(f.config.root, f.path)
	if f.options.Bundle != "" {
		relative = f.id
	}
	return fmt.Sprintf("%s (from RUN line %d)", filepath.ToSlash(relative), n+1)
}

func (f *file) startsStage(n int) bool { return f.builds[n] && (n == 0 || !f.builds[n-1]) }

// claimScratch gives a test the same folder in both modes, since a build may compile %t into a program.
func (f *file) claimScratch(ctx context.Context) (scratch string, release func(), err error) {
	scratch = f.bundle().Path(f.stageKey(0), ".tmp")
	if f.mode == runOnly && !exists(string(f.bundle())) {
		return "", nil, fmt.Errorf("there is no bundle %s; make it with -D test-mode=build-only", f.bundle())
	}
	if err := os.MkdirAll(string(f.bundle()), 0o777); err != nil {
		return "", nil, err
	}
	lock := flock.New(f.bundle().Path(f.stageKey(0), ".lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return "", nil, err
	}
	removeScratch(scratch)
	release = func() {
		if !f.options.Keep {
			removeScratch(scratch)
		}
		_ = lock.Close()
	}
	if err := os.Mkdir(scratch, 0o777); err != nil {
		release()
		return "", nil, err
	}
	return scratch, release, nil
}

// stageNotes lets another machine go on where the build lines ended.
type stageNotes struct{ State, Scratch, Root string }

// build runs the build lines for some targets.
func (s *session) build(ctx context.Context, targets []*target) error {
	a := s.attempts[0]
	if s.needsSYCL && s.needsDevice {
		s.startBundle()
	}
	for n := range s.builds {
		if err := s.bundle().Remove(s.stageKey(n)); err != nil {
			return err
		}
	}
	for start := range s.builds {
		if !s.startsStage(start) {
			continue
		}
		end := start
		for end < len(s.builds) && s.builds[end] {
			end++
		}
		s.runLines(ctx, s.shell, start, end, s.attempts)
		if ctx.Err() != nil {
			return nil //nolint:nilerr // the caller reports a run that was stopped
		}
		if err := s.store(start, a.lines[start:end], targets); err != nil || a.result.Code != "" {
			return err
		}
	}
	a.result.Code = reports.Pass
	if !slices.Contains(s.builds, true) {
		a.result = reports.Result{Code: reports.Unsupported, Unmet: "run-mode", Message: "the test builds nothing"}
	}
	return nil
}

func (s *session) store(start int, lines []line, targets []*target) (err error) {
	entry := bundle.Entry{Key: s.stageKey(start), Sources: s.sources(lines)}
	if s.needsSYCL {
		entry.Compiler = s.compilerIdentity()
		for _, t := range targets {
			entry.Targets = append(entry.Targets, targetOf(t))
		}
	}
	folder := ""
	if failure := s.attempts[0].result; failure.Code != "" {
		entry.Failure, err = json.Marshal(failure)
	} else {
		folder = s.scratch
		entry.Notes, err = json.Marshal(stageNotes{s.shell.State(), s.scratch, s.config.root})
	}
	return errors.Join(err, s.bundle().Put(entry, folder))
}

var quotedInclude = regexp.MustCompile(`(?m)^\s*#\s*include\s*"([^"]+)"`)

// sources digests the test, its configs, the files of its suite that the lines name, and all that those include.
func (s *session) sources(lines []line) map[string]string {
	pending := append([]string{s.path}, s.config.files...)
	for _, l := range lines {
		for _, word := range strings.Fields(l.Text) {
			pending = append(pending, strings.Trim(word, `'"`))
		}
	}
	digests := map[string]string{}
	for ; len(pending) > 0; pending = pending[1:] {
		path := pending[0]
		relative, err := filepath.Rel(s.config.root, path)
		name := filepath.ToSlash(relative)
		if err != nil || !filepath.IsLocal(relative) || digests[name] != "" || strings.HasPrefix(path, s.scratch) {
			continue
		}
		content, err := text.ReadRegularFile(path, maxTestBytes)
		if err != nil {
			continue
		}
		digests[name] = bundle.Digest(string(content))
		for _, include := range quotedInclude.FindAllSubmatch(content, -1) {
			pending = append(pending, filepath.Join(filepath.Dir(path), string(include[1])))
		}
	}
	return digests
}

func (s *session) digestOfSource(name string) string {
	content, err := text.ReadRegularFile(filepath.Join(s.config.root, filepath.FromSlash(name)), maxTestBytes)
	if err != nil {
		return ""
	}
	return bundle.Digest(string(content))
}

// restore stands in for the build lines from line n on.
func (s *session) restore(ctx context.Context, sh *shell.Shell, n int, attempts []*attempt) {
	entry, err := s.bundle().Get(s.stageKey(n), s.scratch)
	if err == nil && entry.Failure == nil {
		err = s.resume(ctx, sh, entry)
	}
	for _, a := range attempts {
		target, refusal := "", err
		if s.needsSYCL {
			target = targetOf(a.target)
		}
		if refusal == nil {
			refusal = entry.Check(target, s.digestOfSource)
		}
		if refusal == nil && entry.Failure != nil {
			refusal = json.Unmarshal(entry.Failure, &a.result)
		}
		if refusal != nil {
			a.result = reports.Result{Code: reports.Unresolved, Message: refusal.Error()}
		}
	}
}

func (s *session) resume(ctx context.Context, sh *shell.Shell, entry *bundle.Entry) error {
	var notes stageNotes
	if err := json.Unmarshal(entry.Notes, &notes); err != nil {
		return err
	}
	state, err := shell.Parse(strings.NewReplacer(notes.Scratch, s.scratch, notes.Root, s.config.root).Replace(notes.State))
	if err != nil {
		return err
	}
	if outcome := sh.Run(ctx, state, s.options.Timeout); outcome.Status != 0 {
		return fmt.Errorf("cannot go on where the build of %s ended: %s", entry.Key, outcome.Output)
	}
	return nil
}
