weir_add_module(totalize LIBRARY transforms DEPENDS core llvm simt PASSES weir_totalize_pass)
