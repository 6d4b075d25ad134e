// Identities and canonical forms. fold-constants.test checks the arithmetic on constants.
// RUN: spv-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @identities
// CHECK-NEXT: llvm.return %arg0
llvm.func @identities(%x: i32, %y: i32, %c: i1) -> i32 {
  %zero = llvm.mlir.zero : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %ones = llvm.mlir.constant(-1 : i32) : i32
  %0 = llvm.add %zero, %x : i32
  %1 = llvm.mul %0, %one : i32
  %2 = llvm.mul %y, %zero : i32
  %3 = llvm.or %1, %2 : i32
  %4 = llvm.and %3, %ones : i32
  %5 = llvm.sub %y, %y : i32
  %6 = llvm.shl %4, %5 : i32
  %7 = llvm.sext %6 : i32 to i64
  %8 = llvm.trunc %7 : i64 to i32
  %9 = llvm.select %c, %8, %x : i1, i32
  %never = llvm.icmp "ult" %y, %zero : i32
  %10 = llvm.select %never, %y, %9 : i1, i32
  llvm.return %10 : i32
}

// Adding +0 turns -0 into +0, and 0 times infinity is NaN.
// CHECK-LABEL: @float_identities
// CHECK: %[[SUM:.*]] = llvm.fadd %arg0
// CHECK-NEXT: %[[PRODUCT:.*]] = llvm.fmul %[[SUM]]
// CHECK-NEXT: llvm.return %[[PRODUCT]]
llvm.func @float_identities(%x: f32) -> f32 {
  %zero = llvm.mlir.constant(0.0 : f32) : f32
  %minus_zero = llvm.mlir.constant(-0.0 : f32) : f32
  %one = llvm.mlir.constant(1.0 : f32) : f32
  %0 = llvm.fadd %minus_zero, %x : f32
  %1 = llvm.fmul %0, %one : f32
  %2 = llvm.fsub %1, %zero : f32
  %3 = llvm.fadd %2, %zero : f32
  %4 = llvm.fmul %3, %zero : f32
  llvm.return %4 : f32
}

// CHECK-LABEL: @constants_combine
// CHECK-DAG: %[[TWO:.*]] = llvm.mlir.constant(2 : i32)
// CHECK-DAG: %[[FIVE:.*]] = llvm.mlir.constant(5 : i32)
// CHECK: %[[SUM:.*]] = llvm.add %arg0, %[[TWO]] : i32
// CHECK-NEXT: llvm.icmp "sgt" %[[SUM]], %[[FIVE]]
llvm.func @constants_combine(%x: i32) -> i1 {
  %three = llvm.mlir.constant(3 : i32) : i32
  %five = llvm.mlir.constant(5 : i32) : i32
  %0 = llvm.add %five, %x overflow<nsw> : i32
  %1 = llvm.sub %0, %three : i32
  %2 = llvm.icmp "slt" %five, %1 : i32
  llvm.return %2 : i1
}

// CHECK-LABEL: @casts_merge
// CHECK-NEXT: %[[WIDE:.*]] = llvm.zext %arg0 : i8 to i32
// CHECK-NEXT: llvm.return %[[WIDE]]
llvm.func @casts_merge(%x: i8) -> i32 {
  %0 = llvm.zext %x : i8 to i16
  %1 = llvm.sext %0 : i16 to i64
  %2 = llvm.trunc %1 : i64 to i32
  llvm.return %2 : i32
}

// CHECK-LABEL: @casts_stay
// CHECK-NEXT: llvm.trunc
// CHECK-NEXT: llvm.sext
// CHECK-NEXT: llvm.zext
llvm.func @casts_stay(%x: i32) -> i32 {
  %0 = llvm.trunc %x : i32 to i8
  %1 = llvm.sext %0 : i8 to i16
  %2 = llvm.zext %1 : i16 to i32
  llvm.return %2 : i32
}

// CHECK-LABEL: @element_through_shuffle
// CHECK-NEXT: llvm.return %arg1
llvm.func @element_through_shuffle(%v: vector<2xf32>, %x: f32, %y: f32) -> f32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %0 = llvm.insertelement %x, %v[%one : i32] : vector<2xf32>
  %1 = llvm.insertelement %y, %0[%zero : i32] : vector<2xf32>
  %2 = llvm.shufflevector %v, %1 [3, 0, 1] : vector<2xf32>
  %3 = llvm.extractelement %2[%zero : i32] : vector<3xf32>
  llvm.return %3 : f32
}

// The later insertion covers the earlier.
// CHECK-LABEL: @member_is_overwritten
// CHECK-NOT: llvm.return %arg2
// CHECK: llvm.extractvalue
llvm.func @member_is_overwritten(%b: !llvm.array<1 x array<1 x i32>>, %a: !llvm.array<1 x i32>, %x: i32) -> i32 {
  %0 = llvm.insertvalue %x, %b[0, 0] : !llvm.array<1 x array<1 x i32>>
  %1 = llvm.insertvalue %a, %0[0] : !llvm.array<1 x array<1 x i32>>
  %2 = llvm.extractvalue %1[0, 0] : !llvm.array<1 x array<1 x i32>>
  llvm.return %2 : i32
}

// CHECK-LABEL: @member_of_constant
// CHECK-NEXT: llvm.mlir.constant(dense<[4, 0, 0, 0]> : vector<4xi8>)
// CHECK-NEXT: llvm.return
llvm.func @member_of_constant() -> vector<4xi8> {
  %0 = llvm.mlir.constant(dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>) : !llvm.array<2 x array<3 x i32>>
  %1 = llvm.extractvalue %0[1, 0] : !llvm.array<2 x array<3 x i32>>
  %2 = llvm.bitcast %1 : i32 to vector<4xi8>
  llvm.return %2 : vector<4xi8>
}

// CHECK-LABEL: @constant_branches
// CHECK-NEXT: llvm.return %arg1
llvm.func @constant_branches(%x: i32, %y: i32) -> i32 {
  %no = llvm.mlir.constant(false) : i1
  %selector = llvm.mlir.constant(-1 : i8) : i8
  llvm.cond_br %no, ^end(%x : i32), ^choose
^choose:
  llvm.switch %selector : i8, ^end(%x : i32) [1: ^end(%x : i32), 255: ^end(%y : i32)]
^end(%result: i32):
  llvm.return %result : i32
}

// CHECK-LABEL: @construct_stays
// CHECK-NEXT: llvm.br ^[[BODY:.*]] refs[merge: ^[[MERGE:.*]]]
// CHECK-NEXT: ^[[BODY]]:
// CHECK-NEXT: llvm.load volatile
// CHECK-NEXT: llvm.br ^[[MERGE]]
llvm.func @construct_stays(%p: !llvm.ptr) {
  %yes = llvm.mlir.constant(true) : i1
  llvm.cond_br %yes, ^body, ^merge refs[merge: ^merge]
^body:
  %0 = llvm.load %p : !llvm.ptr -> i32
  %1 = llvm.load volatile %p : !llvm.ptr -> i32
  llvm.br ^merge
^merge:
  llvm.return
}
