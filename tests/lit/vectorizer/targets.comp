// REQUIRES: codegen, glslangValidator
// Arithmetic fills the target's registers, even where a row of the workgroup is narrower, and a
// loop's mask stays in a mask register if there are any.
// RUN: glslangValidator --quiet -V %s -o %t.spv
// DEFINE: %{asm} = spv-opt %t.spv --spirv-to-cpu --emit=asm
// RUN: %{asm} --target=x86_64-linux-gnu --cpu=x86-64-v2 | FileCheck %s --check-prefix=SSE4
// RUN: %{asm} --target=x86_64-linux-gnu --cpu=x86-64-v3 | FileCheck %s --check-prefix=AVX2
// RUN: %{asm} --target=x86_64-linux-gnu --cpu=x86-64-v4 | FileCheck %s --check-prefix=AVX512 --implicit-check-not='fmadd{{.*}}ymm'
// RUN: %{asm} --target=x86_64-linux-gnu --cpu=x86-64 --features=+avx512bw,+avx512vl | FileCheck %s --check-prefix=AVX512
// RUN: %{asm} --target=aarch64-linux-gnu | FileCheck %s --check-prefix=NEON
// SSE4:   mulps %xmm
// AVX2:   vfmadd{{.*}}ps %ymm
// AVX512: vcmpltps {{.*}}%zmm{{.*}}, %k
// NEON:   fmla v{{.*}}.4s

// The CPU reaches the lowering through the flags. With no CPU, text is the same on every host.
// DEFINE: %{ir} = spv-opt %t.spv --mlir-print-ir-before=simt-widen -o %t.mlir
// RUN: %{ir} --spirv-to-cpu --target=x86_64-linux-gnu --cpu=znver4 2>&1 | FileCheck %s --check-prefix=ZEN4
// RUN: %{ir} --spirv-to-cpu=target=neon,dot --cpu=native 2>&1 | FileCheck %s --check-prefix=GIVEN
// RUN: %{ir} --spirv-to-cpu 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: not %{ir} --spirv-to-cpu=target=mmx 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// ZEN4:     target = {bf16, dot, {{.*}}masks, register_bits = 512 : i64, registers = 32
// GIVEN:    target = {dot, {{.*}}register_bits = 128
// NONE-NOT: target =
// UNKNOWN:  error: a target is sse4, avx2, avx512 or neon
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) buffer Data { float data[]; };

void main() {
  uint i = gl_GlobalInvocationID.y * 1024 + gl_GlobalInvocationID.x;
  float x = data[i];
  while (x < 100) x = x * x + 0.5;
  data[i] = x;
}
