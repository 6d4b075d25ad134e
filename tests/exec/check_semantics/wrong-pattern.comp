#version 450
// RUN: glslangValidator -V -g %s -o %t.spv && rm -rf %t.folder %t.out.spv
// RUN: test-opt %t.spv --check-semantics=strict --test-reduce-strength --mem2reg --mem2reg -o %t.good.spv \
// RUN:   2>&1 | FileCheck %s --check-prefix=GOOD --match-full-lines
// GOOD:      test-opt: remark: pass 'test-reduce-strength' kept the results of "main" on 54 inputs, which reached the changed block
// GOOD-NEXT: test-opt: remark: pass 'mem2reg' kept the results of "main" on 54 inputs, which reached the changed block
// GOOD-NEXT: test-opt: remark: pass 'mem2reg' changed nothing
//
// Checking has no effect on the output.
// RUN: test-opt %t.spv --test-reduce-strength --mem2reg --emit=spirv | cmp - %t.good.spv
//
// RUN: not test-opt %t.spv --check-semantics --test-reduce-strength=faulty -o %t.out.spv \
// RUN:   --check-reproducer %t.folder 2>&1 | FileCheck %s --check-prefixes=CHECK,SEEDED
// RUN: test ! -e %t.out.spv
// RUN: not sh %t.folder/run.sh | FileCheck %s --check-prefix=SCRIPT
// SCRIPT: before.out {{.*}}after.out differ
// RUN: FileCheck %s --check-prefix=BEFORE < %t.folder/before.mlir
// BEFORE: {{=}} spirv.ShiftLeftLogical
// BEFORE: {{=}} spirv.UDiv
// RUN: FileCheck %s --check-prefix=AFTER < %t.folder/after.mlir
// AFTER: {{=}} spirv.ShiftRightArithmetic
// AFTER: {{=}} spirv.UMod
//
// The user's own inputs, and a pass that runs on each function.
// RUN: not test-opt %t.spv --check-semantics --check-groups 1 --check-reproducer %t.folder \
// RUN:   --check-buffer source=8,16,0x80000000,24 --check-buffer result=zeros:64 \
// RUN:   -p 'spirv.module(spirv.func(test-reduce-strength{faulty}))' 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,OWN
// RUN: test-opt %t.spv --check-semantics --test-reduce-strength=faulty -o /dev/null \
// RUN:   --check-buffer source=8,16,24,32 --check-buffer result=zeros:64 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MILD
// MILD: kept the results of "main" on 1 input,
layout(local_size_x = 4) in;
struct Parts { uint product, quotient, remainder; };
layout(binding = 0) buffer Source { uint values[]; } source;
layout(binding = 1) buffer Result { Parts parts[]; } result;

void main() {
  uint i = gl_GlobalInvocationID.x, x = source.values[i];
  result.parts[i].product = x * 4u;
  // CHECK:       wrong-pattern.comp:[[@LINE+4]]:{{.*}} error: in pass 'test-reduce-strength',
  // CHECK-SAME:  pattern 'divide_by_shift', applied to 'spirv.UDiv', changes the results of "main":
  // SEEDED-SAME: result.parts[{{[0-9]+}}].quotient, at byte {{[0-9]+}} of buffer 0:1, is
  // OWN-SAME:    result.parts[2].quotient, at byte 28 of buffer 0:1, is 4026531840 and should be 268435456
  result.parts[i].quotient = x / 8u;
  // CHECK: note: that is the pass's rewrite 2 of 3
  // CHECK: note: to reproduce it
  result.parts[i].remainder = x % 16u;
}
