// RUN: test-opt --mlir-print-debuginfo %s | FileCheck %s
// RUN: test-opt --mlir-print-debuginfo %s | test-opt --mlir-print-debuginfo | FileCheck %s

#early = loc("early.glsl":3:4)

// CHECK: @f(%arg0: i32 loc("late.glsl":1:2), %arg1: i32 loc("{{.*}}locations.mlir":[[@LINE+1]]:36))
syntax.func @f(%a: i32 loc(#late), %b: i32) {
  // CHECK-NEXT: loc("{{.*}}locations.mlir":[[@LINE+1]]:8)
  %0 = syntax.add %a, %b : i32
  // CHECK-NEXT: loc(unknown)
  syntax.wait lazily loc(unknown)
  // CHECK-NEXT: loc(callsite("name"("early.glsl":3:4) at "bare"))
  syntax.wait lazily loc(callsite("name"(#early) at "bare"))
  // CHECK-NEXT: loc(fused<"why">["a":1:2 to :9, "a":1:2 to 3:4, "a":4000000000:70000])
  syntax.wait lazily loc(fused<"why">["a":1:2 to :9, "a":1:2 to 3:4, unknown, "a":4000000000:70000])
  // CHECK-NEXT: {at = loc("early.glsl":3:4)} loc("late.glsl":1:2)
  syntax.return {at = #early} loc(#late)
}

#late = loc("late.glsl":1:2)
