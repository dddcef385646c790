# The builds for Windows and arm64, on an x86-64 Linux machine. See docs/platforms.md.

.PHONY: wine wine-full arm64 arm64-full

# The test of fused arithmetic compiles with this flag, so everything else for arm64 does too, and shares its cache.
ARM64 := GOARCH=arm64 go
FUSIONS := -gcflags=github.com/conformance/conformance/...=-d=fmahash=vy

# Wine's OpenCL.dll has no callbacks and no separate compilation, and a Linux driver's printf does not reach a Windows pipe.
WINE_SLICE := subgroup/(reduce_add/float|shuffle/uint32)/sg8|math/exp/float|convert/uint32_sat/float|memory/(copy|fill|map)/buffer|program/build/failure
WINE_MORE := integer/mad_sat/int32|atomic/add/int32/global/classic/device|image/read/CL_RGBA/2d|program/binary/executable|generated/v1/arithmetic/0|xpti/event/marker/(type|status|profiling)

wine:
	ci/with pocl wine -- ci/test-windows.sh '^(supervise|hang|stop|run|windows)$$' '^($(WINE_SLICE))$$'

wine-full:
	GOOS=windows go vet ./...
	ci/with pocl wine -- ci/test-windows.sh . '^($(WINE_SLICE)|$(WINE_MORE))$$'

UNDER_QEMU := ci/with qemu-arm64 -- env $(ARM64) test $(FUSIONS) -count=1 -exec qemu-aarch64-static
ARM64_SLICE := math/exp/float|convert/uint32_sat/float|integer/mad_sat/int32|memory/(copy|fill|map)/buffer|generated/v1/arithmetic/0

arm64:
	$(ARM64) build $(FUSIONS) -o bin/conformance-arm64 ./cmd/conformance
	go test -count=1 -run Fused ./internal/determinism -compile
	$(UNDER_QEMU) ./internal/determinism ./internal/inputs ./internal/oracle ./internal/number

arm64-full: arm64
	$(ARM64) vet $(FUSIONS) ./...
	$(UNDER_QEMU) -run ReleasedPrograms ./internal/kernelgen/generate
	ci/with pocl-arm64 -- bin/conformance-arm64 run $(KNOWN) --junit out/arm64.xml --timeout 5m --filter '^($(ARM64_SLICE))$$'
