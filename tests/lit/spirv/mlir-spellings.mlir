// Spellings that MLIR reads or prints, and that differ from the usual ones.
// RUN: spv-opt %s | FileCheck %s
// RUN: spv-opt %s --mlir-print-op-generic | spv-opt | FileCheck %s
// RUN: spv-opt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// GENERIC: <{value = dense<1.500000e+00> : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>}>
// CHECK:      a.abi = #spirv.entry_point_abi<workgroup_size = [8], subgroup_size = 4>
// CHECK-SAME: a.block = !spirv.struct<(f32 [BuiltIn=1])>
// CHECK-SAME: a.demands = #spirv.vce<v1.3, [StorageUniform16], []>
// CHECK-SAME: a.limits = #spirv.resource_limits<max_subgroup_size = 64, cooperative_matrix_properties_khr = [#spirv.coop_matrix_props_khr<m_size = 8, n_size = 4, k_size = 2, a_type = i8, b_type = i8, c_type = i32, result_type = i32, acc_sat = true, scope = <Subgroup>>]>
// CHECK-SAME: a.link = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>
module attributes {
  a.abi = #spirv.entry_point_abi<subgroup_size = 4, workgroup_size = [8]>,
  a.block = !spirv.struct<(f32 [BuiltIn="PointSize"])>,
  a.demands = #spirv.vce<v1.3, [UniformAndStorageBuffer16BitAccess], []>,
  a.limits = #spirv.resource_limits<subgroup_size = 32, max_subgroup_size = 64, cooperative_matrix_properties_khr = [
    #spirv.coop_matrix_props_khr<m_size = 8, n_size = 4, k_size = 2, a_type = i8, b_type = i8, c_type = i32, result_type = i32,
                                 acc_sat = true, scope = #spirv.scope<Subgroup>>]>,
  a.link = #spirv.linkage_attributes<linkage_type = #spirv.linkage_type<Import>, linkage_name = "f">
} {
  spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
    // CHECK: spirv.Constant dense<1.500000e+00> : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
    %0 = spirv.Constant dense<1.5> : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
    // CHECK: spirv.Constant dense<-3> : !spirv.coopmatrix<8x8xi8, Subgroup, MatrixA>
    %1 = "spirv.Constant"() <{value = dense<-3> : !spirv.coopmatrix<8x8xi8, Subgroup, MatrixA>}> : () -> !spirv.coopmatrix<8x8xi8, Subgroup, MatrixA>
    // CHECK: spirv.CopyMemory "Function" %arg0, "Function" %arg0 {note} : f32
    spirv.CopyMemory "Function" %p, "Function" %p, {note} : f32
    spirv.Return
  }
}
