weir_add_module(generic_passes LIBRARY transforms DEPENDS core
  PASSES weir_adce_pass weir_gvn_pass weir_if_convert_pass weir_licm_pass weir_sccp_pass
         weir_canonicalize_pass weir_cse_pass weir_inline_pass weir_inline_all_pass
         weir_mem2reg_pass weir_reconcile_unrealized_casts_pass weir_sroa_pass
         weir_strip_debuginfo_pass weir_symbol_dce_pass weir_view_op_graph_pass)
