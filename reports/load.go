package reports

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

// MaxFileSize is the size in bytes of the largest file that Load reads.
const MaxFileSize = 1 << 30

// Load reads a run from result JSON or from a journal, and sorts it. A journal's last line may be torn;
// what it planned and has no result for becomes UNRESOLVED, and sets Stopped.
func Load(path string) (*Run, error) {
	file, err := text.Open(path, MaxFileSize)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return parse(path, file, estimateResults(path))
}

// estimateResults reads a file once in advance, since a list that grows is held twice. A pipe can be read only once.
func estimateResults(path string) (count int) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	file, err := text.Open(path, MaxFileSize)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	for chunk := make([]byte, 1<<20); err == nil; {
		var n int
		n, err = io.ReadFull(file, chunk)
		// One more may lie across the end of the chunk.
		count += bytes.Count(chunk[:n], []byte(`"result"`)) + 1
	}
	// A result that we write is longer than this, which bounds what nonsense can claim.
	const leastResultBytes = 100
	return min(count, int(info.Size()/leastResultBytes))
}

// loader decodes one element at a time, to know the line of each and not to hold the whole text.
type loader struct {
	path    string
	window  *window
	decoder *json.Decoder
	run     Run
	planned []plannedItem
	// The line of each key, device and result.
	keys, devices map[string]int
	results       map[item]int
	shared        *sharing
}

func parse(path string, file io.Reader, expectedResults int) (*Run, error) {
	l := &loader{path: path, window: &window{source: file, firstLine: 1}, shared: newSharing()}
	l.decoder = json.NewDecoder(l.window)
	l.keys, l.devices, l.results = map[string]int{}, map[string]int{}, make(map[item]int, expectedResults)
	l.run.Results = make([]Result, 0, expectedResults)
	if err := l.object(); err != nil {
		return nil, err
	}
	if err := l.checkKeys(); err != nil {
		return nil, err
	}
	l.nextValue()
	if _, journal := l.keys["planned"]; journal {
		if err := l.journalLines(io.MultiReader(l.decoder.Buffered(), file), l.window.firstLine); err != nil {
			return nil, err
		}
		l.resolvePlan()
	} else if _, err := l.decoder.Token(); !errors.Is(err, io.EOF) || len(bytes.TrimSpace(l.window.text)) > 0 {
		return nil, l.errorAt(l.window.line(), errors.New("text follows the end of the run; to join runs, use conformance merge"))
	}
	if err := l.checkRun(); err != nil {
		return nil, err
	}
	run := l.run
	run.Sort()
	if slices.ContainsFunc(run.Results, func(result Result) bool { return result.needsCause() && result.Cause == "" }) {
		run.FindCauses()
	}
	return &run, nil
}

// nextValue comes before each call of the decoder.
func (l *loader) nextValue() { l.window.moveTo(l.decoder.InputOffset()) }

func (l *loader) errorAt(line int, err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		err = fmt.Errorf("%q cannot be a JSON %s", strings.TrimPrefix(wrong.Field, "Run."), wrong.Value)
	} else if ok {
		err = fmt.Errorf("a JSON %s does not belong here", wrong.Value)
	}
	return fmt.Errorf("%s:%d: %w", l.path, line, err)
}

// decodeError places an error in the current value.
func (l *loader) decodeError(err error) error {
	w := l.window
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return l.errorAt(w.lineAt(len(bytes.TrimRight(w.text, " \t\r\n"))), errors.New("the file ends too soon; was it cut short?"))
	}
	at := w.valueStart()
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		// A decoder's offsets leave out what it read as tokens, so the value is scanned again.
		again := json.NewDecoder(bytes.NewReader(w.text[at:])).Decode(new(json.RawMessage))
		if exact, ok := errors.AsType[*json.SyntaxError](again); ok {
			at, err = at+max(0, int(exact.Offset)-1), exact
		}
	}
	return l.errorAt(w.lineAt(at), err)
}

// delimiter reads one bracket or brace.
func (l *loader) delimiter(want json.Delim, otherwise string) error {
	l.nextValue()
	token, err := l.decoder.Token()
	if err != nil {
		return l.decodeError(err)
	}
	if token != want {
		return l.errorAt(l.window.line(), errors.New(otherwise))
	}
	return nil
}

func (l *loader) object() error {
	if token, _ := l.decoder.Token(); token != json.Delim('{') {
		return l.errorAt(1, errors.New("not a file of results: expected what conformance run --json writes, or its journal"))
	}
	for l.decoder.More() {
		l.nextValue()
		token, err := l.decoder.Token()
		if err != nil {
			return l.decodeError(err)
		}
		key, _ := token.(string)
		if _, repeated := l.keys[key]; repeated {
			return l.errorAt(l.window.line(), fmt.Errorf("the key %q appears twice", text.Headline(key)))
		}
		l.keys[key] = l.window.line()
		if err := l.member(key); err != nil {
			return err
		}
	}
	return l.delimiter('}', "expected }")
}

func (l *loader) member(key string) error {
	switch key {
	case "devices":
		return decodeList(l, key, l.addDevice)
	case "results":
		return decodeList(l, key, l.addResult)
	case "planned":
		return decodeList(l, key, l.addPlanned)
	}
	l.nextValue()
	var value json.RawMessage
	if err := l.decoder.Decode(&value); err != nil {
		return l.decodeError(err)
	}
	if key == "format" {
		if json.Unmarshal(value, &l.run.Format) != nil || l.run.Format != Format {
			return l.errorAt(l.window.line(), fmt.Errorf("the format is %s, and this release reads format %d", text.Headline(string(value)), Format))
		}
		return nil
	}
	member, err := json.Marshal(map[string]json.RawMessage{key: value})
	if err == nil {
		err = json.Unmarshal(member, &about{Run: &l.run})
	}
	if err != nil {
		return l.errorAt(l.window.line(), err)
	}
	return nil
}

func decodeList[T any](l *loader, key string, add func(element T, line int) error) error {
	if err := l.delimiter('[', fmt.Sprintf("%q must be a list", key)); err != nil {
		return err
	}
	for l.decoder.More() {
		l.nextValue()
		var element T
		if err := l.decoder.Decode(&element); err != nil {
			return l.decodeError(err)
		}
		line := l.window.line()
		if err := add(element, line); err != nil {
			return l.errorAt(line, err)
		}
	}
	return l.delimiter(']', "expected ]")
}
