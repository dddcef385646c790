package assert

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

func scenarioNamed(name string) scenario {
	all := scenarios(suites.Full)
	return all[slices.IndexFunc(all, func(s scenario) bool { return s.name == name })]
}

func oracleOf(name string) *oracle {
	s := scenarioNamed(name)
	return &oracle{failures: s.failures(device.OpenCL)}
}

// pieces is a right message, cut where a printf might write.
func pieces(f failure) []string {
	text := func(i id) string { return fmt.Sprintf("[%d,%d,%d]", i[0], i[1], i[2]) }
	return []string{
		"/src/" + f.file, ":", fmt.Sprint(f.line), ": ", "void " + f.function + "(unsigned int)", ": global id: ", text(f.global),
		", local id: ", text(f.local), " Assertion `", f.expression, "` failed.\n",
	}
}

func printed(f failure) string { return strings.Join(pieces(f), "") }

func TestRightMessages(t *testing.T) {
	g, o := NewWithT(t), oracleOf("in_function")
	f := o.failures[0]
	g.Expect(f.function).To(Equal("inner"))
	g.Expect([]id{f.global, f.local, f.group}).To(Equal([]id{{13, 8, 9}, {1, 2, 4}, {3, 2, 1}}))
	byBlock := fmt.Sprintf("single.cl:%d: inner: block: [3,2,1], thread: [1,2,4] Assertion `value != 4` failed.\n", f.line)
	for _, output := range []string{
		printed(f), byBlock, "a warning\n\n" + printed(f) + "Aborted\n",
		strings.TrimSpace(printed(f)), strings.ReplaceAll(printed(f), "\n", "\r\n"),
	} {
		g.Expect(o.judge(output)).To(Succeed())
	}
	f.global, f.local = reversed(f.global), reversed(f.local)
	g.Expect(o.judge(printed(f))).NotTo(Succeed())
	o.eitherOrder = true
	g.Expect(o.judge(printed(f))).To(Succeed())
}

func TestEachWrongFieldIsNoticed(t *testing.T) {
	for name, spoil := range map[string]func(*failure){
		"file":            func(f *failure) { f.file = "other.cl" },
		"line":            func(f *failure) { f.line++ },
		"function":        func(f *failure) { f.function = "nested" },
		"expression":      func(f *failure) { f.expression = f.expression[:8] },
		"item 0":          func(f *failure) { f.global, f.local = id{}, id{} },
		"local id":        func(f *failure) { f.local[0]++ },
		"local as global": func(f *failure) { f.local = id{f.global[0] + 16, f.global[1], f.global[2]} },
	} {
		for _, scenario := range []string{"in_function", "many_items"} {
			t.Run(name+" in "+scenario, func(t *testing.T) {
				g, o := NewWithT(t), oracleOf(scenario)
				wrong := o.failures[0]
				spoil(&wrong)
				g.Expect(o.judge(printed(wrong))).NotTo(Succeed())
				g.Expect(o.judge(printed(wrong) + printed(o.failures[0]))).NotTo(Succeed())
				if len(o.failures) == 1 || wrong.site == o.failures[0].site {
					g.Expect(o.judge(printed(o.failures[0]) + printed(wrong))).NotTo(Succeed())
				}
			})
		}
	}
}

func TestOutputWithoutAMessageIsRefused(t *testing.T) {
	for _, scenario := range []string{"in_function", "many_items"} {
		o := oracleOf(scenario)
		for _, output := range []string{"", "free(): invalid pointer\n", printed(o.failures[0])[:40], "driver.c:7: run: Assertion `ok' failed.\n"} {
			NewWithT(t).Expect(o.judge(output)).NotTo(Succeed(), output)
		}
	}
}

// interleave lets writers take turns until some have finished, when the process dies.
func interleave(random *rand.Rand, writers [][]string) string {
	var output strings.Builder
	for finishing := 1 + random.IntN(len(writers)); finishing > 0; {
		w := random.IntN(len(writers))
		count := min(len(writers[w]), 1+random.IntN(1<<random.IntN(8)))
		output.WriteString(strings.Join(writers[w][:count], ""))
		writers[w] = writers[w][count:]
		if len(writers[w]) == 0 {
			writers = slices.Delete(writers, w, w+1)
			finishing--
		}
	}
	return output.String()
}

func TestInterleavedMessagesAlwaysPass(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, scenario := range []string{"many_items", "simultaneous/all_fail"} {
		o := oracleOf(scenario)
		for round := range 1500 {
			writers := make([][]string, 2+random.IntN(6))
			for w := range writers {
				writers[w] = pieces(o.failures[random.IntN(len(o.failures))])
				if round%2 == 0 {
					writers[w] = strings.Split(strings.Join(writers[w], ""), "")
				}
			}
			output := interleave(random, writers)
			if err := o.judge(output); err != nil {
				t.Fatalf("%v, in:\n%s", err, output)
			}
		}
	}
}
