weir_add_module(gpu LIBRARY dialects PUBLIC_API_ONLY DEPENDS vector DIALECTS weir_gpu_dialect)
weir_generate_ops(weir_gpu DEF gpu_ops.def DIALECT weir_gpu_dialect HEADER weir/dialect/gpu_ops.h)
