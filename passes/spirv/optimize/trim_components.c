// spirv-trim-components: stops putting values into the components of vectors that nothing looks at.
//
// The wanted components are propagated backward from the ops that use a vector whole, through
// moves, block arguments and ops that work on each component alike. adce then erases what computed
// the rest.
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/spirv_optimize.h>
#include <weir/internal/spirv_semantics.h>
#include <weir/internal/value_rules.h>

typedef uint32_t components; // A bit for each. A value that is no vector has one.
#define ALL UINT32_MAX

typedef struct trimmer {
  weir_arena *arena;
  weir_id_map wanted;
  weir_value_vector changed;
} trimmer;

static components wanted_of(const trimmer *t, const weir_value *value) {
  const components *wanted = weir_id_map_get(&t->wanted, weir_value_id(value));
  return wanted ? *wanted : 0;
}

static components all_of(const weir_value *value) {
  return (1U << WEIR_MIN(weir_element_count(weir_value_type(value)), 31)) - 1;
}

static void want(trimmer *t, weir_value *value, components more) {
  more &= all_of(value);
  if (!(more & ~wanted_of(t, value))) return;
  components **wanted = (components **)weir_id_map_slot(t->arena, &t->wanted, weir_value_id(value));
  if (!*wanted) *wanted = WEIR_NEW(t->arena, components, 1);
  **wanted |= more;
  weir_push(t->arena, &t->changed, value);
}

static bool assembles_vector(const weir_op *op) {
  return (weir_op_is(op, &weir_spirv_composite_construct_op) ||
          weir_op_is(op, &weir_spirv_composite_insert_op) ||
          weir_op_is(op, &weir_spirv_vector_shuffle_op)) &&
         weir_is_vector(weir_result_type(op));
}

// An undefined divisor is undefined behaviour, even in a component that nothing looks at.
static bool works_on_each(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_vector_times_scalar_op) ||
         (weir_op_has_trait(op, WEIR_ELEMENTWISE) && weir_may_speculate(op) &&
          weir_is_vector(weir_result_type(op)));
}

/// The components of an operand that go into `result`, which is not empty.
static components wanted_from(const weir_op *op, size_t operand, components result) {
  if (weir_op_is(op, &weir_spirv_composite_extract_op) && weir_is_vector(weir_operand_type(op, 0)))
    return 1U << weir_spirv_word_at(weir_op_attr_field(op, 0), 0);
  if (!assembles_vector(op))
    return weir_is_vector(weir_operand_type(op, operand)) && works_on_each(op) ? result : ALL;
  if (weir_op_is(op, &weir_spirv_composite_insert_op)) {
    components inserted = 1U << weir_spirv_word_at(weir_op_attr_field(op, 0), 0);
    return operand ? result & ~inserted : (result & inserted) != 0;
  }
  size_t first = 0;
  for (size_t i = 0; i < operand; i++) first += weir_element_count(weir_operand_type(op, i));
  if (weir_op_is(op, &weir_spirv_composite_construct_op)) return result >> first;
  components picked = 0;
  for (size_t i = 0; i < weir_element_count(weir_result_type(op)); i++) {
    size_t index = weir_spirv_word_at(weir_op_attr_field(op, 0), i) - first;
    if (result >> i & 1 && index < WEIR_SPIRV_MAX_COMPONENTS) picked |= 1U << index;
  }
  return picked;
}

static bool only_computes(const weir_op *op) {
  return weir_op_has_trait(op, WEIR_PURE) && weir_op_results(op).count == 1;
}

static void propagate(trimmer *t, const weir_value *value) {
  const weir_op *op = weir_value_op(value);
  components wanted = wanted_of(t, value);
  for (size_t i = 0; op && only_computes(op) && i < weir_op_operands(op).count; i++)
    want(t, weir_op_operand(op, i), wanted_from(op, i, wanted));
  if (op) return;
  weir_for_each_edge (edge, weir_value_block(value)) {
    weir_values passed = weir_op_successor(weir_edge_op(edge), weir_edge_index(edge)).args;
    want(t, passed.at[weir_value_index(value)], wanted);
  }
}

static weir_status trim(const trimmer *t, weir_op *op) {
  components wanted = wanted_of(t, weir_op_result(op, 0));
  if (!wanted || weir_spirv_is_pinned(op)) return WEIR_OK;
  weir_builder b = weir_builder_before(op);
  if (weir_op_is(op, &weir_spirv_composite_insert_op) && !wanted_from(op, 0, wanted)) {
    weir_value_replace_uses(weir_op_result(op, 0), weir_op_operand(op, 1));
    return weir_op_erase(op);
  }
  for (size_t i = 0; i < weir_op_operands(op).count; i++) {
    const weir_value *operand = weir_op_operand(op, i);
    const weir_op *source = weir_value_op(operand);
    bool costs_nothing = wanted_of(t, operand) || (source && !weir_op_operands(source).count);
    if (!costs_nothing) weir_op_set_operand(op, i, weir_spirv_undef(&b, weir_value_type(operand)));
  }
  return b.status;
}

static weir_status run(weir_pass *pass) {
  trimmer t = {.arena = pass->arena};
  weir_op_vector assemblers = {0};
  weir_for_each_op_within (op, pass->root) {
    if (assembles_vector(op)) weir_push(t.arena, &assemblers, op);
  }
  if (!assemblers.count) return WEIR_OK;
  weir_for_each_op_within (op, pass->root) {
    if (only_computes(op) || weir_is_annotation(op)) continue;
    for (size_t i = 0; i < weir_op_operands(op).count; i++) want(&t, weir_op_operand(op, i), ALL);
  }
  while (t.changed.count) propagate(&t, weir_pop(&t.changed));
  for (size_t i = 0; i < assemblers.count; i++)
    if (trim(&t, assemblers.at[i]) != WEIR_OK) return WEIR_FAILED;
  return WEIR_OK;
}

const weir_pass_def weir_spirv_trim_components_pass = {
    .name = "spirv-trim-components",
    .summary = "Leaves the components of vectors undefined that nothing looks at.",
    .anchor = &weir_spirv_func_op,
    .run = run,
};
