// A dialect for testing the framework. It uses the public API alone, as one out of tree would.
#ifndef TEST_DIALECT_H
#define TEST_DIALECT_H

#include <weir/conversion.h>
#include <weir/pass.h>

WEIR_API const weir_dialect_def test_dialect;
WEIR_API const weir_pass_def test_convert_pass, test_greedy_pass, test_reconcile_casts_pass;
extern const weir_type_def test_pair_type_def, test_token_type_def;
extern const weir_attr_def test_misuse_attr_def, test_range_attr_def;

typedef enum test_rule {
  TEST_CHANGE_THEN_DECLINE,
  TEST_SUCCEED_IDLY,
  TEST_FAIL_SILENTLY,
  TEST_ERASE_USED,
  TEST_ERASE_DIRECTLY,
  TEST_REPLACE_BY_ITSELF,
  TEST_REPLACE_BY_TWO,
  TEST_BUILD_WRONGLY,
} test_rule;

/// Offered by ops that another op without operands can stand in for.
typedef struct test_substitute_methods {
  weir_value *(*build)(weir_builder *b, const weir_op *op);
} test_substitute_methods;

extern const weir_interface test_substitute_interface;
/// The op may only be in a function's entry block.
extern const weir_interface test_entry_only_trait;
extern const test_substitute_methods test_default_substitute;

/// Patterns that break the rules or loop, for both drivers.
extern const weir_patterns test_faulty_patterns;

weir_status test_func_parse(weir_parser *parser);
void test_func_print(weir_printer *printer, const weir_op *op);
weir_folded test_add_fold(const weir_op *op, weir_attrs constants);
weir_status test_get_verify(const weir_op *op);
weir_value *test_materialize_constant(weir_builder *b, const weir_attr *value,
                                      const weir_type *type);
/// An op of this kind with these operands and one result.
weir_value *test_build(weir_builder *b, const weir_op_def *def, weir_values operands,
                       const weir_type *type);

#endif
