package reports

import (
	"bytes"
	"io"
)

// window passes a file to a decoder, and keeps only the part from the current value on, to tell its line.
type window struct {
	source io.Reader
	text   []byte
	// offset and firstLine are those of the first byte of text.
	offset    int64
	firstLine int
}

func (w *window) Read(into []byte) (int, error) {
	n, err := w.source.Read(into)
	w.text = append(w.text, into[:n]...)
	return n, err
}

// moveTo forgets what comes before an offset in the file.
func (w *window) moveTo(offset int64) {
	length := int(offset - w.offset)
	w.text, w.offset, w.firstLine = w.text[length:], offset, w.lineAt(length)
}

func (w *window) lineAt(index int) int {
	return w.firstLine + bytes.Count(w.text[:index], []byte("\n"))
}

// valueStart is the index of the first value in the window, once the decoder has read it.
func (w *window) valueStart() int { return len(w.text) - len(bytes.TrimLeft(w.text, " \t\r\n,:")) }

// line is that of the first value.
func (w *window) line() int { return w.lineAt(w.valueStart()) }
