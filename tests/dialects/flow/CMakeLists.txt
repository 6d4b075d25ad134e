weir_add_module(flow_dialect LIBRARY test DEPENDS core DIALECTS flow_dialect)
weir_generate_ops(weir_flow_dialect DEF flow_ops.def DIALECT flow_dialect HEADER flow_ops.h)
