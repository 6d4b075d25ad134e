// REQUIRES: codegen, lli
// RUN: spv-opt %s --emit=llvm | lli | FileCheck %s --match-full-lines

llvm.func @putchar(i32) -> i32

// Two edges to one block carry different values, and a block comes ahead of its dominator.
llvm.func internal @pick(%key: i32, %flip: i1) -> i32 {
  %a = llvm.mlir.constant(97 : i32) : i32
  %b = llvm.mlir.constant(98 : i32) : i32
  %c = llvm.mlir.constant(99 : i32) : i32
  llvm.switch %key : i32, ^join(%a : i32) [
    1: ^join(%b : i32),
    -2: ^join(%c : i32)
  ]
^late:
  llvm.cond_br %flip, ^done(%upper : i32), ^done(%letter : i32)
^dead:
  llvm.br ^done(%key : i32)
^join(%letter: i32):
  %shift = llvm.mlir.constant(32 : i32) : i32
  %upper = llvm.sub %letter, %shift : i32
  llvm.br ^late
^done(%result: i32):
  llvm.return %result : i32
}

llvm.func internal @nested(%x: i32) -> i32 {
  %0 = llvm.mlir.constant([1 : i32, [20 : i32, 30 : i32]]) : !llvm.struct<(i32, struct<(i32, i32)>)>
  %1 = llvm.insertvalue %x, %0[1, 0] : !llvm.struct<(i32, struct<(i32, i32)>)>
  %2 = llvm.extractvalue %1[1, 0] : !llvm.struct<(i32, struct<(i32, i32)>)>
  %3 = llvm.extractvalue %1[1, 1] : !llvm.struct<(i32, struct<(i32, i32)>)>
  %4 = llvm.add %2, %3 : i32
  llvm.return %4 : i32
}

// 40 * atan2(1, -1) is 94.2, and '^' is 94.
llvm.func internal @angle(%y: vector<2xf32>, %x: vector<2xf32>) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %scale = llvm.mlir.constant(40.0 : f32) : f32
  %0 = llvm.intr.atan2(%y, %x) : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  %1 = llvm.extractelement %0[%one : i32] : vector<2xf32>
  %2 = llvm.fmul %1, %scale : f32
  %3 = llvm.fptosi %2 : f32 to i32
  llvm.return %3 : i32
}

// CHECK: aBc(^
llvm.func @main() -> i32 {
  %zero = llvm.mlir.zero : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %minus_two = llvm.mlir.constant(-2 : i32) : i32
  %ten = llvm.mlir.constant(10 : i32) : i32
  %true = llvm.mlir.constant(true) : i1
  %false = llvm.mlir.constant(false) : i1
  %y = llvm.mlir.constant(dense<1.0> : vector<2xf32>) : vector<2xf32>
  %x = llvm.mlir.constant(dense<[1.0, -1.0]> : vector<2xf32>) : vector<2xf32>
  %0 = llvm.call @pick(%zero, %false) : (i32, i1) -> i32
  %1 = llvm.call @pick(%one, %true) : (i32, i1) -> i32
  %2 = llvm.call @pick(%minus_two, %false) : (i32, i1) -> i32
  %3 = llvm.call @nested(%ten) : (i32) -> i32
  %4 = llvm.call @angle(%y, %x) : (vector<2xf32>, vector<2xf32>) -> i32
  %5 = llvm.call @putchar(%0) : (i32) -> i32
  %6 = llvm.call @putchar(%1) : (i32) -> i32
  %7 = llvm.call @putchar(%2) : (i32) -> i32
  %8 = llvm.call @putchar(%3) : (i32) -> i32
  %9 = llvm.call @putchar(%4) : (i32) -> i32
  %10 = llvm.call @putchar(%ten) : (i32) -> i32
  llvm.return %zero : i32
}
