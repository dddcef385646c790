package reports

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	"github.com/conformance/conformance/internal/host"
)

func TestPipesAndDescriptorsAreWrittenInPlace(t *testing.T) {
	g := NewWithT(t)
	pipe := filepath.Join(t.TempDir(), "pipe")
	g.Expect(syscall.Mkfifo(pipe, 0o600)).To(Succeed())
	g.Expect(Files{JSON: pipe}.Check()).To(Succeed(), "no reader is needed yet")
	done := make(chan error)
	go func() { done <- host.WriteFile(pipe, writing("piped", nil)) }()
	g.Expect(contentsOf(g, pipe)).To(Equal("piped"))
	g.Expect(<-done).To(Succeed())

	log, err := os.OpenFile(saved(t, "log", "earlier "), os.O_WRONLY, 0)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(host.WriteFile(fmt.Sprint("/dev/fd/", log.Fd()), writing("later", nil))).To(Succeed())
	g.Expect(contentsOf(g, log.Name())).To(Equal("earlier later"))
	g.Expect(log.Close()).To(Succeed())
}

func TestConsoleDrawsABarOnATerminal(t *testing.T) {
	g := NewWithT(t)
	t.Setenv("TERM", "xterm")
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0)).To(Succeed())
	number, err := unix.IoctlGetUint32(int(screen.Fd()), unix.TIOCGPTN)
	g.Expect(err).NotTo(HaveOccurred())
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_WRONLY|unix.O_NOCTTY, 0)
	g.Expect(err).NotTo(HaveOccurred())

	g.Expect(consoleAt(Normal)(terminal, runOf(resultOf("s/bad", "d", Fail), resultOf("s/good", "d", Pass)))).To(Succeed())
	g.Expect(terminal.Close()).To(Succeed())
	shown, _ := io.ReadAll(screen) // Reading ends with EIO once the terminal is closed.
	g.Expect(string(shown)).To(MatchRegexp(`(?s)\(0/2\).*\r +\rFAIL \(mismatch\): s/bad on d \(1 of 2\)\r\n.*/2\).*\r +\r$`))
	g.Expect(screen.Close()).To(Succeed())
}
