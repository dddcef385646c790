package subgroup

import (
	"errors"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/internal/operations"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

func targetOf(runtime string) *device.Info {
	return &device.Info{Runtime: runtime, SubGroupSizes: []int{4, 8, 16, 32, 64}}
}

func byID(all []*suites.Test) map[string]*suites.Test {
	tests := map[string]*suites.Test{}
	for _, test := range all {
		tests[test.ID] = test
	}
	return tests
}

// runnable groups by batch the tests that a device with these features would run.
func runnable(t *testing.T, all []*suites.Test, features ...string) map[*suites.Batch][]*suites.Test {
	has, batches := requirements.NewFeatures(features...), map[*suites.Batch][]*suites.Test{}
	for _, test := range all {
		tags, err := requirements.Builtin().Tags(test.Requires, test.Unsupported, test.XFail)
		if err != nil {
			t.Fatal(test.ID, err)
		}
		if !tags.Judge(has).Skip {
			batches[test.Batch] = append(batches[test.Batch], test)
		}
	}
	return batches
}

func TestTheCatalogueIsWellFormed(t *testing.T) {
	id := regexp.MustCompile(`^subgroup/\w+/\w+/sg(any|\d+)(/[\w-]+)?$`)
	for _, runtime := range []string{device.OpenCL, device.CUDA, device.SYCL, device.Vulkan} {
		all := tests(targetOf(runtime), suites.Full)
		full := byID(all)
		if len(full) != len(all) {
			t.Errorf("%s: %d tests share %d ids", runtime, len(all), len(full))
		}
		for _, test := range all {
			if !id.MatchString(test.ID) || test.Spec == "" || test.Batch == nil && test.Unsupported == nil {
				t.Fatalf("%s: %+v", runtime, test)
			}
		}
		for _, test := range slices.Concat(tests(targetOf(runtime), suites.Premerge), tests(&device.Info{Runtime: runtime}, suites.Premerge)) {
			if full[test.ID] == nil {
				t.Fatalf("%s: level full lacks %s", runtime, test.ID)
			}
		}
	}
}

func TestADeviceWithoutSubGroupsRunsOnlyWorkGroupBarriers(t *testing.T) {
	batches := runnable(t, tests(targetOf(device.OpenCL), suites.Full), "runtime-opencl", "cpu")
	shared := 0
	for batch, tests := range batches {
		if strings.HasSuffix(tests[0].ID, "/uneven-loop") {
			gomega.NewWithT(t).Expect(tests).To(gomega.HaveLen(1), "a test that may hang runs alone")
		} else {
			shared++
		}
		if text := batch.Source(tests).Files[0].Text; strings.Contains(text, "sub_group_") {
			t.Errorf("the batch %s needs sub-groups:\n%s", batch.Name, text)
		}
	}
	gomega.NewWithT(t).Expect(shared).To(gomega.Equal(3), "optimised, not optimised, and only calls")
}

func TestSizes(t *testing.T) {
	g := gomega.NewWithT(t)
	sizes := func(listed ...int) []size { return sizesOf(&device.Info{SubGroupSizes: listed}) }
	g.Expect(sizes()).To(gomega.Equal([]size{anySize, 4, 8, 16, 32, 64}))
	g.Expect(sizes(1, 2, 3, 4, 6, 12, 24, 256)).To(gomega.Equal([]size{anySize, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 256}))
	every := make([]int, 4096)
	for i := range every {
		every[i] = i
	}
	g.Expect(sizes(every...)).To(gomega.Equal([]size{anySize, 1, 4, 8, 11, 16, 32, 64, 128}))
}

func TestSYCLCoversEveryPair(t *testing.T) {
	pairs := func(level suites.Level) map[[2]string]bool {
		seen := map[[2]string]bool{}
		for _, test := range tests(&device.Info{Runtime: device.SYCL, SubGroupSizes: []int{16, 32}}, level) {
			op, typ, size := test.Params["op"], test.Params["type"], test.Params["size"]
			if test.Unsupported == nil && strings.Count(test.ID, "/") == 3 && !strings.Contains(typ, "x") && slices.Contains([]string{"any", "16", "32"}, size) {
				seen[[2]string{op, typ}], seen[[2]string{op, size}], seen[[2]string{typ, size}] = true, true, true
			}
		}
		return seen
	}
	gomega.NewWithT(t).Expect(pairs(suites.Premerge)).To(gomega.Equal(pairs(suites.Full)))
}

// A test must have the same function, and select it by the same numbers, whichever other tests are built with it.
func TestACallIsTheSameInAnyCompany(t *testing.T) {
	function := regexp.MustCompile(`(?s)STATIC [^\n]*_call_\d+\(.*?\n}\n`)
	selection := regexp.MustCompile(`case \d+:|kernel void \w+`)
	for _, family := range []string{"intel", "pocl"} {
		target := targetOf(device.OpenCL)
		target.Type, target.Family = "cpu", family
		batches := map[*suites.Batch][]*suites.Test{}
		for _, test := range collectiveTests(target, suites.Premerge, []size{8}) {
			if test.Batch != nil {
				batches[test.Batch] = append(batches[test.Batch], test)
			}
		}
		for batch, tests := range batches {
			whole := batch.Source(tests).Files[0].Text
			for _, test := range tests {
				alone := batch.Source([]*suites.Test{test}).Files[0].Text
				functions := function.FindAllString(alone, -1)
				gomega.NewWithT(t).Expect(functions).NotTo(gomega.BeEmpty(), test.ID)
				for _, text := range append(functions, selection.FindAllString(alone, -1)...) {
					if !strings.Contains(whole, text) {
						t.Fatalf("%s: the shared program lacks %q", test.ID, text)
					}
				}
			}
		}
	}
}

func TestEveryOperationIsTriedAsTheOnlyCall(t *testing.T) {
	g, subGroupCall := gomega.NewWithT(t), regexp.MustCompile(`\w*sub_group_\w+`)
	tried := map[string]bool{}
	for _, test := range collectiveTests(targetOf(device.OpenCL), suites.Premerge, []size{anySize}) {
		c := test.Data.(*check)
		if !c.form.onlyCall {
			continue
		}
		tried[c.op.Name] = true
		if test.Batch != nil {
			g.Expect(c.kernel.tests).To(gomega.HaveLen(1), test.ID)
			text := test.Batch.Source([]*suites.Test{test}).Files[0].Text
			g.Expect(subGroupCall.FindAllString(text, -1)).To(gomega.Equal(subGroupCall.FindAllString(c.spelling.Text, -1)), test.ID)
		}
	}
	// Some operations are Vulkan's alone.
	for _, test := range collectiveTests(targetOf(device.Vulkan), suites.Premerge, []size{anySize}) {
		if c := test.Data.(*check); c.form.onlyCall {
			tried[c.op.Name] = true
		}
	}
	g.Expect(tried).To(gomega.HaveLen(len(operations.All)))
}

func TestPairingFindsAnOrderThatFitsIfThereIsOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		n := 1 + random.IntN(12)
		hidden, extra := random.Perm(n), random.Uint64()
		fits := func(lane, position int) bool { return hidden[lane] == position || extra>>((lane*n+position)%64)&1 == 1 }
		positions := pairUp(n, fits)
		gomega.NewWithT(t).Expect(positions).To(gomega.ConsistOf(hidden))
		for lane, position := range positions {
			gomega.NewWithT(t).Expect(fits(lane, position)).To(gomega.BeTrue())
		}
	}
	gomega.NewWithT(t).Expect(pairUp(3, func(_, position int) bool { return position == 1 })).To(gomega.ConsistOf(0, 1, 2))
}

