// RUN: rm -f %t.mlir && test-opt %s --cse --mlir-pass-pipeline-crash-reproducer=%t.mlir -o /dev/null && test ! -e %t.mlir
//
// RUN: not test-opt %s --canonicalize='region-simplify="disabled"' --test-blunder=fail \
// RUN:   --mlir-pass-pipeline-crash-reproducer=%t.mlir 2>&1 | FileCheck %s --check-prefixes=FAIL,HINT
// RUN: FileCheck %s --check-prefix=FILE < %t.mlir
// RUN: not test-opt %t.mlir --run-reproducer 2>&1 | FileCheck %s --check-prefix=FAIL --implicit-check-not=warning
// FILE: spirv.IAdd
// FILE: pipeline: "builtin.module(canonicalize{region-simplify=\22disabled\22},test-blunder{fail})"
//
// RUN: env ASAN_OPTIONS=handle_segv=0 not --crash test-opt %s -p 'builtin.module(test-blunder{crash})' \
// RUN:   --mlir-pass-pipeline-crash-reproducer=%t.mlir 2>&1 | FileCheck %s --check-prefixes=CRASH,HINT
// RUN: env ASAN_OPTIONS=handle_segv=0 not --crash test-opt %t.mlir --run-reproducer 2>&1 | FileCheck %s --check-prefix=CRASH
//
// RUN: not test-opt %s --run-reproducer 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: error: --run-reproducer finds no pipeline in the input
//
// RUN: test-opt %s --test-blunder -o /dev/null 2>&1 | FileCheck %s --check-prefix=TYPO --implicit-check-not=warning
//
// RUN: test-opt %s --test-mutate=kind=neighbour --canonicalize --mlir-pass-statistics -o /dev/null 2>&1 | FileCheck %s --check-prefix=COUNTS
// COUNTS: test-mutate: 1 run, +0 ops
// COUNTS-NEXT: (S) 1 candidates
// COUNTS-NEXT: canonicalize: 1 run, -1 ops
// COUNTS-NEXT: (S) 1 spirv.ISub: fold
spirv.module Logical GLSL450 {
  spirv.func @f(%x: i32) -> i32 "None" {
    %one = spirv.Constant 1 : i32
    %two = spirv.IAdd %one, %one : i32
    // FAIL: reproducer.mlir:[[@LINE+3]]:{{.*}} error: 'spirv.FunctionCall' op is not wanted
    // CRASH: reproducer.mlir:[[@LINE+2]]:{{.*}} error: pass 'test-blunder' crashed in pattern 'stumble', applied to 'spirv.FunctionCall': Segmentation fault
    // TYPO: [[@LINE+1]]:{{.*}} warning: {{.*}} the attribute 'calee', which it does not declare; did you mean 'callee'?
    %y = spirv.FunctionCall @f(%two) : (i32) -> i32
    spirv.ReturnValue %y : i32
  }
}
// HINT: note: to reproduce it, give --run-reproducer and
