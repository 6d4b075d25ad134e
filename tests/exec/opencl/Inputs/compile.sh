#!/bin/sh
# usage: compile.sh SOURCE.cl MODULE.spv [CLANG-FLAGS...]
set -e
source=$1 module=$2
shift 2
clang-15 -c -target spir64 -cl-std=CL2.0 -emit-llvm -x cl "$@" "$source" -o "$module.bc"
llvm-spirv-15 "$module.bc" -o "$module"
