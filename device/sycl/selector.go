package sycl

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
)

const selectorVariable = "ONEAPI_DEVICE_SELECTOR"

func (syclRuntime) Show(target *device.Info, listed []device.Info) device.View {
	if target.Runtime != device.SYCL {
		return device.View{Env: []string{selectorVariable + "=" + target.Backend + ":" + selectorType(target)}}
	}
	env := slices.DeleteFunc(slices.Clone(target.Driver.Env), func(pair string) bool { return strings.HasPrefix(pair, selectorVariable+"=") })
	return device.View{Env: append(env, selectorVariable+"="+Selector(target, listed))}
}

func selectorType(info *device.Info) string {
	return strings.Replace(info.Type, "accelerator", "fpga", 1)
}

// Missing wants a device for each term of the user's selector, and any device of a compiler that they named.
func (r syclRuntime) Missing(listed []device.Info) error {
	filter := os.Getenv(selectorVariable)
	for _, term := range selectorTerm.FindAllStringSubmatch(strings.ToLower(filter), -1) {
		discards, backend, items := term[1] == "!", term[2], strings.Split(term[3], ",")
		if discards {
			continue
		}
		ofBackend := slices.DeleteFunc(slices.Clone(listed), func(d device.Info) bool { return backend != "*" && d.Backend != backend })
		numbers, _ := selectedNumbers(filter, backend)
		for _, item := range items {
			isType := slices.Contains([]string{"cpu", "gpu", "fpga"}, item)
			matches := func(d device.Info) bool { return !isType || selectorType(&d) == item }
			if !slices.ContainsFunc(ofBackend, matches) || len(ofBackend) < len(numbers) {
				return fmt.Errorf("no SYCL device matches %s:%s in %s", backend, term[3], selectorVariable)
			}
		}
	}
	if len(listed) == 0 && (r.named != "" || r.bundle != "" || filter != "") {
		return errors.New("the SYCL runtime finds no device")
	}
	return nil
}

// selects reports whether the user's selector may leave a device of a backend.
func selects(backend string) bool {
	keepsAny, keepsBackend := false, false
	for _, term := range selectorTerm.FindAllStringSubmatch(strings.ToLower(os.Getenv(selectorVariable)), -1) {
		isOfBackend := term[2] == backend || term[2] == "*"
		if term[1] == "!" && isOfBackend && term[3] == "*" {
			return false
		}
		if term[1] != "!" {
			keepsAny, keepsBackend = true, keepsBackend || isOfBackend
		}
	}
	return keepsBackend || !keepsAny
}

// onlyOpenCL is the user's selector without the other backends.
func onlyOpenCL() string {
	selector := cmp.Or(os.Getenv(selectorVariable), "opencl:*")
	for _, backend := range backends {
		if backend != device.OpenCL {
			selector += ";!" + backend + ":*"
		}
	}
	return selector
}

// Selector is the value of ONEAPI_DEVICE_SELECTOR that leaves only info, which is one of the devices listed.
func Selector(info *device.Info, listed []device.Info) string {
	position, sameType := 0, 0
	for _, other := range listed {
		if other.Runtime != device.SYCL || other.Driver.Beneath != info.Driver.Beneath || other.Backend != info.Backend || other.Index == info.Index {
			continue
		}
		if other.Index < info.Index {
			position++
		}
		if other.Type == info.Type {
			sameType++
		}
	}
	// The runtime numbers devices before it filters them, so the user's own filter shifts the positions.
	filter := os.Getenv(selectorVariable)
	chosen, discarded := selectedNumbers(filter, info.Backend)
	switch {
	case position < len(chosen):
		position = chosen[position]
	case len(discarded) > 0:
		for _, number := range discarded {
			if number <= position {
				position++
			}
		}
	case filter != "" && sameType == 0:
		return info.Backend + ":" + selectorType(info)
	}
	return info.Backend + ":" + strconv.Itoa(position)
}

var selectorTerm = regexp.MustCompile(`(!?)([\w*]+):([^;]*)`)

// selectedNumbers gives, in order, the device numbers of a backend that a selector keeps and discards.
func selectedNumbers(selector, backend string) (chosen, discarded []int) {
	for _, term := range selectorTerm.FindAllStringSubmatch(selector, -1) {
		for item := range strings.SplitSeq(term[3], ",") {
			number, err := strconv.Atoi(item)
			switch {
			case err != nil, term[2] != backend && term[2] != "*":
			case term[1] == "!":
				discarded = append(discarded, number)
			default:
				chosen = append(chosen, number)
			}
		}
	}
	chosen = slices.DeleteFunc(chosen, func(number int) bool { return slices.Contains(discarded, number) })
	slices.Sort(chosen)
	slices.Sort(discarded)
	return slices.Compact(chosen), slices.Compact(discarded)
}
