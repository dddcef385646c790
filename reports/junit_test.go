package reports

import (
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	. "github.com/onsi/gomega"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitOutcome struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitFile struct {
	junitCounts
	Suites []struct {
		junitCounts
		Skipped    int             `xml:"skipped,attr"`
		Properties []junitProperty `xml:"properties>property"`
		Cases      []junitCase     `xml:"testcase"`
	} `xml:"testsuite"`
}

// jenkinsRules says, for each element that we write, where Jenkins allows it and with which attributes.
var jenkinsRules = map[string]struct{ parent, required, optional string }{
	"testsuites": {"", "", "name time tests failures errors"},
	"testsuite":  {"testsuites", "name tests failures errors", "time skipped timestamp"},
	"properties": {"testsuite", "", ""},
	"property":   {"properties", "name value", ""},
	"testcase":   {"testsuite", "name", "classname time group"},
	"failure":    {"testcase", "", "type message"},
	"error":      {"testcase", "", "type message"},
	"skipped":    {"testcase", "", "type message"},
	"system-out": {"testcase", "", ""},

	"flakyFailure": {"testcase", "type", "message"},
	"stackTrace":   {"flakyFailure", "", ""},
}

// junitOf writes a run, checks it against Jenkins's rules, and reads it back. The decoder refuses what XML 1.0 does.
func junitOf(g Gomega, run *Run) junitFile {
	text := render(g, WriteJUnit, run)
	decoder, parents := xml.NewDecoder(strings.NewReader(text)), []string{""}
	for token, err := decoder.Token(); !errors.Is(err, io.EOF); token, err = decoder.Token() {
		g.Expect(err).NotTo(HaveOccurred())
		switch token := token.(type) {
		case xml.StartElement:
			g.Expect(jenkinsRules).To(HaveKey(token.Name.Local))
			rule := jenkinsRules[token.Name.Local]
			g.Expect(parents[len(parents)-1]).To(Equal(rule.parent))
			parents = append(parents, token.Name.Local)
			var names []string
			for _, attribute := range token.Attr {
				names = append(names, attribute.Name.Local)
				if attribute.Name.Local == "time" {
					g.Expect(attribute.Value).To(MatchRegexp(`^\d+\.\d{3}$`))
				}
			}
			g.Expect(without(strings.Fields(rule.required), names)).To(BeEmpty())
			g.Expect(without(names, strings.Fields(rule.required+" "+rule.optional))).To(BeEmpty())
		case xml.EndElement:
			parents = parents[:len(parents)-1]
		}
	}
	var file junitFile
	g.Expect(xml.Unmarshal([]byte(text), &file)).To(Succeed())
	return file
}

func TestJUnitIsRedExactlyWhenTheRunIs(t *testing.T) {
	g := NewWithT(t)
	for _, code := range append(codes[:], "NEW") {
		run := runOf(resultOf("s/t", "d", code))
		run.Started, run.Results[0].Seconds = time.Now(), 1e-7
		got := junitOf(g, run).Suites[0].Cases[0]
		g.Expect(got.Failure != nil || got.Error != nil).To(Equal(run.Failed()), string(code))
		g.Expect(got.Skipped != nil).To(Equal(code == Unsupported), string(code))
	}
	file := junitOf(g, everyCode())
	g.Expect([]junitCounts{file.junitCounts, file.Suites[0].junitCounts}).To(HaveEach(junitCounts{Tests: 8, Failures: 3, Errors: 1}))
	g.Expect(file.Suites[0].Skipped).To(Equal(1))

	stopped := runOf(resultOf("s/t", "d", Pass))
	stopped.Stopped = "interrupted"
	file = junitOf(g, stopped)
	g.Expect(file.Errors).To(Equal(1))
	g.Expect(file.Suites[1].Cases[0].Error.Message).To(ContainSubstring("interrupted"))
	g.Expect(junitOf(g, &Run{}).Suites).To(BeEmpty())
}

func TestJUnitKeepsDevicesOfOneNameApart(t *testing.T) {
	g := NewWithT(t)
	suites := junitOf(g, runOf(resultOf("a/t", "gpu-0", Pass), resultOf("a/t", "gpu-1", Fail), resultOf("b/t", "gpu-0", Pass))).Suites
	g.Expect(suites).To(HaveLen(3))
	passed, failed := suites[0].Cases[0], suites[1].Cases[0]
	g.Expect(failed.Failure.Type).To(Equal("mismatch"))
	g.Expect(passed.Class).NotTo(Equal(failed.Class))
	g.Expect(passed.Name).NotTo(Equal(failed.Name))
	g.Expect(suites[1].Properties).To(ContainElements(
		junitProperty{"device", "gpu-1"}, junitProperty{"device.name", "Acme"}, junitProperty{"driver", "acme"}, junitProperty{"driver.version", "1.0"}))
}

func TestJUnitMessageReachesTheCause(t *testing.T) {
	g := NewWithT(t)
	result := resultOf("s/t", "d", Fail)
	result.Message = "the build failed:\r\nwhile linking: \nno such symbol\nand more"
	g.Expect(junitOf(g, runOf(result)).Suites[0].Cases[0].Failure.Message).To(Equal("the build failed: while linking: no such symbol"))
}

func TestJUnitKeepsHostileTextAsText(t *testing.T) {
	g := NewWithT(t)
	got := junitOf(g, runSaying(hostile)).Suites[0].Cases[0]
	g.Expect(got.Output).To(Equal(tamed))
	g.Expect(got.Failure.Message).To(Equal(tamed))
	g.Expect(got.Failure.Text).To(ContainSubstring("rerun: " + tamed))

	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		noise := make([]byte, random.IntN(300))
		for i := range noise {
			noise[i] = byte(random.Uint32())
		}
		junitOf(g, runSaying(string(noise)))
	}
}

func TestJUnitCutsHugeOutputBetweenCharacters(t *testing.T) {
	g := NewWithT(t)
	line := strings.Repeat("𝛑", 15<<20)
	for shift := range utf8.UTFMax {
		result, padding := resultOf("s/t", "d", Fail), strings.Repeat("x", shift)
		result.Output = "head" + padding + line + padding + "tail"
		result.Message = result.Output
		got := junitOf(g, runOf(result)).Suites[0].Cases[0]
		g.Expect(got.Output).To(MatchRegexp(`^headx*𝛑+\n\[\.{3} \d+ bytes left out \.{3}\]\n𝛑+x*tail$`))
		g.Expect(len(got.Output) + len(got.Failure.Text)).To(BeNumerically("<", 3*textLimit))
		g.Expect(got.Failure.Message).To(MatchRegexp(`^headx*𝛑{50,60}…$`))
	}
}
