weir_add_module(memref LIBRARY dialects PUBLIC_API_ONLY DEPENDS arith DIALECTS weir_memref_dialect)
weir_generate_ops(weir_memref DEF memref_ops.def DIALECT weir_memref_dialect HEADER weir/dialect/memref_ops.h)
