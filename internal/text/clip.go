package text

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"
)

// headlineBytes bounds a Headline.
const headlineBytes = 240

// Clip keeps the head and the tail of a long text, limit bytes in all, and says how much it left out.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return joinEnds(s[:limit/2], s[len(s)-limit/2:], int64(len(s)))
}

// Excerpt is Clip for a person to read.
func Excerpt(s string, limit int) string { return Printable(Clip(s, limit)) }

// joinEnds drops the parts of characters that the two cuts left.
func joinEnds(head, tail string, total int64) string {
	if start := characterStart(head, len(head)-1); !utf8.FullRuneInString(head[start:]) {
		head = head[:start]
	}
	for dropped := 1; dropped < utf8.UTFMax && !utf8.RuneStart(tail[0]); dropped++ {
		tail = tail[1:]
	}
	return fmt.Sprintf("%s\n[... %d bytes left out ...]\n%s", head, total-int64(len(head)+len(tail)), tail)
}

// characterStart moves an offset back to where its character starts.
func characterStart(s string, offset int) int {
	for at := offset; at >= 0 && at > offset-utf8.UTFMax; at-- {
		if at == len(s) || utf8.RuneStart(s[at]) {
			return at
		}
	}
	return offset
}

// Headline is the start of a message: its first line, and the next as long as one ends in a colon.
func Headline(s string) string {
	s = strings.TrimSpace(s)
	var lines []string
	for line := range strings.Lines(s[:characterStart(s, min(len(s), 2*headlineBytes))]) {
		line = strings.TrimSpace(line)
		lines = append(lines, line)
		if !strings.HasSuffix(line, ":") {
			break
		}
	}
	s = OneLine(strings.Join(lines, " "))
	if len(s) <= headlineBytes {
		return s
	}
	return s[:characterStart(s, headlineBytes)] + "…"
}

// defaultLimit is what a Clipper keeps unless it is told otherwise.
const defaultLimit = 32 << 10

// Clipper is a writer that keeps the head and the tail of any amount of text.
// The zero value is ready, and it is safe for concurrent use.
type Clipper struct {
	// Limit is the number of bytes that are kept; 0 stands for 32 KiB.
	Limit int

	mutex      sync.Mutex
	head, tail []byte
	total      int64
}

func (c *Clipper) half() int {
	if c.Limit == 0 {
		return defaultLimit / 2
	}
	return c.Limit / 2
}

func (c *Clipper) Write(data []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	half := c.half()
	c.total += int64(len(data))
	room := min(len(data), half-len(c.head))
	c.head = append(c.head, data[:room]...)
	rest := data[room:]
	c.tail = append(c.tail, rest[max(0, len(rest)-half):]...)
	if len(c.tail) > 2*half {
		c.tail = append(c.tail[:0], c.tail[len(c.tail)-half:]...)
	}
	return len(data), nil
}

// Take returns the text so far, and forgets it.
func (c *Clipper) Take() string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	head, tail, total := string(c.head), string(c.tail[max(0, len(c.tail)-c.half()):]), c.total
	c.head, c.tail, c.total = nil, nil, 0
	if int64(len(head)+len(tail)) == total {
		return head + tail
	}
	return joinEnds(head, tail, total)
}
