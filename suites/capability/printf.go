package capability

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

// printout is a kernel that prints each of its values in each of its formats.
type printout struct {
	name    string
	typ     suites.Type
	values  []uint64
	formats []format
}

// The names of a test's children, and what they print before each test's output.
const (
	printOne = "one"
	printAll = "all"
	heading  = "=== printf/"
)

var printfSpec = byRuntime{clLanguage + "printf", cudaGuide + "Formatted Output", "DPC++ sycl::ext::oneapi::experimental::printf; " + clLanguage + "printf"}

var manyItemsKernel = kernel{Template: "many_items", Name: "many_items"}

func scalarPrintouts(target *device.Info) []printout {
	return []printout{
		{"scalar/integer", suites.Uint64, integerValues, integerFormats(target)},
		{"scalar/float", suites.Float, floatValues(suites.Float), floatFormats(target, suites.Float)},
		{"scalar/double", suites.Double, floatValues(suites.Double), floatFormats(target, suites.Double)},
		{"scalar/text", suites.Uint64, characterValues, textFormats(target)},
	}
}

// printing is a test that reads the output of a child process.
type printing struct {
	name   string
	typ    suites.Type
	spec   byRuntime
	kernel func(runtime string) kernel
	print  func(*suites.T, device.Launch) error
	check  func(t *suites.T, output string)
}

func (c *catalogue) addPrintf() {
	var portable, vectors []printing
	for _, p := range scalarPrintouts(c.target) {
		portable = append(portable, p.test(printfSpec))
	}
	portable = append(portable, printing{"many-work-items", suites.Uint32, printfSpec, func(string) kernel { return manyItemsKernel }, printFromManyItems, checkManyItems})
	onlyOpenCL := byRuntime{opencl: printfSpec.opencl}
	vectors = append(vectors, printout{"vector/integer", suites.Uint64, integerValues, integerVectorFormats()}.test(onlyOpenCL))
	for _, typ := range number.Floats {
		vectors = append(vectors, printout{"vector/" + typ.String(), typ, vectorValues(typ), floatVectorFormats(typ)}.test(onlyOpenCL))
	}

	runtime, unread := c.target.Runtime, map[string]string{}
	for _, p := range slices.Concat(portable, vectors) {
		c.add(suites.Test{
			ID: "printf/" + p.name, Batch: pick(runtime == device.OpenCL, nil, c.printing), Requires: append(p.typ.Requires(), "device-printf"),
			Body: func(t *suites.T) { p.check(t, p.output(t, unread)) },
			Children: map[string]func(*suites.T) error{
				// Where builds are slow all children build one text, so that it is compiled once.
				printOne: func(t *suites.T) error {
					return printFrom(t, pick(runtimes.Traits(runtime).SlowBuilds, portable, []printing{p}), p)
				},
				printAll: func(t *suites.T) error { return printFrom(t, portable, portable...) },
			},
		}, p.spec)
	}
}

// printFrom builds the kernels of some tests and runs those of others, each under a heading.
func printFrom(t *suites.T, built []printing, run ...printing) error {
	var kernels []kernel
	for _, p := range built {
		kernels = append(kernels, p.kernel(t.Info.Runtime))
	}
	program, err := t.Device().Build(source(t.Info.Runtime, kernels...))
	for _, p := range run {
		if err == nil {
			fmt.Println(heading + p.name)
			err = p.print(t, device.Launch{Program: program, Kernel: p.kernel(t.Info.Runtime).Name})
		}
	}
	return err
}

// output is what the test's kernel prints. On CUDA, where a process is slow to start, one child prints
// for all tests and leaves the rest in unread; if that child fails, each test has its own.
func (p printing) output(t *suites.T, unread map[string]string) string {
	keep := func(exit suites.Exit) {
		for section := range strings.SplitSeq(exit.Stdout, heading) {
			name, text, _ := strings.Cut(section, "\n")
			unread[name] = text
		}
	}
	if t.Info.Runtime == device.CUDA && len(unread) == 0 {
		if exit := t.Spawn(printAll); exit.Returned && exit.Err == nil && exit.Code == 0 {
			keep(exit)
		}
	}
	if _, ok := unread[p.name]; !ok {
		keep(t.Survive(printOne))
	}
	defer delete(unread, p.name)
	return unread[p.name]
}

