package sycl

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
)

const selectorVariable = "ONEAPI_DEVICE_SELECTOR"

// Selector is the value of ONEAPI_DEVICE_SELECTOR that leaves only info, which is one of the devices listed.
func Selector(info *device.Info, listed []device.Info) string {
	position, sameType := 0, 0
	for _, other := range listed {
		if other.Runtime != device.SYCL || other.Backend != info.Backend || other.Index == info.Index {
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
		return info.Backend + ":" + strings.Replace(info.Type, "accelerator", "fpga", 1)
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
