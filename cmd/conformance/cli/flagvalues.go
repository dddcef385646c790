package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onsi/ginkgo/v2/types"

	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/suites"
)

// patterns is a flag that may be repeated. A text matches if any of its regular expressions does.
type patterns []*regexp.Regexp

func (p *patterns) Set(text string) error {
	pattern, err := regexp.Compile(text)
	*p = append(*p, pattern)
	return err
}

func (p patterns) match(text string) bool {
	return slices.ContainsFunc(p, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
}

// allow is match, except that no pattern at all lets everything through.
func (p patterns) allow(text string) bool { return len(p) == 0 || p.match(text) }

func (*patterns) String() string { return "" }

func (*patterns) Type() string { return "regex" }

type labelFilter func(labels []string) bool

func (l *labelFilter) Set(query string) error {
	filter, err := types.ParseLabelFilter(query)
	if err != nil {
		return errors.New("it is not a label query, such as 'quick && !slow'")
	}
	*l = labelFilter(filter)
	return nil
}

func (*labelFilter) String() string { return "" }

func (*labelFilter) Type() string { return "query" }

// kinds is a list of the kinds of failure.
type kinds []reports.Kind

func (k *kinds) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		if !slices.Contains(reports.Kinds, reports.Kind(name)) {
			return fmt.Errorf("the kinds of failure are %v", reports.Kinds)
		}
		*k = append(*k, reports.Kind(name))
	}
	return nil
}

func (*kinds) String() string { return "" }

func (*kinds) Type() string { return "kinds" }

type level suites.Level

func levelNames() (names []string) {
	for _, level := range suites.Levels {
		names = append(names, string(level))
	}
	return names
}

func (l *level) Set(text string) error {
	if !slices.Contains(levelNames(), text) {
		return errors.New("the levels are " + strings.Join(levelNames(), ", "))
	}
	*l = level(text)
	return nil
}

func (l *level) String() string { return string(*l) }

func (*level) Type() string { return "level" }

type shard struct{ index, count int }

var errShard = errors.New("a shard is I/N with I from 1 to N, as in 2/4")

func (s *shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	s.index, _ = strconv.Atoi(index)
	s.count, _ = strconv.Atoi(count)
	if *s == (shard{}) {
		return errShard
	}
	return s.check()
}

func (s *shard) check() error {
	if *s != (shard{}) && (s.index < 1 || s.index > s.count) {
		return errShard
	}
	return nil
}

func (s *shard) String() string {
	if s.count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.index, s.count)
}

func (*shard) Type() string { return "I/N" }

// duration is a flag that also takes plain seconds, as lit's do.
type duration time.Duration

// noLimit is what a limit of 0 stands for.
const noLimit = 24 * 365 * time.Hour

func (d *duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	value, err := time.ParseDuration(text)
	if err != nil || value < 0 {
		return errors.New("want a time such as 30s, 5m or 30")
	}
	if value == 0 || value > noLimit {
		value = noLimit
	}
	*d = duration(value)
	return nil
}

func (d *duration) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

func (*duration) Type() string { return "time" }
