package sycl

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/bundle"
)

func TestAStaleBundleIsRefused(t *testing.T) {
	f := newFake(t)
	t.Setenv("TMPDIR", t.TempDir())
	folder := t.TempDir()
	fill := func(clang string, source device.Source) {
		f.write("my prefix/bin/clang", clang)
		tools, err := findToolchain(f.path("my prefix/bin/icpx"))
		f.Expect(err).To(Succeed())
		f.Expect(tools.StartBundle(folder)).To(Succeed())
		filler, err := newFiller(tools, folder)
		f.Expect(err).To(Succeed())
		f.Expect(filler.sharedObject(source, nil)).Error().To(Succeed())
	}
	older, newer := sourceOf("a.cpp", "older"), sourceOf("a.cpp", "newer")
	fill("one compiler", older)
	fill("another of the same version", newer)

	b, err := openBundle(folder)
	f.Expect(err).To(Succeed())
	f.Expect(b.sharedObject(newer, nil)).To(BeARegularFile())
	f.Expect(b.sharedObject(older, nil)).Error().To(And(MatchError(device.ErrNoProgram), MatchError(ContainSubstring("the latest build used"))))
	f.Expect(b.sharedObject(sourceOf("a.cpp", "changed"), nil)).Error().To(MatchError(device.ErrNoProgram))
	f.Expect(b.sharedObject(newer, []string{"-fsycl-targets=other"})).Error().To(MatchError(device.ErrNoProgram))

	b.bridge.Sources["prelude.hpp"] = bundle.Digest("that of another release")
	f.Expect(b.bundle.Put(*b.bridge, "")).To(Succeed())
	f.Expect(openBundle(folder)).Error().To(MatchError(ContainSubstring("stale: prelude.hpp has changed")))
}
