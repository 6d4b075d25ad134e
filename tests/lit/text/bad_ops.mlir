// Ops, names and regions that are refused.
// RUN: test-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{custom op 'syntax.constnat' is unknown; did you mean 'syntax.constant'?}}
%0 = syntax.constnat 1
// -----
// expected-error @+1 {{did you mean 'module'?}}
modul {}
// -----
// expected-error @+1 {{--allow-unregistered-dialect}}
"elsewhere.op"() : () -> ()
// -----
// expected-error @+1 {{has no custom form}}
syntax.plain
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{expected ':', but found 'i32'}}
  %0 = syntax.add %a, %a i32
}
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{cannot have 3 operands}}
  %0 = syntax.add %a, %a, %a : i32
}
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{use of undeclared SSA value name '%b'}}
  syntax.return %b : i32
}
// -----
%b = syntax.constant 1 : i32
syntax.func @f(%a: i32) {
  // expected-error @+1 {{an isolated op cannot use a value defined outside it}}
  syntax.return %b : i32
}
// -----
syntax.func @f(%a: i1) {
  syntax.if %a { %inner = syntax.constant 1 }
  // expected-error @+1 {{use of undeclared SSA value name '%inner'}}
  syntax.return %inner : i64
}
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{expects different type than prior uses: 'f32' vs 'i32'}}
  syntax.return %a : f32
}
// -----
syntax.wait lazily %b : i32
// expected-error @+1 {{definition of SSA value '%b' has type i64}}
%b = syntax.constant 1
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{redefinition of SSA value '%a'}}
  %a = syntax.constant 1
}
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{invalid result number}}
  syntax.return %a#1 : i32
}
// -----
// expected-error @+1 {{defines 1 results but was provided 2 to bind}}
%a:2 = syntax.constant 1
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{got 2 operands and 1 types}}
  syntax.return %a, %a : i32
}
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{cannot derive the type of 'value' from i32}}
  syntax.store %a -> %a : i32
}
// -----
// expected-error @+1 {{admit no result type}}
%0 = syntax.gather()
// -----
// expected-error @+1 {{attribute 'value' occurs more than once}}
%0 = syntax.constant 1 {value = 2}
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{reference to an undefined block '^nowhere'}}
  syntax.jump ^nowhere
}
// -----
syntax.func @f(%a: i32) {
  syntax.jump ^b
^b:
  syntax.return
// expected-error @+1 {{redefinition of block '^b'}}
^b:
}
// -----
syntax.func @f(%a: i32) {
// expected-error @+1 {{invalid block name in region with named arguments}}
^entry:
}
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{expected another reference of 'syntax.jump'}}
  syntax.jump ^b refs[merge: ^b, merge: ^b]
}
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{'operandSegmentSizes' is required}}
  "syntax.copy"(%a) : (i32) -> ()
}
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{'operandSegmentSizes' must add up to 1}}
  "syntax.copy"(%a) <{operandSegmentSizes = array<i32: 2, -1>}> : (i32) -> ()
}
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{has a wrong size for 'selector'}}
  "syntax.switch"(%a, %a)[^b] <{operandSegmentSizes = array<i32: 2, 0, 0>}> : (i32, i32) -> ()
^b:
}
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{'case_sizes' must be an array<i32> of 1 sizes}}
  "syntax.switch"(%a)[^b, ^b] <{case_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^b:
}
// -----
syntax.func @f(%a: i32) {
  // expected-error @+1 {{lacks the successor 'target'}}
  "syntax.jump"(%a) : (i32) -> ()
}
// -----
// expected-error @+1 {{requires the region 'body'}}
"builtin.module"() : () -> ()
