package text

import (
	"io"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestClipperKeepsHeadAndTailBetweenCharacters(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const half = defaultLimit / 2
	cut := regexp.MustCompile(`(?s)^(.*)\n\[\.\.\. (\d+) bytes left out \.\.\.\]\n(.*)$`)
	for range 100 {
		var built strings.Builder
		for size := random.IntN(5 * half); built.Len() < size; {
			built.WriteRune([]rune("aé€😀")[random.IntN(4)])
		}
		text := built.String()
		var output Clipper
		for rest := text; rest != ""; {
			n := min(len(rest), 1+random.IntN(1<<random.IntN(17)))
			_, _ = io.WriteString(&output, rest[:n])
			rest = rest[n:]
		}
		kept := output.Take()
		if clipped := Clip(text, defaultLimit); clipped != kept {
			t.Fatalf("Clip and Clipper disagree on %d bytes", len(text))
		}
		if len(text) <= 2*half {
			if kept != text {
				t.Fatalf("%d bytes were not kept whole", len(text))
			}
			continue
		}
		parts := cut.FindStringSubmatch(kept)
		head, tail := parts[1], parts[3]
		if !utf8.ValidString(kept) || !strings.HasPrefix(text, head) || !strings.HasSuffix(text, tail) ||
			min(len(head), len(tail)) <= half-utf8.UTFMax || parts[2] != strconv.Itoa(len(text)-len(head)-len(tail)) {
			t.Fatalf("%d bytes gave a head of %d, a tail of %d and %s left out", len(text), len(head), len(tail), parts[2])
		}
		if again := output.Take(); again != "" {
			t.Fatalf("Take kept %d bytes", len(again))
		}
	}
}
