package suites

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
)

// build is the shared program as one test gets it.
type build struct {
	program device.Program
	// shared is nil if the program holds no other test.
	shared *sharedProgram
	err    error
	broken string
}

// builder builds a batch's program, splitting the batch until each build failure stands alone.
type builder struct {
	device device.Device
	batch  *Batch
	builds map[*Test]build
	// commonTextBuilds is set once the text that all tests share is known to build.
	commonTextBuilds bool
}

// build builds the program of some tests of one batch.
func (s *Session) build(tests []*Test) (builds map[*Test]build) {
	b := &builder{batch: tests[0].Batch, builds: map[*Test]build{}}
	builds = b.builds
	if b.batch == nil || b.batch.Source == nil {
		return builds
	}
	if s.Record != nil {
		if err := s.Record(tests); err != nil {
			b.assign(tests, build{broken: err.Error()})
			return builds
		}
	}
	defer func() {
		if value := recover(); value != nil {
			b.assign(tests, build{broken: describePanic(value)})
		}
	}()
	var err error
	if b.device, err = s.device(); err != nil {
		b.assign(tests, build{err: err})
		return builds
	}
	if s.Recorded == nil {
		b.build(tests)
	} else if groups, err := s.Recorded(b.batch); err != nil {
		b.assign(tests, build{broken: err.Error()})
	} else {
		b.replay(tests, groups)
	}
	return builds
}

// replay asks for the programs that were built for a group, whichever of its tests are wanted now.
// A bundle has the outcome of every step, so a group that was split then is split in the same way.
func (b *builder) replay(tests []*Test, groups [][]*Test) {
	b.assign(tests, build{err: fmt.Errorf("%w: the bundle was built without this test", device.ErrNoProgram)})
	for _, group := range groups {
		wanted := slices.DeleteFunc(slices.Clone(group), func(test *Test) bool { return !errors.Is(b.builds[test].err, device.ErrNoProgram) })
		if len(wanted) == 0 {
			continue
		}
		whole := &builder{device: b.device, batch: b.batch, builds: map[*Test]build{}}
		whole.build(group)
		for _, test := range wanted {
			b.builds[test] = whole.builds[test]
		}
	}
}

func (b *builder) assign(tests []*Test, result build) {
	for _, test := range tests {
		b.builds[test] = result
	}
}

func (b *builder) build(tests []*Test) {
	if len(tests) == 0 {
		return
	}
	source := b.batch.Source(tests)
	program, err := b.device.Build(source)
	built := build{program: program, err: err}
	if err == nil && len(tests) > 1 {
		built.shared = &sharedProgram{Program: program, source: source, rejected: map[string]error{}, explained: map[string]bool{}}
	}
	b.assign(tests, built)
	if err == nil || len(tests) == 1 || errors.Is(err, device.ErrNoProgram) {
		return
	}
	if innocent := b.unblamed(tests, err); len(innocent) < len(tests) {
		b.build(innocent)
		return
	}
	if !b.commonTextBuilds {
		common := b.batch.Source(nil)
		if reflect.DeepEqual(common, source) {
			return
		}
		// Some drivers reject a program that has no kernel, so the tests at both ends must fail alone too.
		if b.fails(common) && b.fails(b.batch.Source(tests[:1])) && b.fails(b.batch.Source(tests[len(tests)-1:])) {
			return
		}
		b.commonTextBuilds = true
	}
	b.build(tests[:len(tests)/2])
	b.build(tests[len(tests)/2:])
	// The failure must not vanish because no part of the program shows it.
	if !slices.ContainsFunc(tests, func(test *Test) bool { return b.builds[test].err != nil }) {
		b.builds[tests[0]] = build{err: fmt.Errorf("the program of %d tests does not build, though each half of it does; %w", len(tests), err)}
	}
}

func (b *builder) fails(source device.Source) bool {
	_, err := b.device.Build(source)
	return err != nil && !errors.Is(err, device.ErrNoProgram)
}

func (b *builder) unblamed(tests []*Test, err error) []*Test {
	rejected, ok := errors.AsType[*device.BuildError](err)
	if !ok || b.batch.Blames == nil {
		return tests
	}
	var innocent []*Test
	for _, test := range tests {
		if !b.batch.Blames(rejected.Log, test) {
			innocent = append(innocent, test)
			continue
		}
		// The rest of the log is about other tests.
		own := slices.DeleteFunc(strings.Split(rejected.Log, "\n"), func(line string) bool { return !b.batch.Blames(line, test) })
		if len(own) > 0 {
			b.builds[test] = build{err: &device.BuildError{Log: strings.Join(own, "\n")}}
		}
	}
	return innocent
}
