// Folds the ops that choose or move values: select, and the parts of vectors and aggregates.
#include "fold.h"

/// How far back through insertions and shuffles a part is sought, which keeps folding linear.
enum { MAX_STEPS = 128 };

static bool can_build_constant(const weir_type *type) {
  unsigned width = weir_bit_width(weir_element_type(type));
  return width > 0 && width <= 64 && weir_element_count(type) <= MAX_FOLDED_ELEMENTS;
}

static weir_folded constant_of(const weir_type *type, const int64_t *elements) {
  return TO_CONSTANT(weir_bits_attr(type, (weir_ints){elements, weir_element_count(type)}));
}

weir_folded weir_llvm_fold_select(const weir_op *op, weir_attrs constants) {
  weir_values operands = weir_op_operands(op);
  const weir_type *mask = operand_type(op, 0), *type = result_type(op);
  if (operands.at[1] == operands.at[2] || weir_llvm_is_all(constants.at[0], mask, 1) ||
      (constants.at[1] && constants.at[1] == constants.at[2]))
    return TO_VALUE(operands.at[1]);
  if (weir_llvm_is_all(constants.at[0], mask, 0)) return TO_VALUE(operands.at[2]);
  if (type == mask && weir_llvm_is_all(constants.at[1], type, 1) &&
      weir_llvm_is_all(constants.at[2], type, 0))
    return TO_VALUE(operands.at[0]);
  if (!constants.at[0] || !constants.at[1] || !constants.at[2] || !can_build_constant(type))
    return NOT_FOLDED;

  int64_t elements[MAX_FOLDED_ELEMENTS];
  for (size_t i = 0; i < weir_element_count(type); i++)
    elements[i] = weir_attr_int_at(constants.at[weir_attr_int_at(constants.at[0], i) ? 1 : 2], i);
  return constant_of(type, elements);
}

weir_folded weir_llvm_fold_freeze(const weir_op *op, weir_attrs constants) {
  weir_value *value = weir_op_operand(op, 0);
  bool is_fixed = constants.at[0] || weir_op_is(weir_value_op(value), &weir_llvm_freeze_op);
  return is_fixed ? TO_VALUE(value) : NOT_FOLDED;
}

weir_folded weir_llvm_fold_getelementptr(const weir_op *op, weir_attrs constants) {
  weir_ints indices = weir_attr_ints(weir_op_attr(op, "rawConstantIndices"));
  for (size_t i = 0; i < indices.count; i++)
    if (indices.at[i] != 0 && indices.at[i] != WEIR_LLVM_DYNAMIC_INDEX) return NOT_FOLDED;
  for (size_t i = 1; i < constants.count; i++)
    if (!weir_llvm_is_all(constants.at[i], operand_type(op, i), 0)) return NOT_FOLDED;
  return operand_type(op, 0) == result_type(op) ? TO_VALUE(weir_op_operand(op, 0)) : NOT_FOLDED;
}

// ---- Vectors

/// Whether the last operand is a constant that lies within the first.
static bool find_position(const weir_op *op, size_t *index) {
  weir_value *position = weir_op_operand(op, weir_op_operands(op).count - 1);
  const weir_attr *constant = weir_value_constant(position);
  *index = weir_zero_extend((uint64_t)weir_attr_int(constant),
                            weir_bit_width(weir_value_type(position)));
  return constant && *index < weir_element_count(operand_type(op, 0));
}

static weir_folded find_element(const weir_value *vector, size_t index) {
  for (int step = 0; step < MAX_STEPS; step++) {
    const weir_op *source = weir_value_op(vector);
    size_t written;
    if (weir_op_is(source, &weir_llvm_insertelement_op) && find_position(source, &written)) {
      if (written == index) return TO_VALUE(weir_op_operand(source, 1));
      vector = weir_op_operand(source, 0);
    } else if (weir_op_is(source, &weir_llvm_shufflevector_op)) {
      int64_t picked = weir_llvm_shufflevector_mask(source).at[index];
      if (picked < 0) return NOT_FOLDED;
      size_t length = weir_element_count(operand_type(source, 0));
      vector = weir_op_operand(source, (size_t)picked / length);
      index = (size_t)picked % length;
    } else {
      break;
    }
  }
  const weir_attr *constant = weir_value_constant(vector);
  const weir_type *element = weir_element_type(weir_value_type(vector));
  if (!constant || !can_build_constant(element)) return NOT_FOLDED;
  return constant_of(element, &(int64_t){weir_attr_int_at(constant, index)});
}

