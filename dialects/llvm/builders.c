// The builders that do more than fill in one op's fields.
#include "hooks.h"
#include <weir/internal/llvm.h>

weir_value *weir_llvm_constant_int(weir_builder *b, const weir_type *type, int64_t value) {
  if (!weir_is_integer(weir_element_type(type)))
    return weir_builder_fail(b, "an integer constant cannot have type %s", weir_type_text(type));
  return weir_llvm_constant(b, type, weir_integer_attr(type, value));
}

weir_value *weir_llvm_constant_float(weir_builder *b, const weir_type *type, double value) {
  if (!weir_is_float(weir_element_type(type)))
    return weir_builder_fail(b, "a float constant cannot have type %s", weir_type_text(type));
  return weir_llvm_constant(b, type, weir_float_attr(type, value));
}

weir_value *weir_llvm_zero_bits(weir_builder *b, const weir_type *type) {
  if (weir_llvm_is_ptr(weir_element_type(type))) return weir_llvm_zero(b, type);
  return weir_llvm_constant(b, type, weir_integer_attr(type, 0));
}

static weir_value *start_as_zero(weir_builder *b, const weir_type *type, void *data) {
  (void)data;
  return weir_llvm_zero_bits(b, type);
}

weir_ssa *weir_llvm_ssa_create(weir_arena *arena, weir_region *region) {
  return weir_ssa_create(arena, region, start_as_zero, NULL);
}

static weir_value *compare(weir_builder *b, const weir_op_def *def, int64_t predicate,
                           weir_values operands) {
  const weir_attr *attr = weir_integer_attr(weir_integer_type(b->context, 64), predicate);
  weir_op_spec spec = {.def = def, .operands = operands, .attrs = WEIR_ATTRS(attr)};
  return weir_op_result(weir_build(b, &spec), 0);
}

weir_value *weir_llvm_icmp(weir_builder *b, weir_llvm_predicate predicate, weir_value *lhs,
                           weir_value *rhs) {
  return compare(b, &weir_llvm_icmp_op, predicate, WEIR_VALUES(lhs, rhs));
}

weir_value *weir_llvm_fcmp(weir_builder *b, weir_llvm_float_predicate predicate, weir_value *lhs,
                           weir_value *rhs) {
  return compare(b, &weir_llvm_fcmp_op, predicate, WEIR_VALUES(lhs, rhs));
}

weir_llvm_predicate weir_llvm_icmp_predicate(const weir_op *op) {
  return (weir_llvm_predicate)weir_attr_int(weir_op_attr_field(op, 0));
}

weir_llvm_float_predicate weir_llvm_fcmp_predicate(const weir_op *op) {
  return (weir_llvm_float_predicate)weir_attr_int(weir_op_attr_field(op, 0));
}

int64_t weir_llvm_fastmath(const weir_op *op) { return int_attr(op, "fastmathFlags"); }

weir_value *weir_llvm_not(weir_builder *b, weir_value *value) {
  weir_value *ones = weir_llvm_constant_int(b, weir_value_type(value), -1);
  return weir_llvm_xor(b, value, ones);
}

weir_value *weir_llvm_resize(weir_builder *b, const weir_type *type, weir_value *value,
                             bool is_signed) {
  const weir_type *from = weir_value_type(value);
  if (from == type) return value;
  if (weir_bit_width(weir_element_type(from)) > weir_bit_width(weir_element_type(type)))
    return weir_llvm_trunc(b, type, value);
  return is_signed ? weir_llvm_sext(b, type, value) : weir_llvm_zext(b, type, value);
}

static weir_value *constant_position(weir_builder *b, size_t index) {
  return weir_llvm_constant_int(b, weir_integer_type(b->context, 32), (int64_t)index);
}

weir_value *weir_llvm_extract(weir_builder *b, weir_value *composite, size_t index) {
  if (!weir_is_vector(weir_value_type(composite)))
    return weir_llvm_extractvalue(b, composite, WEIR_INTS((int64_t)index));
  weir_value *position = constant_position(b, index);
  return weir_llvm_extractelement(b, composite, position);
}

