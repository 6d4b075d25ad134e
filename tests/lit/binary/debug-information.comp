// Lines become locations and come back, and NonSemantic instructions are kept.
// REQUIRES: glslangValidator, spirv-dis, spirv-val
// RUN: glslangValidator -V -g --target-env vulkan1.1 %s -o %t.lines
// RUN: spv-opt %t.lines --mlir-print-debuginfo | FileCheck %s --check-prefix=TEXT
// RUN: spv-opt %t.lines --emit=spirv -o %t.direct
// RUN: spirv-val --target-env vulkan1.1 %t.direct
// RUN: spirv-dis %t.direct | FileCheck %s --check-prefix=LINES
// RUN: spv-opt %t.lines | spv-opt --emit=spirv | cmp - %t.direct
// RUN: glslangValidator -V -gV --target-env vulkan1.1 %s -o %t.full
// RUN: sh %S/Inputs/roundtrip.sh vulkan1.1 %t.full | FileCheck %s
#version 450
#extension GL_EXT_debug_printf : require
layout(binding = 0) buffer Data { float x; };

// CHECK: OpExtInstImport "NonSemantic.Shader.DebugInfo.{{[0-9]+}}"
// CHECK: %[[FORMAT:.*]] = OpString "x is %f"
// CHECK: DebugGlobalVariable
// CHECK: DebugFunctionDefinition %{{.*}} %main
// CHECK: OpExtInst %void %{{.*}} %[[FORMAT]] %
void main() {
  // TEXT:       {{^ *%.*}}spirv.FMul {{.*}} loc("{{.*}}debug-information.comp":[[@LINE+5]]:0)
  // LINES:      {{^ *}}%main = OpFunction
  // LINES:      OpLine %{{.*}} [[@LINE+3]] 0
  // LINES-NOT:  OpLine
  // LINES:      OpFMul
  x = x * x;
  debugPrintfEXT("x is %f", x);
}
