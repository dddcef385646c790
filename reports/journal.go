package reports

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/conformance/conformance/internal/host"
)

// Journal records results as they arrive, so that Load can read them after the process was killed.
// It is safe for concurrent use.
type Journal struct {
	mutex sync.Mutex
	file  *os.File
	err   error
}

// plannedItem is what a journal knows of a test before its result.
type plannedItem struct {
	Test   string            `json:"test"`
	Suite  string            `json:"suite"`
	Device string            `json:"device"`
	Params map[string]string `json:"params,omitempty"`
}

// CreateJournal starts a journal at path, which no other run may use until it is closed.
// Its first line holds the header,
// with any results that the header has, and the test, suite, device and parameters of each planned result.
func CreateJournal(path string, permissions fs.FileMode, header *Run, planned []Result) (*Journal, error) {
	first := struct {
		Format  int           `json:"format"`
		Planned []plannedItem `json:"planned"`
		Run
	}{Format, make([]plannedItem, len(planned)), *header}
	for i, result := range planned {
		first.Planned[i] = plannedItem{result.Test, result.Suite, result.Device, result.Params}
	}
	first.Devices, first.Results = append([]Device{}, header.Devices...), append([]Result{}, header.Results...)

	file, err := host.CreateExclusive(path, permissions)
	if err != nil {
		return nil, fmt.Errorf("cannot create the journal %s: %w", path, err)
	}
	if err := json.NewEncoder(file).Encode(first); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot create the journal %s: %w", path, err), file.Close())
	}
	return &Journal{file: file}, nil
}

// Add appends a result with one unbuffered write. After an error it writes
// no more, so that only the last line can be torn.
func (j *Journal) Add(result Result) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.err == nil {
		if err := json.NewEncoder(j.file).Encode(result.withoutNull()); err != nil {
			j.err = fmt.Errorf("cannot write the journal: %w", err)
		}
	}
	return j.err
}

// Close closes the journal and leaves its file. It returns the first error of any Add.
func (j *Journal) Close() error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return cmp.Or(j.err, j.file.Close())
}

// journalLines reads the results that follow a journal's header, which ends on the given line.
func (l *loader) journalLines(rest io.Reader, line int) error {
	// Only the last line may be torn, so this is an error once another follows.
	var torn error
	lines := bufio.NewScanner(rest)
	lines.Buffer(nil, MaxFileSize)
	for ; lines.Scan(); line++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		if torn != nil {
			return torn
		}
		var result Result
		err := json.Unmarshal(lines.Bytes(), &result)
		if _, isTorn := errors.AsType[*json.SyntaxError](err); isTorn {
			torn = l.errorAt(line, err)
			continue
		}
		if err == nil {
			err = l.addResult(result, line)
		}
		if err != nil {
			return l.errorAt(line, err)
		}
	}
	return lines.Err()
}

// resolvePlan gives every planned item without a result an UNRESOLVED one.
func (l *loader) resolvePlan() {
	const message = "the run ended before this test had a verdict"
	missing := 0
	for _, p := range l.planned {
		key := item{p.Test, p.Device}
		if _, done := l.results[key]; !done {
			missing++
			l.results[key] = l.keys["planned"]
			l.run.Results = append(l.run.Results, Result{Test: p.Test, Suite: p.Suite, Device: p.Device, Params: p.Params, Code: Unresolved, Message: message})
		}
	}
	if missing > 0 && l.run.Stopped == "" {
		l.run.Stopped = fmt.Sprintf("the journal ends with %d of %d planned results missing", missing, len(l.planned))
	}
}
