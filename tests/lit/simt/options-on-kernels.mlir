// RUN: spv-opt %s --convert-spirv-to-simt="target=avx512 subgroup-size=8" | FileCheck %s
// RUN: not spv-opt %s --convert-spirv-to-simt=subgroup-size=32 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not spv-opt %s --convert-spirv-to-simt=target=z80 2>&1 | FileCheck %s --check-prefix=TARGET
// The options hold for a kernel that is converted already.

// CHECK:  register_bits = 512
// SIZE:   [[#@LINE+2]]:1: error: 'simt.kernel' op was made for the subgroup size 8, not 32
// TARGET: error: a target is sse4
simt.kernel @k local_size [8, 1, 1] interface {} {
  simt.return
}
