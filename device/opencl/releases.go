package opencl

import (
	"cmp"

	"github.com/conformance/conformance/device"
)

// checkedReleases fails each request in which the driver refused to release an object.
// Such a refusal comes before the request's own error, which a test may be expecting.
type checkedReleases struct{ *openDevice }

func (c checkedReleases) checked(err error) error { return cmp.Or(c.api.RefusedRelease(), err) }

func (c checkedReleases) Build(source device.Source) (device.Program, error) {
	built, err := c.openDevice.Build(source)
	return built, c.checked(err)
}

func (c checkedReleases) Launch(launch device.Launch) error {
	return c.checked(c.openDevice.Launch(launch))
}

func (c checkedReleases) Query(query device.Query) (device.Answer, error) {
	answer, err := c.openDevice.Query(query)
	return answer, c.checked(err)
}

func (c checkedReleases) Perform(action device.Action) error {
	return c.checked(c.openDevice.Perform(action))
}

func (c checkedReleases) Close() error { return c.checked(c.openDevice.Close()) }
