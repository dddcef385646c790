package number

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Rule says how a Want judges a value.
type Rule uint8

// The rules.
const (
	// RuleAny accepts every value: the specification leaves it undefined.
	RuleAny Rule = iota
	// RuleBits accepts the values whose bits under Mask are Bits.
	RuleBits
	// RuleRange accepts the values from Low to High. Zeros of both signs are equal.
	RuleRange
	// RuleNaN accepts every NaN.
	RuleNaN
)

// Want is an oracle's answer for one value. The zero Want accepts anything.
type Want struct {
	Rule       Rule
	Bits, Mask uint64
	Low, High  float64
	// Else accepts more values. See Or.
	Else *Want
}

// Exactly wants one bit pattern.
func Exactly(bits uint64) Want { return Masked(bits, math.MaxUint64) }

// Masked wants the bits under mask, and leaves the others undefined.
func Masked(bits, mask uint64) Want { return Want{Rule: RuleBits, Bits: bits & mask, Mask: mask} }

// Between wants a number in a closed interval. Integers are compared as float64.
func Between(low, high float64) Want { return Want{Rule: RuleRange, Low: low, High: high} }

// NaN wants any NaN.
func NaN() Want { return Want{Rule: RuleNaN} }

// AnyOf wants a value that at least one of the choices accepts.
func AnyOf(first Want, others ...Want) Want {
	for _, other := range others {
		first = first.Or(other)
	}
	return first
}

// Or wants a value that w or other accepts.
func (w Want) Or(other Want) Want {
	if w.Rule == RuleAny || other.Rule == RuleAny {
		return Want{}
	}
	choices := w.Choices()
	for _, choice := range other.Choices() {
		if !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	for i := range len(choices) - 1 {
		choices[i].Else = &choices[i+1]
	}
	return choices[0]
}

// Choices splits a Want into parts that each have one rule.
func (w Want) Choices() []Want {
	var choices []Want
	for next := &w; next != nil; next = next.Else {
		choice := *next
		choice.Else = nil
		choices = append(choices, choice)
	}
	return choices
}

// Accepts judges a value of type t.
func (w Want) Accepts(t Type, bits uint64) bool {
	return w.ruleAccepts(t, bits) || w.Else != nil && w.Else.Accepts(t, bits)
}

func (w *Want) ruleAccepts(t Type, bits uint64) bool {
	switch w.Rule {
	case RuleBits:
		return bits&w.Mask == w.Bits
	case RuleRange:
		value := float64(bits)
		if t.IsFloat() {
			value = t.Float(bits)
		} else if t.IsSigned() {
			value = float64(t.Int(bits))
		}
		return w.Low <= value && value <= w.High
	case RuleNaN:
		return math.IsNaN(t.Float(bits))
	default:
		return true
	}
}

// Format shows what is wanted of a value of type t.
func (w Want) Format(t Type) string {
	var parts []string
	for _, choice := range w.Choices() {
		parts = append(parts, choice.formatRule(t))
	}
	return strings.Join(parts, " or ")
}

func (w *Want) formatRule(t Type) string {
	switch {
	case w.Rule == RuleAny:
		return "any"
	case w.Rule == RuleNaN:
		return "NaN"
	case w.Rule == RuleRange && w.Low == w.High:
		return t.formatBound(w.Low)
	case w.Rule == RuleRange && !t.IsFloat() && w.High >= math.MaxInt64:
		return "at least " + t.formatBound(w.Low)
	case w.Rule == RuleRange:
		return t.formatBound(w.Low) + " to " + t.formatBound(w.High)
	case w.Mask&t.Mask() != t.Mask():
		return fmt.Sprintf("%#x under mask %#x", w.Bits, w.Mask&t.Mask())
	default:
		return t.Format(w.Bits)
	}
}

func (t Type) formatBound(bound float64) string {
	if t.IsFloat() {
		return fmt.Sprint(bound)
	}
	return fmt.Sprintf("%.0f", bound)
}
