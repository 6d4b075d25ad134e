#version 450
// Every kind of input is seeded, and a pass that sets specialization constants is held to them.
// RUN: glslangValidator -V %s -o %t.spv
// RUN: spv-opt %t.spv --check-semantics=strict --check-spec 0=9 --mem2reg \
// RUN:   --spirv-specialize=spec=0=5 -o /dev/null 2>&1 | FileCheck %s
// CHECK: pass 'mem2reg' kept the results
// CHECK: pass 'spirv-specialize' kept the results
//
// RUN: not test-opt %t.spv --check-semantics --test-drop-increments --check-reproducer %t.folder \
// RUN:   2>&1 | FileCheck %s --check-prefix=ELEMENT
// ELEMENT: targets[1].grid[2][1], at byte 40 of buffer 1:2:1, is
// RUN: not sh %t.folder/run.sh | grep differ
//
// RUN: spv-opt %t.spv --check-semantics --spirv-to-cpu -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LOWERED
// LOWERED:     pass 'mem2reg' kept the results
// LOWERED:     warning: could not check pass 'convert-spirv-to-simt': its result is not SPIR-V
// LOWERED-NOT: spv-opt
//
// RUN: not spv-opt %t.spv --check-semantics 2>&1 | grep "needs a pass"
// RUN: not spv-opt %t.spv --mem2reg --check-seed 1 2>&1 | grep "need --check-semantics"
// RUN: not spv-opt %t.spv --mem2reg --check-semantics=loose 2>&1 | grep "no value or 'strict'"
// RUN: not spv-opt %t.spv --mem2reg --check-semantics --check-tolerance -1 2>&1 | grep "not negative"
// RUN: not spv-opt %t.spv --mem2reg --check-semantics --check-entry other 2>&1 | grep 'called "other"'
// RUN: not spv-opt %t.spv --mem2reg --check-semantics --check-buffer targetz=1 2>&1 | grep "did you mean"
layout(local_size_x = 1) in;
layout(constant_id = 0) const int offset = 3;
layout(binding = 0) uniform Scale { float scale; };
layout(set = 1, binding = 2) buffer Target { float first; layout(row_major) mat3x2 grid; } targets[2];
layout(push_constant) uniform Parameters { int count; };

void main() {
  int total = count + offset;
  targets[1].grid[2][1] = scale * float(total);
}
