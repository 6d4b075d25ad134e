// Retires replaced ops, remembers what their results became, and sweeps them away (see driver.h).
//
// The replacements are kept as operands of a few large holder ops outside the IR. That costs one
// use for each, and not one op, and still keeps them from being erased behind the driver's back.
#include "conversion/driver.h"

enum { HOLDER_SIZE = 64 };

// ---- The table

static weir_replacement *entry_of(const weir_converter *converter, const weir_value *value) {
  weir_replacement *entry =
      WEIR_ID_FIND(weir_replacement, &converter->replacements, weir_value_id(value));
  return entry && entry->holder ? entry : NULL;
}

static void set_entry(weir_converter *converter, const weir_value *value, weir_replacement entry) {
  *WEIR_ID_SLOT(weir_replacement, converter->rewriter.arena, &converter->replacements,
                weir_value_id(value)) = entry;
}

static weir_block *add_detached_block(weir_converter *converter) {
  if (converter->backstage) return weir_block_create(weir_block_region(converter->backstage), NULL);
  return weir_block_create(weir_detached_region(converter->rewriter.module), NULL);
}

static void add_holder(weir_converter *converter, size_t size) {
  weir_rewriter *rewriter = &converter->rewriter;
  weir_location location = weir_op_location(rewriter->root);
  if (!converter->backstage) {
    converter->backstage = add_detached_block(converter);
    converter->vacancy =
        weir_block_add_arg(converter->backstage, weir_none_type(rewriter->context), location);
  }
  weir_value **operands = WEIR_NEW(weir_rewriter_scratch(rewriter), weir_value *, size);
  for (size_t i = 0; i < size; i++) operands[i] = converter->vacancy;
  weir_op_spec spec = {.def = &weir_builtin_cast_op, .operands = {operands, size}};
  weir_op *holder = weir_op_create(&spec, location, converter->backstage, NULL);
  *weir_flags_of(converter, holder) |= WEIR_OP_RETIRED;
  weir_push(rewriter->arena, &converter->holders, holder);
  converter->holder_room = size;
}

static void record(weir_converter *converter, const weir_value *value, weir_values replacement) {
  if (!converter->holders.count || converter->holder_room < replacement.count)
    add_holder(converter, WEIR_MAX(replacement.count, (size_t)HOLDER_SIZE));
  weir_op *holder = converter->holders.at[converter->holders.count - 1];
  size_t first = converter->holder_room -= replacement.count;
  for (size_t i = 0; i < replacement.count; i++)
    weir_op_set_operand(holder, first + i, replacement.at[i]);
  set_entry(converter, value,
            (weir_replacement){holder, (uint32_t)first, (uint32_t)replacement.count});
}

void weir_see_through(weir_converter *converter, weir_op *cast) {
  set_entry(converter, weir_op_result(cast, 0),
            (weir_replacement){cast, 0, (uint32_t)weir_op_operands(cast).count});
}

/// Follows replacements by one value, and halves the path as it goes, since a chain that was
/// converted against the flow of its values can be long.
static const weir_replacement *skip_single_steps(weir_converter *converter, weir_value **value) {
  const weir_replacement *entry = entry_of(converter, *value), *previous = NULL;
  for (; entry && entry->count == 1; previous = entry, entry = entry_of(converter, *value)) {
    *value = weir_op_operand(entry->holder, entry->first);
    if (previous && weir_op_block(previous->holder) == converter->backstage)
      weir_op_set_operand(previous->holder, previous->first, *value);
  }
  return entry;
}

static void add_current_values(weir_converter *converter, weir_value *value) {
  weir_arena *arena = converter->rewriter.arena;
  for (;;) {
    const weir_replacement *entry = skip_single_steps(converter, &value);
    if (!entry) weir_push(arena, &converter->leaves, value);
    for (size_t i = entry ? entry->count : 0; i-- > 0;)
      weir_push(arena, &converter->unresolved, weir_op_operand(entry->holder, entry->first + i));
    if (!converter->unresolved.count) return;
    value = weir_pop(&converter->unresolved);
  }
}

weir_values weir_current_values(weir_converter *converter, weir_value *value) {
  converter->leaves.count = 0;
  add_current_values(converter, value);
  return WEIR_AS(weir_values, converter->leaves);
}

// ---- Retiring

/// Fails if the replacement leads back to the value, as it can in unreachable code.
static bool replace_value(weir_converter *converter, weir_value *value, weir_values replacement) {
  converter->leaves.count = 0;
  for (size_t i = 0; i < replacement.count; i++) add_current_values(converter, replacement.at[i]);
  for (size_t i = 0; i < converter->leaves.count; i++)
    if (converter->leaves.at[i] == value) return false;
  record(converter, value, WEIR_AS(weir_values, converter->leaves));
  return true;
}

