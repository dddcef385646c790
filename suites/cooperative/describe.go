package cooperative

import (
	"fmt"
	"slices"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// DESCRIBE_GRID writes a work-item's rank, the grid's size, whether it leads, its id and the range.
const (
	rankField   = 0
	leaderField = 2
	gridFields  = 9
)

func (k kernel) eachDescription(t *suites.T, check func(*trial)) {
	k.eachGrid(t, blocks[k.Dimensions][:3], anyGroups, func(p plan, shape device.Range) {
		r := p.prepare(shape, nil, gridFields, 0)
		r.launch(t)
		check(r)
	})
}

// rank is a work-item's linear id in the grid.
func (r *trial) rank(t *suites.T, i int) int {
	if t.Info.Runtime == device.CUDA {
		// CUDA promises each thread a rank of its own, but no order.
		return min(int(r.out.At(i*gridFields+rankField)), r.shape.Items()-1)
	}
	id, size := position(r.shape, i)
	return (id[2]*size[1]+id[1])*size[0] + id[0]
}

// describesItsGrid checks what the object that stands for the whole grid says of each work-item.
func describesItsGrid(k kernel) func(*suites.T) {
	return func(t *suites.T) {
		k.eachDescription(t, func(r *trial) {
			n, ranks := r.shape.Items(), map[int]bool{}
			for i := range n {
				id, size := position(r.shape, i)
				ranks[r.rank(t, i)] = true
				row := suites.Lanes{Actual: r.out, Where: func() string {
					return fmt.Sprintf("work-item %v (the lanes are its rank, the grid's size, whether it leads, its id and the range)", id)
				}}
				for field, value := range slices.Concat([]int{r.rank(t, i), n, 0}, id[:], size[:]) {
					row.At, row.Want = append(row.At, i*gridFields+field), append(row.Want, suites.Exactly(uint64(value)))
				}
				row.Want[leaderField] = suites.Want{}
				t.Compare(row)
			}
			t.Expect(len(ranks)).To(Equal(n), "the number of distinct ranks")
		})
	}
}

// hasOneLeader wants the work-item of rank 0 to lead the grid, and no other.
func hasOneLeader(k kernel) func(*suites.T) {
	return func(t *suites.T) {
		k.eachDescription(t, func(r *trial) {
			row := suites.Lanes{Actual: r.out, Where: func() string { return "whether each work-item is the grid's leader" }}
			leaders := 0
			for i := range r.shape.Items() {
				leads := 1 - min(r.rank(t, i), 1)
				row.At, row.Want = append(row.At, i*gridFields+leaderField), append(row.Want, suites.Exactly(uint64(leads)))
				leaders += leads
			}
			t.Compare(row)
			// On CUDA the ranks are the kernel's own, and so may agree with any number of leaders.
			t.Expect(leaders).To(Equal(1), "the number of leaders")
		})
	}
}

// position gives the global id of the work-item that kernels number i, and the global size.
func position(shape device.Range, i int) (id, size [3]int) {
	size = [3]int{1, 1, 1}
	group, lane := i/shape.GroupItems(), i%shape.GroupItems()
	for d, extent := range shape.Local {
		size[d] = shape.Global[d]
		id[d] = group%(size[d]/extent)*extent + lane%extent
		group, lane = group/(size[d]/extent), lane/extent
	}
	return id, size
}

// knowsItCanSynchronise wants a cooperative launch to be told so.
func knowsItCanSynchronise(t *suites.T) {
	validityWords.eachGrid(t, oneBlockEach, anyGroups, func(p plan, shape device.Range) { p.expectValidity(t, shape, 1) })
}

// knowsItCannotSynchronise launches in the ordinary way more groups than can run at once. A barrier
// among them would hang, so a kernel that asks first must be told not to enter one.
func knowsItCannotSynchronise(t *suites.T) {
	for _, p := range validityWords.plans(t, oneBlockEach) {
		t.Case(p.String(), func() {
			// What a cooperative launch leaves behind must not carry over, whichever tests ran before.
			p.prepare(p.grid(1), nil, 1, 0).launch(t)
			p.expectValidity(t, p.gridAtLimit(t, 2*p.limit(t)), 0)
		})
	}
}

func (p plan) expectValidity(t *suites.T, shape device.Range, cooperative uint64) {
	r := p.prepare(shape, nil, 1, 0)
	request := r.request(t)
	request.Cooperative = cooperative == 1
	t.Launch(request, r.buffers()...)
	r.in = nil
	r.compare(t, slices.Repeat([]uint64{cooperative}, shape.Items()))
}
