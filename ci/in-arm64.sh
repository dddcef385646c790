#!/usr/bin/env bash
# in-arm64.sh ROOT COMMAND... is in-tree.sh for a tree of arm64 programs. ci/with starts it in a user namespace of its
# own, where qemu can be made the handler of such programs with no effect on the machine. That needs Linux 6.7.
set -euo pipefail
handlers=$1/binfmt_misc
mkdir -p "$handlers"
mount --types binfmt_misc none "$handlers"
# An ELF executable or shared object whose machine is 183. The flag F opens qemu now, while it can still be seen.
magic='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
mask='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff'
printf '%s' ":arm64:M::$magic:$mask:$(command -v qemu-aarch64-static):F" >"$handlers/register"
exec "$(dirname "$0")/in-tree.sh" "$@"
