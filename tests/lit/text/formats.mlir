// Every feature of the format language. The input is what the printer writes, space for space.
// RUN: grep -v '^//' %s > %t.mlir
// RUN: test-opt %t.mlir | diff -B %t.mlir -
// RUN: test-opt %t.mlir --mlir-print-op-generic | test-opt | diff -B %t.mlir -
// RUN: test-opt %t.mlir --mlir-print-debuginfo | test-opt | diff -B %t.mlir -
module {
  syntax.func @inferred(%arg0: f32, %arg1: vector<2xi32>, %arg2: !syntax.box<f32, "a", unit>) {
    %c7 = syntax.constant 7 : i32
    %c7_0 = syntax.constant 7 : i64
    %c-1 = syntax.constant -1 : i8 {note}
    %0 = syntax.add %arg0, %arg0 : f32
    %1 = syntax.less %arg1, %arg1 : vector<2xi32>
    syntax.store %0 -> %arg2 : !syntax.box<f32, "a", unit>
    syntax.store %0 -> %arg2[%c7] : !syntax.box<f32, "a", unit>
    %2 = syntax.gather(%0, %arg0, %0)
    %3 = syntax.hooked -3 * %2 {note = "n"} : vector<3xf32>
    syntax.return %1, %3 : vector<2xi1>, vector<3xf32>
  }
  syntax.func @"optional parts"(%arg0: i32) {
    syntax.attrs 4 [1, -2] "t" as i32 in <1 to 2> #syntax.span<3 to 4>
    syntax.attrs 4 [] "" as () -> () in <1 to 2> #syntax.span<3 to 4> attributes {a, hidden = 1 : i64, z}
    syntax.enums <Red> Green
    "syntax.plain"() : () -> ()
    syntax.enums <Black> Black on Red "Read|Run"
    syntax.enums <9> 8 "Write|0x10"
    syntax.wait eagerly %arg0, %arg0 : i32, i32
    syntax.wait eagerly 5
    "syntax.wait"() <{spins = 5 : i32}> : () -> ()
    syntax.wait lazily
    %0:2 = syntax.call @declared(%arg0) : (i32) -> (i1, f32)
    syntax.wait lazily
    %1 = syntax.constant 1.500000e+00 : f32
    syntax.copy from (%arg0) to: [%0#1, %1] : (i32, f32, f32) -> ()
    syntax.copy from () to: [%arg0] : (i32) -> ()
    syntax.return
  }
  syntax.func @declared(i32 {a.b = 1 : i8}) -> (i1, f32 {a.c}) attributes {extra}
  syntax.func @regions(%arg0: i1 {a.b}) -> ((i1) -> i1) {
    syntax.if %arg0 {
      %c1_0 = syntax.constant 1 : i32
      %1 = syntax.add %c1_0, %c1_0 : i32
    } else {
      %1 = syntax.add %arg0, %arg0 : i1
    } {note}
    syntax.if %arg0 {
    }
    %c1 = syntax.constant 1 : i32
    %0 = syntax.add %c1, %c1 : i32
    syntax.return
  }
  syntax.func @blocks(%arg0: i32) {
    syntax.jump ^bb2(%arg0 : i32) refs[merge: ^bb3, continue: ^bb1]
  ^bb1:  // pred: ^bb2
    %0 = syntax.add %1, %1 : i32
    syntax.switch %0, ^bb2(%0 : i32) []
  ^bb2(%1: i32):  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb2
    syntax.switch %1, ^bb2(%1 : i32) [^bb1, ^bb2(%arg0 : i32)]
  ^bb3:  // no predecessors
    syntax.return
  }
  syntax.func @types(!syntax.token, !syntax.row<4 x f32>, !syntax.row<2 x !syntax.token, stride = 8>)
  syntax.func @recursive(!syntax.node<"a", node<"b", node<"a">>>, !syntax.node<"b", node<"a", node<"b">>>)
  syntax.func @bits() attributes {a = #syntax.hints<hot, pure>, b = #syntax.hints<all>, c = #syntax.access<None>}
}
