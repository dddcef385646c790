package suites

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/reports"
)

// acceptsAll is a driver whose every call succeeds. It leaves a status as the test initialised it.
type acceptsAll struct{ device.Device }

func (acceptsAll) Perform(action device.Action) error {
	s := action.(*script.Script)
	s.Done = len(s.Steps)
	return nil
}

func TestAWrongStatusLeavesTheNextTestToANewWorker(t *testing.T) {
	g := NewWithT(t)
	session := &Session{Info: &device.Info{}, Open: func() (device.Device, error) { return acceptsAll{}, nil }}
	try := func(status int64) (facts reports.Facts, endsWorker bool) {
		verdict := session.Try(&Test{ID: "s/copy", Body: func(t *T) {
			s := t.NewScript(map[string]int64{"WANTED": status})
			s.Call("copy")
			s.ExpectStatus("status", "WANTED")
			s.Run()
		}})
		g.Expect(verdict.Broken).To(BeEmpty())
		for _, failure := range verdict.Failures {
			facts = failure.Facts
		}
		return facts, verdict.EndsWorker()
	}
	facts, endsWorker := try(-30)
	g.Expect(facts).To(Equal(reports.Facts{Check: reports.CheckRefusal, Call: "copy"}))
	g.Expect(endsWorker).To(BeTrue())
	facts, endsWorker = try(Int32.Int(Poison(Int32)))
	g.Expect(facts).To(BeZero())
	g.Expect(endsWorker).To(BeFalse())
}
