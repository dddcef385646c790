package assert

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestAMessageOfAnotherFormNeedsEveryFact(t *testing.T) {
	g := NewWithT(t)
	failed := failure{site: site{"single.cpp", 41, "body", "fails[i] != 1"}, global: id{9, 5, 2}, local: id{1, 1, 0}}
	o := oracle{failures: []failure{failed}, anyForm: true}
	const message = "device assertion (fails[i] != 1) in body, single.cpp line 41\n  item x=9 y=5 z=2, local x=1 y=1 z=0\n"
	g.Expect(o.judge(message)).To(Succeed())
	for right, wrong := range map[string]string{"!= 1": "!= 2", "body": "main", "single": "other", "41": "42", "x=9": "x=8", "z=0": "z=1"} {
		g.Expect(o.judge(strings.Replace(message, right, wrong, 1))).NotTo(Succeed(), wrong)
	}
	o.anyForm = false
	g.Expect(o.judge(message)).NotTo(Succeed())
}
