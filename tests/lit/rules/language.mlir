// DEFINE: %{rule} = test-opt %s --test-rule

// Either way round, in each element, and at the root's location.
// RUN: %{rule}='rule={IMul(IAdd(#a, x), #b) => IAdd(IMul(x, b), #(a * b)) if a & 1 == 0}' \
// RUN:   --mlir-print-debuginfo | FileCheck %s
// CHECK-LABEL: @lanes
// CHECK:       %[[PRODUCT:.*]] = spirv.Constant dense<[6, -56]> : vector<2xi8>
// CHECK:       %[[X:.*]] = spirv.IMul %arg0
// CHECK:       spirv.IAdd %[[X]], %[[PRODUCT]] : vector<2xi8> loc({{.*}}
spirv.func @lanes(%x: vector<2xi8>) -> vector<2xi8> "None" {
  %a = spirv.Constant dense<[2, 100]> : vector<2xi8>
  %b = spirv.Constant dense<[3, 2]> : vector<2xi8>
  %0 = spirv.IAdd %x, %a : vector<2xi8>
  %1 = spirv.IMul %b, %0 : vector<2xi8>
  spirv.ReturnValue %1 : vector<2xi8>
}

// CHECK-LABEL: @one_lane_fails_the_condition
// CHECK:       spirv.IAdd %arg0
spirv.func @one_lane_fails_the_condition(%x: vector<2xi8>) -> vector<2xi8> "None" {
  %a = spirv.Constant dense<[2, 3]> : vector<2xi8>
  %0 = spirv.IAdd %x, %a : vector<2xi8>
  %1 = spirv.IMul %0, %a : vector<2xi8>
  spirv.ReturnValue %1 : vector<2xi8>
}

// CHECK-LABEL: @would_grow
// CHECK-NOT:   spirv.IMul %arg0
// CHECK:       spirv.ReturnValue
spirv.func @would_grow(%x: i32) -> i32 "None" {
  %a = spirv.Constant 2 : i32
  %0 = spirv.IAdd %x, %a : i32
  %1 = spirv.IMul %0, %a : i32
  %2 = spirv.BitwiseOr %0, %1 : i32
  spirv.ReturnValue %2 : i32
}

// Ops with no meaning take their types from their definitions.
// RUN: %{rule}='dialect=llvm rule={intr.bswap(intr.ctpop(x)) => freeze(intr.fshl(x, x, 8))}' \
// RUN:   | FileCheck %s --check-prefix=PLAIN
// PLAIN:      %[[EIGHT:.*]] = llvm.mlir.constant(8 : i16)
// PLAIN-NEXT: llvm.intr.fshl(%arg0, %arg0, %[[EIGHT]])
// PLAIN-NEXT: llvm.freeze
llvm.func @no_meaning(%x: i16) -> i16 {
  %0 = llvm.intr.ctpop(%x) : (i16) -> i16
  %1 = llvm.intr.bswap(%0) : (i16) -> i16
  llvm.return %1 : i16
}

// RUN: not %{rule}='rule={Iadd(x, y) => x}' 2> %t
// RUN: not %{rule}='rule={IAdd(x) => x}' 2>> %t
// RUN: not %{rule}='rule={IAdd(x, y) -> x}' 2>> %t
// RUN: not %{rule}='rule={IAdd(x, y) => #(y + 1)}' 2>> %t
// RUN: not %{rule}='rule={IAdd(x, y) => FNegate(x)}' 2>> %t
// RUN: not %{rule}='rule={IAdd(x, #a) => x if a + 1}' 2>> %t
// RUN: not %{rule}='rule={IAdd(x, #a) => x if odd(a)}' 2>> %t
// RUN: not %{rule}='rule={IAdd(x, Load(p)) => x}' 2>> %t
// RUN: not %{rule}='rule={IAdd(x, y) => x needs speed}' 2>> %t
// RUN: not %{rule}='dialect=llvm rule={intr.ctpop(zext(icmp(x, y))) => x}' 2>> %t
// RUN: not %{rule}='rule={IAdd(x, y) => IAdd(x, y)}' 2>> %t
// RUN: FileCheck %s --check-prefix=BAD --input-file=%t
// BAD: in rule 'Iadd(x, y) => x': there is no op 'Iadd'; did you mean 'IAdd'?
// BAD: 'spirv.IAdd' takes 2 operands, not 1
// BAD: expected '=>' at '-> x'
// BAD: 'y' is no constant
// BAD: both as a float and as an integer
// BAD: its condition is not Boolean
// BAD: no function 'odd' takes 1 operands
// BAD: 'spirv.Load' is not a pure op
// BAD: expected nnan, ninf, nsz or reassoc at 'speed'
// BAD: 'llvm.icmp' needs the attribute 'predicate', in angle brackets
// BAD: pattern 'IAdd(x, y) => IAdd(x, y)' applies to its own result
