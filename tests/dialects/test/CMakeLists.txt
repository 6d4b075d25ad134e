weir_add_module(test_dialect LIBRARY test DEPENDS core DIALECTS test_dialect
  PASSES test_convert_pass test_greedy_pass test_reconcile_casts_pass)
weir_generate_ops(weir_test_dialect DEF test_ops.def DIALECT test_dialect HEADER test_ops.h)
