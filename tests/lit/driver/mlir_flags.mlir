// RUN: spv-opt %s --split-input-file --no-implicit-module --output-split-marker='// ==' --verify-diagnostics \
// RUN:   --verify-roundtrip --mlir-print-local-scope -p 'func.func(cse)' | FileCheck %s --implicit-check-not=module

// CHECK: func.func @alone
// CHECK-COUNT-1: arith.muli
// CHECK-NEXT: arith.addi
// CHECK: // ==
func.func @alone(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.addi %a, %b : i32
  return %c : i32
}

// -----

func.func private @first()
// expected-error @+1 {{the source must contain a single top-level operation}}
func.func private @second()
