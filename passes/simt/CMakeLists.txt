weir_add_module(simt_passes LIBRARY transforms DEPENDS simt dispatch
  PASSES weir_scalarize_pass weir_simt_recover_indices_pass weir_totalize_pass weir_expand_math_pass
         weir_simt_hoist_loads_pass weir_simt_simplify_branches_pass weir_simt_unroll_pass
         weir_simt_promote_private_pass weir_simt_split_offsets_pass weir_simt_fix_words_pass
         weir_simt_fold_ranges_pass weir_simt_extend_halves_pass weir_simt_contract_pass
         weir_simt_step_budget_pass weir_simt_report_bounds_pass weir_simt_watch_pass weir_simt_vary_undefined_pass
         weir_simt_join_groups_pass weir_simt_widen_pass weir_simt_cut_barriers_pass)
