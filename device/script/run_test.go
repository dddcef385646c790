package script

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

// fakeDriver refuses the function named refuse, makes the object 42, and lists what it is asked to do.
func fakeDriver(calls *[]string) API {
	return API{
		Invoke: func(function string, words []uintptr) (uintptr, error) {
			*calls = append(*calls, function)
			switch function {
			case "refuse":
				return 7, nil
			case "make":
				*Pointer[int32](words[len(words)-1]) = 0
				return 42, nil
			}
			return 0, nil
		},
		Failure: func(function string, status int32, _ bool) error {
			return &device.APIError{Call: function, Code: int(status), Name: "REFUSED"}
		},
		Drain: func() error {
			*calls = append(*calls, "drain")
			return nil
		},
	}
}

func TestARefusalEndsAScriptButNotItsCleaningUp(t *testing.T) {
	g, b := NewWithT(t), NewBuilder(nil)
	b.Own(b.Create("first", "handle", "make"), "release_first")
	b.Own(b.Create("second", "handle", "make"), "release_second")
	b.Call("refuse")
	b.Own(b.Create("third", "handle", "make"), "release_third")
	b.Always("let_go")
	var calls []string
	g.Expect(b.Run(fakeDriver(&calls))).To(MatchError(ContainSubstring("REFUSED")))
	g.Expect(calls).To(Equal([]string{"make", "make", "refuse", "let_go", "drain", "release_second", "release_first"}))
	g.Expect(b.Done).To(Equal(2))
}

func TestAToleratedRefusalIsStored(t *testing.T) {
	g, b := NewWithT(t), NewBuilder(nil)
	status := device.Arg{Data: make([]byte, 4)}
	b.Call("refuse")
	index := b.Tolerate(status)
	b.Call("go_on")
	var calls []string
	g.Expect(b.Run(fakeDriver(&calls))).To(Succeed())
	g.Expect(calls).To(ContainElement("go_on"))
	g.Expect(status.Data).To(Equal([]byte{7, 0, 0, 0}))
	g.Expect(b.Steps[index].Refusal).To(Equal("REFUSED"))
}

func TestACallThatStoresNoStatusFails(t *testing.T) {
	b := NewBuilder(nil)
	b.Create("object", "handle", "forget_status")
	NewWithT(t).Expect(b.Run(fakeDriver(new([]string)))).NotTo(Succeed())
}
