// Evaluates instructions on constants: here, those that move components about.
#include "semantics.h"

static const weir_type *type_of(const weir_spirv_evaluation *e, size_t operand) {
  return weir_spirv_typed_type(e->operands.at[operand]);
}

static const weir_attr *value_of(const weir_spirv_evaluation *e, size_t operand) {
  return weir_spirv_typed_value(e->operands.at[operand]);
}

static const weir_attr *element_of(const weir_spirv_evaluation *e, size_t operand, size_t index) {
  return weir_spirv_constant_element(value_of(e, operand), type_of(e, operand), index);
}

// A vector of plain numbers is dense, so that equal constants are one attribute.
static const weir_attr *assemble(weir_spirv_evaluation *e, const weir_type *type,
                                 weir_attr_vector elements) {
  if (elements.count != weir_spirv_element_count(type)) return NULL;
  // Only a struct is empty. Other types count no elements if their length is unknown.
  if (!elements.count && !weir_type_is(type, &weir_spirv_struct_type_def)) return NULL;
  bool is_dense = weir_is_vector(type);
  for (size_t i = 0; i < elements.count; i++) {
    if (!elements.at[i]) return NULL;
    is_dense &= weir_attr_is(elements.at[i], &weir_integer_attr_def) ||
                weir_attr_is(elements.at[i], &weir_float_attr_def);
  }
  if (!is_dense) return weir_array_attr(weir_type_context(type), WEIR_AS(weir_attrs, elements));
  int64_t *bits = WEIR_NEW(e->arena, int64_t, elements.count);
  for (size_t i = 0; i < elements.count; i++) bits[i] = weir_attr_int(elements.at[i]);
  return weir_bits_attr(type, (weir_ints){bits, elements.count});
}

static void push_components(weir_spirv_evaluation *e, weir_attr_vector *list, size_t operand) {
  for (size_t i = 0; i < weir_element_count(type_of(e, operand)); i++)
    weir_push(e->arena, list, element_of(e, operand, i));
}

static const weir_attr *construct(weir_spirv_evaluation *e) {
  weir_attr_vector elements = {0};
  for (size_t i = 0; i < e->operands.count; i++) {
    if (weir_is_vector(e->type) && weir_is_vector(type_of(e, i))) push_components(e, &elements, i);
    else weir_push(e->arena, &elements, value_of(e, i));
  }
  return assemble(e, e->type, elements);
}

// The type at the literal indices, or NULL.
static const weir_type *indexed_type(const weir_spirv_evaluation *e, const weir_type *type) {
  for (size_t i = 0; i < e->literals.count; i++) {
    if ((uint64_t)e->literals.at[i] >= weir_spirv_element_count(type)) return NULL;
    type = weir_spirv_element_type(type, (size_t)e->literals.at[i]);
  }
  return type;
}

static const weir_attr *extract(weir_spirv_evaluation *e) {
  const weir_type *type = type_of(e, 0);
  if (indexed_type(e, type) != e->type) return NULL;
  const weir_attr *value = value_of(e, 0);
  for (size_t i = 0; i < e->literals.count && value; i++) {
    value = weir_spirv_constant_element(value, type, (size_t)e->literals.at[i]);
    type = weir_spirv_element_type(type, (size_t)e->literals.at[i]);
  }
  return value;
}

static const weir_attr *insert_into(weir_spirv_evaluation *e, const weir_attr *value,
                                    const weir_type *type, size_t depth) {
  if (depth == e->literals.count) return value_of(e, 0);
  size_t count = weir_spirv_element_count(type), index = (size_t)e->literals.at[depth];
  if (!value || count > e->max_elements) return NULL;
  e->max_elements -= count;
  weir_attr_vector elements = {0};
  for (size_t i = 0; i < count; i++)
    weir_push(e->arena, &elements, weir_spirv_constant_element(value, type, i));
  elements.at[index] =
      insert_into(e, elements.at[index], weir_spirv_element_type(type, index), depth + 1);
  return assemble(e, type, elements);
}

