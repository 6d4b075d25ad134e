// What cannot be traced to one input is an error, with a note where the trace stopped (rule 8).
// RUN: spv-opt %s --spirv-resolve-input-refs --split-input-file --verify-diagnostics

// Overwritten.
!own = !spirv.ptr<f32, Function>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<f32, Input>
  spirv.func @f() "None" {
    %copy = spirv.Variable : !own
    %a = spirv.mlir.addressof @a : !spirv.ptr<f32, Input>
    spirv.CopyMemory "Function" %copy, "Input" %a : f32
    // expected-note @+1 {{computed here}}
    %k = spirv.Constant 1.0 : f32
    spirv.Store "Function" %copy, %k : f32
    // expected-error @+1 {{needs an input, or an unchanged copy of one}}
    %0 = spirv.GL.InterpolateAtCentroid %copy : (!own) -> f32
    spirv.Return
  }
}

// -----

// Never written.
!own = !spirv.ptr<f32, Function>
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    // expected-note @+1 {{nothing in the function writes}}
    %copy = spirv.Variable : !own
    // expected-error @+1 {{needs an input, or an unchanged copy of one}}
    %0 = spirv.GL.InterpolateAtCentroid %copy : (!own) -> f32
    spirv.Return
  }
}

// -----

// Written on one branch only.
!own = !spirv.ptr<f32, Function>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<f32, Input>
  spirv.func @f(%c: i1) "None" {
    // expected-note @+1 {{nothing in the function writes}}
    %copy = spirv.Variable : !own
    %a = spirv.mlir.addressof @a : !spirv.ptr<f32, Input>
    spirv.BranchConditional %c, ^then, ^end
  ^then:
    spirv.CopyMemory "Function" %copy, "Input" %a : f32
    spirv.Branch ^end
  ^end:
    // expected-error @+1 {{needs an input, or an unchanged copy of one}}
    %0 = spirv.GL.InterpolateAtCentroid %copy : (!own) -> f32
    spirv.Return
  }
}

// -----

// Overwritten on a back edge.
!own = !spirv.ptr<f32, Function>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<f32, Input>
  spirv.func @f(%c: i1) "None" {
    %copy = spirv.Variable : !own
    %a = spirv.mlir.addressof @a : !spirv.ptr<f32, Input>
    spirv.CopyMemory "Function" %copy, "Input" %a : f32
    spirv.Branch ^loop
  ^loop:
    // expected-error @+1 {{needs an input, or an unchanged copy of one}}
    %0 = spirv.GL.InterpolateAtCentroid %copy : (!own) -> f32
    // expected-note @+1 {{computed here}}
    %k = spirv.Constant 1.0 : f32
    spirv.Store "Function" %copy, %k : f32
    spirv.BranchConditional %c, ^loop, ^end
  ^end:
    spirv.Return
  }
}

// -----

// A choice between inputs.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @b : !spirv.ptr<f32, Input>
  spirv.func @f(%c: i1) "None" {
    %a = spirv.mlir.addressof @a : !spirv.ptr<f32, Input>
    %b = spirv.mlir.addressof @b : !spirv.ptr<f32, Input>
    // expected-note @+1 {{another route supplies a different one}}
    %x = spirv.Load "Input" %a : f32
    %y = spirv.Load "Input" %b : f32
    %z = spirv.Select %c, %x, %y : i1, f32
    // expected-error @+1 {{needs an input, or an unchanged copy of one}}
    %0 = spirv.GL.InterpolateAtCentroid %z : (f32) -> f32
    spirv.Return
  }
}

// -----

// A cycle of copies.
!own = !spirv.ptr<f32, Function>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<f32, Input>
  spirv.func @f(%c: i1) "None" {
    %copy = spirv.Variable : !own
    %a = spirv.mlir.addressof @a : !spirv.ptr<f32, Input>
    spirv.CopyMemory "Function" %copy, "Input" %a : f32
    spirv.Branch ^loop
  ^loop:
    // expected-error @+1 {{needs an input, or an unchanged copy of one}}
    %0 = spirv.GL.InterpolateAtCentroid %copy : (!own) -> f32
    // expected-note @+1 {{cycle}}
    %x = spirv.Load "Function" %copy : f32
    spirv.Store "Function" %copy, %x : f32
    spirv.BranchConditional %c, ^loop, ^end
  ^end:
    spirv.Return
  }
}

// -----

