package requirements

import (
	"fmt"
	"strings"
)

// Tags are a test's REQUIRES, UNSUPPORTED and XFAIL. The zero value runs everywhere and expects a pass.
type Tags struct{ set *tagSet }

type tagSet struct {
	// runs is every REQUIRES and the negation of every UNSUPPORTED.
	runs, fails *Expr
}

type parsedTags struct {
	tags Tags
	err  error
}

// Judgement is what a test's tags say about one device.
type Judgement struct {
	Skip bool
	// Unmet is the term that caused the skip, such as sg-128, or !cpu for UNSUPPORTED: cpu.
	// Message also says what the device has instead.
	Unmet, Message string
	// XFail says that the test runs and is expected to fail.
	XFail bool
}

// Tags parses a test's tags. A test runs where all of requires hold and none of unsupported does,
// and is expected to fail where any of xfail holds. Equal tags are parsed once.
func (c *Catalogue) Tags(requires, unsupported, xfail []string) (Tags, error) {
	key := make([]byte, 0, 256)
	for _, texts := range [][]string{requires, unsupported, xfail} {
		for _, text := range texts {
			key = append(append(key, strings.ReplaceAll(text, "\x00", "\x00\x00")...), 0, ',')
		}
		key = append(key, 0, ';')
	}
	cached, found := c.tags.Load(string(key))
	if !found {
		tags, err := c.parseTags(requires, unsupported, xfail)
		cached, _ = c.tags.LoadOrStore(string(key), parsedTags{tags, err})
	}
	parsed := cached.(parsedTags)
	return parsed.tags, parsed.err
}

func (c *Catalogue) parseTags(requires, unsupported, xfail []string) (Tags, error) {
	var lists [3][]*Expr
	for n, texts := range [][]string{requires, unsupported, xfail} {
		keyword := [...]string{"REQUIRES", "UNSUPPORTED", "XFAIL"}[n]
		for _, text := range texts {
			list, err := c.parseList(text, keyword == "XFAIL")
			if err != nil {
				return Tags{}, fmt.Errorf("%s: %w", keyword, err)
			}
			lists[n] = append(lists[n], list...)
		}
	}
	runs := lists[0]
	for _, excluded := range lists[1] {
		runs = append(runs, negate(excluded))
	}
	return Tags{&tagSet{runs: combine(opAll, runs), fails: combine(opAny, lists[2])}}, nil
}

// Names lists the feature names and {{patterns}} that the tags mention.
func (t Tags) Names() []string {
	if t.set == nil {
		return nil
	}
	return append(t.set.runs.Names(), t.set.fails.Names()...)
}

// Required lists the features that the test needs, or of which it needs one.
func (t Tags) Required() []string {
	if t.set == nil {
		return nil
	}
	return t.set.runs.positiveNames()
}

func (e *Expr) positiveNames() []string {
	if e.op == opName {
		return []string{e.text}
	}
	var names []string
	if e.op != opNot {
		for _, operand := range e.operands {
			names = append(names, operand.positiveNames()...)
		}
	}
	return names
}

// Judge says whether the test runs on a device, and whether it is expected to fail there.
func (t Tags) Judge(f *Features) Judgement {
	if t.set == nil {
		return Judgement{}
	}
	if f == nil {
		f = NewFeatures()
	}
	if known, found := f.judgements.Load(t.set); found {
		return known.(Judgement)
	}
	var j Judgement
	j.Unmet, j.Message = t.set.runs.Explain(f)
	j.Skip = j.Unmet != ""
	j.XFail = !j.Skip && t.set.fails.Holds(f)
	f.judgements.Store(t.set, j)
	return j
}
