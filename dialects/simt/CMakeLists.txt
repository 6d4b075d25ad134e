weir_add_module(simt LIBRARY dialects DEPENDS core llvm DIALECTS weir_simt_dialect)
weir_generate_ops(weir_simt DEF simt_ops.def DIALECT weir_simt_dialect
                  HEADER weir/dialect/simt_ops.h)
