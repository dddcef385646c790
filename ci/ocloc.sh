#!/usr/bin/env bash
# Starts the ocloc that ci/with has unpacked above this file's copy.
#
# Release 22.43 crashes where SPIR-V reads a built-in vector through a cast pointer, as DPC++ 2025
# writes it. Translating the module to LLVM and back leaves the same kernel with plain loads.
set -euo pipefail
root=$(dirname "$0")/..
for argument; do
  if [[ $argument == *.spv && -f $argument ]]; then
    llvm-spirv-19 -r --spirv-target-env=SPV-IR "$argument" -o "$argument.bc"
    llvm-spirv-19 --spirv-max-version=1.4 --spirv-ext=+all,-SPV_INTEL_memory_access_aliasing "$argument.bc" -o "$argument"
    rm "$argument.bc"
  fi
done
LD_LIBRARY_PATH=$root/usr/lib/x86_64-linux-gnu exec "$root/usr/bin/ocloc" "$@"
