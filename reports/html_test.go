//go:build linux

package reports

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

// leastContrast computes, by WCAG's formula, the least contrast of any element that is drawn in a verdict's colour.
const leastContrast = `{
	const canvas = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
	const luminance = (colour) => {
		canvas.fillStyle = colour;
		canvas.fillRect(0, 0, 1, 1);
		const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((c) => c / 255).map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
	};
	Math.min(...[...document.querySelectorAll(".badge, .chip")].map((element) => {
		const style = getComputedStyle(element), ratio = luminance(style.color) / luminance(style.backgroundColor);
		return Math.max(ratio, 1 / ratio);
	}))
}`

func TestHTMLInChromium(t *testing.T) {
	b := startBrowser(t)
	open := func(t *testing.T, path, state string) {
		t.Helper()
		b.Gomega = NewWithT(t)
		b.resize(1280)
		b.open("file://" + path + state)
		t.Cleanup(func() { b.Expect(b.complaints).To(BeEmpty()) })
	}
	show := func(t *testing.T, run *Run, state string) {
		t.Helper()
		run.FindCauses()
		open(t, saved(t, "report.html", render(NewWithT(t), WriteHTML, run)), state)
	}
	count := func() any { return b.texts("#count").([]any)[0] }
	const focused = `document.activeElement.id || document.activeElement.ariaLabel || document.activeElement.className`

	t.Run("100,000 results", func(t *testing.T) {
		show(t, largeRun(100_000), "")
		b.Expect(b.texts("#verdict, #totals a")).To(HaveExactElements("failed", "5,000 FAIL", "75,000 PASS", "20,000 UNSUPPORTED"))
		b.Expect(b.evaluate(`document.querySelectorAll("*").length`)).To(BeNumerically("<", 10_000))
		b.follow("#totals .FAIL")
		b.Expect(b.texts(".result .badge")).To(And(HaveLen(50), HaveEach("FAIL")))
		b.follow("#clear")
		b.typeInto("#search", "OP249/ uint64")
		b.Eventually(count).WithTimeout(time.Minute).Should(Equal("40 of 100,000"))
		b.Expect(b.evaluate(focused)).To(Equal("search"))
		b.follow(".chip.FAIL")
		b.Expect(count()).To(Equal("20 of 100,000"))
		b.follow("#clear")
		b.follow("#pager a")
		b.Expect(b.texts("#pager")).To(ConsistOf(ContainSubstring("Page 2 of 2,000")))
	})

	t.Run("from a cause to its lanes, and back", func(t *testing.T) {
		show(t, largeRun(800), "")
		b.follow(".cause[open] a")
		b.Expect(count()).To(Equal("1 of 800"))
		b.Expect(b.texts(".lanes .actual td")).To(HaveLen(16))
		b.Expect(b.texts("dd")).To(ContainElement("12.3 ms"))
		b.navigate("history.back()")
		b.Expect(b.texts("#views [aria-current]")).To(ConsistOf("Overview"))
	})

	t.Run("a link names one result, though its id starts another", func(t *testing.T) {
		show(t, runOf(resultOf("s/sg1", "d", Pass), resultOf("s/sg16", "d", Pass), resultOf("s/sg1", "e", Pass)), "#view=results&test=s/sg1&device=d")
		b.Expect(b.texts(".result[open] .name, #count")).To(ConsistOf("s/sg1", "1 of 3"))
	})

	t.Run("search finds sub-cases", func(t *testing.T) {
		show(t, largeRun(800), "#view=results&search=64/32/ramp")
		b.Expect(count()).To(Equal("40 of 800"))
	})

	t.Run("the grid", func(t *testing.T) {
		run := largeRun(800)
		run.Results[slices.IndexFunc(run.Results, func(r Result) bool { return r.Params["type"] == "float" })].Code = Unsupported
		show(t, run, "#view=grid&suite=suite0")
		b.Expect(b.texts(".grid caption")).To(HaveLen(4))
		b.Expect(b.texts("#grids > :first-child thead th")).To(HaveExactElements("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "float", "double"))
		b.Expect(b.texts(".grid .cell")).To(ContainElement("◐"))
		b.Expect(b.texts(`.grid [tabindex="0"]`)).To(HaveLen(4))
		b.evaluate(`document.querySelector(".grid a").focus()`)
		b.press("ArrowRight", 39)
		b.Expect(b.evaluate(focused)).To(Equal("op0 int16: 10 PASS"))
		b.follow(".grid .FAIL.partly")
		b.Expect(count()).To(Equal("10 of 800"))
		b.Expect(b.evaluate(focused)).To(Equal("view"))
		b.navigate(`location.hash = "view=grid&axis=size&type=uint64"`)
		b.Expect(b.texts("#grids > :first-child thead th")).To(HaveExactElements("0", "1", "2", "3", "4", "5", "6", "7", "8", "9"))
	})

	t.Run("claims, what a device lacks, and accuracy", func(t *testing.T) {
		broken, fine := resultOf("math/sin/half", "d", Fail), resultOf("math/sin/double", "d", Pass)
		broken.Requires, fine.Requires, fine.WorstULP, fine.LimitULP = []string{"aspect-fp16"}, []string{"aspect-fp64"}, 1.25, 4
		lacking, foreign := resultOf("s/a", "d", Unsupported), resultOf("s/b", "d", Unsupported)
		lacking.Unmet, foreign.Unmet = "sg-64", "!runtime-opencl"
		run := runOf(broken, fine, lacking, foreign)
		run.Devices[0].Features = []string{"aspect-fp16", "aspect-fp64"}
		show(t, run, "")
		b.Expect(b.texts(".chip.broken, .device-card li")).To(ConsistOf("aspect-fp16", "sg-64 1 test"))
		b.follow(".count.broken")
		b.Expect(b.texts("tbody th, tbody .badge")).To(ConsistOf("aspect-fp16", "broken"))
		b.follow("#views a:last-child")
		b.Expect(b.texts(".plot")).To(ConsistOf("1.25 of 4"))
		b.Expect(b.evaluate(`document.querySelector(".error").offsetWidth < document.querySelector(".limit").offsetLeft`)).To(BeTrue())
	})

	t.Run("a phone shows every device without scrolling sideways", func(t *testing.T) {
		show(t, largeRun(800), "")
		b.resize(390)
		for _, view := range []string{"claims", "results", "grid", "overview"} {
			b.navigate(`location.hash = "view=` + view + `"`)
			b.Expect(b.evaluate(`Math.max(...[...document.querySelectorAll("section, .by-device td, .name")].map((e) => e.getBoundingClientRect().right))`)).
				To(BeNumerically("<=", 390), view)
		}
	})

	t.Run("verdicts are legible, light and dark", func(t *testing.T) {
		show(t, everyCode(), "#view=results")
		for _, scheme := range []string{"dark", "light"} {
			b.call("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": scheme}}})
			b.Expect(b.evaluate(leastContrast)).To(And(BeNumerically(">=", 4.5), BeNumerically("<=", 21)), scheme)
		}
	})

	t.Run("hostile text stays text", func(t *testing.T) {
		run := runSaying(hostile)
		run.Results[0].Tracker = "javascript:alert(1)"
		show(t, run, "")
		b.follow(".cause[open] a")
		b.Expect(b.texts(".result[open] .name, .command, .lanes .actual td, dd pre")).To(And(HaveLen(4), HaveEach(tamed)))
		for _, view := range []string{"claims", "results", "grid", "accuracy", "overview"} {
			b.navigate(`location.hash = "view=` + view + `"`)
			b.Expect(b.texts(`img, a:not([href^="#"])`)).To(BeEmpty())
		}
	})

	t.Run("the verdict", func(t *testing.T) {
		show(t, runOf(resultOf("s/t", "d", XFail)), "")
		b.Expect(b.evaluate("document.title")).To(Equal("Conformance run succeeded"))
		show(t, &Run{Stopped: "interrupted"}, "")
		b.Expect(b.texts("#verdict, #stopped:not([hidden])")).To(HaveExactElements("failed", HaveSuffix("interrupted")))
	})

	t.Run("a copied rerun command fails in the same way", func(t *testing.T) {
		g := NewWithT(t)
		test := saved(t, "it's <odd> & $bad.test", "RUN: echo the-planted-fault; false\n")
		page := filepath.Join(t.TempDir(), "report.html")
		output, err := exec.Command(builtProgram(t), "run", "--html", page, test).CombinedOutput()
		g.Expect(err).To(MatchError("exit status 1"), "%s", output)

		open(t, page, "#view=results")
		b.click(".copy")
		copied := b.evaluate(`getSelection().toString()`).(string)
		output, err = exec.Command("sh", "-c", copied).CombinedOutput()
		g.Expect(err).To(MatchError("exit status 1"), "%s\n%s", copied, output)
		g.Expect(string(output)).To(And(ContainSubstring("| the-planted-fault"), HaveSuffix("0 passed, 1 failed, 0 skipped\n")))
	})
}
