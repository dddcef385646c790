package requirements

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func laptop() *Features {
	return NewFeatures(strings.Fields("cpu opencl runtime-opencl linux fp64 sg-16 sg-4 sg-8 opencl-1.2 opencl-3.0 driver-pocl driver-pocl-7 driver-pocl-7.1")...)
}

func TestJudge(t *testing.T) {
	skip := func(unmet, message string) Judgement { return Judgement{Skip: true, Unmet: unmet, Message: message} }
	for _, c := range []struct {
		requires, unsupported, xfail string
		want                         Judgement
	}{
		{"cpu, aspect-fp64,", "gpu, cuda", "gpu", Judgement{}},
		{"sg-{{[0-9]{1,2}$}}, gpu || cpu && !half", "false", "", Judgement{}},
		{"cpu, sg-128", "", "*", skip("sg-128", "needs sg-128; the device has sg-4, sg-8, sg-16")},
		{"linux && gpu", "", "", skip("gpu", "needs gpu; the device is cpu")},
		{"half", "", "", skip("aspect-fp16", "needs aspect-fp16; the device has only aspect-fp64")},
		{"graph", "", "", skip("graph", "needs graph; the device lacks graph")},
		{"cuda || hip", "", "", skip("cuda || hip", "needs cuda || hip; the device has the backend opencl")},
		{"driver-intel", "", "", skip("driver-intel", "needs driver-intel; the device has driver-pocl-7.1")},
		{"sm-90", "", "", skip("sm-90", "needs sm-90; the device has no compute capability")},
		{"arch-{{.*}}", "", "", skip("arch-{{.*}}", "needs arch-{{.*}}; the device has nothing like arch-{{.*}}")},
		{"", "gpu || cpu", "", skip("!cpu", "unsupported on cpu")},
		{"", "runtime-opencl", "", skip("!runtime-opencl", "unsupported on runtime-opencl")},
		{"", "driver-pocl-7", "", skip("!driver-pocl-7", "unsupported on driver-pocl-7; the device has driver-pocl-7.1")},
		{"", "cpu && linux", "", skip("!(cpu && linux)", "unsupported on cpu && linux")},
		{"", "!gpu", "", skip("gpu", "needs gpu; the device is cpu")},
		{"", "true", "", skip("!true", "unsupported on every device")},
		{"", "", "gpu, cpu", Judgement{XFail: true}},
		{"", "", "*", Judgement{XFail: true}},
		{"", "", "!cpu", Judgement{}},
	} {
		tags, err := Builtin().Tags([]string{c.requires}, []string{c.unsupported}, []string{c.xfail})
		if err != nil {
			t.Fatal(err)
		}
		f := laptop()
		for range 2 { // the second answer is a remembered one
			if got := tags.Judge(f); got != c.want {
				t.Errorf("%+v: got %+v", c, got)
			}
		}
	}
}

func TestThousandsOfSizesGiveAShortMessage(t *testing.T) {
	var sizes []string
	for n := range 4095 {
		sizes = append(sizes, fmt.Sprint("sg-", n+1))
	}
	expr, _ := Builtin().Parse("sg-8192")
	if _, got := expr.Explain(NewFeatures(sizes...)); got != "needs sg-8192; the device has sg-1, sg-2, sg-3, ... sg-4095 (4095 in all)" {
		t.Error(got)
	}
}

func TestBadExpressions(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "empty",
		"cpu gpu":                         `expected &&, || or a comma at "gpu"`,
		"cpu & gpu":                       `at "& gpu"`,
		"cpu &&":                          "expected a feature at the end",
		"(cpu, gpu)":                      "closing parenthesis",
		"*":                               "only alone in XFAIL",
		"{{(}}":                           "missing closing )",
		strings.Repeat("(", 5000) + "cpu": "limit of 64",
		strings.Repeat("!", 5000) + "cpu": "limit of 64",
		strings.Repeat("cpu,", 5000):      "the limit is 16384",
	} {
		if _, err := Builtin().Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

// randomExpr returns a text, with as few parentheses as precedence allows, and its value.
func randomExpr(r *rand.Rand, f *Features, depth int, outer operator) (string, bool) {
	if depth == 0 {
		name := []string{"cpu", "gpu", "sg-8", "half", "fp64"}[r.IntN(5)]
		return name, f.Has(name)
	}
	op := opNot + operator(r.IntN(3))
	text, value := randomExpr(r, f, r.IntN(depth), op)
	switch other, otherValue := randomExpr(r, f, depth-1, op); op {
	case opNot:
		text, value = "!"+other, !otherValue
	case opAll:
		text, value = text+"&&"+other, value && otherValue
	default:
		text, value = text+" ||\t"+other, value || otherValue
	}
	if op > outer {
		text = "(" + text + ")"
	}
	return text, value
}

func TestRandomExpressions(t *testing.T) {
	r, f := rand.New(rand.NewPCG(1, 2)), laptop()
	for range 2000 {
		text, want := randomExpr(r, f, 5, opAny)
		expr, err := Builtin().Parse(text)
		if err != nil || expr.Holds(f) != want {
			t.Fatalf("%s: want %v, error %v", text, want, err)
		}
		checkExplanation(t, expr, f)
	}
}

// checkExplanation demands a term exactly when the expression is false, and that the term is false too.
func checkExplanation(t *testing.T, expr *Expr, f *Features) {
	t.Helper()
	term, _ := expr.Explain(f)
	if (term == "") != expr.Holds(f) {
		t.Fatalf("%s: the term is %q", expr, term)
	}
	if unmet, err := Builtin().AllowUnknown().Parse(term); term != "" && len(term) < maxExprBytes && (err != nil || unmet.Holds(f)) {
		t.Fatalf("%s: the term %q holds, or %v", expr, term, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"cpu && !(gpu || half), sg-{{[0-9]+}}", "!!true", "((", "{{a}}{{b"} {
		f.Add(seed)
	}
	catalogue, features := Builtin().AllowUnknown(), laptop()
	f.Fuzz(func(t *testing.T, text string) {
		if expr, err := catalogue.Parse(text); err == nil {
			if _, message := expr.Explain(features); (message == "") != expr.Holds(features) {
				t.Fatalf("%q is explained as %q", text, message)
			}
		}
	})
}
