// The generic passes keep SPIR-V's rules on values.
// REQUIRES: spirv-val, spirv-dis, split-file
// RUN: split-file %s %t

// RUN: spv-opt %t/narrow.mlir --inline -o %t/narrow.spv && spirv-val --target-env vulkan1.2 %t/narrow.spv
// RUN: spv-opt %t/narrow.spv | FileCheck %s --check-prefix=NARROW
// NARROW: spirv.UConvert %{{.*}} : vector<2xsi8> to vector<2xi32>
// NARROW: spirv.Store "StorageBuffer" %{{.*}}, %{{.*}} : vector<2xsi8>
// NARROW: spirv.SConvert %{{.*}} : vector<2xi32> to vector<2xsi8>
// NARROW-NOT: spirv.Load

// RUN: spv-opt %t/volatile.mlir --inline --cse --canonicalize | FileCheck %s --check-prefix=VOLATILE
// VOLATILE: spirv.GlobalVariable @passed {{.*}}volatile
// VOLATILE: spirv.func @main
// VOLATILE-COUNT-5: spirv.Load
// VOLATILE-NOT: spirv.Load

// RUN: spv-opt %t/handles.mlir --inline --mem2reg --cse -o %t/handles.spv
// RUN: spirv-val --target-env vulkan1.2 %t/handles.spv && spv-opt %t/handles.spv | FileCheck %s --check-prefix=HANDLES
// HANDLES: spirv.BranchConditional
// HANDLES: %[[IMAGE:.*]] = spirv.Load "UniformConstant"
// HANDLES-NEXT: %[[MARKED:.*]] = spirv.CopyObject %[[IMAGE]] {non_uniform}
// HANDLES-NEXT: spirv.ImageQueryLevels %[[MARKED]]

// RUN: not spv-opt %t/phi.mlir -o %t/phi.spv 2>&1 | FileCheck %s --check-prefix=PHI
// PHI: phi.mlir:[[#]]:[[#]]: error: 'spirv.Branch' op passes a f16, which may not be a phi with the module's capabilities
// RUN: not spv-opt %t/undefined.mlir -o %t/undefined.spv 2>&1 | FileCheck %s --check-prefix=UNDEFINED
// UNDEFINED: error: 'spirv.Load' op accesses memory through a logical pointer that is undefined
// RUN: not spv-opt %t/sampled.mlir 2>&1 | FileCheck %s --check-prefix=SAMPLED
// SAMPLED: error: 'spirv.SampledImage' op result may be used only in its own block

