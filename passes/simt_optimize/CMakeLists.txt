weir_add_module(simt_optimize LIBRARY transforms DEPENDS simt_to_llvm
  PASSES weir_simt_simplify_branches_pass weir_simt_unroll_pass weir_simt_promote_private_pass
         weir_simt_hoist_loads_pass)
