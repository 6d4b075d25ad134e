// An abort ends its invocation, and fails the run with its message.
// REQUIRES: codegen, current-spirv-headers
// RUN: spv-run %s --groups 1 --spec 0=16
// RUN: not spv-run %s --groups 2 --spec 0=11 2>&1 | FileCheck %s --implicit-check-not="after 11"
// CHECK-DAG: after 10
// CHECK-DAG: after 12
// CHECK-DAG: error: invocation 11 of workgroup 0,0,0 aborted: bad: 0xb
!text = !spirv.array<12 x i8>
!message = !spirv.struct<(!text, i32)>

spirv.module Logical GLSL450 {
  spirv.GlobalVariable @index built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
  spirv.SpecConstant @failing spec_id(0) = 0 : i32
  // "bad: %#x"
  spirv.Declaration @format = ConstantDataKHR(979657058, 2015569184, 0) : !text
  spirv.func @main() "None" {
    %at_index = spirv.mlir.addressof @index : !spirv.ptr<i32, Input>
    %i = spirv.Load "Input" %at_index : i32
    %failing = spirv.mlir.referenceof @failing : i32
    %fails = spirv.IEqual %i, %failing : i32
    spirv.BranchConditional %fails, ^abort, ^rest refs[merge: ^rest]
  ^abort:
    %format = spirv.mlir.referenceof @format : !text
    %message = spirv.CompositeConstruct %format, %i : (!text, i32) -> !message
    %type = spirv.mlir.operand !message
    spirv.KHR.Abort %type, %message : (none, !message) -> ()
  ^rest:
    %after = spirv.mlir.operand #spirv.string<"after %u">
    spirv.ExtInst "NonSemantic.DebugPrintf" 1(%after, %i) : (none, i32) -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @index
  spirv.ExecutionMode @main "LocalSize", 16, 1, 1
}
