#!/usr/bin/env bash
# Runs the sh blocks of a page of the manual in an empty folder: ci/walk-through.sh docs/ci.md
# A command whose line ends in a comment must print those words, and may exit 1. Any other must succeed.
set -euo pipefail
# shellcheck source=ci/install.sh
source "$(dirname "${BASH_SOURCE[0]}")/install.sh"

page=$1
has_conda || { go_without "the drivers of $page" "its commands are not checked"; exit; }
installer=$(conda_tool)
# shellcheck disable=SC2016 # The backticks are Markdown's.
mapfile -t commands < <(sed -n '/^```sh$/,/^```$/{/^```/!p}' "$page")
[[ ${#commands[@]} -gt 0 ]] || die "$page has no sh block"

PATH=$PWD/bin:$PATH
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

for command in "${commands[@]}"; do
  echo "\$ $command"
  status=0
  eval "${command/#micromamba /\"$installer\" }" >output.log 2>&1 || status=$?
  if [[ $command == *' # '* ]]; then
    [[ $status -le 1 ]] && grep -qwF -- "${command##* # }" output.log && continue
  elif [[ $status -eq 0 ]]; then
    continue
  fi
  cat output.log
  echo "$page: that command did not do what the page says (exit status $status)" >&2
  exit 1
done
