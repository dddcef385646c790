package harness

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/bundle"
	"github.com/conformance/conformance/suites"
)

// bundleIndex says, for one target, which tests were built together. A batch's program depends on that,
// and a run may want any part of a batch: through a filter, or after a crash.
type bundleIndex struct {
	bundle bundle.Bundle
	target string
}

func (p *Program) bundler(runtime, syclCompiler string) device.Bundler {
	for _, r := range p.Runtimes(syclCompiler) {
		if bundler, ok := r.(device.Bundler); ok && r.Traits().Name == runtime {
			return bundler
		}
	}
	return nil
}

func (p *Program) indexOf(info *device.Info) bundleIndex {
	return bundleIndex{bundle.Bundle(info.Driver.Bundle), p.bundler(info.Runtime, "").TargetOf(info)}
}

const targetPrefix = "the target "

func (x bundleIndex) addTarget() error {
	return x.bundle.Put(bundle.Entry{Key: targetPrefix + x.target, Targets: []string{x.target}}, "")
}

func (x bundleIndex) checkTarget() error {
	_, err := x.bundle.Get(targetPrefix+x.target, "")
	if !errors.Is(err, bundle.ErrMissing) {
		return err
	}
	var targets []string
	for _, key := range x.bundle.Keys() {
		if target, found := strings.CutPrefix(key, targetPrefix); found {
			targets = append(targets, target)
		}
	}
	slices.Sort(targets)
	return fmt.Errorf("the bundle %s was built for %s, and the device needs %s", x.bundle, cmp.Or(strings.Join(targets, " and for "), "no target"), x.target)
}

func (x bundleIndex) batchKey(suite string, batch *suites.Batch) string {
	return fmt.Sprintf("the batch %s/%s for %s", suite, batch.Name, x.target)
}

// groups lists the ids of the tests of each program that was asked for, the smallest first.
func (x bundleIndex) groups(suite string, batch *suites.Batch) (groups [][]string, err error) {
	entry, err := x.bundle.Get(x.batchKey(suite, batch), "")
	if errors.Is(err, bundle.ErrMissing) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	err = json.Unmarshal(entry.Notes, &groups)
	return groups, err
}

func (x bundleIndex) addGroup(suite string, tests []*suites.Test) error {
	key := x.batchKey(suite, tests[0].Batch)
	// A batch stays in one shard, so only the workers of this run can be at the entry.
	lock := flock.New(filepath.Join(os.TempDir(), bundle.Digest(key)+".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	var ids []string
	for _, test := range tests {
		ids = append(ids, test.ID)
	}
	earlier, _ := x.groups(suite, tests[0].Batch) // A damaged entry is replaced.
	groups := append([][]string{ids}, slices.DeleteFunc(earlier, func(group []string) bool { return slices.Equal(group, ids) })...)
	slices.SortStableFunc(groups, func(a, b []string) int { return cmp.Compare(len(a), len(b)) })
	notes, err := json.Marshal(groups)
	if err != nil {
		return err
	}
	return x.bundle.Put(bundle.Entry{Key: key, Targets: []string{x.target}, Notes: notes}, "")
}
