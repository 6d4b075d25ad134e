#!/usr/bin/env bash
# compile_headers.sh INCLUDE_FOLDER [LLVM_INCLUDE_FOLDER]
set -euo pipefail
for header in $(cd "$1" && find weir -name '*.h'); do
  printf '#include <%s>\n#include <%s>\nint main(void) { return 0; }\n' "$header" "$header" >"${header//\//_}.c"
done
[ -e weir_ir.h.c ]
flags=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I "$1" -isystem "${2:-$1}")
for compiler in gcc clang; do
  command -v $compiler >/dev/null || continue
  $compiler -std=c11 "${flags[@]}" ./*.c
  $compiler -x c++ -std=c++11 "${flags[@]}" ./*.c
done
