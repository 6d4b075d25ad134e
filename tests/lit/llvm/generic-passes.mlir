// RUN: spv-opt %s --mem2reg --inline --cse | FileCheck %s

llvm.func @twice(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  %0 = llvm.load %slot : !llvm.ptr -> i32
  %1 = llvm.add %0, %x : i32
  llvm.return %1 : i32
}

// CHECK-LABEL: @reinterprets
// CHECK: llvm.alloca
llvm.func @reinterprets(%x: i32) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  %0 = llvm.load %slot : !llvm.ptr -> f32
  llvm.return %0 : f32
}

// CHECK-LABEL: @caller
// CHECK: %[[X:.*]] = llvm.load %arg0
// CHECK-NOT: llvm.load
// CHECK: %[[SUM:.*]] = llvm.add %[[X]], %[[X]]
// CHECK-NEXT: llvm.store %[[X]]
// CHECK-NEXT: llvm.call @reinterprets(%[[SUM]])
llvm.func @caller(%p: !llvm.ptr) -> f32 {
  %0 = llvm.load %p : !llvm.ptr -> i32
  %1 = llvm.load %p : !llvm.ptr -> i32
  %2 = llvm.call @twice(%0) : (i32) -> i32
  llvm.store %1, %p : i32, !llvm.ptr
  %3 = llvm.call @reinterprets(%2) : (i32) -> f32
  llvm.return %3 : f32
}
