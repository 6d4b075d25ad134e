// RUN: test-opt %s --test-greedy=simplify-regions --split-input-file --verify-diagnostics | FileCheck %s
// RUN: test-opt %s --test-greedy=fold=false --split-input-file --verify-diagnostics | FileCheck %s --check-prefix=UNFOLDED

// CHECK-LABEL: @folds
// CHECK-NEXT: %[[C:.*]] = test.constant 5 : i32
// CHECK-NEXT: test.return %[[C]], %arg0
// UNFOLDED-LABEL: @folds
// UNFOLDED-COUNT-2: test.add
test.func @folds(%x: i32) -> (i32, i32) {
  %two = test.constant 2 : i32
  %three = test.constant 3 : i32
  %zero = test.default : i32
  %0 = test.add %two, %three : i32
  %1 = test.add %zero, %x : i32
  %dead = test.add %0, %1 : i32
  test.return %0, %1 : i32, i32
}

// CHECK-LABEL: @patterns_and_folds_take_turns
// CHECK-NEXT: %[[C:.*]] = test.constant 3 : i32
// CHECK-NEXT: %[[SUM:.*]] = test.add %arg0, %[[C]]
// CHECK-NEXT: test.return %[[SUM]]
test.func @patterns_and_folds_take_turns(%x: i32) -> i32 {
  %one = test.constant 1 : i32
  %0 = test.add %one, %x : i32
  %1 = test.add %0, %one : i32
  %pair = test.make_pair %0, %1 : (i32, i32) -> !test.pair<i32, i32>
  %2 = test.get %pair[%one] : (!test.pair<i32, i32>, i32) -> i32
  %3 = test.add %2, %one : i32
  test.return %3 : i32
}

// CHECK-LABEL: @constants_are_shared
// CHECK-NEXT: %[[C:.*]] = test.constant 7 : i32
// CHECK-NEXT: test.scope {
// CHECK-NEXT:   test.legal(%[[C]])
// CHECK-NEXT: }
// CHECK-NEXT: test.legal(%[[C]])
test.func @constants_are_shared() {
  test.scope {
    %0 = test.constant 7 : i32
    test.legal(%0) : (i32) -> ()
  }
  %1 = test.constant 7 : i32
  test.legal(%1) : (i32) -> ()
  test.return
}

// CHECK-LABEL: @regions
// CHECK-NEXT: %[[C:.*]] = test.constant 14 : i32
// CHECK-NEXT: test.return %[[C]]
// CHECK-NEXT: }
// UNFOLDED-LABEL: @regions
// UNFOLDED: test.br
test.func @regions() -> i32 {
  %0 = test.constant 7 : i32
  test.br ^next(%0 : i32)
^dead:
  test.br ^dead
^next(%x: i32):
  %1 = test.add %x, %x : i32
  test.return %1 : i32
}

// CHECK-LABEL: @a_long_run_is_no_loop
// CHECK-NEXT: test.return
test.func @a_long_run_is_no_loop() {
  test.countdown 9000
  test.return
}

// -----

// expected-error-re @+1 {{rewriting does not end: patterns {{'serve' and 'return'|'return' and 'serve'}} undo each other}}
test.ping() : () -> ()