//--- narrow.mlir
// The memory changes after the load, so the load cannot simply be repeated.
!bytes = !spirv.ptr<!spirv.struct<(vector<2xsi8> [0], vector<2xsi8> [2], i32 [4]), Block>, StorageBuffer>
!pair = !spirv.ptr<vector<2xsi8>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, StorageBuffer8BitAccess], []> {
  spirv.GlobalVariable @bytes bind(0, 0) : !bytes
  spirv.func @swap() "None" {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.Constant 1 : i32
    %2 = spirv.Constant 2 : i32
    %bytes = spirv.mlir.addressof @bytes : !bytes
    %first = spirv.AccessChain %bytes[%0] : !bytes, i32 -> !pair
    %second = spirv.AccessChain %bytes[%1] : !bytes, i32 -> !pair
    %at = spirv.AccessChain %bytes[%2] : !bytes, i32 -> !spirv.ptr<i32, StorageBuffer>
    %choice = spirv.Load "StorageBuffer" %at : i32
    spirv.Switch %choice : i32, [default: ^go, 7: ^leave] refs[merge: ^done]
  ^leave:
    spirv.Return
  ^go:
    %old = spirv.Load "StorageBuffer" %first : vector<2xsi8>
    %new = spirv.Load "StorageBuffer" %second : vector<2xsi8>
    spirv.Store "StorageBuffer" %first, %new : vector<2xsi8>
    spirv.Branch ^done
  ^done:
    spirv.Store "StorageBuffer" %second, %old : vector<2xsi8>
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @swap() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @bytes
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

//--- volatile.mlir
!outer = !spirv.ptr<!spirv.struct<(!spirv.array<2 x !spirv.struct<(i32 [0], i32 [4, Volatile])>, stride=8> [0]), Block>, StorageBuffer>
!word = !spirv.ptr<i32, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @nested bind(0, 0) : !outer
  spirv.GlobalVariable @helper {volatile} : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @passed : !spirv.ptr<i32, Workgroup>
  spirv.func @poll(%p: !spirv.ptr<i32, Workgroup> {spirv.decoration = #spirv.decoration<Volatile>}) "None" {
    %0 = spirv.Load "Workgroup" %p : i32
    spirv.Return
  }
  spirv.func @relay(%p: !spirv.ptr<i32, Workgroup>) "None" {
    spirv.FunctionCall @poll(%p) : (!spirv.ptr<i32, Workgroup>) -> ()
    spirv.Return
  }
  spirv.func @main() "None" {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.Constant 1 : i32
    %nested = spirv.mlir.addressof @nested : !outer
    %whole = spirv.Load "StorageBuffer" %nested : !spirv.struct<(!spirv.array<2 x !spirv.struct<(i32 [0], i32 [4, Volatile])>, stride=8> [0]), Block>
    %inner = spirv.AccessChain %nested[%0, %1, %1] : !outer, i32, i32, i32 -> !word
    %kept = spirv.Load "StorageBuffer" %inner : i32
    %neighbour = spirv.AccessChain %nested[%0, %1, %0] : !outer, i32, i32, i32 -> !word
    %dropped = spirv.Load "StorageBuffer" %neighbour : i32
    %helper = spirv.mlir.addressof @helper : !spirv.ptr<i32, Input>
    %once = spirv.Load "Input" %helper : i32
    %twice = spirv.Load "Input" %helper : i32
    %passed = spirv.mlir.addressof @passed : !spirv.ptr<i32, Workgroup>
    spirv.FunctionCall @relay(%passed) : (!spirv.ptr<i32, Workgroup>) -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @helper
}

//--- handles.mlir
// The decoration is on a call's result, and the handle is used after a callee that has blocks.
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!images = !spirv.ptr<!spirv.array<4 x !image>, UniformConstant>
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, ShaderNonUniform, ImageQuery], []> {
  spirv.GlobalVariable @images bind(0, 0) : !images
  spirv.GlobalVariable @out : !spirv.ptr<i32, Workgroup>
  spirv.func @pick(%i: i32) -> !image "None" {
    %images = spirv.mlir.addressof @images : !images
    %at = spirv.AccessChain %images[%i] : !images, i32 -> !spirv.ptr<!image, UniformConstant>
    %image = spirv.Load "UniformConstant" %at : !image
    spirv.ReturnValue %image : !image
  }
  spirv.func @fork(%i: i32) "None" {
    %same = spirv.IEqual %i, %i : i32
    spirv.BranchConditional %same, ^then, ^end refs[merge: ^end]
  ^then:
    spirv.Branch ^end
  ^end:
    spirv.Return
  }
  spirv.func @main() "None" {
    %out = spirv.mlir.addressof @out : !spirv.ptr<i32, Workgroup>
    %i = spirv.Load "Workgroup" %out : i32
    %image = spirv.FunctionCall @pick(%i) {non_uniform} : (i32) -> !image
    spirv.FunctionCall @fork(%i) : (i32) -> ()
    %levels = spirv.ImageQueryLevels %image : (!image) -> i32
    spirv.Store "Workgroup" %out, %levels : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @images, @out
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

//--- phi.mlir
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, StorageBuffer16BitAccess], []> {
  spirv.func @narrow(%x: f32) "None" {
    %half = spirv.FConvert %x : f32 to f16
    spirv.Branch ^next(%half : f16)
  ^next(%phi: f16):
    spirv.Return
  }
}

//--- undefined.mlir
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @nowhere() "None" {
    %pointer = spirv.Undef : !spirv.ptr<i32, Workgroup>
    %value = spirv.Load "Workgroup" %pointer : i32
    spirv.Return
  }
}

//--- sampled.mlir
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @apart(%image: !image, %sampler: !spirv.type<Sampler>) "None" {
  %both = spirv.SampledImage %image, %sampler : (!image, !spirv.type<Sampler>) -> !spirv.sampled_image<!image>
  spirv.Branch ^next
^next:
  %again = spirv.Image %both : !spirv.sampled_image<!image>
  spirv.Return
}
