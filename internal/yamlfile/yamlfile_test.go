package yamlfile

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestEverySyntaxErrorHasItsLine(t *testing.T) {
	for text, place := range map[string]string{
		"a: b: c":                "f:1: ",
		"a: 1\nb: c: d":          "f:2: ",
		"a: 1\r\nb: 2\r\nc: *d":  "f:3: unknown anchor",
		"a: 1\r\nb: \x01\r\n":    "f:2: control characters",
		"a: 1\nb: 2\nc: caf\xe9": "f:3: ",
	} {
		NewWithT(t).Expect(Parse("f", []byte(text))).Error().To(MatchError(HavePrefix(place)), "%q", text)
	}
}
