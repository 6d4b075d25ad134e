// RUN: not test-opt %s --test-convert=mode=full --allow-unregistered-dialect 2>&1 | FileCheck %s --check-prefix=FULL --implicit-check-not=error:
// RUN: not test-opt %s --test-convert=by-dialect --allow-unregistered-dialect 2>&1 | FileCheck %s --check-prefix=DIALECT --implicit-check-not=error:
// RUN: test-opt %s --test-convert=mode=analysis --allow-unregistered-dialect -o %t.analyzed 2>&1 | FileCheck %s --check-prefix=ANALYSIS --implicit-check-not=remark:
// RUN: not test-opt %s --test-convert=restore --allow-unregistered-dialect --mlir-print-ir-after-all 2>&1 | FileCheck %s --check-prefix=RESTORED
// RUN: test-opt %s --allow-unregistered-dialect | diff - %t.analyzed

// ANALYSIS: :[[@LINE+1]]:{{.*}} remark: 'test.legal' is legalizable
%0 = test.legal() : () -> i32
// ANALYSIS: :[[@LINE+1]]:{{.*}} remark: 'test.high' is legalizable
%1 = test.high(%0) : (i32) -> i32
// FULL: :[[@LINE+2]]:{{.*}} error: failed to legalize operation 'test.undecided' that the target does not mark legal
// DIALECT: :[[@LINE+1]]:{{.*}} error: failed to legalize operation 'test.undecided' that was explicitly marked illegal
test.undecided(%1) : (i32) -> ()
// FULL: :[[@LINE+1]]:{{.*}} error: failed to legalize operation 'other.op'
"other.op"() : () -> ()
// ANALYSIS: :[[@LINE+1]]:{{.*}} remark: 'other.op' is legalizable
"other.op"() {legal} : () -> ()
// FULL: :[[@LINE+2]]:{{.*}} error: failed to legalize operation 'test.doomed'
// DIALECT: :[[@LINE+1]]:{{.*}} error: failed to legalize operation 'test.doomed'
test.doomed() : () -> ()

// RESTORED: error: failed to legalize operation 'test.doomed'
// RESTORED: IR Dump After
// RESTORED: %[[A:.*]] = "test.legal"()
// RESTORED-NEXT: %[[B:.*]] = "test.high"(%[[A]])
// RESTORED-NEXT: "test.undecided"(%[[B]])
// RESTORED: "test.doomed"()
