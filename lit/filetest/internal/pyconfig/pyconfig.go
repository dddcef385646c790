// Package pyconfig evaluates lit's Python configs with the user's Python.
package pyconfig

import (
	_ "embed" // for the script
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"

	"github.com/conformance/conformance/internal/host"
)

//go:embed evaluate.py
var evaluator string

// Request is a config, with what holds in its folder before it runs.
type Request struct {
	Path     string   `json:"path"`
	Suffixes []string `json:"suffixes"`
	Excludes []string `json:"excludes"`
	Features []string `json:"features"`
	// Names are substitutions that exist already, and Variables those of the environment that a test inherits.
	Names     []string          `json:"names"`
	Variables []string          `json:"variables"`
	Params    map[string]string `json:"params"`
	// Attributes are set on the outermost config.
	Attributes map[string]string `json:"attributes"`
}

// Settings is what holds after a config. Substitutions and Environment have only its changes.
type Settings struct {
	Name                         string
	Suffixes, Excludes, Features []string
	Requires, Unsupported        []string
	IsUnsupported                bool
	Substitutions, Environment   map[string]string
	// Asked are the features whose presence the config tested, and Literals its strings that could be features.
	Asked, Literals []string
	Error           string
}

// Interpreter is one Python process, which starts when it is first needed. Close it when done.
type Interpreter struct {
	// Timeout limits each config.
	Timeout  time.Duration
	command  *exec.Cmd
	group    *host.Group
	requests io.Writer
	replies  *json.Decoder
}

func (i *Interpreter) start() error {
	command := exec.Command(host.Python(), "-B", "-c", evaluator)
	requests, inErr := command.StdinPipe()
	replies, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	group, err := host.Start(command)
	if err == nil {
		i.command, i.group, i.requests, i.replies = command, group, requests, json.NewDecoder(replies)
	}
	return err
}

// Evaluate runs the last config of a chain, in which each inherits from the one before.
func (i *Interpreter) Evaluate(chain []Request) (*Settings, error) {
	path := chain[len(chain)-1].Path
	if i.command == nil {
		if err := i.start(); err != nil {
			return nil, fmt.Errorf("%s needs Python: %w", path, err)
		}
	}
	timer := time.AfterFunc(i.Timeout, i.group.Kill)
	settings := &Settings{}
	err := json.NewEncoder(i.requests).Encode(chain)
	if err == nil {
		err = i.replies.Decode(settings)
	}
	isInTime := timer.Stop()
	if err != nil || !isInTime {
		i.Close()
	}
	switch {
	case !isInTime:
		return nil, fmt.Errorf("%s did not finish in %v", path, i.Timeout)
	case errors.Is(err, io.EOF):
		return nil, fmt.Errorf("%s: %s ended before the config did", path, host.Python())
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case settings.Error != "":
		return nil, errors.New(settings.Error)
	}
	return settings, nil
}

// Close ends the process, and any that a config started.
func (i *Interpreter) Close() {
	if i.command != nil {
		i.group.Kill()
		_ = i.command.Wait() // It was killed.
		i.command = nil
	}
}
