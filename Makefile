# make run     the suites on the pinned CPU drivers and the system's devices
#              INTEL=0 leaves Intel's runtime out, SYCL=1 adds DPC++, ARGS=... adds flags,
#              CONFORMANCE_ISA=native lets the CPU drivers choose their instruction set
# make test    lint, unit tests, CLI scripts, and the suites on the real runtimes
# make test-full, make bench   see docs/architecture.md

export CGO_ENABLED := 0

INTEL ?= 1
SYCL ?= 0
DRIVERS := pocl $(if $(filter 1,$(INTEL)),intel)
EVERYTHING := ci/with $(DRIVERS) debian-drivers system sycl nvrtc spirv gpu-compilers test-tools --
VULKAN := ci/with lavapipe vulkan-validation --
KNOWN := --expect ci/known-defects.yaml
REPORTS := --junit out/results.xml --json out/results.json --html out/report.html

.PHONY: build run test test-full lint unit suites vulkan alone selfcheck bench
.NOTPARALLEL:

build:
	go build -o bin/conformance ./cmd/conformance

run: build
	ci/with $(DRIVERS) lavapipe system $(if $(filter 1,$(SYCL)),sycl) -- bin/conformance run $(KNOWN) $(REPORTS) $(value ARGS)

test: lint unit selfcheck suites vulkan alone wine arm64

lint: vet-platforms
	go vet ./...
	ci/with linters -- golangci-lint run
	ci/with linters -- shellcheck -x .ci/run ci/with ci/*.sh ci/templates/*.sh
	ci/with linters -- actionlint ci/templates/github-actions.yml

# TestSuite is `conformance run` on one suite, which the suites target covers.
unit:
	$(VULKAN) $(EVERYTHING) go test -count=1 -timeout 20m -skip '^TestSuite$$' ./...
	ci/with nvrtc-12 test-tools -- go test -count=1 -run 'CUDAKernelsCompile|Bindings|Toolkit' ./cmd/conformance ./device/cuda/...

# The numeric suites run whole on Intel's driver, a third of them on PoCL, and a sample on every device.
NUMERIC := --suite math,integer,convert
NUMERIC_SAMPLE := '^(math/(exp|floor|frexp)/float|integer/(mad_sat|select)/int32|convert/(uint32_sat|int8_rtp)/float)$$'
# Every device runs the first two programs of each theme, and two devices run the rest.
GENERATED_SAMPLE := '^generated/.*/(1?[0-9]|2[0-3])$$'

# Images and programs run whole on Intel's driver, half of them on PoCL, and a sample on every device.
PROGRAMS := --suite image,program
PROGRAMS_SAMPLE := '^(image/(read|fill)/CL_RGBA/2d|program/(build/failure|link/objects|binary/executable))$$'

# Atomics and memory run whole on Intel's driver, memory on PoCL too, and a sample on every OpenCL device.
ATOMIC_SAMPLE := '^(atomic/add/int32/global/classic/device|memory/(copy|fill|map)/buffer|capability/extension/cl_.*)$$'

