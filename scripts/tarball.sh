#!/usr/bin/env bash
# Builds the self-contained tarball in FOLDER with conda-forge's toolchain, and prints its path.
set -euo pipefail
[[ $# -eq 1 ]] || { echo "usage: $0 FOLDER" >&2 && exit 2; }
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
folder=$(realpath -m "$1")
toolchain=$folder/toolchain
compilers=$toolchain/bin/x86_64-conda-linux-gnu
packages=(gcc_linux-64=14 gxx_linux-64=14 sysroot_linux-64=2.28
  yaml-cpp-static=0.8 fmt=12 nlohmann_json=3 cli11=2.4 libsqlite)

fail() {
  echo "tarball: $1" >&2
  exit 2
}

create_toolchain() {
  command -v micromamba >/dev/null ||
    fail "micromamba is not on PATH. Install it: it fetches the compilers from conda-forge"
  rm -rf "$toolchain" "$folder/objects"
  micromamba create --yes --quiet --prefix "$toolchain" --override-channels --channel conda-forge \
    "${packages[@]}"
  # These compilers give every binary a run path into their own folder.
  sed -i 's/%{!static:-rpath [^}]*}//' "$toolchain"/lib/gcc/*/*/specs
  echo "${packages[*]}" >"$toolchain/packages"
}

build() {
  unset CFLAGS CXXFLAGS LDFLAGS LD_RUN_PATH
  cmake -S "$root" -B "$folder/objects" -DCOUNTERCHECK_SELF_CONTAINED=ON \
    -DCMAKE_C_COMPILER="$compilers-gcc" -DCMAKE_CXX_COMPILER="$compilers-g++" \
    -DCMAKE_PREFIX_PATH="$toolchain" -DCMAKE_INSTALL_LIBDIR=lib
  cmake --build "$folder/objects" --parallel "$(nproc)"
  rm -f "$folder"/countercheck-*.tar.gz
  cpack -G TGZ --config "$folder/objects/CPackConfig.cmake" -B "$folder"
}

[[ $(uname -sm) == "Linux x86_64" ]] || fail "it can be built only on x86-64 Linux"
[[ $(cat "$toolchain/packages" 2>/dev/null) == "${packages[*]}" ]] || create_toolchain >&2
build >&2
ls "$folder"/countercheck-*.tar.gz
