// What MLIR 22 lowers to wrong values, to code that crashes, or to invalid IR.
// RUN: %python %S/Inputs/run_lowered.py %s

// CALL: insert_field(0, 0xff, 4, 4) = 0xf0
// CALL: insert_field(0, 1, 4, 0) = 0
// CALL: insert_field(0xf0, 0xf, 0, 32) = 0xf
spirv.func @insert_field(%base: i32, %insert: i32, %offset: i32, %count: i32) -> i32 "None" {
  %0 = spirv.BitFieldInsert %base, %insert, %offset, %count : i32, i32, i32
  spirv.ReturnValue %0 : i32
}

// CALL: signed_field(0x1234, 0, 0) = 0
// CALL: signed_field(0x1234, 4, 0) = 0
// CALL: signed_field(0x12f4, 4, 4) = -1
spirv.func @signed_field(%base: si32, %offset: i32, %count: i32) -> si32 "None" {
  %0 = spirv.BitFieldSExtract %base, %offset, %count : si32, i32, i32
  spirv.ReturnValue %0 : si32
}

// CALL: unsigned_field(0x1234, 0, 32) = 0x1234
// CALL: unsigned_field(0x1234, 32, 0) = 0
spirv.func @unsigned_field(%base: ui32, %offset: i32, %count: i32) -> ui32 "None" {
  %0 = spirv.BitFieldUExtract %base, %offset, %count : ui32, i32, i32
  spirv.ReturnValue %0 : ui32
}

// CALL: after_vector_of_three(words) = 3
!Std430 = !spirv.ptr<!spirv.struct<(vector<3xi32> [0], i32 [12])>, StorageBuffer>
spirv.func @after_vector_of_three(%p: !Std430) -> i32 "None" {
  %one = spirv.Constant 1 : i32
  %0 = spirv.AccessChain %p[%one] : !Std430, i32 -> !spirv.ptr<i32, StorageBuffer>
  %1 = spirv.Load "StorageBuffer" %0 : i32
  spirv.ReturnValue %1 : i32
}

// CALL: vectors_of_three(words, 1) = [3, 4, 5]
!Triples = !spirv.ptr<!spirv.array<4 x vector<3xi32>, stride=12>, StorageBuffer>
spirv.func @vectors_of_three(%p: !Triples, %i: i32) -> vector<3xi32> "None" {
  %0 = spirv.AccessChain %p[%i] : !Triples, i32 -> !spirv.ptr<vector<3xi32>, StorageBuffer>
  %1 = spirv.Load "StorageBuffer" %0 : vector<3xi32>
  spirv.ReturnValue %1 : vector<3xi32>
}

// CALL: bool_component(1, 1) = [0, 1, 1, 0]
// CALL: bool_component(2, 0) = [0, 0, 0, 0]
!Bools = !spirv.ptr<vector<4xi1>, Function>
spirv.func @bool_component(%i: i32, %value: i1) -> vector<4xi1> "None" {
  %initial = spirv.Constant dense<[false, false, true, false]> : vector<4xi1>
  %v = spirv.Variable init(%initial) : !Bools
  %0 = spirv.AccessChain %v[%i] : !Bools, i32 -> !spirv.ptr<i1, Function>
  spirv.Store "Function" %0, %value : i1
  %1 = spirv.Load "Function" %0 : i1
  %2 = spirv.Load "Function" %v : vector<4xi1>
  %3 = spirv.VectorInsertDynamic %1, %2[%i] : vector<4xi1>, i32
  %4 = spirv.LogicalAnd %2, %3 : vector<4xi1>
  spirv.ReturnValue %4 : vector<4xi1>
}

// CALL: overlapping_inserts([[0]], [2], 1) = 2
!Inner = !spirv.array<1 x i32>
!Outer = !spirv.array<1 x !Inner>
spirv.func @overlapping_inserts(%outer: !Outer, %inner: !Inner, %x: i32) -> i32 "None" {
  %0 = spirv.CompositeInsert %x, %outer[0 : i32, 0 : i32] : i32 into !Outer
  %1 = spirv.CompositeInsert %inner, %0[0 : i32] : !Inner into !Outer
  %2 = spirv.CompositeExtract %1[0 : i32, 0 : i32] : !Outer
  spirv.ReturnValue %2 : i32
}

// CALL: store_in_header(0) = 1
spirv.func @store_in_header(%selector: i32) -> i32 "None" {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %v = spirv.Variable init(%zero) : !spirv.ptr<i32, Function>
  spirv.mlir.selection {
    spirv.Store "Function" %v, %one : i32
    spirv.Switch %selector : i32, [default: ^merge]
  ^merge:
    spirv.mlir.merge
  }
  %0 = spirv.Load "Function" %v : i32
  spirv.ReturnValue %0 : i32
}

