package reports

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/internal/host"
)

func TestCheckRefusesBadPaths(t *testing.T) {
	g := NewWithT(t)
	t.Chdir(t.TempDir())
	g.Expect(errors.Join(os.WriteFile("file", nil, 0o600), os.Mkdir("folder", 0o700), os.Symlink("same", "link"), os.Symlink("loop", "loop"))).To(Succeed())
	for files, want := range map[Files]string{
		{JSON: "folder"}:                       "JSON report to folder: is a directory",
		{JSON: "new/"}:                         "is a directory",
		{JUnit: "file/r.xml"}:                  "JUnit report to file/r.xml: not a directory",
		{HTML: "/proc/r.html"}:                 "HTML report to /proc/r.html",
		{HTML: "loop"}:                         "too many levels",
		{JSON: "same", HTML: "folder/../same"}: "the JSON report goes there too",
		{JSON: "same", JUnit: "link"}:          "the JSON report goes there too",
		{JSON: "a", JUnit: "a/b"}:              "is a directory",
	} {
		g.Expect(files.Check()).To(MatchError(ContainSubstring(want)), "%+v", files)
	}
	g.Expect(Files{JSON: os.DevNull, HTML: os.DevNull}.Check()).To(Succeed())
}

func TestCheckMakesFoldersAndTouchesNothingElse(t *testing.T) {
	g := NewWithT(t)
	old := saved(t, "old.json", "old")
	folder := filepath.Dir(old)
	g.Expect(Files{JSON: old, JUnit: filepath.Join(folder, "a/b/r.xml")}.Check()).To(Succeed())
	g.Expect(contentsOf(g, old)).To(Equal("old"))
	g.Expect(os.ReadDir(folder)).To(HaveLen(2))
	g.Expect(os.ReadDir(filepath.Join(folder, "a/b"))).To(BeEmpty())
}

func TestAFullDiskIsAnErrorAndSparesOtherReports(t *testing.T) {
	g := NewWithT(t)
	page := filepath.Join(t.TempDir(), "r.html")
	err := Files{JSON: "/dev/full", JUnit: "/dev/full", HTML: page}.Write(everyCode())
	g.Expect(err).To(And(MatchError(syscall.ENOSPC), MatchError(MatchRegexp(`JSON report.*\n.*JUnit report`))))
	g.Expect(contentsOf(g, page)).To(HaveSuffix("</html>\n"))

	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	g.Expect(err).NotTo(HaveOccurred())
	for _, write := range []func(io.Writer, *Run) error{WriteHTML, writeSummary, WriteDevices, WriteDevicesJSON} {
		g.Expect(write(full, everyCode())).To(MatchError(syscall.ENOSPC))
	}
	g.Expect(full.Close()).To(Succeed())
}

func writing(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		fmt.Fprint(w, text)
		return err
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	g := NewWithT(t)
	path := saved(t, "r.json", "old")
	g.Expect(host.WriteFile(path, writing("half", syscall.ENOSPC))).To(MatchError(syscall.ENOSPC))
	g.Expect(contentsOf(g, path)).To(Equal("old"))
	g.Expect(os.ReadDir(filepath.Dir(path))).To(HaveLen(1))
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	g := NewWithT(t)
	path, link := saved(t, "r.json", "old"), filepath.Join(t.TempDir(), "link")
	g.Expect(os.Symlink(path, link)).To(Succeed())
	g.Expect(host.WriteFile(link, writing("new", nil))).To(Succeed())
	g.Expect(contentsOf(g, path)).To(Equal("new"))
	g.Expect(os.Stat(path)).To(HaveField("Mode()", os.FileMode(0o600)))
}
