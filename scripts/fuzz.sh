#!/usr/bin/env bash
# Runs fuzz targets side by side for SECONDS, under AddressSanitizer and UndefinedBehaviorSanitizer.
set -euo pipefail
[[ $# -ge 1 ]] || { echo "usage: $0 SECONDS [TARGET...]" >&2 && exit 2; }
cd "$(dirname "${BASH_SOURCE[0]}")/.."
seconds=$1
shift
[[ $# -gt 0 ]] || set -- tests/fuzz/inputs/*
cmake --preset fuzz >/dev/null
cmake --build build-fuzz --target fuzz --parallel "$(nproc)" >/dev/null

jobs=()
for target in "${@##*/}"; do
  mkdir -p "build-fuzz/corpus/$target"
  COUNTERCHECK_FUZZ_TARGET=$target setarch --addr-no-randomize build-fuzz/tests/fuzz/fuzz \
    -max_total_time="$seconds" -max_len=2048 -timeout=20 -artifact_prefix="build-fuzz/$target-" \
    "build-fuzz/corpus/$target" "tests/fuzz/inputs/$target" >"build-fuzz/$target.log" 2>&1 &
  jobs+=("$!:$target")
done
status=0
for job in "${jobs[@]}"; do
  wait "${job%:*}" || status=1
  echo "${job#*:}: $(tail -n 2 "build-fuzz/${job#*:}.log" | grep -E '^Done|written' || true)"
done
exit "$status"
