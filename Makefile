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

.PHONY: build run test test-full lint unit suites vulkan alone selfcheck walk-throughs bench
.NOTPARALLEL:

build:
	go build -o bin/conformance ./cmd/conformance

run: build
	ci/with $(DRIVERS) lavapipe system $(if $(filter 1,$(SYCL)),sycl) -- bin/conformance run $(KNOWN) $(REPORTS) $(value ARGS)

test: lint unit selfcheck suites vulkan alone walk-throughs wine arm64

lint:
	go vet ./...
	ci/with linters -- golangci-lint run
	ci/with linters -- shellcheck -x .ci/run ci/with ci/*.sh ci/templates/*.sh
	ci/with linters -- actionlint ci/templates/github-actions.yml

# TestSuite is `conformance run` on one suite, which the suites target covers. The second command compiles
# every suite with NVRTC 12, so the first, with NVRTC 13, leaves the large ones to test-full.
SKIPPED := ^TestSuite$$|CUDAKernelsCompile/^(subgroup|math|integer|convert|atomic|image)$$
unit:
	$(VULKAN) $(EVERYTHING) go test -count=1 -timeout 20m -skip '$(SKIPPED)' ./...
	ci/with nvrtc-12 test-tools -- go test -count=1 -run 'CUDAKernelsCompile|Bindings|Toolkit' ./cmd/conformance ./device/cuda/...

# The whole default level takes too long on two cores, so these are samples. `make run` has it all.
RUN := $(EVERYTHING) bin/conformance run $(KNOWN)
PINNED := opencl-intel-cpu-0,opencl-pocl-cpu-0
# One test of each of eight suites, for the devices that are slow or old: SYCL's and Debian's.
FEW := subgroup/reduce_add/int32/sg8|math/exp/float|integer/mad_sat/int32|convert/uint32_sat/float
FEW := $(FEW)|atomic/add/int32/global/classic/device|memory/copy/buffer|image/read/CL_RGBA/2d
FEW := $(FEW)|program/link/objects
suites: build
	$(EVERYTHING) bin/conformance run examples
	$(RUN) $(REPORTS) --device opencl-intel-cpu-0 --level smoke
	$(RUN) --junit out/pocl.xml --device opencl-pocl-cpu-0 --level smoke --shard 1/2
	$(RUN) --junit out/every-device.xml --filter '^($(FEW))$$'
	$(RUN) --junit out/sycl.xml --runtime sycl --suite sort,assert,xpti,cooperative,capability --level smoke --shard 1/2
	$(RUN) --junit out/spirv.xml --device $(PINNED) --via spirv --filter '^($(FEW)|generated/.*/[0-3])$$'

# The validation layer stops a worker at its first complaint, which fails the test. The small suites, which make
# calls of their own, run whole. Every other suite runs in part.
VALIDATED := VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation \
	VK_KHRONOS_VALIDATION_DEBUG_ACTION=VK_DBG_LAYER_ACTION_LOG_MSG,VK_DBG_LAYER_ACTION_BREAK \
	$(VULKAN) bin/conformance run $(KNOWN) --runtime vulkan
VULKAN_WHOLE := '^(capability|cooperative|image|xpti)/'
vulkan: build
	$(VALIDATED) --junit out/vulkan.xml --filter $(VULKAN_WHOLE)
	$(VALIDATED) --junit out/vulkan-sample.xml --filter-out $(VULKAN_WHOLE) --shard 1/8

# A sample of tests must get the same verdicts together as each in a process and a program of its own.
SAMPLE := --device $(PINNED) \
	--filter '^subgroup/((ge_mask|work_group_broadcast)/uint32/sg64|(ballot|elect|shuffle|reduce_add|non_uniform_reduce_max|barrier_local)/int32/sg8)$$'
alone: build
	$(RUN) $(SAMPLE) --json out/together.json
	$(RUN) $(SAMPLE) --json out/alone.json --isolate
	bin/conformance diff out/together.json out/alone.json
	bin/conformance diff out/alone.json out/together.json

selfcheck: build
	$(EVERYTHING) bin/conformance selfcheck $(KNOWN) --device opencl-intel-cpu-0 --sample 12

walk-throughs: build
	ci/walk-through.sh docs/ci.md
	ci/with pocl -- ci/walk-through.sh docs/getting-started.md

test-full: SKIPPED := ^TestSuite$$
test-full: lint unit build wine-full arm64-full
	ci/with sycl gpu-compilers -- go test ./cmd/conformance -timeout 0 -run CompileForGPUs -gpu-tests . -gpu-level full
	$(VULKAN) $(EVERYTHING) bin/conformance selfcheck $(KNOWN) --device opencl-intel-cpu-0,sycl-opencl-intel-cpu-0,vulkan-lavapipe-cpu-0
	$(VULKAN) $(EVERYTHING) bin/conformance run --level full $(KNOWN) $(REPORTS) $(value ARGS)

bench:
	ci/with pocl intel lavapipe sycl piglit test-tools -- go test -run '^$$' -bench . -benchtime 1x -timeout 0 -p 1 ./cmd/conformance/cli ./reports

include ci/platforms.mk
