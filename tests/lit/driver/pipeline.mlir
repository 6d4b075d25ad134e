// RUN: spv-opt %s --pass-pipeline='builtin.module(llvm.func(cse))' | FileCheck %s --check-prefixes=CHECK,OUTER,NO-INNER
// RUN: spv-opt %s --pass-pipeline='builtin.module(builtin.module(any(cse)))' | FileCheck %s --check-prefixes=CHECK,NO-OUTER,INNER
// RUN: spv-opt %s -p ' builtin.module( inline{growth-limit=5} , cse ) ' | FileCheck %s --check-prefixes=CHECK,OUTER,INNER
// RUN: spv-opt -cse --verify-each=false < %s | FileCheck %s --check-prefixes=CHECK,OUTER,INNER

// CHECK-LABEL: @outer
// OUTER-COUNT-1: llvm.add
// NO-OUTER-COUNT-2: llvm.add
// CHECK-NEXT: llvm.mul
llvm.func @outer(%x: i32) -> i32 {
  %0 = llvm.add %x, %x : i32
  %1 = llvm.add %x, %x : i32
  %2 = llvm.mul %0, %1 : i32
  llvm.return %2 : i32
}
module {
  // CHECK-LABEL: @inner
  // INNER-COUNT-1: llvm.add
  // NO-INNER-COUNT-2: llvm.add
  // CHECK-NEXT: llvm.mul
  llvm.func @inner(%x: i32) -> i32 {
    %0 = llvm.add %x, %x : i32
    %1 = llvm.add %x, %x : i32
    %2 = llvm.mul %0, %1 : i32
    llvm.return %2 : i32
  }
}

// RUN: not spv-opt %s -p 'builtin.module(cse' 2> %t
// RUN: not spv-opt %s -p 'cse,,cse' 2>> %t
// RUN: not spv-opt %s -p 'cse)' 2>> %t
// RUN: not spv-opt %s -p 'inline{growth-limit=1' 2>> %t
// RUN: not spv-opt %s -p 'llvm.fun(cse)' 2>> %t
// RUN: not spv-opt %s -p 'any(mem2regs)' 2>> %t
// RUN: FileCheck %s --input-file=%t --check-prefix=BAD
// BAD:      error: expected ',' or ')' at column 19 of the pass pipeline
// BAD-NEXT: error: expected the name of a pass or an op at column 5
// BAD-NEXT: error: expected ',' or the end at column 4
// BAD-NEXT: error: expected options that end in '}'
// BAD-NEXT: error: unknown op 'llvm.fun'; did you mean 'llvm.func'?
// BAD-NEXT: error: unknown pass 'mem2regs'; did you mean 'mem2reg'?

// RUN: spv-opt %s -o %t --cse --sroa --mlir-print-ir-before=cse --mlir-print-ir-after-all 2>&1 | FileCheck %s --check-prefix=DUMP --implicit-check-not='IR Dump'
// DUMP: IR Dump Before cse
// DUMP-COUNT-4: llvm.add
// DUMP: IR Dump After cse
// DUMP: IR Dump After sroa

// RUN: spv-opt %s -o %t --sroa --cse --cse --mlir-print-ir-after-change 2>&1 | FileCheck %s --check-prefix=CHANGE --implicit-check-not='IR Dump'
// CHANGE: IR Dump After cse

// RUN: not test-opt %s --cse --test-convert=mode=full --mlir-print-ir-after-failure 2>&1 | FileCheck %s --check-prefix=FAILURE --implicit-check-not='IR Dump'
// FAILURE: IR Dump After test-convert Failed
// FAILURE-NEXT: "builtin.module"

// RUN: spv-opt %s -o %t --cse --sroa --cse --mlir-timing 2>&1 | FileCheck %s --check-prefix=TIMING
// TIMING: 1 (input)
// TIMING-NEXT: 2 cse
// TIMING-NEXT: 1 sroa
// TIMING-NEXT: 1 (output)
// TIMING-NEXT: 100.0% 1 Total
