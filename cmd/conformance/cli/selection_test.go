package cli

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestOnlyAnchoredFiltersLeaveSuitesUnlisted(t *testing.T) {
	for _, each := range []struct{ filters, suites []string }{
		{[]string{"^math/sin/float$", "^sort/"}, []string{"math", "sort"}},
		{[]string{"^math/", "sort/"}, nil},
		{[]string{"^math/a|^sort/b"}, nil},
		{[]string{"^math/?x"}, nil},
		{[]string{"(?i)^MATH/"}, nil},
		{[]string{"^"}, nil},
		{nil, nil},
	} {
		g, s := NewWithT(t), selection{}
		for _, filter := range each.filters {
			g.Expect(s.filter.Set(filter)).To(Succeed())
		}
		g.Expect(s.suitesToList()).To(Equal(each.suites), "%q", each.filters)
	}
}
