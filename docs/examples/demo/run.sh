#!/usr/bin/env bash
# run.sh FOLDER: takes row_sums.comp from GLSL to a checked result, with the tools on PATH.
set -euo pipefail
mkdir -p "$1"
cp "$(dirname "$0")/row_sums.comp" "$1"
cd "$1"

show() {
  printf '\n# %s\n$ %s\n' "$1" "$2"
  output=$(eval "$2")
  [ -z "$output" ] || echo "$output"
}

expect() {
  [ "$1" = "$2" ] && return
  echo "Wrong: expected '$2', but got '$1'" >&2
  exit 1
}

echo "In $PWD"
show "A kernel that declares binding 0 twice" "cat row_sums.comp"
show "Compile it to SPIR-V" "glslangValidator -V --quiet row_sums.comp -o aliased.spv"
show "The binding has two variables" "spv-opt aliased.spv | grep 'bind(0, 0)'"
expect "$(wc -l <<<"$output")" 2
show "Unify them" "spv-opt aliased.spv --spirv-unify-aliased-resource -o unified.spv"
show "Now it has one" "spv-opt unified.spv | grep 'bind(0, 0)'"
expect "$(wc -l <<<"$output")" 1
show "Run it on SIMD lanes" \
  "spv-run unified.spv --groups 1 --buffer 0:0=f32:$(seq -s, 16) --buffer 0:1='f32[4]' --print sums"
sums=()
for first in 1 5 9 13; do sums+=($(((4 * first + 6) * 2))); done
expect "$output" "sums = [${sums[0]}, ${sums[1]}, ${sums[2]}, ${sums[3]}]"
printf '\nThe result is right.\n'
