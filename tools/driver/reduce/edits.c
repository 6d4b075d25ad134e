// The edits that shrink IR. They know ops only by traits and interfaces, and keep no meaning.
#include "reduce.h"

#include <weir/control_flow.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/cfg.h>
#include <weir/internal/value_rules.h>

typedef enum stand_in { ZERO, ONE, FIRST_OPERAND, LAST_OPERAND } stand_in;

// ---- Other values of a type

static weir_value *build_constant(weir_op *before, const weir_type *type, int number) {
  const weir_type *element = weir_element_type(type);
  const weir_dialect_def *dialect = weir_op_dialect(before);
  if (!weir_bit_width(element) || !dialect || !dialect->materialize_constant) return NULL;
  weir_builder b = weir_builder_before(before);
  const weir_attr *attr =
      weir_is_float(element) ? weir_float_attr(type, number) : weir_integer_attr(type, number);
  weir_value *value = attr ? dialect->materialize_constant(&b, attr, type) : NULL;
  return b.status ? NULL : value;
}

static weir_value *find_among(weir_values values, const weir_type *type, bool from_the_end) {
  for (size_t i = 0; i < values.count; i++) {
    weir_value *value = values.at[from_the_end ? values.count - 1 - i : i];
    if (weir_value_type(value) == type) return value;
  }
  return NULL;
}

/// As early as may be, so that all between can go.
static weir_value *find_earlier(const weir_op *op, const weir_type *type) {
  enum { MOST_STEPS = 256 };
  weir_value *found = NULL;
  for (; weir_op_block(op) && !weir_op_has_trait(op, WEIR_ISOLATED); op = weir_op_parent(op)) {
    weir_block *block = weir_op_block(op), *entry = weir_region_entry(weir_block_region(block));
    weir_value *value = find_among(weir_block_args(entry), type, false);
    const weir_op *each = weir_block_first_op(entry);
    for (size_t i = 0; !value && each && each != op && i < MOST_STEPS;
         i++, each = weir_op_next(each))
      value = find_among(weir_op_results(each), type, false);
    if (!value) value = find_among(weir_block_args(block), type, false);
    if (value) found = value;
  }
  return found;
}

/// NULL if there is none.
static weir_value *value_for(weir_op *op, const weir_type *type, stand_in kind) {
  if (kind >= FIRST_OPERAND) return find_among(weir_op_operands(op), type, kind == LAST_OPERAND);
  weir_value *value = build_constant(op, type, kind == ONE);
  if (!value) value = find_earlier(op, type);
  return value || !weir_may_merge(op, type) ? value : weir_undefined_for(op, type);
}

static void replace_results(weir_op *op, stand_in kind, weir_values preferred) {
  weir_values results = weir_op_results(op);
  for (size_t i = 0; i < results.count; i++) {
    if (!weir_value_first_use(results.at[i])) continue;
    const weir_type *type = weir_value_type(results.at[i]);
    bool is_given = i < preferred.count && weir_value_type(preferred.at[i]) == type;
    weir_value *value = is_given ? preferred.at[i] : value_for(op, type, kind);
    if (!value) return;
    weir_value_replace_uses(results.at[i], value);
  }
  weir_op_erase(op);
}

// ---- Erasing

/// A SPIR-V module that lacks these verifies, but no consumer takes it.
static bool makes_an_entry_point(const weir_op *op) {
  bool is_mode = weir_op_is(op, &weir_spirv_execution_mode_op) ||
                 weir_op_is(op, &weir_spirv_execution_mode_id_op);
  if (!is_mode && !weir_op_is(op, &weir_spirv_entry_point_op)) return false;
  weir_for_each_op (other, weir_op_block(op)) {
    if (!weir_op_is(other, &weir_spirv_entry_point_op)) continue;
    if (is_mode ? weir_op_attr(other, "fn") == weir_op_attr(op, "fn") : other != op) return is_mode;
  }
  return !is_mode;
}

static bool can_go(const weir_op *op, const weir_symbol_uses *uses) {
  return !weir_op_has_trait(op, WEIR_TERMINATOR) && !makes_an_entry_point(op) &&
         !(weir_symbol_name(op) && weir_symbol_users(uses, op).count);
}

static bool is_used(const weir_op *op) {
  weir_values results = weir_op_results(op);
  for (size_t i = 0; i < results.count; i++)
    if (weir_value_first_use(results.at[i])) return true;
  return false;
}

static bool is_unused(const weir_op *op, const weir_symbol_uses *uses) {
  return !is_used(op) && can_go(op, uses);
}

static bool is_computed(const weir_op *op, const weir_symbol_uses *uses) {
  return is_used(op) && !weir_op_has_trait(op, WEIR_CONSTANT) && can_go(op, uses);
}

static void erase(weir_op *op, int variant) {
  replace_results(op, (stand_in)variant, WEIR_NO_VALUES);
}

/// Takes the ops that only it used along, since each would otherwise cost a round.
static bool can_go_with_inputs(const weir_op *op, const weir_symbol_uses *uses) {
  return can_go(op, uses) && (!is_used(op) || weir_op_has_trait(op, WEIR_PURE | WEIR_REMOVABLE));
}

