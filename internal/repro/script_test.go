package repro_test

import "testing"

func TestScriptsShowDefectsOnlyOnTheirOwnDriver(t *testing.T) {
	need(t, "driver-pocl-7.1")
	alpha := reproduce(t, "image/read/CL_R/2d", pocl, "--max-time", "1ns")
	link := reproduce(t, "program/link/undefined-function", pocl, "--max-time", "1ns")
	rebuilt := reproduce(t, "program/compile/then-build", intel, "--max-time", "1ns")
	for faulty, correct := range map[*reproducer]*reproducer{alpha: rebuilt, link: rebuilt, rebuilt: link} {
		faulty.build()
		faulty.expectStatus(faulty.report, "", 1)
		faulty.expectStatus(correct.report, "0", 0)
	}
}
