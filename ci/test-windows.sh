#!/usr/bin/env bash
# Tests the build for Windows under Wine: ci/with pocl wine -- ci/test-windows.sh SCRIPTS TESTS
# SCRIPTS matches the names of the CLI scripts to run, and TESTS the ids of the tests to run on the driver.
set -euo pipefail
scripts=$1 tests=$2 out=out/windows
export GOOS=windows GOARCH=amd64 CGO_ENABLED=0
# Go cannot remove a folder under Wine 8, so earlier runs have left theirs.
rm -rf "$out" "${WINEPREFIX:?}"/drive_c/users/*/Temp/*
mkdir -p "$out"

x86_64-w64-mingw32-gcc -shared -o "$out/icd.dll" device/opencl/testdata/icd.c
go test -count=1 -exec wine ./internal/host
TEST_ICD=$PWD/$out/icd.dll go test -count=1 -exec wine -run Registry ./device/opencl
go test -count=1 -exec wine -tags wine -ldflags '-s -w -checklinkname=0' -run "^TestScripts\$/$scripts" ./cmd/conformance/cli

go build -ldflags '-s -w' -o "$out/conformance.exe" ./cmd/conformance
wine "$out/conformance.exe" run --expect ci/known-defects.yaml --junit "$out/results.xml" --device opencl-pocl-cpu-0 --filter "$tests"

# Wine has no compiler, so the reproducer is built outside it.
wine "$out/conformance.exe" repro cmd/conformance/testdata/wrong.cl -o "$out/repro"
x86_64-w64-mingw32-gcc -Wall -Werror -idirafter /usr/include -o "$out/repro.exe" "$out/repro/repro.c" "$WINEPREFIX/drive_c/windows/system32/opencl.dll"
status=0
wine "$out/repro.exe" 2>"$out/repro.log" || status=$?
grep 'DEFECT SHOWN' "$out/repro.log"
[[ $status -eq 1 ]]
