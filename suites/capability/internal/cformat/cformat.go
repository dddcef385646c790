// Package cformat judges text against a conversion specification of C's printf,
// allowing exactly what the standard leaves to an implementation.
package cformat

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Spec is a conversion specification without its length modifier.
type Spec struct {
	flags string
	width int
	// precision is -1 if there is none.
	precision  int
	conversion rune
}

var layoutPattern = regexp.MustCompile(`^([-+ #0]*)(\d*)(\.\d*)?$`)

// New takes the flags, width and precision as they are written, such as "+08.3". It panics on anything else.
func New(layout string, conversion rune) Spec {
	parts := layoutPattern.FindStringSubmatch(layout)
	s := Spec{flags: parts[1], precision: -1, conversion: conversion}
	s.width, _ = strconv.Atoi(parts[2])
	if parts[3] != "" {
		s.precision, _ = strconv.Atoi(parts[3][1:])
	}
	return s
}

func (s Spec) has(flag rune) bool { return strings.ContainsRune(s.flags, flag) }

func (s Spec) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case s.has('+'):
		return "+"
	case s.has(' '):
		return " "
	default:
		return ""
	}
}

// finish pads a number, with zeros after its prefix if the flag asks for them and zeros is set.
func (s Spec) finish(prefix, body string, zeros bool) string {
	if unicode.IsUpper(s.conversion) {
		prefix, body = strings.ToUpper(prefix), strings.ToUpper(body)
	}
	missing := max(0, s.width-len(prefix)-len(body))
	switch {
	case s.has('-'):
		return prefix + body + strings.Repeat(" ", missing)
	case s.has('0') && zeros:
		return prefix + strings.Repeat("0", missing) + body
	default:
		return strings.Repeat(" ", missing) + prefix + body
	}
}

// Integer formats the low bits of value, for one of d, i, o, u, x and X.
func (s Spec) Integer(value uint64, bits int) string {
	magnitude, prefix, base := value<<(64-bits)>>(64-bits), "", 10
	switch s.conversion {
	case 'd', 'i':
		signed := int64(value<<(64-bits)) >> (64 - bits)
		prefix = s.sign(signed < 0)
		if signed < 0 {
			magnitude = -uint64(signed)
		}
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
		if s.has('#') && magnitude != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(magnitude, base)
	if magnitude == 0 && s.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(0, s.precision-len(digits))) + digits
	if s.conversion == 'o' && s.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return s.finish(prefix, digits, s.precision < 0)
}

// Float formats value for one of f, e, g, a and their capitals. Where
// several texts are right and seen is one of them, it returns seen.
func (s Spec) Float(value float64, seen string) string {
	sign, magnitude, lower := s.sign(math.Signbit(value)), math.Abs(value), strings.ToLower(seen)
	switch {
	case math.IsNaN(value):
		tail := nanTail.FindString(lower)
		return s.finish(s.sign(strings.Contains(seen, "-")), "nan"+tail, false)
	case math.IsInf(value, 0) && strings.Contains(lower, "infinity"):
		return s.finish(sign, "infinity", false)
	case math.IsInf(value, 0):
		return s.finish(sign, "inf", false)
	case unicode.ToLower(s.conversion) == 'a':
		return s.finish(sign+"0x", s.hexadecimal(magnitude, lower), true)
	}
	body := s.decimal(magnitude)
	want := s.finish(sign, body, true)
	if seen != want && s.mayDiffer(magnitude, body, sign, seen) {
		return seen
	}
	return want
}

var (
	nanTail     = regexp.MustCompile(`\(\w*\)`)
	digit       = regexp.MustCompile(`\d`)
	hexadecimal = regexp.MustCompile(`0x0*([0-9a-f])(\.?)([0-9a-f]*)p([-+](?:0|[1-9]\d*))`)
)

// decimalDigits is how many significant digits must be rounded correctly.
const decimalDigits = 17

// mayDiffer allows a tie to go either way, and any digits after those that identify a double.
func (s Spec) mayDiffer(magnitude float64, body, sign, seen string) bool {
	shown := len(significant(body))
	if shown > decimalDigits {
		parsed, err := strconv.ParseFloat(strings.Trim(seen, " +-"), 64)
		return err == nil && parsed == magnitude &&
			digit.ReplaceAllString(seen, "0") == digit.ReplaceAllString(s.finish(sign, body, true), "0")
	}
	exact := strings.TrimRight(significant(strconv.FormatFloat(magnitude, 'e', 800, 64)), "0")
	if len(exact) > 15 || len(exact) <= shown || !strings.HasSuffix(exact, "5") {
		return false
	}
	return seen == s.finish(sign, s.decimal(math.Nextafter(magnitude, 0)), true) ||
		seen == s.finish(sign, s.decimal(math.Nextafter(magnitude, math.Inf(1))), true)
}

func significant(number string) string {
	mantissa, _, _ := strings.Cut(number, "e")
	return strings.TrimLeft(strings.Replace(mantissa, ".", "", 1), "0")
}

func (s Spec) decimal(magnitude float64) string {
	style, precision := byte(unicode.ToLower(s.conversion)), s.precision
	if precision < 0 {
		precision = 6
	}
	general := style == 'g'
	if general {
		style, precision = 'e', max(precision, 1)-1
		_, power, _ := strings.Cut(strconv.FormatFloat(magnitude, 'e', precision, 64), "e")
		if exponent, _ := strconv.Atoi(power); -4 <= exponent && exponent <= precision {
			style, precision = 'f', precision-exponent
		}
	}
	mantissa, exponent, scientific := strings.Cut(strconv.FormatFloat(magnitude, style, precision, 64), "e")
	switch {
	case s.has('#') && precision == 0:
		mantissa += "."
	case general && !s.has('#') && precision > 0:
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if scientific {
		return mantissa + "e" + exponent
	}
	return mantissa
}

// hexadecimal keeps the digits of seen if they are right, since the first one is the implementation's choice.
func (s Spec) hexadecimal(magnitude float64, seen string) string {
	if parts := hexadecimal.FindStringSubmatch(seen); parts != nil {
		first, point, fraction := parts[1], parts[2], parts[3]
		body := first + point + fraction + "p" + parts[4]
		exponent, _ := strconv.Atoi(parts[4])
		mantissa, _ := strconv.ParseFloat("0x"+first+"."+fraction+"p0", 64)
		slack := 0.0
		if s.precision >= 0 {
			slack = math.Ldexp(0.5, -4*s.precision)
		}
		if (s.precision < 0 || len(fraction) == s.precision) && (point != "") == (fraction != "" || s.has('#')) &&
			(first != "0" || magnitude < 0x1p-1022) && (magnitude != 0 || exponent == 0) &&
			math.Abs(mantissa-math.Ldexp(magnitude, -exponent)) <= slack {
			return body
		}
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(magnitude, 'x', s.precision, 64)[2:], "p")
	if s.has('#') && !strings.Contains(mantissa, ".") {
		mantissa += "."
	}
	exponent, _ := strconv.Atoi(power)
	return fmt.Sprintf("%sp%+d", mantissa, exponent)
}
