#!/usr/bin/env bash
# Builds countercheck once, inside pre-commit's clone of this repository, and runs it.
# It installs nothing: CMake finds the libraries, or fetches them.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build-hook

build_once() {
  flock 9 # Two repositories may commit at once.
  [[ -e $build/done ]] && return
  # Git points these at the repository that is committing, which would mislead CMake's own git.
  unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
  if ! { cmake -S "$root" -B "$build" -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-O1 &&
    cmake --build "$build" --target countercheck_cli --parallel "$(nproc)"; } >"$build/log" 2>&1; then
    tail -n 20 "$build/log" >&2
    echo "countercheck: the hook could not build itself; it needs CMake and a C++17 compiler." \
      "With countercheck installed, use the hook 'countercheck-system'." >&2
    exit 2
  fi
  touch "$build/done"
}

if [[ ! -e $build/done ]]; then
  mkdir -p "$build"
  (build_once) 9>"$build/lock"
fi
exec "$build/countercheck" "$@"
