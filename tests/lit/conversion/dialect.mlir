// RUN: test-opt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: test.legal() {range = #test.range<1 to 5>} : () -> !test.pair<i32, !test.token>
%0 = test.legal() {range = #test.range<1 to 5>} : () -> !test.pair<i32, !test.token>

// -----
// expected-error @+1 {{must be in a function's entry block}}
%0 = test.default : i32

// -----
test.func @hook(%p: !test.pair<i32, i32>, %i: i32) {
  // expected-error @+1 {{gives f32, which is not in the pair}}
  %0 = test.get %p[%i] : (!test.pair<i32, i32>, i32) -> f32
  test.return
}
