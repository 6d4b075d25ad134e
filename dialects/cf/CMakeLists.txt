weir_add_module(cf LIBRARY dialects PUBLIC_API_ONLY DEPENDS arith func DIALECTS weir_cf_dialect)
weir_generate_ops(weir_cf DEF cf_ops.def DIALECT weir_cf_dialect HEADER weir/dialect/cf_ops.h)
