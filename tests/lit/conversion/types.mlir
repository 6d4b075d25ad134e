// RUN: test-opt %s --test-convert=index-width=16 --split-input-file --verify-diagnostics | FileCheck %s --implicit-check-not=unrealized

!nested = !test.pair<index, !test.pair<f32, !test.token>>

// CHECK-LABEL: test.func @declaration(i16, f32) -> (i16, f32)
test.func @declaration(!nested, !test.token) -> !nested

// CHECK-LABEL: test.func @signature
// CHECK-SAME: (%arg0: i16 {test.a}, %arg1: f32 {test.a}, %arg2: i1 {test.c}) -> (i16, f32)
// CHECK-NEXT: %[[R:.*]]:2 = test.call @declaration(%arg0, %arg1) : (i16, f32) -> (i16, f32)
// CHECK-NEXT: test.return %[[R]]#0, %[[R]]#1 : i16, f32
test.func @signature(%p: !nested {test.a}, %t: !test.token {test.b}, %c: i1 {test.c}) -> (!nested, !test.token) {
  %0 = test.call @declaration(%p, %t) : (!nested, !test.token) -> !nested
  test.return %0, %t : !nested, !test.token
}

// The pattern reads the original constant and pair type, although both were converted before.
// CHECK-LABEL: @original_operands
// CHECK-NEXT: test.constant 1 : i16
// CHECK-NEXT: test.return %arg1 : f32
test.func @original_operands(%a: index, %b: f32) -> f32 {
  %one = test.constant 1 : index
  %0 = test.make_pair %a, %b : (index, f32) -> !test.pair<index, f32>
  %1 = test.get %0[%one] : (!test.pair<index, f32>, index) -> f32
  test.return %1 : f32
}

// Blocks are converted in the order of dominance, whatever their order in the text.
// CHECK-LABEL: @blocks
// CHECK-NEXT:   test.br ^bb2(%arg0, %arg1 : i16, f32)
// CHECK-NEXT: ^bb1:
// CHECK-NEXT:   test.return %[[SUM:.*]] : i16
// CHECK-NEXT: ^bb2(%[[A:.*]]: i16, %[[B:.*]]: f32):
// CHECK:        %[[SUM]] = test.add %[[A]], %[[A]] : i16
// CHECK-NEXT:   test.cond_br %arg2, ^bb1, ^bb2(%[[A]], %[[B]] : i16, f32)
test.func @blocks(%p: !nested, %c: i1) -> index {
  test.br ^loop(%p : !nested)
^exit:
  test.return %sum : index
^loop(%q: !nested):
  %zero = test.constant 0 : index
  %first = test.get %q[%zero] : (!nested, index) -> index
  %sum = test.add %first, %first : index
  test.cond_br %c, ^exit, ^loop(%q : !nested)
}

// Here a use comes before its definition.
// CHECK-LABEL: @unreachable
// CHECK:      ^bb1:
// CHECK-NEXT:   %[[A:.*]] = test.add %[[B:.*]], %[[B]] : i16
// CHECK:      ^bb2:
// CHECK-NEXT:   %[[B]] = test.add %[[A]], %[[A]] : i16
test.func @unreachable() {
  test.return
^first:
  %a = test.add %b, %b : index
  test.br ^second
^second:
  %b = test.add %a, %a : index
  test.br ^first
}

// CHECK-LABEL: @given_casts_cancel
// CHECK-NEXT: test.legal(%arg0) : (i16) -> ()
test.func @given_casts_cancel(%x: index) {
  %0 = builtin.unrealized_conversion_cast %x : index to i16
  test.legal(%0) : (i16) -> ()
  test.return
}

// -----

// expected-error @+2 {{failed to legalize operation 'test.func'}}
// expected-note @+1 {{cannot convert type bf16: the target has no such numbers}}
test.func @refused_within(!test.pair<i32, bf16>)

// expected-error @+2 {{failed to legalize operation 'test.typed'}}
// expected-note @+1 {{cannot convert type bf16}}
%0 = test.typed() : () -> bf16

%1 = test.legal() : () -> !test.pair<i32, i32>
// expected-error @+2 {{failed to legalize operation 'test.add'}}
// expected-note @+1 {{operand #0 becomes 2 values, but 'test.add' takes one}}
%2 = test.add %1, %1 : !test.pair<i32, i32>

// -----

test.func @ring() {
  test.return
^dead:
  %a = test.forward(%b) : (i32) -> i32
  // expected-error @+1 {{by its own result}}
  %b = test.forward(%a) : (i32) -> i32
  test.br ^dead
}
