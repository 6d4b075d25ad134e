// The refusals of types and of what a module declares.
// RUN: spv-opt %s --split-input-file --verify-diagnostics

spirv.module Logical GLSL450 {
  // expected-error @+1 {{it may hold only SPIR-V types}}
  spirv.GlobalVariable @g : !spirv.ptr<index, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{it may hold only SPIR-V types}}
  spirv.GlobalVariable @g : !spirv.ptr<vector<17xf32>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{its length must be a symbol, or greater than zero}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.array<0 x f32>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{is not a count of type i32}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.array<4294967296 x f32>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{a stride must be greater than zero}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.rtarray<f32, stride=0>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{its columns must be vectors of 2, 3 or 4 floats}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.matrix<2 x vector<2xi32>>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{it must have 2, 3 or 4 columns}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.matrix<5 x vector<2xf32>>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{it must hold an image}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.sampled_image<f32>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{struct 'Loop' holds itself}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<Loop, (!spirv.array<1 x !spirv.struct<Loop>>)>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{struct 'S' has other members elsewhere}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<(!spirv.struct<S, (i8)>, !spirv.struct<S, (i16)>)>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{type must be a pointer to a complete type}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.struct<Undefined>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{are written in another way}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.type<Int(32, 0)>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{its instruction takes other operands}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.type<Pipe>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{grammar has no OpTypeTeapot}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.type<Teapot>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{storage class cannot be Function}}
  spirv.GlobalVariable @g : !spirv.ptr<f32, Function>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{the initializer must be f32, not i32}}
  spirv.GlobalVariable @g initializer(1 : i32) : !spirv.ptr<f32, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{refers to @h, which is not defined}}
  spirv.GlobalVariable @g initializer(@h) : !spirv.ptr<f32, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{default value must be a bool, an integer or a float}}
  spirv.SpecConstant @s = dense<1> : vector<2xi32>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{spec_id must be an integer from 0}}
  spirv.SpecConstant @s spec_id(-1) = true
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{has 1 constituents for the 2 of}}
  spirv.SpecConstantComposite @s (1 : i32) : vector<2xi32>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{a constituent must be i32, not i1}}
  spirv.SpecConstantComposite @s (1 : i32, true) : vector<2xi32>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{opcode must be that of a pure op}}
  spirv.SpecConstantOp @s = Kill() : i32
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{has other arguments than OpIAdd takes}}
  spirv.SpecConstantOp @s = IAdd(1 : i32) : i32
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{must have a type exactly if its instruction has one}}
  spirv.Declaration @d = ExtInst("set", 1)
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{refers to @main, which is not a spirv.func}}
  spirv.EntryPoint "GLCompute" @main
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{has other values than its mode takes}}
  spirv.ExecutionModeId @main "LocalSizeId", 1, 1, 1
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{has more than one result}}
  spirv.func @f() -> (i32, i32) "None"
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{holds only spirv ops}}
  builtin.module {}
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{its length must be below 2^63}}
  spirv.GlobalVariable @g : !spirv.ptr<!spirv.array<-1 : i64 x f32>, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{has 1 constituents for the 2 of !spirv.array<2 x i32>}}
  spirv.Declaration @c = ConstantComposite(1 : i32) : !spirv.array<2 x i32>
}
