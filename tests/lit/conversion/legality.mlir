// RUN: test-opt %s --test-convert --allow-unregistered-dialect --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @chain
// CHECK-NEXT: %[[R:.*]] = test.legal(%arg0) {by = "plain"} : (i32) -> i32
// CHECK-NEXT: test.return %[[R]]
test.func @chain(%x: i32) -> i32 {
  %0 = test.high(%x) : (i32) -> i32
  test.return %0 : i32
}

// CHECK-LABEL: @highest_benefit_goes_first
// CHECK-NEXT: test.legal(%arg0, %arg0) {by = "best"}
test.func @highest_benefit_goes_first(%x: i32) {
  %0 = test.middle(%x, %x) : (i32, i32) -> i32
  test.return
}

// CHECK-LABEL: @changed_in_place
// CHECK-NEXT: test.dynamic() {done}
test.func @changed_in_place() {
  test.dynamic() : () -> ()
  test.return
}

// CHECK-LABEL: @undecided_ops_stay
// CHECK-NEXT: test.undecided()
// CHECK-NEXT: "other.op"()
test.func @undecided_ops_stay() {
  test.undecided() : () -> ()
  "other.op"() : () -> ()
  test.return
}

// CHECK-LABEL: @recursively_legal
// CHECK-NEXT: test.scope sealed {
// CHECK-NEXT:   test.scope {
// CHECK-NEXT:     test.illegal()
// CHECK-NEXT:     test.high(%arg0)
// CHECK:      test.scope {
// CHECK-NEXT:   test.legal(%arg0)
test.func @recursively_legal(%x: i32) {
  test.scope sealed {
    test.scope {
      test.illegal() : () -> ()
      %0 = test.high(%x) : (i32) -> i32
    }
  }
  test.scope {
    %1 = test.high(%x) : (i32) -> i32
  }
  test.return
}

// CHECK-LABEL: @recursive_pattern
// CHECK-NEXT: test.return
test.func @recursive_pattern() {
  test.countdown 50000
  test.return
}

// An illegal op needs no pattern of its own if its user's pattern removes it.
// CHECK-LABEL: @removed_by_a_later_pattern
// CHECK-NEXT: test.return
test.func @removed_by_a_later_pattern() {
  %0 = test.illegal() : () -> i32
  test.consume(%0) : (i32) -> ()
  test.return
}

// -----

test.func @every_failure_is_explained(%x: i32, %i: i32, %p: !test.pair<i32, i32>) {
  // expected-error @+1 {{failed to legalize operation 'test.illegal' that was explicitly marked illegal; no pattern matches it}}
  test.illegal() : () -> ()
  // expected-error @+2 {{failed to legalize operation 'test.get'}}
  // expected-note @+1 {{pattern 'lower_get' declined 'test.get': the index is not a constant}}
  %0 = test.get %p[%i] : (!test.pair<i32, i32>, i32) -> i32
  // expected-error @+2 {{failed to legalize operation 'test.doomed': it led to 'test.illegal'}}
  // expected-note @+1 {{pattern 'becomes test.illegal' rewrote 'test.doomed' into 'test.illegal'}}
  test.doomed() : () -> ()
  // expected-error @+5 {{failed to legalize operation 'test.high': it led to 'test.middle'}}
  // expected-note @+4 {{rewrote 'test.high' into 'test.middle'}}
  // expected-note @+3 {{pattern 'best' declined 'test.middle': it has fewer than 2 operands}}
  // expected-note @+2 {{pattern 'plain' declined 'test.middle': it has fewer than 1 operands}}
  // expected-note @+1 {{pattern 'later' declined}}
  %1 = test.high() : () -> i32
  test.return
}

// -----

// expected-error @+4 {{failed to legalize operation 'test.ping': it led to 'test.ping'}}
// expected-note @+3 {{pattern 'serve' rewrote 'test.ping' into 'test.pong'}}
// expected-note @+2 {{pattern 'return' rewrote 'test.pong' into 'test.ping'}}
// expected-note @+1 {{pattern 'serve' declined 'test.ping': its own rewrite led here, so this is a cycle}}
test.ping() : () -> ()
