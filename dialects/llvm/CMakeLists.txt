weir_add_module(llvm LIBRARY dialects DEPENDS core DIALECTS weir_llvm_dialect)
weir_generate_ops(weir_llvm DEF llvm_ops.def DIALECT weir_llvm_dialect
                  HEADER weir/dialect/llvm_ops.h)
