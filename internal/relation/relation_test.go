package relation

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

type action struct {
	Status      string
	Times       []struct{ At uint64 }
	Own         bool
	Began, Done time.Time
}

func TestARelationIsJudgedExactlyAndWrittenAsItReads(t *testing.T) {
	now := time.Now()
	a := &action{Status: "CL_SUCCESS", Times: []struct{ At uint64 }{{1 << 63}, {1<<63 + 1}}, Began: now, Done: now.Add(time.Millisecond)}
	elapsed := Field(&a.Done).Minus(Field(&a.Began))
	g := NewWithT(t)
	for text, c := range map[string]struct {
		Relation
		holds bool
	}{
		"Status == CL_SUCCESS && (Own || len(Times) == 2)": {Field(&a.Status).Is(Constant("CL_SUCCESS")).And(IsSet(&a.Own).Or(Length(&a.Times).Is(Number(2)))), true},
		"Times[0].At - Times[1].At == -1":                  {Field(&a.Times[0].At).Minus(Field(&a.Times[1].At)).Is(Number(-1)), true},
		"(Done - Began) * 1 / 3 == 333333":                 {elapsed.Scaled(1, 3).Is(Number(333333)), true},
		"5 - (Done - Began) >= 0":                          {Number(5).Minus(elapsed).AtLeast(Number(0)), false},
	} {
		g.Expect(c.Holds()).To(Equal(c.holds), text)
		g.Expect(c.Write(a).Text).To(Equal(text))
	}
	written := IsSet(&a.Own).Or(Length(&a.Times).Below(Number(2))).Write(a)
	g.Expect(written.Code).To(Equal("seen.Own || seen.Times_count < 2"))
	g.Expect(written.Values).To(Equal([]string{"Own = false", "len(Times) = 2"}))
	g.Expect(func() { IsSet(new(bool)).Write(a) }).To(PanicWith(ContainSubstring("not in the")))
}
