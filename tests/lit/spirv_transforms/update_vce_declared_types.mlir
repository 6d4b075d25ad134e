// A narrow type needs a capability to be declared, even where no value has it.
// RUN: spv-opt %s --split-input-file --spirv-update-vce --emit=spvasm | FileCheck %s

// CHECK-LABEL: ; SPIR-V
// CHECK-DAG: OpCapability Int8
// CHECK-DAG: OpCapability Int16
// CHECK-DAG: OpCapability Float16Buffer
spirv.module Physical64 OpenCL attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, Int8, Int16, Float16Buffer], []>, #spirv.resource_limits<>>
} {
  spirv.func @casts(%words: !spirv.ptr<i32, CrossWorkgroup>) "None" {
    %0 = spirv.Bitcast %words : !spirv.ptr<i32, CrossWorkgroup> to !spirv.ptr<!spirv.struct<(i8)>, CrossWorkgroup>
    %1 = spirv.Bitcast %words : !spirv.ptr<i32, CrossWorkgroup> to !spirv.ptr<vector<2xi16>, CrossWorkgroup>
    %2 = spirv.Bitcast %words : !spirv.ptr<i32, CrossWorkgroup> to !spirv.ptr<f16, CrossWorkgroup>
    spirv.Return
  }
  spirv.EntryPoint "Kernel" @casts
}

// -----

// The capability to store it is enough.
// CHECK-LABEL: ; SPIR-V
// CHECK-NOT: Int8
// CHECK: OpCapability StorageBuffer8BitAccess
// CHECK-NOT: Int8
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @bytes bind(0, 0) : !spirv.ptr<!spirv.struct<(i8 [0])>, StorageBuffer>
}
