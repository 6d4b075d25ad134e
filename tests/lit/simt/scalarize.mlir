// RUN: spv-opt %s --scalarize --split-input-file --verify-diagnostics | FileCheck %s --implicit-check-not=vector --implicit-check-not=struct

// CHECK-LABEL: @block_arguments
// CHECK:      %[[X:.*]] = simt.local_id 0
// CHECK-DAG:  %[[TWO:.*]] = llvm.mlir.constant(2 : i32)
// CHECK:      llvm.br ^bb1(%[[X]], %[[TWO]] : i32, i32)
// CHECK:      ^bb1(%[[A:.*]]: i32, %[[B:.*]]: i32):
// CHECK-NEXT: %[[SUM0:.*]] = llvm.add %[[A]], %[[B]]
// CHECK-NEXT: %[[SUM1:.*]] = llvm.add %[[B]], %[[A]]
// CHECK-NEXT: llvm.br ^bb1(%[[SUM0]], %[[SUM1]] : i32, i32)
simt.kernel @block_arguments local_size [8, 1, 1] interface {} {
  %x = simt.local_id 0
  %first = llvm.mlir.constant(0 : i32) : i32
  %c = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<2xi32>
  %v = llvm.insertelement %x, %c[%first : i32] : vector<2xi32>
  llvm.br ^loop(%v : vector<2xi32>)
^loop(%a: vector<2xi32>):
  %swapped = llvm.shufflevector %a, %c [1, 0] : vector<2xi32>
  %sum = llvm.add %a, %swapped : vector<2xi32>
  llvm.br ^loop(%sum : vector<2xi32>)
}
// -----
// CHECK-LABEL: @bitcast_and_dynamic_index
// CHECK: %[[X:.*]] = simt.local_id 0
// CHECK: %[[LOW:.*]] = llvm.trunc %[[X]] : i32 to i16
// CHECK: %[[SIXTEEN:.*]] = llvm.mlir.constant(16 : i32)
// CHECK: %[[SHIFTED:.*]] = llvm.lshr %[[X]], %[[SIXTEEN]]
// CHECK: %[[HIGH:.*]] = llvm.trunc %[[SHIFTED]] : i32 to i16
// CHECK: %[[IS_HIGH:.*]] = llvm.icmp "eq" %[[X]]
// CHECK: %[[HALF:.*]] = llvm.select %[[IS_HIGH]], %[[HIGH]], %[[LOW]]
// CHECK: simt.broadcast_first %[[HALF]]
simt.kernel @bitcast_and_dynamic_index local_size [8, 1, 1] interface {} {
  %x = simt.local_id 0
  %halves = llvm.bitcast %x : i32 to vector<2xi16>
  %half = llvm.extractelement %halves[%x : i32] : vector<2xi16>
  %zero = llvm.mlir.zero : !llvm.struct<(f32, array<2 x i16>)>
  %whole = llvm.insertvalue %half, %zero[1, 1] : !llvm.struct<(f32, array<2 x i16>)>
  %array = llvm.extractvalue %whole[1] : !llvm.struct<(f32, array<2 x i16>)>
  %again = llvm.extractvalue %array[1] : !llvm.array<2 x i16>
  %first = simt.broadcast_first %again : i16
  simt.return
}
// -----
simt.kernel @too_large local_size [8, 1, 1] interface {} {
  // expected-error @+1 {{pass the limit of 2097152 scalars}}
  %zero = llvm.mlir.zero : !llvm.array<4000000000 x array<4000000000 x i32>>
  simt.return
}