func TestBlameNamesOneOverload(t *testing.T) {
	const log = "Cannot find symbol _Z26sub_group_ballot_bit_countDv4_j in kernel library\n" +
		"Cannot find symbol _Z23_cl_sub_group_broadcasth in kernel library\n" +
		"Cannot find symbol _Z19sub_group_broadcastDv3_Dhj in kernel library\n" +
		"error: use of undeclared identifier 'get_sub_group_eq_mask'"
	var blamed []string
	for _, test := range collectiveTests(targetOf(device.OpenCL), suites.Full, []size{4}) {
		if test.Batch != nil && strings.HasSuffix(test.ID, "/sg4") && blames(log, test) {
			blamed = append(blamed, test.Params["op"]+" "+test.Params["type"])
		}
	}
	gomega.NewWithT(t).Expect(blamed).To(gomega.ConsistOf("ballot_bit_count uint32", "broadcast uint8", "broadcast halfx3", "eq_mask uint32"))
}

func TestShrinkingKeepsTheKindOfAShape(t *testing.T) {
	g := gomega.NewWithT(t)
	whole, partial := legalShrink(grid([]int{8, 3}, 2), 8, device.CUDA), legalShrink(grid([]int{12}, 2), 8, device.OpenCL)
	g.Expect(whole(grid([]int{8}))).To(gomega.BeTrue())
	g.Expect(whole(grid([]int{4, 3}))).To(gomega.BeFalse(), "a tile would be cut")
	g.Expect(whole(grid([]int{32}))).To(gomega.BeFalse())
	g.Expect(partial(grid([]int{3}))).To(gomega.BeTrue())
	g.Expect(partial(device.Range{Global: []int{7}, Local: []int{3}})).To(gomega.BeFalse())
}

