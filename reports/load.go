package reports

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

// MaxFileSize is the size in bytes of the largest file that Load reads.
const MaxFileSize = 1 << 30

// Load reads a run from result JSON or from a journal, and sorts it. A journal's last line may be torn;
// what it planned and has no result for becomes UNRESOLVED, and sets Stopped.
func Load(path string) (*Run, error) {
	data, err := text.ReadFile(path, MaxFileSize)
	if err != nil {
		return nil, err
	}
	return parse(path, data)
}

// loader decodes one element at a time, to know the line of each.
type loader struct {
	path    string
	data    []byte
	decoder *json.Decoder
	run     Run
	planned []plannedItem
	// The offset of each key, device and result.
	keys, devices map[string]int
	results       map[item]int
	shared        *sharing
}

func parse(path string, data []byte) (*Run, error) {
	l := &loader{path: path, data: data, decoder: json.NewDecoder(bytes.NewReader(data))}
	l.keys, l.devices, l.results = map[string]int{}, map[string]int{}, map[item]int{}
	// Growing the list would hold it twice. A result that we write is longer than this, which bounds what nonsense can claim.
	const leastResultBytes = 100
	l.run.Results = make([]Result, 0, min(bytes.Count(data, []byte(`"result"`)), len(data)/leastResultBytes))
	l.shared = newSharing()
	if err := l.object(); err != nil {
		return nil, err
	}
	if err := l.checkKeys(); err != nil {
		return nil, err
	}
	if _, journal := l.keys["planned"]; journal {
		if err := l.journalLines(int(l.decoder.InputOffset())); err != nil {
			return nil, err
		}
		l.resolvePlan()
	} else if end := int(l.decoder.InputOffset()); len(bytes.TrimSpace(data[end:])) > 0 {
		return nil, l.errorAt(l.next(), errors.New("text follows the end of the run; to join runs, use conformance merge"))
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

// next is the offset of the next value.
func (l *loader) next() int {
	return len(l.data) - len(bytes.TrimLeft(l.data[l.decoder.InputOffset():], " \t\r\n,:"))
}

func (l *loader) errorAt(offset int, err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		err = fmt.Errorf("%q cannot be a JSON %s", strings.TrimPrefix(wrong.Field, "Run."), wrong.Value)
	} else if ok {
		err = fmt.Errorf("a JSON %s does not belong here", wrong.Value)
	}
	return fmt.Errorf("%s:%d: %w", l.path, 1+bytes.Count(l.data[:offset], []byte("\n")), err)
}

// decodeError places an error in the value that starts at offset.
func (l *loader) decodeError(offset int, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return l.errorAt(len(bytes.TrimRight(l.data, " \t\r\n")), errors.New("the file ends too soon; was it cut short?"))
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		// A decoder's offsets leave out what it read as tokens, so the text is scanned again.
		if exact, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(l.data, &struct{}{})); ok {
			offset, err = max(0, int(exact.Offset)-1), exact
		}
	}
	return l.errorAt(offset, err)
}

// delimiter reads one bracket or brace.
func (l *loader) delimiter(want json.Delim, otherwise string) error {
	offset := l.next()
	token, err := l.decoder.Token()
	if err != nil {
		return l.decodeError(offset, err)
	}
	if token != want {
		return l.errorAt(offset, errors.New(otherwise))
	}
	return nil
}

func (l *loader) object() error {
	if !bytes.HasPrefix(l.data[l.next():], []byte("{")) {
		return l.errorAt(0, errors.New("not a file of results: expected what conformance run --json writes, or its journal"))
	}
	if err := l.delimiter('{', "expected {"); err != nil {
		return err
	}
	for l.decoder.More() {
		offset := l.next()
		token, err := l.decoder.Token()
		if err != nil {
			return l.decodeError(offset, err)
		}
		key, _ := token.(string)
		if _, repeated := l.keys[key]; repeated {
			return l.errorAt(offset, fmt.Errorf("the key %q appears twice", text.Headline(key)))
		}
		l.keys[key] = offset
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
	offset := l.next()
	var value json.RawMessage
	if err := l.decoder.Decode(&value); err != nil {
		return l.decodeError(offset, err)
	}
	if key == "format" {
		if json.Unmarshal(value, &l.run.Format) != nil || l.run.Format != Format {
			return l.errorAt(offset, fmt.Errorf("the format is %s, and this release reads format %d", text.Headline(string(value)), Format))
		}
		return nil
	}
	member, err := json.Marshal(map[string]json.RawMessage{key: value})
	if err == nil {
		err = json.Unmarshal(member, &about{Run: &l.run})
	}
	if err != nil {
		return l.errorAt(offset, err)
	}
	return nil
}

func decodeList[T any](l *loader, key string, add func(element T, offset int) error) error {
	if err := l.delimiter('[', fmt.Sprintf("%q must be a list", key)); err != nil {
		return err
	}
	for l.decoder.More() {
		offset := l.next()
		var element T
		if err := l.decoder.Decode(&element); err != nil {
			return l.decodeError(offset, err)
		}
		if err := add(element, offset); err != nil {
			return l.errorAt(offset, err)
		}
	}
	return l.delimiter(']', "expected ]")
}
