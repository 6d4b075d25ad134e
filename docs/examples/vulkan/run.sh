#!/usr/bin/env bash
# run.sh FOLDER MANIFEST: builds main.c in FOLDER, and runs it on the driver with that manifest.
set -euo pipefail
here=$(dirname "$0")
mkdir -p "$1"
read -ra compiler <<<"${CC:-cc}"
"${compiler[@]}" "$here/main.c" -o "$1/scale" -lvulkan
glslangValidator -V --quiet "$here/../jit/scale.comp" -o "$1/scale.spv"

printf '\n# A plain Vulkan program, on the driver\n$ VK_DRIVER_FILES=%s %s %s\n' "$2" "$1/scale" "$1/scale.spv"
output=$(VK_DRIVER_FILES=$2 XDG_CACHE_HOME=$(realpath "$1") "$1/scale" "$1/scale.spv")
echo "$output"
[ "$output" = "Weir: 0 2.5 ... 2497.5" ]
printf '\nThe result is right.\n'
