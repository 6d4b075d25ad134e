weir_add_module(arith LIBRARY dialects PUBLIC_API_ONLY DEPENDS core DIALECTS weir_arith_dialect)
weir_generate_ops(weir_arith DEF arith_ops.def DIALECT weir_arith_dialect HEADER weir/dialect/arith_ops.h)