weir_value *weir_llvm_insert(weir_builder *b, weir_value *composite, weir_value *member,
                             size_t index) {
  if (!weir_is_vector(weir_value_type(composite)))
    return weir_llvm_insertvalue(b, composite, member, WEIR_INTS((int64_t)index));
  weir_value *position = constant_position(b, index);
  return weir_llvm_insertelement(b, composite, member, position);
}

weir_value *weir_llvm_compose(weir_builder *b, const weir_type *type, weir_values members) {
  if (members.count != weir_llvm_member_count(type))
    return weir_builder_fail(b, "%s cannot be made of %zu members", weir_type_text(type),
                             members.count);
  weir_value *composite = weir_llvm_poison(b, type);
  for (size_t i = 0; i < members.count; i++)
    composite = weir_llvm_insert(b, composite, members.at[i], i);
  return composite;
}

weir_value *weir_llvm_splat(weir_builder *b, weir_value *scalar, size_t length) {
  if (b->status != WEIR_OK) return scalar;
  weir_value *empty = weir_llvm_poison(b, weir_vector_type(weir_value_type(scalar), length));
  weir_value *first = weir_llvm_insert(b, empty, scalar, 0);

  static const int64_t zeros[256];
  weir_arena *arena = length > WEIR_COUNT_OF(zeros) ? weir_arena_create(b->context) : NULL;
  weir_ints mask = {arena ? WEIR_NEW(arena, int64_t, length) : zeros, length};
  weir_value *vector = weir_llvm_shufflevector(b, first, empty, mask);
  weir_arena_destroy(arena);
  return vector;
}

weir_value *weir_llvm_byte_offset(weir_builder *b, weir_value *base, weir_value *offset) {
  return weir_llvm_getelementptr(b, base, WEIR_VALUES(offset), WEIR_INTS(WEIR_LLVM_DYNAMIC_INDEX),
                                 weir_integer_type(b->context, 8));
}

weir_op *weir_llvm_define_function(weir_builder *b, weir_string name, const weir_type *type) {
  weir_attrs attrs = WEIR_ATTRS(weir_string_attr(b->context, name), weir_type_attr(type));
  weir_op *function = weir_build(b, &(weir_op_spec){.def = &weir_llvm_func_op, .attrs = attrs});
  if (b->status != WEIR_OK) return function;

  weir_block *entry = weir_block_create(weir_op_region(function, 0), NULL);
  weir_types inputs = weir_function_inputs(type);
  for (size_t i = 0; i < inputs.count; i++) weir_block_add_arg(entry, inputs.at[i], b->location);
  return function;
}

const weir_attr *weir_llvm_case_values_attr(const weir_type *type, weir_ints values) {
  if (values.count == 0 || !weir_is_integer(type)) return NULL;
  return weir_bits_attr(weir_vector_type(type, values.count), values);
}

weir_op *weir_llvm_switch(weir_builder *b, weir_value *value, weir_successor otherwise,
                          weir_ints values, weir_successors cases) {
  weir_arena *arena = weir_arena_create(b->context);
  weir_successor *successors = WEIR_NEW(arena, weir_successor, cases.count + 1);
  successors[0] = otherwise;
  for (size_t i = 0; i < cases.count; i++) successors[i + 1] = cases.at[i];

  const weir_attr *case_values = weir_llvm_case_values_attr(weir_value_type(value), values);
  weir_op *op = weir_build(b, &(weir_op_spec){.def = &weir_llvm_switch_op,
                                              .operands = WEIR_VALUES(value),
                                              .attrs = WEIR_ATTRS(case_values),
                                              .successors = {successors, cases.count + 1}});
  weir_arena_destroy(arena);
  return op;
}

int64_t weir_llvm_switch_case(const weir_op *op, size_t index) {
  return weir_attr_int_at(weir_op_attr_field(op, 0), index);
}
