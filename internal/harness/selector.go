package harness

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
)

// Selector chooses devices by runtime, backend, id and ONEAPI_DEVICE_SELECTOR terms.
type Selector struct {
	runtimes, backends []string
	accept, discard    []term
}

// term is a device id, or a backend with a type, a number or *.
type term struct {
	text, id, backend, which string
}

// NewSelector checks the values of --runtime, --backend and --device.
func NewSelector(runtimeNames, backends, devices []string) (*Selector, error) {
	s := &Selector{runtimes: runtimeNames, backends: backends}
	if err := checkNames("runtime", runtimeNames, runtimes.Names()); err != nil {
		return nil, err
	}
	if err := checkNames("backend", backends, runtimes.Backends()); err != nil {
		return nil, err
	}
	for _, value := range devices {
		for text := range strings.SplitSeq(value, ";") {
			if err := s.addTerms(strings.TrimSpace(text)); err != nil {
				return nil, fmt.Errorf("--device %q: %w", value, err)
			}
		}
	}
	return s, nil
}

func checkNames(what string, names, legal []string) error {
	for _, name := range names {
		if !slices.Contains(legal, name) {
			return fmt.Errorf("there is no %s %q; choose from %s", what, name, strings.Join(legal, ", "))
		}
	}
	return nil
}

// addTerms reads a comma list, in which a backend and its ! last until the next one.
func (s *Selector) addTerms(text string) error {
	list, backend := &s.accept, ""
	for part := range strings.SplitSeq(text, ",") {
		part = strings.TrimSpace(part)
		name, negated := strings.CutPrefix(part, "!")
		before, which, hasBackend := strings.Cut(strings.ToLower(name), ":")
		if hasBackend || backend == "" {
			backend, list = "", &s.accept
			if negated {
				list = &s.discard
			}
		}
		if hasBackend {
			backend = before
			if err := checkNames("backend", []string{backend}, append([]string{"*"}, runtimes.Backends()...)); err != nil {
				return err
			}
		} else {
			which = before
		}
		_, notNumber := strconv.ParseUint(which, 10, 16)
		switch {
		case backend == "" && name != "":
			*list = append(*list, term{text: name, id: name})
		case backend != "" && (notNumber == nil || slices.Contains([]string{"*", "cpu", "gpu", "fpga", "accelerator"}, which)):
			*list = append(*list, term{text: backend + ":" + which, backend: backend, which: which})
		default:
			return fmt.Errorf("%q is neither a device id nor BACKEND:TYPE, as in opencl:cpu, cuda:* or level_zero:0", part)
		}
	}
	return nil
}

// Runtimes names the runtimes that can have a selected device, so that no other is loaded.
func (s *Selector) Runtimes() []string {
	return slices.DeleteFunc(runtimes.Names(), func(runtime string) bool {
		offers := func(backend string) bool {
			return backend == "*" || slices.Contains(runtimes.Traits(runtime).Backends, backend)
		}
		return !anyOrNone(s.runtimes, func(name string) bool { return name == runtime }) ||
			!anyOrNone(s.backends, offers) ||
			!anyOrNone(s.accept, func(t term) bool {
				if t.id != "" {
					// An id of no runtime is a slip, and the message for it lists every device.
					stem, _, _ := strings.Cut(t.id, "-")
					return stem == runtime || !slices.Contains(runtimes.Names(), stem)
				}
				return offers(t.backend)
			})
	})
}

func anyOrNone[T any](values []T, matches func(T) bool) bool {
	return len(values) == 0 || slices.ContainsFunc(values, matches)
}

func (t term) matches(d *device.Info, number int) bool {
	if t.id != "" {
		return t.id == d.ID
	}
	return (t.backend == "*" || t.backend == d.Backend) &&
		(t.which == "*" || t.which == d.Type || t.which == strconv.Itoa(number) || t.which == "fpga" && d.Type == "accelerator")
}

// Select keeps the chosen devices. The error names a runtime, backend or device that was asked for and is absent.
func (s *Selector) Select(devices []device.Info) (chosen []device.Info, absent error) {
	found := map[string]bool{}
	numbers := map[string]int{}
	for _, d := range devices {
		number := numbers[d.Runtime+":"+d.Backend]
		numbers[d.Runtime+":"+d.Backend]++
		matches := func(t term) bool { return t.matches(&d, number) }
		if !anyOrNone(s.runtimes, func(name string) bool { return name == d.Runtime }) ||
			!anyOrNone(s.backends, func(name string) bool { return name == d.Backend }) ||
			!anyOrNone(s.accept, matches) || slices.ContainsFunc(s.discard, matches) {
			continue
		}
		chosen = append(chosen, d)
		found["--runtime "+d.Runtime], found["--backend "+d.Backend] = true, true
		for _, t := range s.accept {
			found["--device "+t.text] = found["--device "+t.text] || matches(t)
		}
	}
	for _, asked := range s.requests() {
		if !found[asked] {
			return chosen, fmt.Errorf("no device matches %s", asked)
		}
	}
	return chosen, nil
}

// Narrows reports whether the user asked for particular devices.
func (s *Selector) Narrows() bool { return len(s.requests()) > 0 }

func (s *Selector) requests() []string {
	var asked []string
	for _, t := range s.accept {
		asked = append(asked, "--device "+t.text)
	}
	for _, name := range s.backends {
		asked = append(asked, "--backend "+name)
	}
	for _, name := range s.runtimes {
		asked = append(asked, "--runtime "+name)
	}
	return asked
}
