// REQUIRES: codegen, glslangValidator, llvm-readobj
// RUN: glslangValidator --quiet -V %s -o %t.spv

// An object has the float ABI that Linux has on its architecture.
// RUN: spv-opt %t.spv --spirv-to-cpu --target=riscv64-linux-gnu -o %t.o
// RUN: llvm-readobj --file-headers %t.o | FileCheck %s --check-prefix=RISCV
// RUN: spv-opt %t.spv --spirv-to-cpu --target=loongarch64-linux-gnu -o %t.o
// RUN: llvm-readobj --file-headers %t.o | FileCheck %s --check-prefix=LOONGARCH
// RISCV:     EF_RISCV_FLOAT_ABI_DOUBLE
// LOONGARCH: EF_LOONGARCH_ABI_DOUBLE_FLOAT

// No back end fuses a precise product into a sum that is not, in any format.
// RUN: for target in aarch64-linux-gnu 'aarch64-linux-gnu --cpu=neoverse-v1' riscv64-linux-gnu \
// RUN:     powerpc64le-linux-gnu 'x86_64-linux-gnu --cpu=sapphirerapids'; do \
// RUN:   spv-opt %t.spv --spirv-to-cpu --emit=asm --target=$target \
// RUN:     | FileCheck %s --implicit-check-not='{{fml[as]|n?m(add|sub)([^l]|$)}}' || exit 1; \
// RUN: done
// CHECK: mul

// RUN: not spv-opt %t.spv --spirv-to-cpu --target=aarch64-linux-gnu --cpu=znver3 -o %t.o 2>&1 | FileCheck %s --check-prefix=CPU
// CPU: error: 'znver3' is not an aarch64 CPU that LLVM knows
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { float f[32]; double d[32]; float16_t h[32]; };

void main() {
  uint i = gl_LocalInvocationID.x;
  precise float single = f[i] * f[i + 8];
  precise double twice = d[0] * d[1];
  precise float16_t halved = h[i] * h[i + 8];
  f[i + 16] = f[i + 24] - single;
  d[2] = -twice + d[3];
  h[i + 16] = halved + h[i + 24];
}
