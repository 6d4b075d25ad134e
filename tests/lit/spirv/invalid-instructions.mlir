// The verifier's refusals of ops in functions.
// RUN: spv-opt %s --split-input-file --verify-diagnostics

spirv.func @f(%f: f32) "None" {
  // expected-error @+1 {{must be an integer or a vector of them}}
  %0 = spirv.IAdd %f, %f : f32
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %l: i64) "None" {
  // expected-error @+1 {{'operand2' must have the width and components of 'operand1' (i32), but is i64}}
  %0 = spirv.IAdd %i, %l : (i32, i64) -> i32
  spirv.Return
}

// -----

spirv.func @f(%f: f32, %v: vector<4xf32>) "None" {
  // expected-error @+1 {{'operand2' must have the type of 'operand1'}}
  %0 = spirv.FAdd %f, %v : (f32, vector<4xf32>) -> f32
  spirv.Return
}

// -----

spirv.func @f(%w: vector<2xi32>) "None" {
  // expected-error @+1 {{must have a bool for each component of 'operand1'}}
  %0 = spirv.IEqual %w, %w : (vector<2xi32>, vector<2xi32>) -> i1
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %w: vector<2xi32>) "None" {
  // expected-error @+1 {{must have as many components as 'operand1'}}
  %0 = spirv.ShiftLeftLogical %w, %i : vector<2xi32>, i32
  spirv.Return
}

// -----

spirv.func @f(%v: vector<4xf32>) "None" {
  // expected-error @+1 {{must have the element type of 'vector1'}}
  %0 = spirv.Dot %v, %v : vector<4xf32> -> f16
  spirv.Return
}

// -----

spirv.func @f(%i: i32) "None" {
  // expected-error @+1 {{result must be a struct of two i32}}
  %0 = spirv.IAddCarry %i, %i : !spirv.struct<(i32, i64)>
  spirv.Return
}

// -----

spirv.func @f(%v: vector<4xf32>) "None" {
  // expected-error @+1 {{and as many integers}}
  %0 = spirv.GL.FrexpStruct %v : vector<4xf32> -> !spirv.struct<(vector<4xf32>, i32)>
  spirv.Return
}

// -----

spirv.func @f(%i: i32) "None" {
  // expected-error @+1 {{must have a packed format exactly if its factors are scalars}}
  %0 = spirv.SDot %i, %i : i32 -> i32
  spirv.Return
}

// -----

spirv.func @f(%w: vector<2xi32>) "None" {
  // expected-error @+1 {{result is narrower}}
  %0 = spirv.SDot %w, %w : vector<2xi32> -> i16
  spirv.Return
}

// -----

spirv.func @f(%v: vector<4xf32>, %c: vector<2xi1>) "None" {
  // expected-error @+1 {{condition must be a scalar, or have as many components}}
  %0 = spirv.Select %c, %v, %v : vector<2xi1>, vector<4xf32>
  spirv.Return
}

// -----

spirv.func @f(%i: i32) "None" {
  // expected-error @+1 {{twice as wide}}
  %0 = spirv.CL.u_upsample %i, %i : (i32, i32) -> i32
  spirv.Return
}

// -----

spirv.func @f(%v: vector<4xf32>, %m: !spirv.matrix<3 x vector<4xf32>>) "None" {
  // expected-error @+1 {{cannot multiply 3 columns of f32 by 4 rows of f32}}
  %0 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<3 x vector<4xf32>>, vector<4xf32> -> vector<4xf32>
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %m: !spirv.matrix<3 x vector<4xf32>>) "None" {
  // expected-error @+1 {{'scalar' must be f32, not i32}}
  %0 = spirv.MatrixTimesScalar %m, %i : !spirv.matrix<3 x vector<4xf32>>, i32
  spirv.Return
}

// -----

spirv.func @f(%m: !spirv.matrix<3 x vector<4xf32>>) "None" {
  // expected-error @+1 {{result must have 3 rows and 4 columns of f32}}
  %0 = spirv.Transpose %m : !spirv.matrix<3 x vector<4xf32>> -> !spirv.matrix<3 x vector<4xf32>>
  spirv.Return
}

// -----

spirv.func @f(%m: !spirv.matrix<3 x vector<4xf32>>) "None" {
  // expected-error @+1 {{must be a square matrix}}
  %0 = spirv.GL.Determinant %m : (!spirv.matrix<3 x vector<4xf32>>) -> f32
  spirv.Return
}

// -----

spirv.func @f(%i: i32) "None" {
  // expected-error @+1 {{must change the width}}
  %0 = spirv.SConvert %i : i32 to si32
  spirv.Return
}