func TestWorkGroupsOfAnUnevenRange(t *testing.T) {
	groups, local := workGroups(device.Range{Global: []int{3, 3}, Local: []int{2, 2}})
	gomega.NewWithT(t).Expect(groups).To(gomega.Equal([][]int{{0, 1, 3, 4}, {2, 5}, {6, 7}, {8}}))
	gomega.NewWithT(t).Expect(local).To(gomega.Equal([]int{0, 1, 0, 2, 3, 1, 0, 1, 0}))
}

// TestKernelsCompileForCUDA builds every spelling, type and form, for the warp and one size of tile.
func TestKernelsCompileForCUDA(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	target := cuda.Nominal()
	sizes := []size{anySize, 8}
	all := append(idTests(&target, sizes), collectiveTests(&target, suites.Full, sizes)...)
	for batch, tests := range runnable(t, all, target.Features()...) {
		err := cuda.Compile(batch.Source(tests), &target)
		if errors.Is(err, device.ErrAbsent) && os.Getenv("CI") != "true" {
			t.Skip(err)
		}
		gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred(), batch.Name)
	}
}

// A chained call is made in the launches of every test of its kernel, so it must be defined in all of them.
func TestAChainHoldsOnlyCallsThatAreDefinedInEachOfItsLaunches(t *testing.T) {
	g := gomega.NewWithT(t)
	for _, runtime := range []string{device.OpenCL, device.SYCL} {
		target := targetOf(runtime)
		target.Type, target.Family = "cpu", "intel"
		chains := map[*kernel]bool{}
		for _, test := range collectiveTests(target, suites.Full, []size{anySize, 8}) {
			if k := test.Data.(*check).kernel; k != nil && k.chained {
				chains[k] = true
			}
		}
		g.Expect(chains).NotTo(gomega.BeEmpty())
		for k := range chains {
			launched := map[*form]bool{}
			for _, test := range k.tests {
				launched[test.Data.(*check).form] = true
			}
			for _, test := range k.tests {
				c := test.Data.(*check)
				if c.form == constantForm || c.op.Is(operations.LocalPartner|operations.GlobalPartner|operations.ReadsBlock|operations.WritesBlock) ||
					launched[divergentForm] && (!c.op.Is(operations.Divergent) || c.spelling.Converged) || launched[partialForm] && c.spelling.Whole {
					t.Fatalf("%s: %s is chained in %s", runtime, test.ID, k.name)
				}
			}
		}
	}
}
