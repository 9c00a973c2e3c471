# shellcheck shell=bash disable=SC2034
# The Debian packages that each job of ./dev needs, and how to get them.

build_packages=(libsqlite3-dev g++ make cmake git libyaml-cpp-dev libfmt-dev libcli11-dev nlohmann-json3-dev)
test_packages=(pre-commit neovim patch python3-yaml catch2 python3 python3-jsonschema pkgconf groff-base
  python3-pandas mpich)
deb_packages=(dpkg-dev file)
slow_test_packages=(chromium chromium-driver python3-selenium)
lint_packages=(clang-format clang-tidy shellcheck python3-flake8 mypy)

# Installs those of the packages that are missing. Where it cannot, it says so and goes on: CMake
# may find the libraries elsewhere, or fetch them.
need() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  if [[ $(id -u) -ne 0 ]]; then
    as_root=(sudo)
    if ! command -v sudo >/dev/null || ! sudo -v; then
      echo "dev: not root, so going on without: ${missing[*]}" >&2
      return 0
    fi
  fi
  echo "dev: installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# conda_tools FOLDER PACKAGE...: puts programs from conda-forge into a folder, unless they are there.
conda_tools() {
  local folder=$1
  shift
  [[ $(cat "$folder/packages" 2>/dev/null) == "$*" ]] && return
  command -v micromamba >/dev/null ||
    { echo "dev: micromamba is not on PATH. Install it: it fetches $* from conda-forge" >&2 && exit 2; }
  rm -rf "$folder"
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
  echo "$*" >"$folder/packages"
}
