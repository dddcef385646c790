package reports

import (
	"cmp"
	"encoding/xml"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/conformance/conformance/internal/text"
)

// WriteJUnit writes one test suite for each suite × device, in the dialect that Jenkins reads.
func WriteJUnit(w io.Writer, run *Run) error {
	cells, counts := run.cells(), tallyOf(run.Results)
	if run.Stopped != "" && counts.failed() == 0 {
		// A viewer judges by the cases alone, and would show this run as green.
		stopped := &Result{Test: "run/finished", Code: Unresolved, Message: "the run did not finish: " + run.Stopped}
		cells = append(cells, &cell{suite: "run", results: []*Result{stopped}, counts: tally{Unresolved: 1}})
		counts[Unresolved]++
	}
	seconds := 0.0
	for _, c := range cells {
		seconds += c.seconds
	}

	out := &xmlWriter{encoder: xml.NewEncoder(w)}
	out.token(xml.ProcInst{Target: "xml", Inst: []byte(`version="1.0" encoding="UTF-8"`)})
	out.token(xml.CharData("\n"))
	out.encoder.Indent("", "  ")
	out.open("testsuites", append([]string{"name", "conformance"}, junitTotals(counts, seconds)...)...)
	devices := run.devicesByID()
	for _, c := range cells {
		out.suite(run, c, devices[c.device])
	}
	out.close("testsuites")
	out.token(xml.CharData("\n"))
	return cmp.Or(out.err, out.encoder.Close())
}

func junitTotals(counts tally, seconds float64) []string {
	return []string{
		"tests", strconv.Itoa(counts.passed() + counts.failed() + counts[Unsupported]),
		"failures", strconv.Itoa(counts.failed() - counts[Unresolved]),
		"errors", strconv.Itoa(counts[Unresolved]),
		"time", junitSeconds(seconds),
	}
}

// junitSeconds keeps to the schema: no sign, no exponent, three decimals.
func junitSeconds(seconds float64) string { return strconv.FormatFloat(max(seconds, 0), 'f', 3, 64) }

func (x *xmlWriter) suite(run *Run, c *cell, device Device) {
	// Some viewers fold cases by class and some by name, so both hold the device's id.
	class, suffix := c.suite, ""
	if c.device != "" {
		class, suffix = c.suite+"."+c.device, " ["+c.device+"]"
	}
	attributes := append([]string{"name", class, "skipped", strconv.Itoa(c.counts[Unsupported])}, junitTotals(c.counts, c.seconds)...)
	if !run.Started.IsZero() {
		attributes = append(attributes, "timestamp", run.Started.UTC().Format(time.RFC3339))
	}
	x.open("testsuite", attributes...)
	x.properties(append([][2]string{
		{"device", c.device}, {"device.name", cmp.Or(c.deviceName, device.Name)}, {"device.type", device.Type}, {"device.vendor", device.Vendor},
		{"runtime", device.Runtime}, {"backend", device.Backend}, {"driver", device.Driver}, {"driver.version", device.Version},
		{"driver.library", device.library()}, {"driver.digest", device.Digest},
		{"conformance.version", run.Tool}, {"level", run.Level}, {"seed", strconv.FormatUint(run.Seed, 10)}, {"stopped", run.Stopped},
	}, expectedFailures(c)...))
	for _, result := range c.results {
		attributes = []string{"classname", class, "name", result.Test + suffix, "time", junitSeconds(result.Seconds)}
		if result.Code == XFail {
			attributes = append(attributes, "group", "xfail")
		}
		x.open("testcase", attributes...)
		x.outcome(result)
		x.close("testcase")
	}
	x.close("testsuite")
}

// expectedFailures marks the XFAIL results among a suite's properties, since the schema lets a case have none.
func expectedFailures(c *cell) [][2]string {
	properties := [][2]string{{"xfail.count", strconv.Itoa(c.counts[XFail])}}
	for _, result := range c.results {
		if result.Code == XFail {
			properties = append(properties, [2]string{"xfail:" + result.Test, cmp.Or(text.Headline(result.Reason), string(XFail))})
		}
	}
	return properties
}

func (x *xmlWriter) outcome(result *Result) {
	output := ""
	kind := cmp.Or(string(result.Kind), strings.ToLower(string(result.Code)))
	switch result.Code {
	case Pass:
	case Unsupported:
		x.element("skipped", "", "message", result.why())
	case XFail:
		output = result.verdict() + "\n" + result.explain(excerptLimit) + result.quotedOutput(excerptLimit)
	case FlakyPass:
		// This is Surefire's mark for a test that passed when it was run again.
		x.open("flakyFailure", "type", kind, "message", result.why())
		x.element("stackTrace", result.explain(excerptLimit))
		x.close("flakyFailure")
		output = result.verdict() + "\n" + result.explain(excerptLimit) + result.quotedOutput(excerptLimit)
	default:
		name, message := "failure", cmp.Or(result.why(), result.verdict())
		if result.Code == Unresolved {
			name = "error"
		} else if result.Cause != "" && !IsDriverCheck(result.Test) {
			message += " [" + result.Cause + "]"
		}
		x.element(name, result.verdict()+"\n"+result.explain(textLimit), "type", kind, "message", message)
		output = text.Excerpt(result.Output, textLimit)
	}
	if output != "" {
		x.element("system-out", output)
	}
}

func (x *xmlWriter) properties(properties [][2]string) {
	x.open("properties")
	for _, property := range properties {
		if property[1] != "" {
			x.element("property", "", "name", property[0], "value", property[1])
		}
	}
	x.close("properties")
}

// xmlWriter keeps the first error. Attributes are given as name, value, name, value.
type xmlWriter struct {
	encoder *xml.Encoder
	err     error
}

func (x *xmlWriter) token(token xml.Token) {
	if x.err == nil {
		x.err = x.encoder.EncodeToken(token)
	}
}

func (x *xmlWriter) open(name string, attributes ...string) {
	start := xml.StartElement{Name: xml.Name{Local: name}, Attr: make([]xml.Attr, 0, len(attributes)/2)}
	for i := 0; i+1 < len(attributes); i += 2 {
		start.Attr = append(start.Attr, xml.Attr{Name: xml.Name{Local: attributes[i]}, Value: text.OneLine(attributes[i+1])})
	}
	x.token(start)
}

func (x *xmlWriter) close(name string) { x.token(xml.EndElement{Name: xml.Name{Local: name}}) }

func (x *xmlWriter) element(name, content string, attributes ...string) {
	x.open(name, attributes...)
	x.token(xml.CharData(content))
	x.close(name)
}
