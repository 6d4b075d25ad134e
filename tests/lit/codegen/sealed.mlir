// No name from a module reaches the linker as it is, and a kernel calls nothing of the host's.
// REQUIRES: codegen, split-file, llvm-nm
// RUN: rm -rf %t && split-file %s %t
// RUN: spv-opt %t/names.mlir --name='my lib' -o %t/names.o
// RUN: llvm-nm --extern-only %t/names.o | FileCheck %s --implicit-check-not=memset --implicit-check-not=malloc
// CHECK: weir_aot_my_lib_a____b{{$}}
// CHECK-NEXT: weir_aot_my_lib_a____b_1{{$}}

// RUN: spv-opt %t/names.mlir -o %t/names.h && FileCheck %s --check-prefix=HEADER --input-file=%t/names.h
// RUN: %cc -fsyntax-only -Wall -Werror -x c -I%source/runtime/dispatch/include %t/names.h
// HEADER: Entry point "a\x2A\x2F\x0A\x5Cb"
// HEADER-NEXT: weir_aot_names_a____b;

// RUN: not spv-opt %t/outside.mlir -o %t/outside.o 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// RUN: not spv-run %t/outside.mlir --groups 1 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE: a kernel cannot call the outside function "getpid"

// RUN: not spv-run %t/names.mlir --groups 1 2>&1 | FileCheck %s --check-prefix=SEVERAL
// RUN: spv-run %t/names.mlir --groups 1 --entry a____b
// SEVERAL: several entry points, so name one: "a*/\0A\\b", "a____b"

//--- names.mlir
llvm.func @memset(%0: !llvm.ptr, %1: !llvm.ptr, %2: !llvm.ptr, %3: i64, %4: i64) attributes {
    simt.interface = {entry = "a*/\0A\\b", resources = []}, simt.local_size = array<i32: 1, 1, 1>, simt.scratch_size = 0 : i64} {
  llvm.return
}
llvm.func @other(%0: !llvm.ptr, %1: !llvm.ptr, %2: !llvm.ptr, %3: i64, %4: i64) attributes {
    simt.interface = {entry = "a____b", resources = []}, simt.local_size = array<i32: 1, 1, 1>, simt.scratch_size = 0 : i64} {
  llvm.call @malloc() : () -> ()
  llvm.return
}
llvm.func @malloc() attributes {no_inline} {
  llvm.return
}

//--- outside.mlir
llvm.func @getpid() -> i32
llvm.func @main(%0: !llvm.ptr, %1: !llvm.ptr, %2: !llvm.ptr, %3: i64, %4: i64) attributes {
    simt.interface = {entry = "main", resources = []}, simt.local_size = array<i32: 1, 1, 1>, simt.scratch_size = 0 : i64} {
  %5 = llvm.call @getpid() : () -> i32
  llvm.return
}
