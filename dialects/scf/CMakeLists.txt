weir_add_module(scf LIBRARY dialects PUBLIC_API_ONLY DEPENDS arith DIALECTS weir_scf_dialect)
weir_generate_ops(weir_scf DEF scf_ops.def DIALECT weir_scf_dialect HEADER weir/dialect/scf_ops.h)
