package program

import (
	"fmt"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
)

// versions are those that -cl-std can name, as __OPENCL_C_VERSION__ gives them.
var versions = []int{110, 120, 200, 300, 310}

func languageVersions() table {
	rows := []row{
		{name: "default", requires: []string{"opencl-c-1.2"}, body: onOpenCL(defaultLanguage)},
		{name: "macros", body: onOpenCL(predefinedMacros)},
		{name: "generic-address-space", requires: []string{since20("__opencl_c_generic_address_space")}, body: onOpenCL(genericPointers)},
	}
	for _, version := range versions {
		rows = append(rows, row{name: languageName(version), body: onOpenCL(chooseLanguage(version))})
	}
	return table{name: "language", spec: compilerOptions + "; OpenCL C: Preprocessor Directives and Macros", requires: []string{hasCompiler}, rows: rows}
}

// since20 is the tag for a feature that OpenCL C 2.0 required, and 3.0 made optional.
func since20(feature string) string { return feature + " || opencl-2.0 && opencl-c-2.0 && !opencl-3.0" }

func languageName(version int) string { return fmt.Sprintf("CL%d.%d", version/100, version/10%10) }

// listsLanguage asks a device of OpenCL 3.0 for its list, since that may leave 2.0 out.
func (s clCalls) listsLanguage(version int) bool {
	if !s.T.Info.Has("opencl-3.0") {
		return s.T.Info.Has("opencl-c-" + strings.TrimPrefix(languageName(version), "CL"))
	}
	answer, err := s.T.Device().Query(device.Query{Name: "CL_DEVICE_OPENCL_C_ALL_VERSIONS"})
	s.T.Must(err)
	return slices.ContainsFunc(answer.Values, func(packed int64) bool { return int(packed>>22*100+packed>>12&0x3FF*10) == version })
}

func chooseLanguage(version int) func(clCalls) {
	return func(s clCalls) {
		// The macro came with OpenCL C 1.2.
		text := "#ifndef __OPENCL_C_VERSION__\n#define __OPENCL_C_VERSION__ 110\n#endif\n" + answering("__OPENCL_C_VERSION__")
		program := s.built(text, "-cl-std="+languageName(version))
		if s.listsLanguage(version) {
			s.expectAnswer("version", program, version)
			return
		}
		s.ExpectStatus("unlisted", "CL_BUILD_PROGRAM_FAILURE", "CL_INVALID_BUILD_OPTIONS")
	}
}

func defaultLanguage(s clCalls) {
	s.expectAnswer("version", s.built(answering("__OPENCL_C_VERSION__"), ""), 120)
}

// predefinedMacros checks that what the preprocessor says agrees with what the device does.
func predefinedMacros(s clCalls) {
	deviceVersion := 100
	for _, version := range []int{110, 120, 200, 210, 220, 300, 310} {
		if s.T.Info.Has("opencl-" + strings.TrimPrefix(languageName(version), "CL")) {
			deviceVersion = version
		}
	}
	images := 0
	if s.T.Info.Has("aspect-image") {
		images = 1
	}
	program := s.built(clSource("macros"), "")
	s.expectOutput("__OPENCL_VERSION__", s.Kernel(program, "device_version"), deviceVersion)
	s.expectOutput("others", s.Kernel(program, "others"), images, int(s.T.Ask(device.Query{Name: "CL_DEVICE_ENDIAN_LITTLE"})), 100, 500, 1)
}

func genericPointers(s clCalls) {
	s.expectAnswer("result", s.built(clSource("generic"), newestLanguage(s.T.Info)), 11, 21, 31, 11, 21, 31)
}
