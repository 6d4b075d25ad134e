// A constant that is too long for one instruction is continued, and joined again when it is read.
// RUN: spv-opt %s -o %t.spv
// RUN: spv-opt %t.spv | FileCheck %s
// RUN: spv-opt %t.spv --emit=spirv | cmp - %t.spv
// RUN: sed 's/, LongConstantCompositeINTEL//' %s | not spv-opt -o %t.spv 2>&1 | FileCheck %s --check-prefix=SHORT

// CHECK: spirv.Constant [7 : i32, 7 : i32, {{.*}}] : !spirv.array<140000 x i32>
// SHORT: has a constant of 140000 constituents, past SPIR-V's limit of 65532
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Addresses, Kernel, Linkage, LongConstantCompositeINTEL],
                                                   [SPV_INTEL_long_constant_composite, SPV_INTEL_long_composites]> {
  spirv.func @table() -> !spirv.array<140000 x i32> "None" {
    %0 = spirv.Constant dense<7> : tensor<140000xi32> : !spirv.array<140000 x i32>
    spirv.ReturnValue %0 : !spirv.array<140000 x i32>
  }
}
