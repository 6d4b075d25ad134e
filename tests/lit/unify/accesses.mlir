// RUN: spv-opt %s --spirv-unify-aliased-resource --split-input-file --verify-diagnostics | FileCheck %s

!vectors = !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<4xf32>, stride=16> [0]), Block>, StorageBuffer>
!longs = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i64, stride=8> [0]), Block>, StorageBuffer>

// Long i starts at float 2 * i. The variables are not decorated, and the index is narrow.
// CHECK-NOT: @longs
// CHECK-LABEL: @wider_than_the_unit
// CHECK: %[[I:.*]] = spirv.SConvert %arg0 : i16 to i32
// CHECK: %[[FIRST:.*]] = spirv.IMul %[[I]], %cst2_i32
// CHECK: %[[ELEMENT:.*]] = spirv.SDiv %[[FIRST]], %cst4_i32
// CHECK: %[[LANE:.*]] = spirv.SMod %[[FIRST]], %cst4_i32
// CHECK: %[[LOW:.*]] = spirv.AccessChain %vectors_addr[%cst0_i32, %[[ELEMENT]], %[[LANE]]]
// CHECK: spirv.Bitcast %arg1 : i64 to vector<2xf32>
// CHECK: spirv.Store "StorageBuffer" %[[LOW]], %{{.*}} ["Volatile|Aligned", 8] : f32
// CHECK: spirv.IAdd %[[FIRST]], %cst1_i32
// CHECK: spirv.Store "StorageBuffer" %{{.*}} ["Volatile|Aligned", 4] : f32
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @longs bind(0, 0) : !longs
  spirv.GlobalVariable @vectors bind(0, 0) : !vectors
  spirv.func @wider_than_the_unit(%i: i16, %x: i64) "None" {
    %zero = spirv.Constant 0 : i32
    %base = spirv.mlir.addressof @longs : !longs
    %p = spirv.AccessChain %base[%zero, %i] : !longs, i32, i16 -> !spirv.ptr<i64, StorageBuffer>
    spirv.Store "StorageBuffer" %p, %x ["Volatile|Aligned", 8] : i64
    spirv.Return
  }
}

// -----

!record = !spirv.struct<(i16 [0], i32 [8])>
!records = !spirv.ptr<!spirv.struct<(!spirv.rtarray<!record, stride=12> [4]), Block>, StorageBuffer>
!triples = !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<3xf32>, stride=16> [0]), Block>, StorageBuffer>

// Neither view is dense, so the survivor gets a new type. The record's padding is not written.
// CHECK-LABEL: spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, StorageBuffer16BitAccess, Int16], []>
// CHECK-NEXT: spirv.GlobalVariable @records bind(0, 0) : !spirv.ptr<!spirv.struct<(!spirv.rtarray<i16, stride=2> [0]), Block>, StorageBuffer>
// CHECK-NEXT: spirv.func @copy
// CHECK: spirv.Load "Function" %arg0
// CHECK-COUNT-3: spirv.Store "StorageBuffer" {{.*}} : i16
// CHECK-NOT: spirv.Store
// CHECK-COUNT-6: spirv.Load "StorageBuffer" {{.*}} : i16
// CHECK-NOT: spirv.Load
// CHECK: spirv.Store "Function" %arg1
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, StorageBuffer16BitAccess], []> {
  spirv.GlobalVariable @triples bind(0, 0) : !triples
  spirv.GlobalVariable @records bind(0, 0) : !records
  spirv.func @copy(%from: !spirv.ptr<!record, Function>, %to: !spirv.ptr<vector<3xf32>, Function>, %i: i32) "None" {
    %zero = spirv.Constant 0 : i32
    %records = spirv.mlir.addressof @records : !records
    %array = spirv.AccessChain %records[%zero] : !records, i32 -> !spirv.ptr<!spirv.rtarray<!record, stride=12>, StorageBuffer>
    %p = spirv.AccessChain %array[%i] : !spirv.ptr<!spirv.rtarray<!record, stride=12>, StorageBuffer>, i32 -> !spirv.ptr<!record, StorageBuffer>
    spirv.CopyMemory "StorageBuffer" %p, "Function" %from : !record
    %triples = spirv.mlir.addressof @triples : !triples
    %q = spirv.AccessChain %triples[%zero, %i] : !triples, i32, i32 -> !spirv.ptr<vector<3xf32>, StorageBuffer>
    spirv.CopyMemory "Function" %to, "StorageBuffer" %q : vector<3xf32>
    spirv.Return
  }
}

// -----

!bytes = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i8, stride=1> [0]), Block>, StorageBuffer>
!words = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>

// The atomic needs words, so the byte is stored without rewriting its neighbours.
// CHECK-LABEL: @byte_beside_atomics
// CHECK: spirv.AtomicIIncrement <Device> <None>
// CHECK-NOT: spirv.Load
// CHECK: spirv.AtomicAnd <QueueFamily> <None> %[[WORD:[0-9]+]],
// CHECK: spirv.AtomicOr <QueueFamily> <None> %[[WORD]],
// CHECK-NOT: spirv.Store
spirv.module Logical Vulkan {
  spirv.GlobalVariable @bytes bind(0, 0) : !bytes
  spirv.GlobalVariable @words bind(0, 0) : !words
  spirv.func @byte_beside_atomics(%i: i32, %x: i8) "None" {
    %zero = spirv.Constant 0 : i32
    %words = spirv.mlir.addressof @words : !words
    %counter = spirv.AccessChain %words[%zero, %zero] : !words, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %old = spirv.AtomicIIncrement <Device> <None> %counter : !spirv.ptr<i32, StorageBuffer>
    %bytes = spirv.mlir.addressof @bytes : !bytes
    %p = spirv.AccessChain %bytes[%zero, %old] : !bytes, i32, i32 -> !spirv.ptr<i8, StorageBuffer>
    spirv.Store "StorageBuffer" %p, %x : i8
    spirv.Return
  }
}

// -----

!floats = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
!words = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>

// In unreachable blocks a pointer may be used ahead of its definition.
// CHECK-LABEL: @unreachable
// CHECK: ^bb1:
// CHECK-NEXT: spirv.Load "StorageBuffer" %[[P:.*]] : f32
// CHECK: ^bb2:
// CHECK: %[[P]] = spirv.AccessChain %floats_addr[
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @floats bind(0, 0) : !floats
  spirv.GlobalVariable @words bind(0, 0) : !words
  spirv.func @unreachable() "None" {
    spirv.Return
  ^use:
    %x = spirv.Load "StorageBuffer" %p : i32
    spirv.Return
  ^definition:
    %zero = spirv.Constant 0 : i32
    %words = spirv.mlir.addressof @words : !words
    %p = spirv.AccessChain %words[%zero, %zero] : !words, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.Branch ^use
  }
}
