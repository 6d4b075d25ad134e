"builtin.module"() ({
  "gpu.module"() <{sym_name = "kernels"}> ({
    "gpu.func"() <{function_type = (memref<2x4xi32>, memref<?xf32>) -> (), known_block_size = array<i32: 2, 1, 1>}> ({
    ^bb0(%arg0: memref<2x4xi32>, %arg1: memref<?xf32>):
      %0 = "index.constant"() <{value = 0 : index}> : () -> index
      %1 = "gpu.global_id"() <{dimension = #gpu<dim x>}> : () -> index
      %2 = "vector.load"(%arg0, %1, %0) : (memref<2x4xi32>, index, index) -> vector<4xi32>
      %3 = "vector.reduction"(%2) <{kind = #vector.kind<add>}> : (vector<4xi32>) -> i32
      %4 = "arith.sitofp"(%3) : (i32) -> f32
      %5 = "index.cmp"(%1, %0) <{pred = #index<cmp_predicate eq>}> : (index, index) -> i1
      %6 = "scf.if"(%5) ({
        %8 = "math.absf"(%4) : (f32) -> f32
        "scf.yield"(%8) : (f32) -> ()
      }, {
        "scf.yield"(%4) : (f32) -> ()
      }) : (i1) -> f32
      "cf.br"(%6)[^bb1] : (f32) -> ()
    ^bb1(%7: f32):  // pred: ^bb0
      "memref.store"(%7, %arg1, %1) : (f32, memref<?xf32>, index) -> ()
      "gpu.return"() : () -> ()
    }) {gpu.kernel, sym_name = "rows", workgroup_attributions = 0 : i64} : () -> ()
  }) : () -> ()
}) : () -> ()