// CALL: shared_binding(7) = 7
!Word = !spirv.ptr<i32, StorageBuffer>
spirv.GlobalVariable @first bind(0, 0) {aliased} : !Word
spirv.GlobalVariable @second bind(0, 0) {aliased} : !Word
spirv.func @shared_binding(%x: i32) -> i32 "None" {
  %first = spirv.mlir.addressof @first : !Word
  %second = spirv.mlir.addressof @second : !Word
  spirv.Store "StorageBuffer" %first, %x : i32
  %0 = spirv.Load "StorageBuffer" %second : i32
  spirv.ReturnValue %0 : i32
}

// CALL: packed_member([1.0, 2.0, 3.0, 4.0]) = [1.0, 2.0, 3.0, 4.0]
!Packed = !spirv.ptr<!spirv.struct<(f32, vector<4xf32>)>, Function>
spirv.func @packed_member(%value: vector<4xf32>) -> vector<4xf32> "None" {
  %one = spirv.Constant 1 : i32
  %v = spirv.Variable : !Packed
  %0 = spirv.AccessChain %v[%one] : !Packed, i32 -> !spirv.ptr<vector<4xf32>, Function>
  spirv.Store "Function" %0, %value : vector<4xf32>
  %1 = spirv.Load "Function" %0 : vector<4xf32>
  spirv.ReturnValue %1 : vector<4xf32>
}

// CALL: variable_in_loop(10000000) = 10000000
spirv.func @variable_in_loop(%n: i32) -> i32 "None" {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %total = spirv.mlir.loop -> i32 {
    spirv.Branch ^head(%zero : i32)
  ^head(%i: i32):
    %more = spirv.SLessThan %i, %n : i32
    spirv.BranchConditional %more, ^body, ^merge(%i : i32)
  ^body:
    %v = spirv.Variable init(%one) : !spirv.ptr<i32, Function>
    %step = spirv.Load "Function" %v ["Volatile"] : i32
    spirv.Store "Function" %v, %n ["Volatile"] : i32
    %next = spirv.IAdd %i, %step : i32
    spirv.Branch ^head(%next : i32)
  ^merge(%last: i32):
    spirv.mlir.merge %last : i32
  }
  spirv.ReturnValue %total : i32
}

// CALL: through_array_into_vector([[1, 2], [3, 4]]) = [[1, 3], [3, 4]]
!Pairs = !spirv.array<2 x vector<2xi32>>
spirv.func @through_array_into_vector(%pairs: !Pairs) -> !Pairs "None" {
  %0 = spirv.CompositeExtract %pairs[1 : i32, 0 : i32] : !Pairs
  %1 = spirv.CompositeInsert %0, %pairs[0 : i32, 1 : i32] : i32 into !Pairs
  spirv.ReturnValue %1 : !Pairs
}

// CALL: array_of_matrices([[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]) = 6.0
!Matrices = !spirv.array<2 x !spirv.matrix<2 x vector<2xf32>>>
spirv.func @array_of_matrices(%matrices: !Matrices) -> f32 "None" {
  %0 = spirv.CompositeExtract %matrices[1 : i32, 0 : i32, 1 : i32] : !Matrices
  spirv.ReturnValue %0 : f32
}

// CALL: array_of_padded(words, 2) = 20
!Padded = !spirv.ptr<!spirv.rtarray<!spirv.struct<(i32 [0], i32 [16])>, stride=32>, StorageBuffer>
spirv.func @array_of_padded(%p: !Padded, %i: i32) -> i32 "None" {
  %one = spirv.Constant 1 : i32
  %0 = spirv.AccessChain %p[%i, %one] : !Padded, i32, i32 -> !Word
  %1 = spirv.Load "StorageBuffer" %0 : i32
  spirv.ReturnValue %1 : i32
}

// CALL: signed_not(0) = -1
spirv.func @signed_not(%x: si32) -> si32 "None" {
  %0 = spirv.Not %x : si32
  spirv.ReturnValue %0 : si32
}

// CALL: yielding_selection(1, 3, 4) = 3
// CALL: yielding_selection(0, 3, 4) = 4
spirv.func @yielding_selection(%c: i1, %x: i32, %y: i32) -> i32 "None" {
  %0 = spirv.mlir.selection -> i32 {
    spirv.BranchConditional %c, ^then, ^merge(%y : i32)
  ^then:
    spirv.Branch ^merge(%x : i32)
  ^merge(%chosen: i32):
    spirv.mlir.merge %chosen : i32
  }
  spirv.ReturnValue %0 : i32
}

// CALL: pure(words, 2) = 2
spirv.func @const(%x: i32) -> i32 "Const" {
  spirv.ReturnValue %x : i32
}
spirv.func @pure(%p: !Word, %x: i32) -> i32 "Pure" {
  %0 = spirv.Load "StorageBuffer" %p : i32
  %1 = spirv.FunctionCall @const(%x) : (i32) -> i32
  %2 = spirv.IAdd %0, %1 : i32
  spirv.ReturnValue %2 : i32
}