// -----

spirv.func @f(%i: i32) "None" {
  // expected-error @+1 {{cannot cast 32 bits to 64}}
  %0 = spirv.Bitcast %i : i32 to f64
  spirv.Return
}

// -----

spirv.func @f(%p: !spirv.ptr<i32, Function>) "None" {
  // expected-error @+1 {{casts a pointer only to or from a pointer or integers}}
  %0 = spirv.Bitcast %p : !spirv.ptr<i32, Function> to f64
  spirv.Return
}

// -----

spirv.func @f(%p: !spirv.ptr<i32, Function>) "None" {
  // expected-error @+1 {{must keep the pointee's type}}
  %0 = spirv.PtrCastToGeneric %p : !spirv.ptr<i32, Function> to !spirv.ptr<f32, Generic>
  spirv.Return
}

// -----

spirv.func @f(%m: !spirv.matrix<3 x vector<4xf32>>) "None" {
  // expected-error @+1 {{indices [3 : i32] are outside}}
  %0 = spirv.CompositeExtract %m[3 : i32] : !spirv.matrix<3 x vector<4xf32>>
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %v: vector<4xf32>) "None" {
  // expected-error @+1 {{the indexed part must be f32, not i32}}
  %0 = spirv.CompositeInsert %i, %v[0 : i32] : i32 into vector<4xf32>
  spirv.Return
}

// -----

spirv.func @f(%f: f32, %v: vector<4xf32>) "None" {
  // expected-error @+1 {{has 5 elements for the 4 of}}
  %0 = spirv.CompositeConstruct %f, %v : (f32, vector<4xf32>) -> vector<4xf32>
  spirv.Return
}

// -----

spirv.func @f(%f: f32) "None" {
  // expected-error @+1 {{a constituent must be i32, not f32}}
  %0 = spirv.CompositeConstruct %f, %f : (f32, f32) -> !spirv.struct<(f32, i32)>
  spirv.Return
}

// -----

spirv.func @f(%w: vector<2xi32>) "None" {
  // expected-error @+1 {{component 4 is outside its 4}}
  %0 = spirv.VectorShuffle [0 : i32, 4 : i32] %w, %w : vector<2xi32>, vector<2xi32> -> vector<2xi32>
  spirv.Return
}

// -----

spirv.func @f(%m: !spirv.matrix<3 x vector<4xf32>>) "None" {
  // expected-error @+1 {{must differ only in their decorations}}
  %0 = spirv.CopyLogical %m : (!spirv.matrix<3 x vector<4xf32>>) -> vector<4xf32>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{use spirv.GlobalVariable}}
  %0 = spirv.Variable : !spirv.ptr<i32, Private>
  spirv.Return
}

// -----

spirv.func @f(%p: !spirv.ptr<i32, Function>) "None" {
  // expected-error @+1 {{'value' must have the type behind 'ptr'}}
  %0 = spirv.Load "Function" %p : (!spirv.ptr<i32, Function>) -> f32
  spirv.Return
}

// -----

spirv.func @f(%p: !spirv.ptr<i32, Function>) "None" {
  // expected-error @+1 {{must have an alignment exactly if}}
  %0 = spirv.Load "Function" %p ["Aligned"] : i32
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %p: !spirv.ptr<i32, Function>) "None" {
  // expected-error @+1 {{alignment 3 is not a power of two}}
  spirv.Store "Function" %p, %i ["Aligned", 3] : i32
  spirv.Return
}

// -----

spirv.func @f(%p: !spirv.ptr<i32, Function>, %s: !spirv.ptr<!spirv.struct<(i32, f32)>, Function>) "None" {
  // expected-error @+1 {{the source's pointee must be i32}}
  spirv.CopyMemory "Function" %p, "Function" %s : (!spirv.ptr<i32, Function>, !spirv.ptr<!spirv.struct<(i32, f32)>, Function>) -> ()
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %s: !spirv.ptr<!spirv.struct<(i32, f32)>, Function>) "None" {
  // expected-error @+1 {{operand 1 must be the constant number of a member}}
  %0 = spirv.AccessChain %s[%i] : !spirv.ptr<!spirv.struct<(i32, f32)>, Function>, i32 -> !spirv.ptr<i32, Function>
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %p: !spirv.ptr<i32, Function>) "None" {
  // expected-error @+1 {{indexes i32, which is not a composite}}
  %0 = spirv.AccessChain %p[%i] : !spirv.ptr<i32, Function>, i32 -> !spirv.ptr<i32, Function>
  spirv.Return
}

// -----