weir_folded weir_llvm_fold_extractelement(const weir_op *op, weir_attrs constants) {
  (void)constants;
  size_t index;
  return find_position(op, &index) ? find_element(weir_op_operand(op, 0), index) : NOT_FOLDED;
}

/// Folds a vector whose elements have all been set to constants.
static weir_folded fold_known_elements(const weir_op *op) {
  const weir_type *type = result_type(op);
  if (!can_build_constant(type)) return NOT_FOLDED;
  int64_t elements[MAX_FOLDED_ELEMENTS];
  for (size_t i = weir_element_count(type); i-- > 0;) {
    weir_folded element = find_element(weir_op_result(op, 0), i);
    const weir_attr *known = element.value ? weir_value_constant(element.value) : element.constant;
    if (!known) return NOT_FOLDED;
    elements[i] = weir_attr_int(known);
  }
  return constant_of(type, elements);
}

weir_folded weir_llvm_fold_insertelement(const weir_op *op, weir_attrs constants) {
  return constants.at[1] && constants.at[2] ? fold_known_elements(op) : NOT_FOLDED;
}

static bool counts_up_from(weir_ints mask, size_t first) {
  for (size_t i = 0; i < mask.count; i++)
    if (mask.at[i] != (int64_t)(first + i)) return false;
  return true;
}

weir_folded weir_llvm_fold_shufflevector(const weir_op *op, weir_attrs constants) {
  (void)constants;
  weir_ints mask = weir_llvm_shufflevector_mask(op);
  for (size_t side = 0; side < 2; side++)
    if (result_type(op) == operand_type(op, side) && counts_up_from(mask, side * mask.count))
      return TO_VALUE(weir_op_operand(op, side));
  return fold_known_elements(op);
}

// ---- Aggregates

static weir_ints drop_front(weir_ints position, size_t count) {
  return (weir_ints){position.at + count, position.count - count};
}

/// A number or a vector within a constant aggregate of `type`.
static weir_folded constant_member(const weir_attr *constant, const weir_type *type,
                                   weir_ints position) {
  for (; position.count && weir_attr_is(constant, &weir_array_attr_def);
       position = drop_front(position, 1)) {
    constant = weir_attr_elements(constant).at[position.at[0]];
    type = weir_llvm_member_type(type, (uint64_t)position.at[0]);
  }
  if (position.count == 0) return TO_CONSTANT(constant);

  size_t first = 0;
  for (size_t i = 0; i < position.count; i++) {
    first = first * weir_llvm_member_count(type) + (size_t)position.at[i];
    type = weir_llvm_member_type(type, (uint64_t)position.at[i]);
  }
  if (!weir_attr_is(constant, &weir_dense_attr_def) || !can_build_constant(type)) return NOT_FOLDED;
  int64_t elements[MAX_FOLDED_ELEMENTS];
  size_t count = weir_element_count(type);
  for (size_t i = 0; i < count; i++) elements[i] = weir_attr_int_at(constant, first * count + i);
  return constant_of(type, elements);
}

weir_folded weir_llvm_fold_extractvalue(const weir_op *op, weir_attrs constants) {
  (void)constants;
  weir_value *container = weir_llvm_extractvalue_container(op);
  weir_ints position = weir_llvm_extractvalue_position(op);
  for (int step = 0; step < MAX_STEPS; step++) {
    const weir_op *source = weir_value_op(container);
    if (!weir_op_is(source, &weir_llvm_insertvalue_op)) break;
    weir_ints written = weir_llvm_insertvalue_position(source);
    size_t shared = WEIR_MIN(written.count, position.count);
    if (memcmp(written.at, position.at, shared * sizeof *position.at) != 0) {
      container = weir_llvm_insertvalue_container(source);
      continue;
    }
    if (written.count > position.count) return NOT_FOLDED;
    container = weir_llvm_insertvalue_value(source);
    position = drop_front(position, shared);
    if (position.count == 0) return TO_VALUE(container);
  }
  const weir_attr *constant = weir_value_constant(container);
  return constant ? constant_member(constant, weir_value_type(container), position) : NOT_FOLDED;
}
