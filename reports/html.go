package reports

import (
	"bufio"
	"crypto/sha256"
	_ "embed" // For the page.
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/model.js
	modelJS string
	//go:embed page/views.js
	viewsJS string
	//go:embed page/page.js
	pageJS string
)

// WriteHTML writes a run as one page that needs no network.
func WriteHTML(w io.Writer, run *Run) error {
	script := modelJS + viewsJS + pageJS
	page := strings.NewReplacer(
		"{{policy}}", fmt.Sprintf("default-src 'none'; style-src %s; script-src %s", policyHash(pageCSS), policyHash(script)),
		"{{style}}", pageCSS, "{{script}}", script).Replace(pageHTML)
	head, tail, _ := strings.Cut(page, "{{data}}")

	// The encoder escapes <, so no text can end the element that holds the data.
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	texts := &textTable{index: map[string]int{"": 0}, texts: []string{""}}
	fmt.Fprint(out, head, `{"rows":[`)
	for i := range run.Results {
		if i > 0 {
			fmt.Fprint(out, ",")
		}
		if err := encoder.Encode(texts.row(&run.Results[i])); err != nil {
			return err
		}
	}
	fmt.Fprint(out, `],"run":`)
	if err := encoder.Encode(texts.about(run)); err != nil {
		return err
	}
	fmt.Fprint(out, `,"texts":`)
	if err := encoder.Encode(texts.texts); err != nil {
		return err
	}
	fmt.Fprint(out, "}", tail)
	return out.Flush()
}

func policyHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// textTable gives each distinct text a number, since results repeat most of theirs.
// The shapes that it builds are those of page/model.js.
type textTable struct {
	index map[string]int
	texts []string
}

func (t *textTable) number(content string) int {
	number, known := t.index[content]
	if !known {
		number = len(t.texts)
		t.index[content], t.texts = number, append(t.texts, text.Excerpt(content, textLimit))
	}
	return number
}

func (t *textTable) numbers(texts ...string) []int {
	numbers := make([]int, len(texts))
	for i, content := range texts {
		numbers[i] = t.number(content)
	}
	return numbers
}

func (t *textTable) row(r *Result) []any {
	params := make([]int, 0, 2*len(r.Params))
	for _, name := range slices.Sorted(maps.Keys(r.Params)) {
		params = append(params, t.number(name), t.number(r.Params[name]))
	}
	failures := make([]any, len(r.Failures))
	for i, failure := range r.Failures {
		lanes := make([]int, 0, 5*len(failure.Lanes))
		for _, lane := range failure.Lanes {
			wrong := 0
			if lane.Wrong {
				wrong = 1
			}
			lanes = append(lanes, lane.Index, t.number(lane.Input), t.number(lane.Expected), t.number(lane.Actual), wrong)
		}
		failures[i] = []any{t.numbers(failure.Case, string(failure.Kind), failure.Message), lanes}
	}
	texts := t.numbers(r.Test, r.Suite, r.Device, string(r.Code), string(r.Kind), r.Message, r.Unmet, r.Reason, r.Tracker, r.Spec, r.Rerun, r.Output)
	for len(texts) > 0 && texts[len(texts)-1] == 0 {
		texts = texts[:len(texts)-1]
	}
	return []any{texts, params, int64(r.Seconds*1000 + 0.5), r.Attempts, failures}
}

func (t *textTable) about(run *Run) map[string]any {
	devices := make([][]int, len(run.Devices))
	for i, device := range run.Devices {
		devices[i] = t.numbers(device.ID, device.Name, device.driver(), strings.Join(compactFeatures(device.Features), " "))
	}
	facts := []string{}
	fact := func(known bool, format string, values ...any) {
		if known {
			facts = append(facts, text.OneLine(fmt.Sprintf(format, values...)))
		}
	}
	fact(!run.Started.IsZero(), "%s", run.Started.UTC().Format("2006-01-02 15:04 UTC"))
	fact(run.Seconds > 0, "%.1f s", run.Seconds)
	fact(run.Level != "", "level %s", run.Level)
	fact(true, "seed %d", run.Seed)
	if run.Shard != nil {
		fact(true, "shard %d of %d", run.Shard.Index, run.Shard.Count)
	}
	fact(run.Tool != "", "conformance %s", run.Tool)
	return map[string]any{
		"devices": devices, "facts": facts, "failed": run.Failed(), "stopped": text.Printable(run.Stopped),
		"notes": slices.DeleteFunc(noteSections(run), func(note string) bool { return note == "" }),
	}
}
