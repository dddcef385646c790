package cuda

import (
	"fmt"

	"github.com/conformance/conformance/device"
)

// alignment is what cuMemAlloc promises.
const alignment = 256

// layout places the buffers of some launches in an arena. Arguments with the same Data share a place.
type layout struct {
	// offsets is keyed by the first byte of Data.
	offsets map[*byte]int
	buffers []device.Arg
	// written counts the buffers, and writtenBytes the bytes, that are copied back. They come first.
	written, writtenBytes int
	size                  int
}

func layOut(launches []device.Launch) (*layout, error) {
	l := &layout{offsets: map[*byte]int{}}
	for _, kind := range []device.ArgKind{device.Buffer, device.ReadOnly} {
		l.written, l.writtenBytes = len(l.buffers), l.size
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

func (l *layout) place(arg device.Arg) {
	if _, placed := l.offsets[&arg.Data[0]]; placed {
		return
	}
	origin := (l.size + arg.Origin + alignment - 1) / alignment * alignment
	l.offsets[&arg.Data[0]] = origin - arg.Origin
	l.buffers = append(l.buffers, arg)
	l.size = origin - arg.Origin + len(arg.Data)
}

func (l *layout) offset(arg device.Arg) int { return l.offsets[&arg.Data[0]] }
