weir_add_module(scalarize LIBRARY transforms DEPENDS core llvm simt PASSES weir_scalarize_pass)