static const weir_attr *insert(weir_spirv_evaluation *e) {
  if (type_of(e, 1) != e->type || indexed_type(e, e->type) != type_of(e, 0)) return NULL;
  return insert_into(e, value_of(e, 1), e->type, 0);
}

static const weir_attr *shuffle(weir_spirv_evaluation *e) {
  if (!weir_is_vector(type_of(e, 0)) || !weir_is_vector(type_of(e, 1))) return NULL;
  weir_attr_vector sources = {0}, elements = {0};
  push_components(e, &sources, 0);
  push_components(e, &sources, 1);
  for (size_t i = 0; i < e->literals.count; i++) {
    uint64_t index = (uint64_t)e->literals.at[i];
    weir_push(e->arena, &elements,
              index < sources.count ? sources.at[index]
                                    : weir_bits_attr(weir_element_type(e->type), WEIR_INTS(0)));
  }
  return assemble(e, e->type, elements);
}

static const weir_attr *choose(weir_spirv_evaluation *e) {
  if (type_of(e, 1) != e->type || type_of(e, 2) != e->type) return NULL;
  if (!weir_is_vector(type_of(e, 0)))
    return value_of(e, weir_spirv_component_bits(e, e->operands.at[0], 0) ? 1 : 2);
  size_t count = weir_element_count(type_of(e, 0));
  if (!weir_is_vector(e->type) || weir_element_count(e->type) != count) return NULL;
  weir_attr_vector elements = {0};
  for (size_t i = 0; i < count; i++)
    weir_push(e->arena, &elements,
              element_of(e, weir_spirv_component_bits(e, e->operands.at[0], i) ? 1 : 2, i));
  return assemble(e, e->type, elements);
}

static const weir_attr *reduce_bools(weir_spirv_evaluation *e) {
  size_t count = weir_element_count(type_of(e, 0)), set = 0;
  for (size_t i = 0; i < count; i++) set += weir_spirv_component_bits(e, e->operands.at[0], i);
  return weir_bool_attr(weir_type_context(e->type),
                        e->opcode == WEIR_SPIRV_OPCODE_ANY ? set > 0 : set == count);
}

// Lower components take lower bits.
static const weir_attr *bitcast(weir_spirv_evaluation *e) {
  unsigned from = weir_bit_width(weir_element_type(type_of(e, 0)));
  unsigned to = weir_bit_width(weir_element_type(e->type));
  size_t count = weir_element_count(e->type), total = count * to;
  if (!to || to > 64 || from > 64 || to % 8 || from % 8 ||
      total != weir_element_count(type_of(e, 0)) * from)
    return NULL;
  uint64_t *bits = WEIR_NEW(e->arena, uint64_t, count);
  for (size_t at = 0; at < total; at += 8) {
    uint64_t byte = weir_spirv_component_bits(e, e->operands.at[0], at / from) >> at % from & 0xff;
    bits[at / to] |= byte << at % to;
  }
  return weir_bits_attr(e->type, (weir_ints){(const int64_t *)bits, count});
}

const weir_attr *weir_spirv_evaluate(weir_spirv_evaluation *e) {
  size_t count = e->operands.count;
  switch (e->opcode) {
  case WEIR_SPIRV_OPCODE_COMPOSITE_CONSTRUCT: return construct(e);
  case WEIR_SPIRV_OPCODE_COMPOSITE_EXTRACT: return count == 1 ? extract(e) : NULL;
  case WEIR_SPIRV_OPCODE_COMPOSITE_INSERT: return count == 2 ? insert(e) : NULL;
  case WEIR_SPIRV_OPCODE_VECTOR_SHUFFLE: return count == 2 ? shuffle(e) : NULL;
  case WEIR_SPIRV_OPCODE_SELECT: return count == 3 ? choose(e) : NULL;
  case WEIR_SPIRV_OPCODE_ANY:
  case WEIR_SPIRV_OPCODE_ALL: return count == 1 ? reduce_bools(e) : NULL;
  case WEIR_SPIRV_OPCODE_BITCAST: return count == 1 ? bitcast(e) : NULL;
  default: return weir_spirv_evaluate_components(e);
  }
}
