weir_add_module(simt_to_llvm LIBRARY transforms DEPENDS simt
  PASSES weir_simt_split_offsets_pass weir_simt_widen_pass
         weir_simt_cut_barriers_pass weir_simt_to_llvm_pass)
