// spirv-opt's command lines work as they are.
// REQUIRES: glslangValidator, spirv-val, spirv-dis
// RUN: rm -rf %t && mkdir %t && cd %t && glslangValidator -V -g %s -o in.spv && glslangValidator -V %s -o bare.spv
#version 450
#extension GL_EXT_debug_printf : enable
layout(constant_id = 1) const int count = 4;
layout(constant_id = 2) const float scale = 1;
layout(binding = 0) buffer Used { float x[]; };
layout(binding = 1) buffer Unused { float y[]; };
float twice(float v) { return v * 2; }
void main() {
  x[count] = twice(x[0]) * scale;
  debugPrintfEXT("done");
}

// Each flag that the manual maps to a pass leaves a valid binary, whatever the output is called.
// RUN: spv-opt --print-reference=spirv-opt | grep -v 'An error\|The same\|default-value\|target-env' \
// RUN:   | grep '^| `' | cut -d'|' -f2 | tr -d '`,' > flags
// RUN: for flag in $(cat flags); do spv-opt $flag in.spv -o out.opt 2> log && spirv-val out.opt || exit 1; done

// RUN: printf '\357\273\277# Release\r-O --strip-debug\r\n--set-spec-const-default-value "1:7 2:0.5"\r\n' > release.cfg
// RUN: spv-opt --target-env=vulkan1.1 -Oconfig=release.cfg in.spv -o - | spirv-dis - \
// RUN:   | FileCheck %s --implicit-check-not={OpName,OpMemberName,OpLine,OpSource,'Binding 1'}
// CHECK:     OpString "done"
// CHECK-DAG: OpSpecConstant %int 7
// CHECK-DAG: OpSpecConstant %float 0.5

// RUN: spv-opt -O --preserve-bindings --strip-nonsemantic --freeze-spec-const bare.spv -o - | spirv-dis - \
// RUN:   | FileCheck %s --check-prefix=KEPT --implicit-check-not={OpExtension,OpExtInstImport,OpSpecConstant}
// KEPT: OpName %main
// KEPT: Binding 1

// RUN: not spv-opt --loop-fusion in.spv 2> errors
// RUN: not spv-opt --eliminate-dead-code-agressive in.spv 2>> errors
// RUN: not spv-opt --target-env vulcan1.1 in.spv 2>> errors
// RUN: not spv-opt --set-spec-const-default-value 1=2 in.spv 2>> errors
// RUN: not spv-opt --set-spec-const-default-value=1:0.5 in.spv 2>> errors
// RUN: echo -Oconfig=loop.cfg > loop.cfg && not spv-opt -Oconfig=loop.cfg in.spv 2>> errors
// RUN: FileCheck %s --check-prefix=BAD --input-file=errors
// BAD: --loop-fusion has no equivalent here; the nearest is --loop-invariant-code-motion
// BAD: did you mean '--eliminate-dead-code-aggressive'?
// BAD: --target-env takes a name such as
// BAD: takes ID:VALUE pairs
// BAD: takes an integer within its range, not '0.5'
// BAD: cannot name another
