weir_add_module(func LIBRARY dialects DEPENDS core DIALECTS weir_func_dialect)
