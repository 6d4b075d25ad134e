weir_add_module(math LIBRARY dialects PUBLIC_API_ONLY DEPENDS arith DIALECTS weir_math_dialect)
weir_generate_ops(weir_math DEF math_ops.def DIALECT weir_math_dialect HEADER weir/dialect/math_ops.h)
