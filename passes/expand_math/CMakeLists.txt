weir_add_module(expand_math LIBRARY transforms DEPENDS core llvm PASSES weir_expand_math_pass)
