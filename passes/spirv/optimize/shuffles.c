// Rebuilds a vector that is pieced together in several steps as one shuffle or one construct, from
// where each of its components really comes from.
#include "simplify.h"

// How far back a component is followed. It keeps the time for long chains linear.
enum { MAX_STEPS = 32 };

// All NULL for a component that is undefined.
typedef struct origin {
  weir_value *vector; // The furthest back that has it, at `index`.
  size_t index;
  weir_value *scalar;        // A value that is it.
  const weir_attr *constant; // Instead of both.
} origin;

typedef struct origins {
  origin at[WEIR_SPIRV_MAX_COMPONENTS];
  size_t count;
  bool goes_further; // Some component comes from beyond the op's own operands.
} origins;

// Takes one step back through the op that made `value`, of which `*index` is wanted.
static weir_value *step_back(const weir_op *op, size_t *index) {
  weir_values operands = weir_op_operands(op);
  if (weir_op_is(op, &weir_spirv_composite_extract_op)) {
    *index = weir_spirv_word_at(weir_op_attr_field(op, 0), 0);
    return operands.at[0];
  }
  if (weir_op_is(op, &weir_spirv_composite_insert_op))
    return operands.at[weir_spirv_word_at(weir_op_attr_field(op, 0), 0) != *index];
  if (weir_op_is(op, &weir_spirv_vector_shuffle_op))
    *index = weir_spirv_word_at(weir_op_attr_field(op, 0), *index);
  for (size_t i = 0; i < operands.count; i++) {
    size_t count = weir_element_count(weir_value_type(operands.at[i]));
    if (*index < count) return operands.at[i];
    *index -= count;
  }
  return NULL;
}

static bool only_moves_components(const weir_op *op) {
  bool moves = weir_op_is(op, &weir_spirv_composite_extract_op)
                   ? weir_is_vector(weir_operand_type(op, 0))
                   : weir_op_is(op, &weir_spirv_composite_insert_op) ||
                         weir_op_is(op, &weir_spirv_vector_shuffle_op) ||
                         weir_op_is(op, &weir_spirv_composite_construct_op);
  return moves && !weir_spirv_is_pinned(op);
}

static origin origin_of(const weir_op *op, size_t index, bool *goes_further) {
  origin found = {0};
  for (int steps = 0; steps < MAX_STEPS && only_moves_components(op); steps++) {
    weir_value *value = step_back(op, &index);
    op = value ? weir_value_op(value) : NULL;
    *goes_further |= steps > 0;
    if (!value || weir_op_is(op, &weir_spirv_undef_op)) return (origin){0};
    const weir_type *type = weir_value_type(value);
    const weir_attr *constant = weir_value_constant(value);
    if (constant && weir_is_vector(type))
      constant = weir_spirv_constant_element(constant, type, index);
    if (weir_attr_is(constant, &weir_integer_attr_def) ||
        weir_attr_is(constant, &weir_float_attr_def))
      return (origin){.constant = constant};
    if (weir_is_vector(type)) found = (origin){value, index, found.scalar, NULL};
    else found = (origin){.scalar = value};
  }
  return found;
}

// NULL unless two vectors have all the components. Constants make up one of them.
static weir_value *build_shuffle(weir_builder *b, const weir_type *type, const origins *from) {
  weir_value *sources[2] = {0};
  int64_t picks[WEIR_SPIRV_MAX_COMPONENTS] = {0}, bits[WEIR_SPIRV_MAX_COMPONENTS] = {0};
  bool has_constants = false, is_identity = true;
  for (size_t i = 0; i < from->count; i++) {
    origin each = from->at[i];
    has_constants |= each.constant != NULL;
    if (each.scalar && !each.vector) return NULL;
    if (!each.vector) continue;
    size_t side = sources[0] && sources[0] != each.vector;
    if (sources[side] && sources[side] != each.vector) return NULL;
    sources[side] = each.vector;
    picks[i] = (int64_t)(each.index + (side ? weir_element_count(weir_value_type(sources[0])) : 0));
    is_identity &= !side && each.index == i;
  }
  if (!sources[0] || (has_constants && sources[1])) return NULL;
  if (is_identity && !has_constants && weir_value_type(sources[0]) == type) return sources[0];
  for (size_t i = 0; i < from->count; i++) {
    if (!from->at[i].constant) continue;
    bits[i] = weir_attr_int(from->at[i].constant);
    picks[i] = (int64_t)(weir_element_count(weir_value_type(sources[0])) + i);
  }
  if (has_constants)
    sources[1] = weir_spirv_constant(b, type, weir_bits_attr(type, (weir_ints){bits, from->count}));
  return weir_spirv_vector_shuffle(
      b, type, sources[0], sources[1] ? sources[1] : sources[0],
      weir_spirv_words_attr(b->context, (weir_ints){picks, from->count}));
}

// NULL unless each component is at hand as a scalar.
static weir_value *build_construct(weir_builder *b, const weir_type *type, const origins *from) {
  weir_value *scalars[WEIR_SPIRV_MAX_COMPONENTS];
  for (size_t i = 0; i < from->count; i++)
    if (from->at[i].vector && !from->at[i].scalar) return NULL;
  for (size_t i = 0; i < from->count; i++) {
    origin each = from->at[i];
    if (each.scalar) scalars[i] = each.scalar;
    else if (each.constant)
      scalars[i] = weir_spirv_constant(b, weir_element_type(type), each.constant);
    else scalars[i] = weir_spirv_undef(b, weir_element_type(type));
  }
  return weir_spirv_composite_construct(b, type, (weir_values){scalars, from->count});
}

static weir_status rebuild_vector(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_result_type(m->op);
  if (!weir_is_vector(type) || weir_element_count(type) > WEIR_SPIRV_MAX_COMPONENTS ||
      !weir_bit_width(weir_element_type(type)))
    return weir_no_match(b, "the result is no vector of numbers");
  origins from = {.count = weir_element_count(type)};
  for (size_t i = 0; i < from.count; i++) from.at[i] = origin_of(m->op, i, &from.goes_further);
  if (!from.goes_further) return weir_no_match(b, "it is made in one step");

  uint32_t first_new = weir_module_id_limits(weir_op_module(m->op)).values;
  weir_value *rebuilt = build_shuffle(b, type, &from);
  bool is_made_of_scalars =
      weir_op_is(m->op, &weir_spirv_composite_construct_op) && m->operands.count == from.count;
  if (!rebuilt && !is_made_of_scalars) rebuilt = build_construct(b, type, &from);
  if (!rebuilt) return weir_no_match(b, "its components come from too many places");
  if (b->status == WEIR_OK && weir_value_id(rebuilt) >= first_new)
    weir_op_set_extra_attrs(weir_value_op(rebuilt), weir_op_extra_attrs(m->op));
  return weir_replace(b, m->op, rebuilt);
}

const weir_patterns weir_spirv_shuffle_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_composite_construct_op, .rewrite = rebuild_vector},
                  {.root = &weir_spirv_composite_insert_op, .rewrite = rebuild_vector},
                  {.root = &weir_spirv_vector_shuffle_op, .rewrite = rebuild_vector});
