// RUN: spv-opt %s --split-input-file --inline --spirv-localize-private --sroa --mem2reg --canonicalize | FileCheck %s

!int_ptr = !spirv.ptr<i32, Function>
!pair = !spirv.struct<(i32, vector<2xi32>)>
!buffer_ptr = !spirv.ptr<i32, StorageBuffer>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  // CHECK-LABEL: @copied_and_indexed
  // CHECK-NOT:   spirv.Variable
  // CHECK:       %[[START:.*]] = spirv.Constant dense<[2, 3]>
  // CHECK:       %[[SET:.*]] = spirv.VectorInsertDynamic %arg0, %[[START]][%arg1]
  // CHECK:       %[[GOT:.*]] = spirv.CompositeExtract %[[SET]][1 : i32]
  // CHECK:       spirv.ReturnValue %[[GOT]]
  spirv.func @copied_and_indexed(%x: i32, %i: i32) -> i32 "None" {
    %one = spirv.Constant 1 : i32
    %start = spirv.Constant [1 : i32, dense<[2, 3]> : vector<2xi32>] : !pair
    %a = spirv.Variable init(%start) : !spirv.ptr<!pair, Function>
    %b = spirv.Variable : !spirv.ptr<!pair, Function>
    spirv.CopyMemory "Function" %b, "Function" %a : !pair
    %any = spirv.AccessChain %b[%one, %i] : !spirv.ptr<!pair, Function>, i32, i32 -> !int_ptr
    spirv.Store "Function" %any, %x : i32
    %last = spirv.AccessChain %b[%one, %one] : !spirv.ptr<!pair, Function>, i32, i32 -> !int_ptr
    %0 = spirv.Load "Function" %last : i32
    spirv.ReturnValue %0 : i32
  }

  // CHECK-LABEL: @stay_in_memory
  // CHECK:       spirv.Variable : !spirv.ptr<i32, Function>
  // CHECK:       spirv.Variable : !spirv.ptr<!spirv.array<2 x i32>, Function>
  // CHECK:       spirv.Load {{.*}}Volatile
  spirv.func @stay_in_memory(%i: i32) -> i32 "None" {
    %volatile = spirv.Variable : !int_ptr
    %array = spirv.Variable : !spirv.ptr<!spirv.array<2 x i32>, Function>
    %0 = spirv.Load "Function" %volatile ["Volatile"] : i32
    %any = spirv.AccessChain %array[%i] : !spirv.ptr<!spirv.array<2 x i32>, Function>, i32 -> !int_ptr
    %1 = spirv.Load "Function" %any : i32
    spirv.ReturnValue %1 : i32
  }

  // CHECK-LABEL: @no_pointer_phi
  // CHECK:       spirv.Variable
  spirv.func @no_pointer_phi(%c: i1, %p: !buffer_ptr, %q: !buffer_ptr) -> i32 "None" {
    %slot = spirv.Variable : !spirv.ptr<!buffer_ptr, Function>
    spirv.Store "Function" %slot, %p : !buffer_ptr
    spirv.BranchConditional %c, ^arm, ^join refs[merge: ^join]
  ^arm:
    spirv.Store "Function" %slot, %q : !buffer_ptr
    spirv.Branch ^join
  ^join:
    %0 = spirv.Load "Function" %slot : !buffer_ptr
    %1 = spirv.Load "StorageBuffer" %0 : i32
    spirv.ReturnValue %1 : i32
  }

  spirv.func @count(%x: i32) -> i32 "None" {
    %five = spirv.Constant 5 : i32
    %set = spirv.Variable init(%five) : !int_ptr
    %unset = spirv.Variable : !int_ptr
    %0 = spirv.Load "Function" %set : i32
    %1 = spirv.Load "Function" %unset : i32
    spirv.Store "Function" %set, %x : i32
    spirv.Store "Function" %unset, %x : i32
    %2 = spirv.IAdd %0, %1 : i32
    spirv.ReturnValue %2 : i32
  }
  // Nothing is carried from one call to the next.
  // CHECK-LABEL: @fresh_for_each_call
  // CHECK:       ^bb1:
  // CHECK:       %[[UNSET:.*]] = spirv.Undef
  // CHECK:       spirv.IAdd %[[UNSET]], %cst5_i32
  spirv.func @fresh_for_each_call(%c: i1, %x: i32) -> i32 "None" {
    spirv.Branch ^loop
  ^loop:
    %0 = spirv.FunctionCall @count(%x) : (i32) -> i32
    spirv.BranchConditional %c, ^loop, ^done refs[merge: ^done, continue: ^loop]
  ^done:
    spirv.ReturnValue %0 : i32
  }
}

// -----

// CHECK-NOT:   @local
// CHECK:       spirv.GlobalVariable @shared
// CHECK-LABEL: spirv.func @main
// CHECK:       spirv.Store "Private" %{{.*}}, %cst7_i32
// CHECK:       spirv.EntryPoint "GLCompute" @main, @shared{{$}}
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {
  spirv.GlobalVariable @local : !spirv.ptr<i32, Private>
  spirv.GlobalVariable @shared : !spirv.ptr<i32, Private>
  spirv.func @kept() "DontInline" {
    %shared = spirv.mlir.addressof @shared : !spirv.ptr<i32, Private>
    %0 = spirv.Load "Private" %shared ["Volatile"] : i32
    spirv.Return
  }
  spirv.func @set() "None" {
    %seven = spirv.Constant 7 : i32
    %local = spirv.mlir.addressof @local : !spirv.ptr<i32, Private>
    spirv.Store "Private" %local, %seven : i32
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @set() : () -> ()
    %local = spirv.mlir.addressof @local : !spirv.ptr<i32, Private>
    %shared = spirv.mlir.addressof @shared : !spirv.ptr<i32, Private>
    spirv.CopyMemory "Private" %shared, "Private" %local : i32
    spirv.FunctionCall @kept() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @local, @shared
}
