// RUN: test-opt %s --test-convert --debug-conversion -o /dev/null 2>&1 | FileCheck %s --strict-whitespace --match-full-lines
// RUN: test-opt %s --test-convert=allow=1 2>&1 | FileCheck %s --check-prefix=ONE --implicit-check-not=remark:
// RUN: test-opt %s --test-greedy=allow=1 2>&1 | FileCheck %s --check-prefix=GREEDY --implicit-check-not=remark:

//      CHECK:'test.high' at {{.*}}trace.mlir:[[@LINE+11]]:{{[0-9]+}}: illegal
// CHECK-NEXT:  pattern 'becomes test.middle' applied
// CHECK-NEXT:    'test.middle': illegal
// CHECK-NEXT:      pattern 'best' declined: it has fewer than 2 operands
// CHECK-NEXT:      pattern 'plain' applied
// CHECK-NEXT:        'test.legal': legal
// CHECK-NEXT:'test.return' at {{.*}}: legal
test.func @f() -> i32 {
  %0 = test.constant 1 : i32
  %1 = test.add %0, %0 : i32
  %2 = test.add %1, %1 : i32
  %3 = test.high(%2) : (i32) -> i32
  test.return %3 : i32
}

// ONE: remark: 'becomes test.middle' applied to 'test.high'
// ONE: test.func @f
// ONE: test.middle(

// GREEDY: remark: 'fold' applied to 'test.add'
// GREEDY: %[[TWO:.*]] = test.constant 2 : i32
// GREEDY-NEXT: test.add %[[TWO]], %[[TWO]]