spirv.func @f(%s: !spirv.ptr<!spirv.struct<(i32, f32)>, Function>) "None" {
  %0 = spirv.Constant 1 : i32
  // expected-error @+1 {{the result's pointee must be f32, not i32}}
  %1 = spirv.AccessChain %s[%0] : !spirv.ptr<!spirv.struct<(i32, f32)>, Function>, i32 -> !spirv.ptr<i32, Function>
  spirv.Return
}

// -----

spirv.func @f(%i: i32, %p: !spirv.ptr<i32, Function>) "None" {
  // expected-error @+1 {{must be in the storage class Function}}
  %0 = spirv.PtrAccessChain %p[%i] : !spirv.ptr<i32, Function>, i32 -> !spirv.ptr<i32, Private>
  spirv.Return
}

// -----

spirv.func @f(%s: !spirv.ptr<!spirv.struct<(i32, f32)>, Function>) "None" {
  // expected-error @+1 {{whose member 1 is a runtime array}}
  %0 = spirv.ArrayLength %s {array_member = 1 : i32} : (!spirv.ptr<!spirv.struct<(i32, f32)>, Function>) -> i32
  spirv.Return
}

// -----

spirv.func @f(%f: f32, %p: !spirv.ptr<i32, Function>) "None" {
  // expected-error @+1 {{the pointee must be f32, not i32}}
  %0 = spirv.GL.Modf %f, %p : (f32, !spirv.ptr<i32, Function>) -> f32
  spirv.Return
}

// -----

spirv.func @f(%l: i64, %p: !spirv.ptr<i32, Function>) "None" {
  // expected-error @+1 {{result must have 4 components}}
  %0 = spirv.CL.vloadn %l, %p {n = 4 : i32} : (i64, !spirv.ptr<i32, Function>) -> vector<2xi32>
  spirv.Return
}

// -----

spirv.func @f(%w: vector<2xi32>, %im: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>) "None" {
  // expected-error @+1 {{has 0 operands for 'image_operands', which takes 1}}
  %0 = spirv.ImageFetch %im, %w ["Lod"] : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, vector<2xi32> -> vector<4xf32>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{the value has another number of elements}}
  %0 = spirv.Constant [1 : i32] : !spirv.array<2 x i32>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{the elements have another type}}
  %0 = spirv.Constant dense<1> : tensor<4xi32> : !spirv.array<4 x f32>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{must be a SPIR-V type}}
  %0 = spirv.Constant 1 : index
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{refers to @f, which is not a spirv.GlobalVariable}}
  %0 = spirv.mlir.addressof @f : !spirv.ptr<i32, Function>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{refers to @f, which is not a constant}}
  %0 = spirv.mlir.referenceof @f : i32
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{calls @g, which is not a spirv.func}}
  spirv.FunctionCall @g() : () -> ()
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{does not match the type of @f}}
  %0 = spirv.FunctionCall @f() : () -> i32
  spirv.Return
}

// -----

spirv.func @f(%i: i32) "None" {
  // expected-error @+1 {{does not match the result of its function}}
  spirv.ReturnValue %i : i32
^next:
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{needs a continue block too}}
  spirv.Branch ^next refs[merge: ^next]
^next:
  spirv.Return
}

// -----

spirv.func @f(%b: i1) "None" {
  // expected-error @+1 {{has a continue block but no merge block}}
  spirv.BranchConditional %b, ^next, ^next refs[continue: ^next]
^next:
  spirv.Return
}

// -----

spirv.func @f(%i: i32) "None" {
  // expected-error @+1 {{4294967296 does not fit in i32}}
  spirv.Switch %i : i32, [default: ^next, 4294967296: ^next]
^next:
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{must be in a spirv.mlir.selection or spirv.mlir.loop}}
  spirv.mlir.merge
^next:
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{last block must hold a spirv.mlir.merge}}
  spirv.mlir.selection {
    spirv.Return
  }
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{must branch back to the header}}
  spirv.mlir.loop {
    spirv.Branch ^header
^header:
    spirv.Branch ^continue
^continue:
    spirv.Branch ^merge
^merge:
    spirv.mlir.merge
  }
  spirv.Return
}

// -----

spirv.func @f(%i: i32) "None" {
  // expected-error @+1 {{operand 0 is not a constant}}
  %0 = spirv.SpecConstantOperation wraps "spirv.Not"(%i) : (i32) -> i32
  spirv.Return
}

// -----

spirv.func @f(i32) "None" {
^entry(%i: i32):
  // expected-error @+1 {{cannot have the entry block as its merge block}}
  spirv.Switch %i : i32, [default: ^next] refs[merge: ^entry]
^next:
  spirv.Return
}
