weir_add_module(planted_faults LIBRARY test DEPENDS core spirv
  PASSES test_reduce_strength_pass test_narrow_integers_pass test_drop_increments_pass
         test_rule_pass test_wrong_rules_pass test_mutate_pass test_blunder_pass)
