# shellcheck shell=bash
# How ci/with installs packages: from conda-forge into the user's cache, and from Debian.

cache=${CONFORMANCE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/conformance}

say() { echo "ci/with: $*" >&2; }

die() {
  say "$@"
  exit 2
}

# go_without WHAT CONSEQUENCE. Under CI nothing may be missing from a green run.
go_without() {
  [[ -z ${CI:-} ]] || die "$1 cannot be installed here, and CI must not go without it"
  say "going without $1, which cannot be installed here: $2"
}

conda_tool() { command -v micromamba || command -v mamba || command -v conda; }

has_conda() {
  conda_tool >/dev/null && return
  [[ -n ${told_of_conda:-} ]] || say "none of micromamba, mamba and conda is on PATH"
  told_of_conda=1
  return 1
}

# conda_install NAME PACKAGE... sets prefix to an environment that has the packages.
conda_install() {
  prefix=$cache/envs/$1
  shift
  has_conda || die "cannot install $*"
  mkdir -p "$cache/envs"
  (
    flock 9
    # The list is written last, so an install that was cut short starts again.
    [[ -f $prefix/packages.txt && $(<"$prefix/packages.txt") == "$*" ]] && exit
    say "installing $* into $prefix"
    rm -rf "$prefix"
    "$(conda_tool)" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
    echo "$*" >"$prefix/packages.txt"
  ) 9>"$prefix.lock"
}

debian_install() {
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  [[ $EUID -eq 0 ]] || as_root=(sudo)
  say "installing Debian's ${missing[*]}"
  if ! { "${as_root[@]}" apt-get -qq update &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}"; } >&2; then
    go_without "${missing[*]}" "install your distribution's equivalents, or the tests that need them are skipped"
  fi
}

# debian_tree NAME RELEASE PACKAGE,... [OPTION...] sets prefix to a root folder that has packages of another
# release or architecture of Debian. The options are for mmdebstrap.
debian_tree() {
  prefix=$cache/trees/$1
  mkdir -p "$cache/trees"
  (
    flock 9
    [[ -f $prefix/packages.txt && $(<"$prefix/packages.txt") == "$2 $3" ]] && exit
    debian_install mmdebstrap
    say "installing $3 of Debian's $2 into $prefix"
    rm -rf "$prefix"
    mkdir "$prefix"
    # Through tar, so that the files belong to the user whichever way mmdebstrap gets its rights.
    mmdebstrap --quiet --variant=extract --include="base-files,libc6,$3" "${@:4}" "$2" - | tar --extract --directory "$prefix" --exclude ./dev
    echo "$2 $3" >"$prefix/packages.txt"
  ) 9>"$prefix.lock"
}
