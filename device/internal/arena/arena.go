// Package arena places the buffers of launches in one allocation, which is copied in and out as a whole.
package arena

import (
	"fmt"

	"github.com/conformance/conformance/device"
)

// alignment is what cuMemAlloc promises, and the most that Vulkan may ask of a descriptor.
const alignment = 256

// Layout places the buffers of some launches in an arena. Arguments with the same Data share a place.
type Layout struct {
	// offsets is keyed by the first byte of Data.
	offsets map[*byte]int
	Buffers []device.Arg
	// Written counts the buffers, and WrittenBytes the bytes, that are copied back. They come first.
	Written, WrittenBytes int
	Size                  int
}

// LayOut gives each Buffer and ReadOnly argument a place.
func LayOut(launches []device.Launch) (*Layout, error) {
	l := &Layout{offsets: map[*byte]int{}}
	for _, kind := range []device.ArgKind{device.Buffer, device.ReadOnly} {
		l.Written, l.WrittenBytes = len(l.Buffers), l.Size
		for _, launch := range launches {
			for position, arg := range launch.Args {
				if arg.Kind != device.Local && (len(arg.Data) == 0 || arg.Origin < 0 || arg.Origin > len(arg.Data)) {
					return nil, fmt.Errorf("argument %d of %s has %d bytes and the origin %d", position, launch.Kernel, len(arg.Data), arg.Origin)
				}
				if arg.Kind == kind {
					l.place(arg)
				}
			}
		}
	}
	return l, nil
}

func (l *Layout) place(arg device.Arg) {
	if _, placed := l.offsets[&arg.Data[0]]; placed {
		return
	}
	origin := (l.Size + arg.Origin + alignment - 1) / alignment * alignment
	l.offsets[&arg.Data[0]] = origin - arg.Origin
	l.Buffers = append(l.Buffers, arg)
	l.Size = origin - arg.Origin + len(arg.Data)
}

// Offset is where the Data of an argument starts.
func (l *Layout) Offset(arg device.Arg) int { return l.offsets[&arg.Data[0]] }
