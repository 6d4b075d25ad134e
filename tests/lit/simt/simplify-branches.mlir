// RUN: spv-opt %s --simt-simplify-branches | FileCheck %s

// CHECK-LABEL: @short_arms_become_a_select
// CHECK:       %[[SQUARE:.*]] = llvm.mul %[[ID:.*]], %[[ID]]
// CHECK-NEXT:  %[[EITHER:.*]] = llvm.select %{{.*}}, %[[SQUARE]], %[[ID]]
// CHECK-NEXT:  simt.store %[[EITHER]]
simt.kernel @short_arms_become_a_select local_size [64, 1, 1] interface {} {
  %base, %size = simt.resource 0
  %id = simt.local_index
  %is_odd = llvm.trunc %id : i32 to i1
  llvm.cond_br %is_odd, ^odd, ^join(%id : i32) refs[merge: ^join]
^odd:
  %square = llvm.mul %id, %id : i32
  llvm.br ^join(%square : i32)
^join(%either: i32):
  simt.store %either, %base[%size of %size] : i32
  simt.return
}

// CHECK-LABEL: @a_store_keeps_its_branch
// CHECK:       llvm.cond_br
// CHECK-NOT:   refs
simt.kernel @a_store_keeps_its_branch local_size [64, 1, 1] interface {} {
  %base, %size = simt.resource 0
  %id = simt.local_index
  %is_odd = llvm.trunc %id : i32 to i1
  llvm.cond_br %is_odd, ^odd, ^join refs[merge: ^join]
^odd:
  simt.store %id, %base[%size of %size] : i32
  llvm.br ^join
^join:
  simt.return
}

// CHECK-LABEL: @a_short_circuit_becomes_logic
// CHECK:       %[[BOTH:.*]] = llvm.and %{{.*}}, %{{.*}} : i1
// CHECK-NEXT:  llvm.zext %[[BOTH]]
simt.kernel @a_short_circuit_becomes_logic local_size [64, 1, 1] interface {} {
  %base, %size = simt.resource 0
  %id = simt.local_index
  %is_odd = llvm.trunc %id : i32 to i1
  llvm.cond_br %is_odd, ^odd, ^join(%is_odd : i1) refs[merge: ^join]
^odd:
  %ten = llvm.mlir.constant(10 : i32) : i32
  %is_small = llvm.icmp "ult" %id, %ten : i32
  llvm.br ^join(%is_small : i1)
^join(%both: i1):
  %word = llvm.zext %both : i1 to i32
  simt.store %word, %base[%size of %size] : i32
  simt.return
}
