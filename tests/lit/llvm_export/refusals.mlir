// REQUIRES: codegen
// RUN: spv-opt %s --emit=llvm --allow-unregistered-dialect --split-input-file --verify-diagnostics

llvm.func @foreign() {
  // expected-error @+1 {{'other.op' op cannot be exported to LLVM IR; lower it to the llvm dialect first}}
  "other.op"() : () -> ()
  llvm.return
}
// -----
llvm.func @unknown_intrinsic() {
  // expected-error @+1 {{names "system", which is not an intrinsic}}
  llvm.call_intrinsic "system"() : () -> ()
  llvm.return
}
// -----
// expected-error @+1 {{is not valid LLVM IR}}
llvm.func @wrong_signature(%x: i32) {
  llvm.call_intrinsic "llvm.trap"(%x) : (i32) -> ()
  llvm.return
}
// -----
// expected-error @+1 {{has the attribute "llvm.byval", which cannot be exported}}
llvm.func @typed_attribute(!llvm.ptr {llvm.byval = i32})
// -----
// expected-error @+1 {{has a name that starts with 'llvm.'}}
llvm.func @llvm.mine() {
  llvm.return
}
// -----
llvm.mlir.global external @twice(1 : i32) : i32
module {
  // expected-error @+1 {{has the name of a symbol in another module}}
  llvm.mlir.global external @twice(2 : i32) : i32
}
// -----
// expected-error @+1 {{repeats a value more than the limit}}
llvm.mlir.global private @huge(dense<1> : tensor<4000000000xi8>) : !llvm.array<4000000000 x i8>