// Overwritten in part, at a run-time index.
!own = !spirv.ptr<f32, Function>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @v : !spirv.ptr<vector<2xf32>, Input>
  spirv.func @f(%i: i32, %x: f32) "None" {
    %copy = spirv.Variable : !spirv.ptr<vector<2xf32>, Function>
    %v = spirv.mlir.addressof @v : !spirv.ptr<vector<2xf32>, Input>
    spirv.CopyMemory "Function" %copy, "Input" %v : vector<2xf32>
    %part = spirv.AccessChain %copy[%i] : !spirv.ptr<vector<2xf32>, Function>, i32 -> !own
    // expected-note @+1 {{may overwrite}}
    spirv.Store "Function" %part, %x : f32
    // expected-error @+1 {{needs an input, or an unchanged copy of one}}
    %0 = spirv.GL.InterpolateAtCentroid %copy : (!spirv.ptr<vector<2xf32>, Function>) -> vector<2xf32>
    spirv.Return
  }
}

// -----

// Overwritten by a callee.
!own = !spirv.ptr<f32, Function>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<f32, Input>
  spirv.func @set(%copy: !own) "None" {
    %k = spirv.Constant 1.0 : f32
    spirv.Store "Function" %copy, %k : f32
    spirv.Return
  }
  spirv.func @f() "None" {
    %copy = spirv.Variable : !own
    %a = spirv.mlir.addressof @a : !spirv.ptr<f32, Input>
    spirv.CopyMemory "Function" %copy, "Input" %a : f32
    // expected-note @+1 {{may overwrite}}
    spirv.FunctionCall @set(%copy) : (!own) -> ()
    // expected-error @+1 {{needs an input, or an unchanged copy of one}}
    %0 = spirv.GL.InterpolateAtCentroid %copy : (!own) -> f32
    spirv.Return
  }
}

// -----

// A Private copy, overwritten two calls down.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @saved : !spirv.ptr<f32, Private>
  spirv.func @outer() "None" {
    spirv.FunctionCall @inner() : () -> ()
    spirv.Return
  }
  spirv.func @inner() "None" {
    %copy = spirv.mlir.addressof @saved : !spirv.ptr<f32, Private>
    %k = spirv.Constant 1.0 : f32
    spirv.Store "Private" %copy, %k : f32
    spirv.Return
  }
  spirv.func @f() "None" {
    %copy = spirv.mlir.addressof @saved : !spirv.ptr<f32, Private>
    %a = spirv.mlir.addressof @a : !spirv.ptr<f32, Input>
    spirv.CopyMemory "Private" %copy, "Input" %a : f32
    // expected-note @+1 {{may overwrite}}
    spirv.FunctionCall @outer() : () -> ()
    // expected-error @+1 {{needs an input, or an unchanged copy of one}}
    %0 = spirv.GL.InterpolateAtCentroid %copy : (!spirv.ptr<f32, Private>) -> f32
    spirv.Return
  }
}

// -----

// Overwritten through a pointer that escaped.
!own = !spirv.ptr<f32, Function>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @a : !spirv.ptr<f32, Input>
  spirv.func @f(%c: i1, %other: !own, %x: f32) "None" {
    %copy = spirv.Variable : !own
    %a = spirv.mlir.addressof @a : !spirv.ptr<f32, Input>
    %either = spirv.Select %c, %copy, %other : i1, !own
    spirv.CopyMemory "Function" %copy, "Input" %a : f32
    // expected-note @+1 {{may overwrite}}
    spirv.Store "Function" %either, %x : f32
    // expected-error @+1 {{needs an input, or an unchanged copy of one}}
    %0 = spirv.GL.InterpolateAtCentroid %copy : (!own) -> f32
    spirv.Return
  }
}

// -----

// A uniform is no input.
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @u : !spirv.ptr<f32, Uniform>
  spirv.func @f() "None" {
    %u = spirv.mlir.addressof @u : !spirv.ptr<f32, Uniform>
    // expected-note @+1 {{neither an input nor a local copy}}
    %x = spirv.Load "Uniform" %u : f32
    // expected-error @+1 {{needs an input, or an unchanged copy of one}}
    %0 = spirv.GL.InterpolateAtCentroid %x : (f32) -> f32
    spirv.Return
  }
}

// -----

// Nor is a parameter.
spirv.module Logical GLSL450 {
  // expected-note @+1 {{inline the function first}}
  spirv.func @f(%x: f32) "None" {
    // expected-error @+1 {{needs an input, or an unchanged copy of one}}
    %0 = spirv.GL.InterpolateAtCentroid %x : (f32) -> f32
    spirv.Return
  }
}
