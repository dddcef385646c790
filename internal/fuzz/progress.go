package fuzz

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/reports"
)

const (
	terminalInterval = 200 * time.Millisecond
	logInterval      = 30 * time.Second
	// clearLine returns to the start of a terminal's line, and erases it.
	clearLine = "\r\x1b[K"
)

// progress is one line that is rewritten on a terminal, and repeated now and then elsewhere.
type progress struct {
	out            io.Writer
	onTerminal     bool
	started, shown time.Time

	programs, failing, findings int
}

func newProgress(out io.Writer) progress {
	file, isFile := out.(*os.File)
	onTerminal := isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
	return progress{out: out, onTerminal: onTerminal, started: time.Now(), shown: time.Now()}
}

func (p *progress) String() string {
	return fmt.Sprintf("%v: %d programs, %d failing, %d new findings", time.Since(p.started).Round(time.Second), p.programs, p.failing, p.findings)
}

func (p *progress) count(result reports.Result) {
	if result.Code != reports.Unsupported {
		p.programs++
	}
	if result.Code.Failing() {
		p.failing++
	}
	switch since := time.Since(p.shown); {
	case p.onTerminal && since >= terminalInterval:
		fmt.Fprint(p.out, clearLine, p)
	case !p.onTerminal && since >= logInterval:
		fmt.Fprintln(p.out, p)
	default:
		return
	}
	p.shown = time.Now()
}

func (p *progress) announce(found *finding, path string) {
	p.findings++
	detail := found.kernel
	if found.Problem != "" {
		detail += found.Problem + "\n"
	}
	p.print(fmt.Sprintf("New finding (%s) from %s: %s\n%s", found.Kind, found.Test, path, text.Indent(text.Printable(detail), "    ")))
}

func (p *progress) finish() { p.print(p.String() + "\n") }

func (p *progress) print(lines string) {
	if p.onTerminal {
		lines = clearLine + lines
	}
	fmt.Fprint(p.out, lines)
}
