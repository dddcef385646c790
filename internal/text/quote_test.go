package text

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestMarkdownFencesOutlastTheText(t *testing.T) {
	g := NewWithT(t)
	const hostile = "``` \x1b[31m\n# heading"
	g.Expect(CodeBlock(hostile)).To(And(HavePrefix("````\n"), Not(ContainSubstring("\x1b"))))
	g.Expect(CodeSpan(hostile)).To(And(HavePrefix("```` "), Not(ContainSubstring("\n"))))
}

func TestBashReadsShellWordsBack(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune("a-= '\"$`\\*~#;\n\x1bé")
	words := make([]string, 500)
	for i := range words {
		for range random.IntN(6) {
			words[i] += string(alphabet[random.IntN(len(alphabet))])
		}
	}
	printed, err := exec.Command("bash", "-c", `printf '%s\0' `+ShellWords(words...)).Output()
	g := NewWithT(t)
	g.Expect(err).To(Succeed())
	g.Expect(string(printed)).To(Equal(strings.Join(words, "\x00") + "\x00"))
}
