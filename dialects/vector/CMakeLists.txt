weir_add_module(vector LIBRARY dialects PUBLIC_API_ONLY DEPENDS memref DIALECTS weir_vector_dialect)
weir_generate_ops(weir_vector DEF vector_ops.def DIALECT weir_vector_dialect HEADER weir/dialect/vector_ops.h)
