package opencl

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl/internal/cl"
)

// version is ten times the major version plus the minor one.
type version int

func (v version) String() string { return fmt.Sprintf("%d.%d", v/10, v%10) }

// claims reads what a device says about itself, and keeps the first error. Only questions that
// the device must answer are put, so that a refusal cannot pass for a missing feature.
type claims struct {
	target
	err               error
	version, language version
	extensions        []string
}

func readClaims(found target) *claims {
	c := &claims{target: found}
	c.version = c.versionIn("CL_DEVICE_VERSION")
	c.extensions = strings.Fields(c.text("CL_DEVICE_EXTENSIONS"))
	c.language = 10
	switch {
	case c.version >= 30:
		for _, packed := range c.ask("CL_DEVICE_OPENCL_C_ALL_VERSIONS").Values {
			c.language = max(c.language, version(packed>>22*10+packed>>12&0x3FF))
		}
	case c.version >= 11:
		c.language = c.versionIn("CL_DEVICE_OPENCL_C_VERSION")
	}
	return c
}

func (c *claims) note(name string, err error) {
	if c.err == nil && err != nil {
		c.err = fmt.Errorf("%s: %w", name, err)
	}
}

func (c *claims) ask(name string) device.Answer {
	answer, err := c.property(cl.Params[name])
	c.note(name, err)
	return answer
}

func (t target) property(param cl.Param) (device.Answer, error) {
	if param.Subject == cl.OfPlatform {
		return t.api.Info(cl.GetPlatformInfo, param.Format, t.api.ID, param.Code)
	}
	return t.api.Info(cl.GetDeviceInfo, param.Format, t.id, param.Code)
}

func (c *claims) text(name string) string { return strings.TrimSpace(c.ask(name).Text) }

func (c *claims) number(name string) int64 {
	values := c.ask(name).Values
	if len(values) == 0 {
		c.note(name, errors.New("the answer is empty"))
		return 0
	}
	return values[0]
}

func (c *claims) flag(name string) bool { return c.number(name) != 0 }

func (c *claims) has(extension string) bool { return slices.Contains(c.extensions, extension) }

func (c *claims) hasFeature(name string) bool {
	return c.version >= 30 && slices.Contains(strings.Fields(c.text("CL_DEVICE_OPENCL_C_FEATURES")), name)
}

var versionPattern = regexp.MustCompile(`^OpenCL (?:C )?(\d)\.(\d)`)

func (c *claims) versionIn(name string) version {
	text := c.text(name)
	match := versionPattern.FindStringSubmatch(text)
	if match == nil {
		c.note(name, fmt.Errorf("%q does not start with a version of OpenCL", text))
		return 0
	}
	number, _ := strconv.Atoi(match[1] + match[2])
	return version(number)
}