func (p printout) test(spec byRuntime) printing {
	return printing{p.name, p.typ, spec, p.kernel, p.print, p.check}
}

// label starts each line of a format, and is followed by the value's index: "@double .10f, value 3 [TEXT]".
func (p printout) label(f format) string {
	return fmt.Sprintf("@%s %s, value ", path.Base(p.name), cmp.Or(f.name, strings.TrimPrefix(f.text, "%")))
}

func (p printout) kernel(runtime string) kernel {
	k := kernel{Template: "printf", Name: "print_" + strings.ReplaceAll(p.name, "/", "_"), Params: map[string]any{"T": runtimes.Spell(runtime, p.typ)}}
	for code, f := range p.formats {
		k.Rows = append(k.Rows, row{Code: code, Text: f.text, In: f.arguments, Out: p.label(f)})
	}
	return k
}

// print gives a format with a name a launch of its own. Those are the unusual
// ones, which may derail a driver's buffer and must not hide the others.
func (p printout) print(t *suites.T, launch device.Launch) error {
	launch.Range = line(1, 1)
	for first, last := 0, 0; last < len(p.formats); last++ {
		if last+1 < len(p.formats) && p.formats[last].name == "" && p.formats[last+1].name == "" {
			continue
		}
		launch.Args = suites.Args(suites.In(p.typ, p.cycle()), word(len(p.values)), word(first), word(last))
		if err := t.Device().Launch(launch); err != nil {
			return err
		}
		first = last + 1
	}
	return nil
}

// cycle repeats the values, so that the longest vector can start at any of them.
func (p printout) cycle() []uint64 { return slices.Repeat(p.values, 2+16/len(p.values)) }

var printedLine = regexp.MustCompile(`(?m)(@[^@\n]*, value \d+ )\[(.*)\]$`)

func (p printout) check(t *suites.T, output string) {
	lines, texts := map[string]string{}, map[string]string{}
	for _, match := range printedLine.FindAllStringSubmatch(output, -1) {
		lines[match[1]] += match[0] + "\n"
		texts[match[1]] = match[2]
	}
	// A missing line is shown with whatever was printed in another form.
	stray := strings.TrimSpace(printedLine.ReplaceAllString(output, ""))
	values := p.cycle()
	for _, f := range p.formats {
		for i, bits := range p.values {
			t.Case(cmp.Or(f.name, f.text)+"/"+valueName(p.typ, bits), func() {
				start := fmt.Sprintf("%s%d ", p.label(f), i)
				want := start + "[" + f.want(values[i:], texts[start]) + "]\n"
				t.ExpectOutput(suites.Exit{Stdout: cmp.Or(lines[start], stray)}, suites.Output{Text: want, Least: 1, Most: 1})
			})
		}
	}
}

const (
	printingItems = 512
	printedFactor = 7919
)

func printFromManyItems(t *suites.T, launch device.Launch) error {
	launch.Range, launch.Args = line(printingItems, min(16, t.Info.MaxGroupSize)), suites.Args(word(printedFactor))
	return t.Device().Launch(launch)
}

// checkManyItems counts characters, since the output of work-items may be mixed in any way.
func checkManyItems(t *suites.T, output string) {
	var want strings.Builder
	for i := range printingItems {
		if i%3 != 1 {
			fmt.Fprintf(&want, "<%d:%x>\n", i, i*printedFactor)
		}
	}
	count := func(text string) map[string]int {
		counts := map[string]int{}
		for _, character := range text {
			counts[string(character)]++
		}
		return counts
	}
	t.Expect(count(output)).To(Equal(count(want.String())), "how often each character was printed")
}
