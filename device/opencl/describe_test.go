package opencl

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestWhatOpenCLC20AddedFollowsTheLanguage(t *testing.T) {
	for _, c := range []struct {
		version, language version
		want              bool
	}{{12, 12, false}, {12, 20, true}, {20, 12, false}, {21, 20, true}} {
		claimed := &claims{version: c.version, language: c.language}
		NewWithT(t).Expect(claimed.addedIn20("CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT")).To(Equal(c.want), "%+v", c)
	}
}
