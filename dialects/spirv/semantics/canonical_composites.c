// Canonical patterns that see through the making and taking apart of composites.
#include "semantics.h"

// How far back a chain of insertions is searched. It keeps the time for long chains linear.
enum { MAX_STEPS = 64, MAX_COMPONENTS = 16 };

// The part of `value` at indices[first..count).
typedef struct part {
  weir_value *value;
  int64_t indices[WEIR_MAX_NESTING];
  size_t first, count;
} part;

static bool look_through_insert(part *p, const weir_op *insert) {
  const weir_attr *written = weir_op_attr_field(insert, 0);
  size_t depth = weir_attr_elements(written).count;
  for (size_t i = 0; i < depth; i++) {
    if (p->first + i == p->count) return false;
    if (weir_spirv_word_at(written, i) == p->indices[p->first + i]) continue;
    p->value = weir_op_operand(insert, 1);
    return true;
  }
  p->value = weir_op_operand(insert, 0);
  p->first += depth;
  return true;
}

// Takes component `index` of the operands laid end to end.
static bool pick_component(part *p, weir_values pieces, size_t index) {
  for (size_t i = 0; i < pieces.count; i++) {
    const weir_type *type = weir_value_type(pieces.at[i]);
    if (index < weir_element_count(type)) {
      p->value = pieces.at[i];
      if (weir_is_vector(type)) p->indices[p->first] = (int64_t)index;
      else p->first++;
      return true;
    }
    index -= weir_element_count(type);
  }
  return false;
}

static bool look_through(part *p) {
  const weir_op *op = weir_value_op(p->value);
  if (!op || p->first == p->count) return false;
  const weir_type *type = weir_value_type(p->value);
  weir_values operands = weir_op_operands(op);
  size_t index = (size_t)p->indices[p->first];
  if (!weir_spirv_element_count(type)) return false;
  if (weir_op_is(op, &weir_spirv_composite_insert_op)) return look_through_insert(p, op);
  if (weir_op_is(op, &weir_spirv_vector_shuffle_op))
    return pick_component(p, operands, weir_spirv_word_at(weir_op_attr_field(op, 0), index));
  if (!weir_op_is(op, &weir_spirv_composite_construct_op)) return false;
  if (weir_is_vector(type)) return pick_component(p, operands, index);
  if (index >= operands.count) return false;
  p->value = operands.at[index];
  p->first++;
  return true;
}

static weir_status extract_from_source(weir_builder *b, const weir_match *m) {
  const weir_attr *indices = weir_op_attr_field(m->op, 0);
  part p;
  p.value = m->operands.at[0];
  p.first = 0;
  p.count = weir_attr_elements(indices).count;
  if (p.count > WEIR_COUNT_OF(p.indices) || weir_spirv_is_pinned(m->op))
    return weir_no_match(b, "the op has to stay");
  for (size_t i = 0; i < p.count; i++) p.indices[i] = weir_spirv_word_at(indices, i);
  size_t steps = 0;
  while (steps < MAX_STEPS && look_through(&p)) steps++;
  if (steps == MAX_STEPS || (!steps && !weir_op_is(weir_value_op(p.value), &weir_spirv_undef_op)))
    return weir_no_match(b, "no nearby op made this part");
  weir_ints rest = {p.indices + p.first, p.count - p.first};
  return weir_replace(b, m->op, weir_spirv_build_extract(b, p.value, rest));
}

static weir_status construct_from_inserts(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_value_type(weir_op_result(m->op, 0));
  size_t count = weir_spirv_element_count(type), found = 0;
  if (!count || count > MAX_COMPONENTS || weir_spirv_is_pinned(m->op))
    return weir_no_match(b, "the composite is not a small one");
  weir_value *parts[MAX_COMPONENTS] = {0};
  const weir_op *insert = m->op;
  for (size_t steps = 0; found < count; steps++) {
    if (steps == 2 * count || !weir_op_is(insert, &weir_spirv_composite_insert_op) ||
        weir_attr_elements(weir_op_attr_field(insert, 0)).count != 1)
      return weir_no_match(b, "some part is not replaced");
    weir_value **slot = &parts[weir_spirv_word_at(weir_op_attr_field(insert, 0), 0)];
    found += !*slot;
    if (!*slot) *slot = weir_op_operand(insert, 0);
    insert = weir_value_op(weir_op_operand(insert, 1));
  }
  return weir_replace(b, m->op,
                      weir_spirv_composite_construct(b, type, (weir_values){parts, count}));
}

static weir_status use_constant_component(weir_builder *b, const weir_match *m) {
  weir_value *vector = m->operands.at[0];
  int64_t index;
  if (!weir_spirv_splat_of(m->operands.at[m->operands.count - 1], &index) ||
      (uint64_t)index >= weir_spirv_element_count(weir_value_type(vector)) ||
      weir_spirv_is_pinned(m->op))
    return weir_no_match(b, "the index is no constant within the vector");
  if (weir_op_is(m->op, &weir_spirv_vector_extract_dynamic_op))
    return weir_replace(b, m->op, weir_spirv_build_extract(b, vector, WEIR_INTS(index)));
  return weir_replace(b, m->op,
                      weir_spirv_build_insert(b, m->operands.at[1], vector, WEIR_INTS(index)));
}

const weir_patterns weir_spirv_composite_patterns = WEIR_PATTERNS(
    {.root = &weir_spirv_composite_extract_op, .rewrite = extract_from_source},
    {.root = &weir_spirv_composite_insert_op, .rewrite = construct_from_inserts},
    {.root = &weir_spirv_vector_extract_dynamic_op, .rewrite = use_constant_component},
    {.root = &weir_spirv_vector_insert_dynamic_op, .rewrite = use_constant_component});
