package program

import (
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
)

const separateCompilation = "OpenCL API: Separate Compilation and Linking of Programs"

var compiling = table{
	name: "compile", spec: separateCompilation, requires: []string{hasLinker},
	rows: []row{
		{name: "object", body: onOpenCL(compiledObject)},
		{name: "failure", body: onOpenCL(failedCompile)},
		{name: "again", body: onOpenCL(recompile)},
		{name: "then-build", body: onOpenCL(compileThenBuild)},
		{name: "headers", body: onOpenCL(embeddedHeaders)},
		{name: "header-in-folder", body: onOpenCL(headerInFolder)},
		{name: "header-named-twice", body: onOpenCL(headerNamedTwice)},
		{name: "header-before-path", body: onOpenCL(headerBeforePath)},
		{name: "header-changed", body: onOpenCL(changedHeader)},
		{name: "header-missing", body: onOpenCL(missingHeader)},
		{name: "callback", body: onOpenCL(compileCallback(answering("1"), "CL_BUILD_SUCCESS", "CL_SUCCESS"))},
		{name: "callback-on-failure", body: onOpenCL(compileCallback(brokenSource, "CL_BUILD_ERROR", "CL_SUCCESS", "CL_COMPILE_PROGRAM_FAILURE"))},
	},
}

func compiledObject(s clCalls) {
	object := s.compiled(answering("VALUE"), "-D VALUE=3")
	s.expectBuildStatus("status", object, "CL_BUILD_SUCCESS")
	s.expectBinaryType("binary-type", object, "CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT")
	s.ExpectString("options", s.String(aboutBuild(object), "CL_PROGRAM_BUILD_OPTIONS"), "-D VALUE=3")
	s.expectNoKernel("kernel", object)
	s.expectNoKernelQueries(object)
}

func failedCompile(s clCalls) {
	object := s.compiled(brokenSource, "")
	s.ExpectStatus("error", "CL_COMPILE_PROGRAM_FAILURE")
	s.expectBuildStatus("status", object, "CL_BUILD_ERROR")
	s.ExpectWord("log", s.String(aboutBuild(object), "CL_PROGRAM_BUILD_LOG"), errorWord)
	s.expectBinaryType("binary-type", object, "CL_PROGRAM_BINARY_TYPE_NONE")
}

func recompile(s clCalls) {
	object := s.compiled(answering("VALUE"), "-D VALUE=1")
	first := s.link("", object)
	s.compile(object, "-D VALUE=2")
	s.expectAnswer("second", s.link("", object), 2)
	s.expectAnswer("first", first, 1)
}

func compileThenBuild(s clCalls) {
	program := s.compiled(answering("VALUE"), "-D VALUE=1")
	s.build(program, "-D VALUE=2")
	s.expectBinaryType("binary-type", program, "CL_PROGRAM_BINARY_TYPE_EXECUTABLE")
	s.expectAnswer("result", program, 2)
}

type header struct{ name, text string }

// linkWithHeaders compiles a source, with options that are a string or nil, and links it alone.
func (s clCalls) linkWithHeaders(text string, options any, headers ...header) script.Operand {
	var names []string
	var programs []script.Operand
	for _, h := range headers {
		names, programs = append(names, h.name), append(programs, s.source(h.text))
	}
	object := s.source(text)
	s.Call("clCompileProgram", object, 0, nil, options, len(headers), s.programs(programs...), s.texts("names", names...), nil, nil)
	return s.link("", object)
}

func embeddedHeaders(s clCalls) {
	program := s.linkWithHeaders("#include \"outer.h\"\n#include <angled.h>\n"+answering("OUTER", "twice(4)"), nil,
		header{"unused.h", brokenSource},
		header{"inner.h", "#define INNER 10\n"},
		header{"outer.h", "#include \"inner.h\"\n#define OUTER (INNER + 1)\n"},
		header{"angled.h", "int twice(int x) { return 2 * x; }"})
	s.expectAnswer("result", program, 11, 8)
}

func headerInFolder(s clCalls) {
	program := s.linkWithHeaders("#include <one/value.h>\n#include \"two/deep/value.h\"\n"+answering("ONE", "TWO"), nil,
		header{"one/value.h", "#define ONE 1\n"}, header{"two/deep/value.h", "#define TWO 2\n"})
	s.expectAnswer("result", program, 1, 2)
}

const includesValue = "#include \"value.h\"\n"

func headerNamedTwice(s clCalls) {
	program := s.linkWithHeaders(includesValue+answering("VALUE"), nil, header{"value.h", "#define VALUE 1\n"}, header{"value.h", "#define VALUE 2\n"})
	s.expectAnswer("first-is-used", program, 1)
}

func headerBeforePath(s clCalls) {
	path := s.IncludeOption("value.h", "#define VALUE 2\n")
	s.expectAnswer("embedded-is-used", s.linkWithHeaders(includesValue+answering("VALUE"), path, header{"value.h", "#define VALUE 1\n"}), 1)
}

// changedHeader catches a cache whose key leaves out the headers.
func changedHeader(s clCalls) {
	s.expectAnswer("first", s.linkWithHeaders(includesValue+answering("VALUE"), nil, header{"value.h", "#define VALUE 1\n"}), 1)
	s.expectAnswer("second", s.linkWithHeaders(includesValue+answering("VALUE"), nil, header{"value.h", "#define VALUE 2\n"}), 2)
}

// missingHeader names a header that only an earlier compilation had.
func missingHeader(s clCalls) {
	text := "#include \"given_once.h\"\n" + answering("1")
	s.linkWithHeaders(text, nil, header{"given_once.h", "\n"})
	object := s.compiled(text, "")
	s.ExpectStatus("error", "CL_COMPILE_PROGRAM_FAILURE")
	s.expectBuildStatus("status", object, "CL_BUILD_ERROR")
}

func compileCallback(text, buildStatus string, statuses ...string) func(clCalls) {
	return func(s clCalls) {
		object, record := s.source(text), s.newCallbackRecord()
		s.Call("clCompileProgram", object, 1, opencl.Device.Address(), nil, 0, nil, nil, opencl.OnProgram, record.pointer)
		s.ExpectStatus("error", statuses...)
		s.expectCallback(record, object, buildStatus)
	}
}
