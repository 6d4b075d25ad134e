// Keeps large data out of SSA values, where each scalar would cost code.
//
// A variable that only ever holds one constant becomes a table in read-only memory. A large value
// that goes straight from a load, or from a constant, to a store becomes a copy.
#include "lowering.h"

static const weir_attr *constant_of(const weir_value *value) {
  return weir_op_is(weir_value_op(value), &weir_spirv_constant_op) ? weir_value_constant(value)
                                                                   : NULL;
}

static weir_op *create_before(weir_op *op, const weir_op_spec *spec) {
  return weir_op_create(spec, weir_op_location(op), weir_op_block(op), op);
}

/// An initializer is a store like any other, unless it repeats what fresh memory holds.
static void detach_initializer(weir_op *variable) {
  if (!weir_op_operands(variable).count) return;
  weir_value *initial = weir_op_operand(variable, 0);
  weir_op_set_operand_field(variable, 0, WEIR_NO_VALUES);
  if (weir_is_null_or_undef(constant_of(initial)) &&
      weir_op_block(variable) == weir_op_body(weir_op_parent(variable)))
    return;
  weir_values operands = WEIR_VALUES(weir_op_result(variable, 0), initial);
  weir_op_create(&(weir_op_spec){.def = &weir_spirv_store_op, .operands = operands},
                 weir_op_location(variable), weir_op_block(variable), weir_op_next(variable));
}

// ---- Tables

static bool is_chain(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_access_chain_op) ||
         weir_op_is(op, &weir_spirv_in_bounds_access_chain_op);
}

/// Whether `pointer` is only read through, but for the stores of all of it, which go in `stores`.
static bool is_only_read(weir_arena *arena, weir_value *pointer, weir_op_vector *stores) {
  weir_value_vector pending = {0};
  weir_push(arena, &pending, pointer);
  while (pending.count) {
    weir_value *next = weir_pop(&pending);
    weir_for_each_use (use, next) {
      weir_op *user = weir_use_op(use);
      size_t index = weir_use_index(use);
      if (is_chain(user)) weir_push(arena, &pending, weir_op_result(user, 0));
      else if (weir_op_is(user, &weir_spirv_store_op) && next == pointer && index == 0)
        weir_push(arena, stores, user);
      else if (!weir_op_is(user, &weir_spirv_load_op) &&
               !(weir_op_is(user, &weir_spirv_copy_memory_op) && index == 1))
        return false;
    }
  }
  return true;
}

static bool comes_first(const weir_dominance *dominance, const weir_op *op, const weir_op *other) {
  if (weir_op_block(op) == weir_op_block(other)) return op == other || weir_op_is_before(op, other);
  return weir_block_dominates(dominance, weir_op_block(op), weir_op_block(other));
}

static void find_table(weir_lowering *lowering, const weir_dominance *dominance,
                       weir_op *variable) {
  weir_value *pointer = weir_op_result(variable, 0);
  weir_op_vector stores = {0};
  if (!is_only_read(lowering->arena, pointer, &stores) || !stores.count) return;
  const weir_op *first = stores.at[0];
  const weir_attr *constant = constant_of(weir_op_operand(first, 1));
  if (!constant || weir_facts_of(lowering, weir_operand_type(first, 1)).has_logical_pointer) return;
  for (size_t i = 1; i < stores.count; i++) {
    if (constant_of(weir_op_operand(stores.at[i], 1)) != constant) return;
    if (comes_first(dominance, stores.at[i], first)) first = stores.at[i];
  }
  weir_for_each_use (use, pointer) {
    if (!comes_first(dominance, first, weir_use_op(use))) return;
  }
  for (size_t i = 0; i < stores.count; i++) weir_op_erase(stores.at[i]);
  weir_map_put(lowering->arena, &lowering->table_of, weir_op_id(variable), constant);
}

// ---- Copies

static bool nothing_is_written_between(const weir_op *load, const weir_op *store) {
  const weir_op *op = load;
  for (int remaining = 256; remaining && weir_op_has_trait(op, WEIR_PURE | WEIR_REMOVABLE);
       remaining--)
    op = weir_op_next(op);
  return op == store;
}

/// A pointer to memory that holds the value of `store` when that runs, or NULL.
static weir_value *find_source(weir_lowering *lowering, weir_op *store) {
  weir_value *value = weir_op_operand(store, 1);
  while (weir_op_is(weir_value_op(value), &weir_spirv_copy_logical_op) &&
         weir_value_has_one_use(value) && weir_value_block(value) == weir_op_block(store))
    value = weir_op_operand(weir_value_op(value), 0);

  const weir_op *load = weir_value_op(value);
  if (weir_op_is(load, &weir_spirv_load_op) && !weir_spirv_memory_operands_of(load, 0).access &&
      nothing_is_written_between(weir_op_next(load), store))
    return weir_op_operand(load, 0);

  const weir_attr *constant = constant_of(value);
  if (!constant || weir_facts_of(lowering, weir_value_type(value)).has_logical_pointer) return NULL;
  const weir_type *type =
      weir_spirv_pointer_type(weir_value_type(value), WEIR_SPIRV_STORAGE_CLASS_FUNCTION);
  weir_op *table = create_before(
      store, &(weir_op_spec){.def = &weir_spirv_variable_op, .results = WEIR_TYPES(type)});
  weir_map_put(lowering->arena, &lowering->table_of, weir_op_id(table), constant);
  return weir_op_result(table, 0);
}

/// The copy is not verified, since its two types may differ in layout. It is lowered next.
static void find_copy(weir_lowering *lowering, weir_op *store) {
  if (weir_facts_of(lowering, weir_operand_type(store, 1)).parts <= WEIR_LARGE_COPY) return;
  weir_value *source = find_source(lowering, store);
  if (!source) return;
  weir_values operands = WEIR_VALUES(weir_op_operand(store, 0), source);
  weir_op *copy = create_before(
      store, &(weir_op_spec){.def = &weir_spirv_copy_memory_op, .operands = operands});
  weir_spirv_memory_operands access = weir_spirv_memory_operands_of(store, 0);
  if (access.access) weir_spirv_set_memory_operands(copy, 0, &access);
  weir_op_erase(store);
}

/// Erases the large values that tables and copies have made unused.
static void erase_unused(weir_lowering *lowering) {
  weir_op_vector ops = {0};
  weir_for_each_op_within (op, lowering->kernel) {
    if (weir_op_is(op, &weir_spirv_load_op) || weir_op_is(op, &weir_spirv_copy_logical_op) ||
        weir_op_is(op, &weir_spirv_constant_op))
      weir_push(lowering->arena, &ops, op);
  }
  while (ops.count) {
    weir_op *op = weir_pop(&ops);
    if (!weir_value_first_use(weir_op_result(op, 0))) weir_op_erase(op);
  }
}

void weir_find_tables_and_copies(weir_lowering *lowering) {
  weir_op_vector variables = {0};
  weir_for_each_op_within (op, lowering->kernel) {
    if (weir_op_is(op, &weir_spirv_variable_op)) weir_push(lowering->arena, &variables, op);
  }
  const weir_dominance *dominance =
      weir_dominance_compute(lowering->arena, weir_op_region(lowering->kernel, 0));
  for (size_t i = 0; i < variables.count; i++) detach_initializer(variables.at[i]);
  for (size_t i = 0; i < variables.count; i++) find_table(lowering, dominance, variables.at[i]);
  weir_for_each_op_within (op, lowering->kernel) {
    if (weir_op_is(op, &weir_spirv_store_op)) find_copy(lowering, op);
  }
  erase_unused(lowering);
}
