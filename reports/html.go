package reports

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

//go:embed page/page.html page/*.css page/*.js
var pageFiles embed.FS

// pageScripts is in the order in which they need each other.
var pageScripts = []string{"model.js", "widgets.js", "results.js", "claims.js", "overview.js", "grid.js", "accuracy.js", "page.js"}

func pageText(names ...string) string {
	var all []byte
	for _, name := range names {
		content, err := pageFiles.ReadFile("page/" + name)
		if err != nil {
			panic(err)
		}
		all = append(all, content...)
	}
	return string(all)
}

// WriteHTML writes a run as one page that needs no network.
func WriteHTML(w io.Writer, run *Run) error { return writePage(w, run, "overview") }

// WriteClaimsHTML writes the same page, which then opens on the claims.
func WriteClaimsHTML(w io.Writer, run *Run) error { return writePage(w, run, "claims") }

func writePage(w io.Writer, run *Run, firstView string) error {
	style, script := pageText("page.css"), pageText(pageScripts...)
	page := strings.NewReplacer(
		"{{policy}}", fmt.Sprintf("default-src 'none'; style-src %s; script-src %s", policyHash(style), policyHash(script)),
		"{{style}}", style, "{{script}}", script).Replace(pageText("page.html"))
	head, tail, _ := strings.Cut(page, "{{data}}")

	// The encoder escapes <, so no text can end the element that holds the data.
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	texts := &textTable{index: map[string]int{"": 0}, texts: []string{""}}
	fmt.Fprint(out, head, `{"rows":[`)
	separator := ""
	for i := range run.Results {
		if run.Results[i].isForAnotherRuntime() {
			continue
		}
		fmt.Fprint(out, separator)
		separator = ","
		if err := encoder.Encode(texts.row(&run.Results[i])); err != nil {
			return err
		}
	}
	fmt.Fprint(out, `],"run":`)
	if err := encoder.Encode(describeRun(run, firstView)); err != nil {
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
