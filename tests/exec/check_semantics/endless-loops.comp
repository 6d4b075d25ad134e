#version 450
// RUN: glslangValidator -V %s -o %t.spv
// RUN: not test-opt %t.spv --check-semantics --test-drop-increments --check-steps 1000 \
// RUN:   --check-reproducer %t.folder 2>&1 | FileCheck %s
// CHECK: error: pass 'test-drop-increments' changes the results of "main": a loop does not end
// CHECK: note: it does so without any pattern or folder
// RUN: not sh %t.folder/run.sh 2>&1 | FileCheck %s --check-prefix=SCRIPT
// SCRIPT: after.mlir{{.*}} the limit on loop iterations was passed
//
// With a step of 0 the original does not end either.
// RUN: test-opt %t.spv --check-semantics --mem2reg --check-push 0 -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CUT -DKIND=warning --implicit-check-not=kept
// RUN: not test-opt %t.spv --check-semantics=strict --mem2reg --check-push 0 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CUT -DKIND=error
// CUT: [[KIND]]: could not check pass 'mem2reg' on "main": a loop does not end within --check-steps
layout(local_size_x = 2) in;
layout(binding = 0) buffer Data { uint values[]; };
layout(push_constant) uniform Parameters { uint step; };

void main() {
  for (uint i = 0; i < 100; i += step) values[gl_GlobalInvocationID.x] ^= i;
}
