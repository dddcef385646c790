package generated

import "github.com/conformance/conformance/internal/fault"

var faults = []*fault.Fault{}
