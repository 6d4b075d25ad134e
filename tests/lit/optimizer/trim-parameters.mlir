// A function that stays loses its unused parameters, and its callers what computed them.
// RUN: spv-opt %s -O | FileCheck %s --implicit-check-not=IMul
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @out : !spirv.ptr<i32, Output>
  // CHECK: spirv.func @put(%arg0: i32 {spirv.name = "kept"}) "DontInline"
  spirv.func @put(%a: i32 {spirv.name = "dead"}, %b: i32 {spirv.name = "kept"}) "DontInline" {
    %unused = spirv.IAdd %a, %b : i32
    %out = spirv.mlir.addressof @out : !spirv.ptr<i32, Output>
    spirv.Store "Output" %out, %b : i32
    spirv.Return
  }
  // CHECK: %[[X:.*]] = spirv.Load
  // CHECK: spirv.FunctionCall @put(%[[X]])
  spirv.func @main() "None" {
    %out = spirv.mlir.addressof @out : !spirv.ptr<i32, Output>
    %x = spirv.Load "Output" %out : i32
    %square = spirv.IMul %x, %x : i32
    spirv.FunctionCall @put(%square, %x) : (i32, i32) -> ()
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @out
}