# A fixed third of the sub-group suite keeps the whole under 20 minutes on two cores.
suites: build
	$(EVERYTHING) bin/conformance run examples
	$(EVERYTHING) bin/conformance run $(KNOWN) $(REPORTS) --filter-out '^(subgroup|math|integer|convert|image|program|generated|atomic|memory|capability/extension)/'
	$(EVERYTHING) bin/conformance run $(KNOWN) --junit out/subgroup.xml --suite subgroup --shard 1/3
	$(EVERYTHING) bin/conformance run $(KNOWN) --junit out/numeric-intel.xml $(NUMERIC) --device opencl-intel-cpu-0
	$(EVERYTHING) bin/conformance run $(KNOWN) --junit out/numeric-pocl.xml $(NUMERIC) --device opencl-pocl-cpu-0 --shard 1/3
	$(EVERYTHING) bin/conformance run $(KNOWN) --junit out/numeric-sample.xml --filter $(NUMERIC_SAMPLE)
	$(EVERYTHING) bin/conformance run $(KNOWN) --junit out/programs-intel.xml $(PROGRAMS) --device opencl-intel-cpu-0
	$(EVERYTHING) bin/conformance run $(KNOWN) --junit out/programs-pocl.xml $(PROGRAMS) --device opencl-pocl-cpu-0 --shard 1/2
	$(EVERYTHING) bin/conformance run $(KNOWN) --junit out/programs-sample.xml --filter $(PROGRAMS_SAMPLE)
	$(EVERYTHING) bin/conformance run $(KNOWN) --junit out/atomic.xml --suite atomic --device opencl-intel-cpu-0
	$(EVERYTHING) bin/conformance run $(KNOWN) --junit out/memory.xml --suite memory --device opencl-intel-cpu-0,opencl-pocl-cpu-0
	$(EVERYTHING) bin/conformance run $(KNOWN) --junit out/atomic-sample.xml --filter $(ATOMIC_SAMPLE) --runtime opencl
	$(EVERYTHING) bin/conformance run $(KNOWN) --junit out/generated-sample.xml --filter $(GENERATED_SAMPLE)
	$(EVERYTHING) bin/conformance run $(KNOWN) --junit out/generated.xml --suite generated --filter-out $(GENERATED_SAMPLE) \
		--device opencl-intel-cpu-0,opencl-pocl-cpu-0

# The validation layer stops a worker at its first complaint, which fails the test. The small suites, which make
# calls of their own, run whole. Every other suite runs in part.
VALIDATED := VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation \
	VK_KHRONOS_VALIDATION_DEBUG_ACTION=VK_DBG_LAYER_ACTION_LOG_MSG,VK_DBG_LAYER_ACTION_BREAK \
	$(VULKAN) bin/conformance run $(KNOWN) --runtime vulkan
VULKAN_WHOLE := '^(capability|cooperative|image|xpti)/'
vulkan: build
	$(VALIDATED) --junit out/vulkan.xml --filter $(VULKAN_WHOLE)
	$(VALIDATED) --junit out/vulkan-sample.xml --filter-out $(VULKAN_WHOLE) --shard 1/5

# A sample of tests must get the same verdicts together as each in a process and a program of its own.
SAMPLE := --device opencl-intel-cpu-0,opencl-pocl-cpu-0 \
	--filter '^subgroup/(ge_mask|ballot|elect|shuffle|reduce_add|non_uniform_reduce_max|barrier_local|work_group_broadcast)/u?int32/sg(8|64)$$'
alone: build
	$(EVERYTHING) bin/conformance run $(KNOWN) $(SAMPLE) --json out/together.json
	$(EVERYTHING) bin/conformance run $(KNOWN) $(SAMPLE) --json out/alone.json --isolate
	bin/conformance diff out/together.json out/alone.json
	bin/conformance diff out/alone.json out/together.json

selfcheck: build
	$(EVERYTHING) bin/conformance selfcheck $(KNOWN) --device opencl-intel-cpu-0 --sample 12

test-full: lint unit build wine-full arm64-full
	ci/with sycl gpu-compilers -- go test ./cmd/conformance -timeout 0 -run CompileForGPUs -gpu-tests . -gpu-level full
	$(VULKAN) $(EVERYTHING) bin/conformance selfcheck $(KNOWN) --device opencl-intel-cpu-0,sycl-opencl-intel-cpu-0,vulkan-lavapipe-cpu-0
	$(VULKAN) $(EVERYTHING) bin/conformance run --level full $(KNOWN) $(REPORTS) $(value ARGS)

bench:
	ci/with pocl intel lavapipe sycl piglit test-tools -- go test -run '^$$' -bench . -benchtime 1x -timeout 0 -p 1 ./cmd/conformance/cli ./reports

include ci/platforms.mk
