// RUN: spv-opt %s --split-input-file --verify-diagnostics

func.func @ballot_for_a_cluster(%x: i32, %ballot: vector<4xi32>) {
  // expected-error @+1 {{cluster size must be an integer}}
  %0 = spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %x cluster_size(%ballot) : i32, vector<4xi32> -> i32
  return
}

// -----

func.func @partition_without_a_ballot(%x: f32, %size: i32) {
  // expected-error @+1 {{is partitioned, so it takes a ballot of four 32-bit integers}}
  %0 = spirv.GroupNonUniformFAdd <Subgroup> <PartitionedReduceNV> %x cluster_size(%size) : f32, i32 -> f32
  return
}

// -----

!a = !spirv.coopmatrix<8x8xf16, Subgroup, MatrixA>
!b = !spirv.coopmatrix<8x8xf16, Subgroup, MatrixB>
!c = !spirv.coopmatrix<8x8xf16, Subgroup, MatrixAcc>
func.func @sum_of_another_size(%a: !a, %b: !b, %c: !c) {
  // expected-error @+1 {{result must have the scope, size and use of 'c'}}
  %0 = "spirv.KHR.CooperativeMatrixMulAdd"(%a, %b, %c) : (!a, !b, !c) -> !spirv.coopmatrix<8x16xf32, Subgroup, MatrixAcc>
  return
}

// -----

func.func @one_pointer_for_two_addresses(%p: !spirv.ptr<i32, Generic>) {
  // expected-error @+1 {{operand and result must both be vectors, or neither}}
  %0 = spirv.ConvertPtrToU %p : !spirv.ptr<i32, Generic> to vector<2xi32>
  return
}

// -----

// expected-error @+1 {{it is written as vector<...>}}
func.func private @second_spelling(!spirv.type<Vector(f32, 4)>)

// -----

// expected-error @+1 {{its components must be scalars or pointers}}
func.func private @vector_of_vectors(!spirv.type<Vector(vector<2xf32>, 20)>)
