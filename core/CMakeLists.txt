weir_add_module(core LIBRARY core)
