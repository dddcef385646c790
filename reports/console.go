package reports

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/conformance/conformance/internal/text"
)

// Verbosity says how much a Console tells about each result.
type Verbosity int

const (
	// Normal gives one line for each failure.
	Normal Verbosity = iota
	// Verbose adds each failure's details and output, as lit's -v does.
	Verbose
	// All shows every result with its details and output, as lit's -a does.
	All
)

// Progress lines in a log start at the first interval, and slow down to the last.
const (
	firstInterval = 5 * time.Second
	lastInterval  = time.Minute
)

// shownUnresolved bounds the lines for what a stopped run leaves, which can be its whole plan.
const shownUnresolved = 20

// Console shows results as they arrive: under a progress bar on a terminal, and as plain lines elsewhere.
// It is safe for concurrent use.
type Console struct {
	mutex               sync.Mutex
	out                 io.Writer
	verbosity           Verbosity
	bar                 *progressbar.ProgressBar
	total, done, failed int
	unresolved          int
	// deaths counts the crashes and timeouts on each device.
	deaths map[string]int

	now               func() time.Time
	started, reported time.Time
	interval          time.Duration
}

// NewConsole returns a console that awaits total results.
func NewConsole(w io.Writer, total int, verbosity Verbosity) *Console {
	start := time.Now()
	c := &Console{out: w, verbosity: verbosity, total: total, now: time.Now, started: start, reported: start, interval: firstInterval}
	c.deaths = map[string]int{}
	if file, ok := w.(*os.File); ok && total > 0 && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		c.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(30), progressbar.OptionShowCount(),
			// Skips arrive at once and batches in bursts, so an estimate would mislead.
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(true),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionClearOnFinish())
	}
	return c
}

// Result counts one result and shows what the verbosity asks for.
func (c *Console) Result(result Result) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.done++
	if result.Code.Failing() {
		c.failed++
	}
	if result.Code == Unresolved {
		c.unresolved++
	}
	shown := c.verbosity == All || result.Code.Failing() && (result.Code != Unresolved || c.unresolved <= shownUnresolved)
	if shown {
		c.show(&result)
	}
	c.noteDeath(&result)
	if c.bar == nil {
		c.logProgress()
		return
	}
	// A broken terminal costs no result, so the bar's errors are dropped.
	if result.Code.Failing() {
		c.bar.Describe(fmt.Sprintf("%d failed", c.failed))
	}
	_ = c.bar.Set(min(c.done, c.total))
	if shown && c.done < c.total {
		fmt.Fprint(c.out, c.bar.String())
	}
}

func (c *Console) show(result *Result) {
	content := fmt.Sprintf("%s: %s (%d of %d)\n", result.verdict(), result.item(), c.done, c.total)
	if c.verbosity >= Verbose {
		content += text.Indent(result.explain(textLimit)+result.quotedOutput(textLimit), "    ")
	}
	if c.bar != nil {
		_ = c.bar.Clear()
	}
	fmt.Fprint(c.out, content)
}

// deathsWorthANote is the number of unexpected crashes and timeouts on a device from which a run is likely to be slow.
const deathsWorthANote = 5

func (c *Console) noteDeath(result *Result) {
	if !result.Code.Failing() || result.Kind != KindCrash && result.Kind != KindTimeout {
		return
	}
	c.deaths[result.Device]++
	if c.deaths[result.Device] == deathsWorthANote {
		fmt.Fprintf(c.out, "Note: %s has crashed or hung in %d tests. Each such test is isolated in new workers, so this run may be slow.\n"+
			"      To end sooner, use --max-failures or a shorter --timeout. Ctrl-C keeps the results so far.\n", text.OneLine(result.Device), deathsWorthANote)
	}
}

func (c *Console) logProgress() {
	now := c.now()
	if now.Sub(c.reported) < c.interval || c.done >= c.total {
		return
	}
	c.reported, c.interval = now, min(2*c.interval, lastInterval)
	fmt.Fprintf(c.out, "%d of %d done after %s, %d failing\n", c.done, c.total, now.Sub(c.started).Round(time.Second), c.failed)
}

// Close takes the progress bar away.
func (c *Console) Close() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar = nil
	}
}
