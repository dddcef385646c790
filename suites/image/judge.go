package image

import (
	"fmt"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

// judge sorts the elements of a result into sub-cases, so that a defect in one hides none in another.
type judge struct {
	actual *suites.Buffer
	typ    suites.Type
	// where describes an element.
	where func(element int) string
	// findings has, for each sub-case, its first wrong element, or else its first.
	findings []finding
}

type finding struct {
	subCase string
	element int
	want    suites.Want
	isWrong bool
}

func (j *judge) expect(subCase string, element int, want suites.Want) {
	if want.Rule == number.RuleAny {
		return
	}
	latest := finding{subCase, element, want, !want.Accepts(j.typ, j.actual.At(element))}
	for i := range j.findings {
		if known := &j.findings[i]; known.subCase == subCase {
			if latest.isWrong && !known.isWrong {
				*known = latest
			}
			return
		}
	}
	j.findings = append(j.findings, latest)
}

func (j *judge) conclude(t *suites.T) {
	for _, found := range j.findings {
		t.Case(found.subCase, func() {
			where := func() string { return j.where(found.element) }
			t.Compare(suites.Lanes{Actual: j.actual, At: []int{found.element}, Want: []suites.Want{found.want}, Where: where})
		})
	}
}

// texelJudge is for memory that is laid out as a picture's. Note says more about a texel, and may be nil.
func texelJudge(p picture, actual *suites.Buffer, note func(triple) string) *judge {
	return &judge{actual: actual, typ: p.dataType.word, where: func(element int) string {
		at := p.size.position(element / p.words)
		text := fmt.Sprintf("%s, word %d of the texel at %v", p.dataType.name, element%p.words, at)
		if note != nil {
			text += note(at)
		}
		return text
	}}
}

// compareTexels asserts that memory holds a picture, in the sub-cases inside and outside of a box.
func compareTexels(t *suites.T, actual *suites.Buffer, want picture, changed box) {
	j := texelJudge(want, actual, nil)
	for at := range want.size.positions() {
		region := outside
		if changed.holds(at) {
			region = inside
		}
		for word := range want.words {
			j.expect(region, want.size.index(at)*want.words+word, want.unchanged(want.texel(at), word))
		}
	}
	j.conclude(t)
}

func (b box) holds(at triple) bool {
	for axis, index := range at {
		if index < b.origin[axis] || index >= b.origin[axis]+b.size[axis] {
			return false
		}
	}
	return true
}

// missing is the sub-case of the components that a format does not store.
const missing = "missing-channels"

// compareColours asserts what a kernel read at each point. With storedOnly, the other components may be anything.
func compareColours(t *suites.T, actual *suites.Buffer, p picture, how sampler, points []point, limits precision, storedOnly bool) {
	j := &judge{actual: actual, typ: p.dataType.colourType(), where: func(element int) string {
		at := points[element/4]
		text := fmt.Sprintf("%s, component %c at %v", p.dataType.name, "rgba"[element%4], at[:p.shape.axes()])
		if taps, _ := how.taps(p.shape, at); len(taps) == 1 && !taps[0].isBorder() {
			text += fmt.Sprintf(", where the texel is %#x", p.texel(taps[0].at))
		}
		return text
	}}
	for i, at := range points {
		taps, region := how.taps(p.shape, at)
		wants, isStored := p.sampled(taps, limits)
		for component, want := range wants {
			switch {
			case isStored[component]:
				j.expect(region, 4*i+component, want)
			case !storedOnly:
				j.expect(missing, 4*i+component, want)
			}
		}
	}
	j.conclude(t)
}

// stroke is a colour that is stored at a position.
type stroke struct {
	at     triple
	colour colour
}

// untouched is the sub-case of the texels that nothing was stored in.
const untouched = "untouched"

// compareStrokes asserts that memory holds a picture with some colours stored in it.
func compareStrokes(t *suites.T, actual *suites.Buffer, before picture, strokes []stroke, limits precision) {
	colours := make(map[triple]colour, len(strokes))
	for _, s := range strokes {
		colours[s.at] = s.colour
	}
	j := texelJudge(before, actual, func(at triple) string {
		if stored, isWritten := colours[at]; isWritten {
			return ", from the colour " + before.describe(stored)
		}
		return ""
	})
	for at := range before.size.positions() {
		stored, isWritten := colours[at]
		for word := range before.words {
			element := before.size.index(at)*before.words + word
			if isWritten {
				j.expect(before.class(stored, word), element, before.written(stored, word, limits))
			} else {
				j.expect(untouched, element, before.unchanged(before.texel(at), word))
			}
		}
	}
	j.conclude(t)
}
