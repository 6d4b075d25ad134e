// The generic form: properties, successors' arguments among the operands, and unique names.
// RUN: test-opt %s --mlir-print-op-generic | FileCheck %s --match-full-lines

//      CHECK: "builtin.module"() ({
// CHECK-NEXT: "syntax.func"() <{function_type = (i32) -> (), sym_name = "first"}> ({
// CHECK-NEXT: ^bb0(%arg1: i32):
// CHECK-NEXT: "syntax.copy"(%arg1, %arg1, %arg1) <{operandSegmentSizes = array<i32: 1, 2>}> {extra} : (i32, i32, i32) -> ()
// CHECK-NEXT: "syntax.jump"(%arg1)[^bb1] refs[continue: ^bb2] : (i32) -> ()
// CHECK-NEXT: ^bb1(%2: i32): // 3 preds: ^bb0, ^bb1, ^bb1
// CHECK-NEXT: "syntax.switch"(%2, %2, %arg1)[^bb1, ^bb2, ^bb1] <{case_sizes = array<i32: 0, 1>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i32, i32, i32) -> ()
syntax.func @first(%a: i32) {
  syntax.copy from (%a) to: [%a, %a] {extra} : (i32, i32, i32) -> ()
  syntax.jump ^loop(%a : i32) refs[continue: ^end]
^loop(%b: i32):
  syntax.switch %b, ^loop(%b : i32) [^end, ^loop(%a : i32)]
^end:
  syntax.return
}

// Other spellings that the parser takes.
//      CHECK: ^bb0(%arg0: !syntax.box<i32, "", 1 : i64>):
// CHECK-NEXT: %0 = "syntax.constant"() <{value = 16 : i32}> : () -> i32
// CHECK-NEXT: %1 = "syntax.add"(%0, %0) : (i32, i32) -> i32
// CHECK-NEXT: "syntax.store"(%1, %arg0) : (i32, !syntax.box<i32, "", 1 : i64>) -> ()
// CHECK-NEXT: "syntax.enums"() <{access = #syntax.access<Read|Write>, plain = #syntax.color<Red>, usual = #syntax.color<Black>, word = #syntax.color<Green>}> : () -> ()
// CHECK-NEXT: "syntax.plain"() <{value = #syntax.color<Red>}> {unknown = !syntax.row<4 x f32>} : () -> ()
syntax.func @second(%box: !syntax.box<i32, "", 1>) {
  %x = "syntax.constant"() {value = 0x10 : i32} : () -> i32
  %y = syntax.plus %x, %x#0 : i32
  syntax.store %y -> %box : <i32, "", 1>
  syntax.enums #syntax.color<Crimson> "Green" "Write | Read"
  "syntax.plain"() <{value = #syntax<color Red>, unknown = !syntax<row<4xf32>>}> : () -> ()
  syntax.return
}