static void erase_if_unused(weir_op *op, int variant) {
  if (!is_used(op)) erase(op, variant);
}

// ---- Control flow

static bool forks(const weir_op *op, const weir_symbol_uses *uses) {
  (void)uses;
  return weir_op_successor_count(op) > 1 && weir_op_interface(op, &weir_branching_interface);
}

static void choose_successor(weir_op *op, int from_the_end) {
  const weir_branching *methods = weir_op_interface(op, &weir_branching_interface);
  weir_builder b = weir_builder_before(op);
  methods->build_branch(&b,
                        weir_op_successor(op, from_the_end ? weir_op_successor_count(op) - 1 : 0));
  if (!b.status) weir_op_erase(op);
}

static bool has_regions(const weir_op *op, const weir_symbol_uses *uses) {
  (void)uses;
  return weir_op_region_count(op) && !weir_op_has_trait(op, WEIR_UNREGISTERED);
}

static void simplify_regions(weir_op *op, int variant) {
  (void)variant;
  for (size_t i = 0; i < weir_op_region_count(op); i++) weir_simplify_region(weir_op_region(op, i));
}

static bool wraps_code(const weir_op *op, const weir_symbol_uses *uses) {
  return weir_op_region_count(op) && !weir_op_has_trait(op, WEIR_ISOLATED | WEIR_FUNCTION) &&
         can_go(op, uses);
}

/// Puts what a region of one block holds in the op's place.
static void unwrap(weir_op *op, int from_the_end) {
  weir_block *block =
      weir_region_entry(weir_op_region(op, from_the_end ? weir_op_region_count(op) - 1 : 0));
  if (!block || weir_block_next(block) || !weir_block_last_op(block)) return;
  weir_values args = weir_block_args(block);
  for (size_t i = 0; i < args.count; i++) {
    weir_value *value = value_for(op, weir_value_type(args.at[i]), FIRST_OPERAND);
    if (!value) value = value_for(op, weir_value_type(args.at[i]), ZERO);
    if (!value) return;
    weir_value_replace_uses(args.at[i], value);
  }
  const weir_op *last = weir_block_last_op(block);
  weir_for_each_op (each, block)
    if (each != last) weir_op_move(each, weir_op_block(op), op);
  replace_results(op, ZERO, weir_op_operands(last));
}

// ---- Operands and parameters

static bool has_operands(const weir_op *op, const weir_symbol_uses *uses) {
  (void)uses;
  return weir_op_all_operands(op).count && !weir_op_has_trait(op, WEIR_PURE);
}

/// Frees a value from a user that has to stay, such as a return.
static void loosen_operands(weir_op *op, int variant) {
  (void)variant;
  for (size_t i = 0; i < weir_op_all_operands(op).count; i++) {
    const weir_value *operand = weir_op_all_operands(op).at[i];
    weir_value *value =
        weir_value_constant(operand) ? NULL : find_earlier(op, weir_value_type(operand));
    if (value) weir_op_set_operand(op, i, value);
  }
}

static bool is_uncalled_function(const weir_op *op, const weir_symbol_uses *uses) {
  return weir_op_has_trait(op, WEIR_FUNCTION) && weir_op_body(op) &&
         !weir_symbol_users(uses, op).count &&
         weir_type_is(weir_attr_type(weir_op_attr(op, "function_type")), &weir_function_type_def);
}

static void drop_parameters(weir_op *op, int variant) {
  (void)variant;
  weir_arena *arena = weir_arena_create(weir_op_context(op));
  const weir_type *type = weir_attr_type(weir_op_attr(op, "function_type"));
  weir_values args = weir_block_args(weir_op_body(op));
  bool *is_dropped = WEIR_NEW(arena, bool, args.count + 1);
  weir_type_vector kept = {0};
  for (size_t i = 0; i < weir_function_inputs(type).count; i++) {
    is_dropped[i] = !weir_value_first_use(args.at[i]);
    if (!is_dropped[i]) weir_push(arena, &kept, weir_value_type(args.at[i]));
  }
  weir_block_erase_args(weir_op_body(op), is_dropped);
  weir_op_set_attr(op, "arg_attrs", NULL);
  weir_op_set_attr(op, "function_type",
                   weir_type_attr(weir_function_type(weir_op_context(op), WEIR_AS(weir_types, kept),
                                                     weir_function_results(type))));
  weir_arena_destroy(arena);
}

static const weir_edit edits[] = {
    {can_go_with_inputs, erase_if_unused, ZERO},
    {forks, choose_successor, true},
    {forks, choose_successor, false},
    {has_regions, simplify_regions, 0},
    {is_computed, erase, ZERO},
    {is_unused, erase, ZERO},
    {is_computed, erase, FIRST_OPERAND},
    {is_computed, erase, LAST_OPERAND},
    {is_computed, erase, ONE},
    {wraps_code, unwrap, false},
    {wraps_code, unwrap, true},
    {has_operands, loosen_operands, 0},
    {is_uncalled_function, drop_parameters, 0},
};

const weir_edits weir_reducing_edits = {edits, WEIR_COUNT_OF(edits)};
