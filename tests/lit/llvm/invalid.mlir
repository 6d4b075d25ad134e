// RUN: spv-opt %s --split-input-file --verify-diagnostics

llvm.func @signed(%x: i32) {
  // expected-error @+1 {{value is not a constant of type i32}}
  %0 = llvm.mlir.constant(1 : si32) : i32
  llvm.return
}
// -----
llvm.func @short_tensor() {
  // expected-error @+1 {{value is not a constant of type !llvm.array<3 x i32>}}
  %0 = llvm.mlir.constant(dense<1> : tensor<2xi32>) : !llvm.array<3 x i32>
  llvm.return
}
// -----
// expected-error @+1 {{uses si32, which is not a type of the llvm dialect}}
llvm.func @signed_argument(si32)
// -----
// expected-error @+1 {{index is not a type of the llvm dialect}}
llvm.func @index_member(!llvm.array<2 x index>)
// -----
llvm.func @widening_trunc(%x: i8) {
  // expected-error @+1 {{the result must be narrower}}
  %0 = llvm.trunc %x : i8 to i32
  llvm.return
}
// -----
llvm.func @reshaping_cast(%x: vector<2xi8>) {
  // expected-error @+1 {{mixes the shapes of vector<2xi8> and i32}}
  %0 = llvm.zext %x : vector<2xi8> to i32
  llvm.return
}
// -----
llvm.func @resizing_bitcast(%x: i32) {
  // expected-error @+1 {{their sizes differ}}
  %0 = llvm.bitcast %x : i32 to f64
  llvm.return
}
// -----
llvm.func @wild_shuffle(%v: vector<2xi8>) {
  // expected-error @+1 {{picks element 4, which is out of range}}
  %0 = llvm.shufflevector %v, %v [0, 4] : vector<2xi8>
  llvm.return
}
// -----
llvm.func @wild_member(%s: !llvm.struct<(i32)>) {
  // expected-error @+1 {{has no i32 at that position}}
  %0 = "llvm.extractvalue"(%s) <{position = array<i64: 1>}> : (!llvm.struct<(i32)>) -> i32
  llvm.return
}
// -----
llvm.func @dynamic_member(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{index 1 is not a constant that names a member}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}
// -----
llvm.func @releasing_load(%p: !llvm.ptr) {
  // expected-error @+1 {{may not have ordering 'release'}}
  %0 = llvm.load %p atomic release {alignment = 4 : i64} : !llvm.ptr -> i32
  llvm.return
}
// -----
llvm.func @odd_alignment(%p: !llvm.ptr) {
  // expected-error @+1 {{a power of two}}
  %0 = llvm.load %p {alignment = 3 : i64} : !llvm.ptr -> i32
  llvm.return
}
// -----
llvm.func @integer_fadd(%p: !llvm.ptr, %x: i32) {
  // expected-error @+1 {{cannot apply 'fadd' to i32}}
  %0 = llvm.atomicrmw fadd %p, %x monotonic : !llvm.ptr, i32
  llvm.return
}
// -----
llvm.func @repeated_case(%x: i8) {
  // expected-error @+1 {{has case -1 twice}}
  llvm.switch %x : i8, ^end [-1: ^end, 255: ^end]
^end:
  llvm.return
}
// -----
llvm.func @callee(i32)
llvm.func @wrong_call() {
  // expected-error @+1 {{does not match the callee's type}}
  llvm.call @callee() : () -> ()
  llvm.return
}
// -----
llvm.func @wrong_return() -> i32 {
  // expected-error @+1 {{does not match the function's type}}
  llvm.return
}
// -----
llvm.func @no_global() {
  // expected-error @+1 {{names @missing, which is not an llvm.mlir.global}}
  %0 = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}
