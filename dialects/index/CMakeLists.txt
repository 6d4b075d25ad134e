weir_add_module(index LIBRARY dialects PUBLIC_API_ONLY DEPENDS arith DIALECTS weir_index_dialect)
weir_generate_ops(weir_index DEF index_ops.def DIALECT weir_index_dialect HEADER weir/dialect/index_ops.h)
