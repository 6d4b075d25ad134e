weir_add_module(syntax_dialect LIBRARY test DEPENDS core DIALECTS syntax_dialect)
weir_generate_ops(weir_syntax_dialect DEF syntax_ops.def DIALECT syntax_dialect HEADER syntax_ops.h)
