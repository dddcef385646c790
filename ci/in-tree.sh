#!/usr/bin/env bash
# in-tree.sh ROOT COMMAND... runs a command with ROOT as its root folder, in which it still sees the working
# folder and the temporary one. ci/with starts it in a mount namespace of its own, so nothing stays mounted.
set -euo pipefail
root=$1
shift
for folder in /dev /proc /sys "${TMPDIR:-/tmp}" "$PWD"; do
  mkdir -p "$root$folder"
  mount --rbind "$folder" "$root$folder"
done
exec unshare --root "$root" --wd "$PWD" "$@"
