// Ops that the llvm dialect cannot describe are kept as they are, beside those that it can.
// RUN: spv-opt %s --allow-unregistered-dialect --symbol-dce | FileCheck %s
// RUN: spv-opt %s --allow-unregistered-dialect --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC
// RUN: not spv-opt %s 2>&1 | FileCheck %s --check-prefix=REFUSED

// CHECK: "llvm.mlir.global"() <{global_type = i32, linkage = #llvm.linkage<common>, sym_name = "count"
// REFUSED: 'common' is not a case of #llvm.linkage
"llvm.mlir.global"() <{global_type = i32, linkage = #llvm.linkage<common>, sym_name = "count", value = 0 : i32}> ({}) : () -> ()
// CHECK: "llvm.func"() <{function_type = !llvm.func<i32 (ptr, ...)>, sym_name = "print", sym_visibility = "private"}>
"llvm.func"() <{function_type = !llvm.func<i32 (ptr, ...)>, sym_name = "print", sym_visibility = "private"}> ({}) : () -> ()

// CHECK: llvm.func @main(%[[TARGET:.*]]: !llvm.ptr) {
// GENERIC: "llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<void (ptr)>, linkage = #llvm.linkage<external>, sym_name = "main", unnamed_addr = 0 : i64, visibility_ = 0 : i64}>
"llvm.func"() <{CConv = #llvm.cconv<ccc>, function_type = !llvm.func<void (ptr)>, sym_name = "main", visibility_ = 0 : i64}> ({
^entry(%target: !llvm.ptr):
  // CHECK-NEXT: llvm.mlir.addressof @count : !llvm.ptr
  %count = "llvm.mlir.addressof"() <{global_name = @count}> : () -> !llvm.ptr
  // CHECK-NEXT: "llvm.call"(%[[TARGET]]) <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>}>
  "llvm.call"(%target) <{op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  // CHECK-NEXT: llvm.call @main(%{{.*}}) : (!llvm.ptr) -> ()
  // GENERIC: TailCallKind = #llvm.tailcallkind<none>, callee = @main, fastmathFlags = #llvm.fastmath<none>, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>}>
  "llvm.call"(%count) <{TailCallKind = #llvm.tailcallkind<none>, callee = @main, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> ()
  // CHECK-NEXT: "llvm.load"(%{{.*}}) <{ordering = 0 : i64}> : (!llvm.ptr) -> f80
  %wide = "llvm.load"(%count) <{ordering = 0 : i64}> : (!llvm.ptr) -> f80
  "llvm.return"() : () -> ()
}) : () -> ()
