#!/usr/bin/env bash
# Runs a kernel as AArch64 code under qemu-user: the spv-opt on PATH compiles it ahead of time, and
# it is linked with a cross-compiled dispatch library.
#
# usage: run.sh RUNTIME.o                 builds that library, with a main()
#        run.sh RUNTIME.o KERNEL FLAG...  takes those of spv-run's flags that are below, on raw files
set -euo pipefail
here=$(dirname "$0")
runtime=$1

if [ $# = 1 ]; then
  dispatch=$here/../../../../runtime/dispatch
  exec aarch64-linux-gnu-gcc -O1 -D_GNU_SOURCE -I"$dispatch" -I"$dispatch/include" -I"$dispatch/internal" -r -o "$runtime" \
    "$dispatch"/*.c "$dispatch"/*/*.c "$here/dispatch_files.c"
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
kernel=$2 groups=1 options='' specs='' places=() outputs=()
declare -A copy_of_file copy_at_place
shift 2
while [ $# != 0 ]; do
  place=${2%%=*} file=${2#*=}
  [ "$1" != --push ] || place=push file=$2
  case $1 in
    --groups) groups=$2 ;;
    --entry) options+=" entry=$2" ;;
    --spec) specs+=,$2 ;;
    --output) outputs+=("$2") ;;
    --buffer | --push) # A file that is given twice is one memory.
      : "${copy_of_file[$file]:=$work/${#places[@]}}"
      copy_at_place[$place]=${copy_of_file[$file]}
      cp "$file" "${copy_of_file[$file]}"
      places+=("$place=${copy_of_file[$file]}") ;;
    *) echo "run.sh: unknown flag $1" >&2; exit 1 ;;
  esac
  shift 2
done

spv-opt "$kernel" --target=aarch64-linux-gnu --spirv-to-cpu="$options${specs:+ spec=${specs#,}}" \
  -o "$work/kernel.o"
symbol=$(aarch64-linux-gnu-nm --extern-only --defined-only --format=just-symbols "$work/kernel.o")
aarch64-linux-gnu-gcc "$runtime" "$work/kernel.o" -Wl,--defsym=kernel="$symbol" -lm -o "$work/program"
qemu-aarch64 -L /usr/aarch64-linux-gnu "$work/program" "$groups" "${places[@]}"
for output in "${outputs[@]}"; do
  cp "${copy_at_place[${output%%=*}]}" "${output#*=}"
done