/// The users of an erased result may yet go too. Until then a cast from nothing stands for it.
static void erase_value(weir_converter *converter, weir_op *op, weir_value *value) {
  if (!weir_value_first_use(value)) return;
  weir_rewrite_event *erasure = WEIR_NEW(converter->rewriter.arena, weir_rewrite_event, 1);
  *erasure = (weir_rewrite_event){weir_running_pattern_name(&converter->rewriter), weir_op_name(op),
                                  weir_op_location(op)};
  weir_op *cast = weir_add_cast(converter, weir_builder_before(op), WEIR_NO_VALUES,
                                WEIR_TYPES(weir_value_type(value)), WEIR_CAST_ERASED);
  converter->casts.at[converter->casts.count - 1].erasure = erasure;
  record(converter, value, weir_op_results(cast));
}

/// Returns whether any of them had been retired before.
static bool retire_contents(weir_converter *converter, weir_op *op) {
  bool had_retired = false;
  if (!weir_op_region_count(op)) return false;
  weir_for_each_op_within (inner, op) {
    uint8_t *flags = weir_flags_of(converter, inner);
    had_retired |= *flags & WEIR_OP_RETIRED;
    *flags |= WEIR_OP_RETIRED;
  }
  return had_retired;
}

static weir_status retire(weir_converter *converter, weir_op *op, const weir_values *replacements) {
  uint8_t *flags = weir_flags_of(converter, op);
  if (*flags & WEIR_OP_RETIRED) return weir_op_error(op, "has been replaced or erased already");
  weir_values results = weir_op_results(op);
  for (size_t i = 0; i < results.count; i++) {
    if (!replacements) erase_value(converter, op, results.at[i]);
    else if (!replace_value(converter, results.at[i], replacements[i]))
      return weir_op_error(op, "result #%zu would be replaced by itself", i);
  }
  *flags |= WEIR_OP_RETIRED;
  // Terminators and symbols make way for their replacements at once.
  if (!retire_contents(converter, op) && !results.count) return weir_op_erase(op);
  weir_push(converter->rewriter.arena, &converter->retired, weir_handle_of(op));
  weir_op *previous = weir_op_previous(op);
  if (weir_op_has_trait(previous, WEIR_TERMINATOR)) weir_op_move(op, weir_op_block(op), previous);
  return WEIR_OK;
}

weir_status weir_retire(weir_rewriter *rewriter, weir_op *op, const weir_values *replacements) {
  weir_converter *converter = (weir_converter *)rewriter;
  converter->is_quiet = true;
  weir_status status = retire(converter, op, replacements);
  converter->is_quiet = false;
  return status;
}

// ---- Sweeping

static weir_value *cast_back(weir_converter *converter, weir_builder at, weir_values current,
                             const weir_value *original) {
  at.location = weir_value_location(original);
  weir_op *cast = weir_add_cast(converter, at, current, WEIR_TYPES(weir_value_type(original)),
                                WEIR_CAST_TO_SOURCE);
  weir_see_through(converter, cast);
  return weir_op_result(cast, 0);
}

static void update_users(weir_converter *converter, weir_value *value) {
  weir_value *shared = NULL;
  weir_for_each_use (use, value) {
    weir_op *user = weir_use_op(use);
    if (*weir_flags_of(converter, user) & WEIR_OP_RETIRED) continue;
    weir_value *replacement = shared;
    if (!shared) {
      weir_values current = weir_current_values(converter, value);
      // Several values are sure to be all defined only where they are used.
      if (current.count != 1)
        replacement = cast_back(converter, weir_builder_before(user), current, value);
      else if (weir_value_type(current.at[0]) == weir_value_type(value))
        replacement = shared = current.at[0];
      else
        replacement = shared =
            cast_back(converter, weir_builder_after_value(current.at[0], user), current, value);
    }
    weir_op_set_operand(user, weir_use_index(use), replacement);
  }
}

static bool has_uses(const weir_op *op) {
  weir_values results = weir_op_results(op);
  for (size_t i = 0; i < results.count; i++)
    if (weir_value_first_use(results.at[i])) return true;
  return false;
}

/// Users mostly retire after their definitions. Those that do not are erased together.
static void erase_retired(weir_converter *converter) {
  weir_block *rest = NULL;
  while (converter->retired.count) {
    weir_op_handle handle = weir_pop(&converter->retired);
    if (!weir_handle_is_live(&converter->rewriter, handle)) continue;
    if (!has_uses(handle.op)) {
      converter->has_failed |= weir_op_erase(handle.op) != WEIR_OK;
      continue;
    }
    if (!rest) rest = add_detached_block(converter);
    weir_op_move(handle.op, rest, NULL);
  }
  if (rest) converter->has_failed |= weir_blocks_erase((weir_blocks){&rest, 1}) != WEIR_OK;
}

void weir_sweep(weir_converter *converter) {
  converter->is_quiet = true;
  for (size_t i = 0; i < converter->retired.count; i++) {
    weir_op_handle handle = converter->retired.at[i];
    if (!weir_handle_is_live(&converter->rewriter, handle)) continue;
    weir_values results = weir_op_results(handle.op);
    for (size_t j = 0; j < results.count; j++) update_users(converter, results.at[j]);
  }
  while (converter->holders.count) weir_op_erase(weir_pop(&converter->holders));
  erase_retired(converter);
  converter->is_quiet = false;
}
