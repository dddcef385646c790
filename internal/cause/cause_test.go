package cause

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// grid has a test for each operation, type, size and variant. Those that fails chooses give wrong results.
func grid(operations []string, fails func(op, typ, size, variant string) bool) []Test {
	var tests []Test
	for _, op := range operations {
		for _, typ := range []string{"int16", "int32", "float"} {
			for _, size := range []string{"sg4", "sg8", "sg16", "sg32"} {
				for _, variant := range []string{"", "/partial", "/branch"} {
					test := Test{ID: fmt.Sprintf("s/%s/%s/%s%s", op, typ, size, variant), Params: map[string]string{"op": op}}
					if fails(op, typ, size, variant) {
						test.Symptom = "wrong results"
					}
					tests = append(tests, test)
				}
			}
		}
	}
	return tests
}

func distinct(names []string) []string {
	found := set{}
	for _, name := range names {
		found[name] = true
	}
	delete(found, "")
	return found.sorted()
}

func TestOverlappingDefectsAreToldApart(t *testing.T) {
	tests := grid(strings.Fields("all any ge_mask lt_mask max min rotate"), func(op, typ, size, variant string) bool {
		return variant == "/partial" && op != "max" && !strings.HasSuffix(op, "mask") || strings.HasSuffix(op, "mask") && size == "sg32" ||
			op == "max" && typ == "int16" && (size == "sg4" || size == "sg8")
	})
	NewWithT(t).Expect(distinct(Name("s", tests))).To(ConsistOf(
		"s: wrong results in the /partial tests of all, any, min, rotate",
		"s: wrong results in ge_mask, lt_mask, at sg32",
		"s: wrong results in max, for int16, at sg4 and sg8",
	))
}

func TestEveryFailureAndNoPassHasACauseAtAnySize(t *testing.T) {
	operations := make([]string, 3000)
	for i := range operations {
		operations[i] = fmt.Sprint("op_", i)
	}
	count := 0
	tests := grid(operations, func(_, _, _, _ string) bool {
		count++
		return count*count%7 < 2
	})
	for i, name := range Name("s", tests) {
		if (name == "") != (tests[i].Symptom == "") {
			t.Fatalf("%s has the cause %q", tests[i].ID, name)
		}
	}
}

func TestADefectOfOneTypeIsOneCause(t *testing.T) {
	tests := grid(strings.Fields("all any max min rotate"), func(_, typ, _, _ string) bool { return typ == "int16" })
	NewWithT(t).Expect(distinct(Name("s", tests))).To(ConsistOf("s: wrong results in all, any, max, min and 1 more, for int16"))
}

func TestUnlikeOperationsOfOneTypeAreJoinedOnlyIfTheyFailAlike(t *testing.T) {
	g := NewWithT(t)
	tests := grid(strings.Fields("abs ceil cos exp floor log max min pow rint"), func(op, typ, _, _ string) bool {
		return typ == "float" && (op == "cos" || op == "exp" || op == "pow")
	})
	g.Expect(distinct(Name("s", tests))).To(ConsistOf("s: wrong results in cos, exp, pow, for float"))
	for i := range tests {
		tests[i].Cases = []string{"special", "binades", "mixed", fmt.Sprint(i)}
	}
	g.Expect(distinct(Name("s", tests))).To(HaveLen(3))
	for i := range tests {
		tests[i].Detail = "accuracy"
	}
	g.Expect(distinct(Name("s", tests))).To(HaveLen(1))
}

func TestTypesThatFailInDifferentWaysAreToldApart(t *testing.T) {
	failing := func(typ, detail string, cases ...string) Test {
		return Test{ID: "s/fma/" + typ, Params: map[string]string{"op": "fma"}, Symptom: "wrong results", Detail: detail, Cases: cases}
	}
	g := NewWithT(t)
	half, double := failing("half", "", "v2/special", "v2/binades"), failing("double", "", "scalar/binades")
	g.Expect(distinct(Name("s", []Test{half, double}))).To(HaveLen(1))
	g.Expect(Name("s", []Test{half, double, failing("float", "", "scalar/special", "v4/mixed-alone")})).To(Equal([]string{
		"s: wrong results in fma", "s: wrong results in fma", "s: wrong results at special inputs in fma",
	}))
	g.Expect(distinct(Name("s", []Test{half, failing("float", "zero-sign", "scalar/binades")}))).To(
		ConsistOf("s: wrong results in fma", "s: wrong results (zero-sign) in fma"))
}

func TestACompilersErrorIsSplitOnlyByANameThatOperationsShare(t *testing.T) {
	var tests []Test
	for op, quoted := range map[string]string{"add": "'reduce'", "min": "'reduce'", "sin": "'sin'", "cos": "'cos'"} {
		tests = append(tests, Test{ID: "s/" + op + "/half", Symptom: "no match", Telling: true, Detail: quoted})
	}
	NewWithT(t).Expect(distinct(Name("s", tests))).To(ConsistOf("no match", "no match ('reduce')"))
}

func TestAnOperationThatFailsInOneSubCaseLeavesAWidespreadVariant(t *testing.T) {
	tests := grid(strings.Fields("all any max min query"), func(_, _, _, variant string) bool { return variant == "/partial" })
	for i, test := range tests {
		if tests[i].Cases = []string{"64/random", "64/special"}; test.Params["op"] == "query" {
			tests[i].Cases = []string{"64/pitch", "32/pitch"}
		}
	}
	NewWithT(t).Expect(distinct(Name("s", tests))).To(ConsistOf(
		"s: wrong results in the /partial tests of all, any, max, min", "s: wrong results in query, as /partial"))
}
