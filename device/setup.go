package device

import "errors"

// ErrSetUp marks a device that is there, but lacks something that any test on it needs, such as a compiler
// for its architecture. That is one failure of the run, so that the device cannot drop out unseen.
var ErrSetUp = errors.New("the device is not set up")
