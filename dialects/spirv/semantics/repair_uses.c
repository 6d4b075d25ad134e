// Mends uses after control flow or operands have changed. Data goes through block arguments, and
// numbers that may only be stored are widened on the way. Pointers and handles may not go that way,
// so the ops that make them are repeated where they are needed.
#include "semantics.h"
#include <weir/internal/ssa.h>

typedef struct repairer {
  weir_arena *arena;
  const weir_dominance *dominance;
  weir_ssa *ssa;
  weir_map variables;
  weir_op_vector unchecked;
} repairer;

static weir_op *repeat_ahead_of(weir_op *user, size_t index, weir_status *status) {
  weir_value *value = weir_op_operand(user, index);
  weir_builder b = weir_builder_before(user);
  weir_op *copy = weir_clone(&b, weir_value_op(value), NULL);
  if (b.status != WEIR_OK) *status = b.status;
  else weir_op_set_operand(user, index, weir_op_result(copy, weir_value_index(value)));
  return copy;
}

static bool is_better_repeated(const weir_value *value) {
  const weir_op *op = weir_value_op(value);
  if (!op) return false;
  if (weir_spirv_is_block_local(op)) return true;
  if (!weir_op_has_trait(op, WEIR_PURE)) {
    return weir_op_is(op, &weir_spirv_load_op) &&
           weir_spirv_load_read.kind(op) == WEIR_READ_INVARIANT &&
           !weir_spirv_may_be_phi(op, weir_value_type(value));
  }
  return !weir_op_operands(op).count || weir_spirv_is_access_chain(op) ||
         weir_spirv_holds_logical_pointer(op, weir_value_type(value)) ||
         !weir_spirv_may_be_phi(op, weir_value_type(value));
}

static weir_value *resized(weir_builder *b, weir_value *value, const weir_type *type) {
  const weir_type *element = weir_element_type(type);
  if (weir_is_float(element)) return weir_spirv_fconvert(b, type, value);
  if (weir_integer_signedness(element) == WEIR_SIGNED) return weir_spirv_sconvert(b, type, value);
  return weir_spirv_uconvert(b, type, value);
}

// The type in which a value passes through block arguments.
static const weir_type *carrier_of(const weir_value *value) {
  const weir_type *type = weir_value_type(value), *element = weir_element_type(type);
  const weir_op *op = weir_value_op(value);
  if (!op || !weir_bit_width(element) || !weir_spirv_is_storage_only(op, type)) return type;
  weir_context *ctx = weir_op_context(op);
  return weir_with_element_type(type, weir_is_float(element) ? weir_float_type(ctx, WEIR_F32)
                                                             : weir_integer_type(ctx, 32));
}

static weir_value *carried_to(repairer *r, weir_value *value, weir_op *user, weir_status *status) {
  const weir_type *carrier = carrier_of(value);
  bool is_widened = carrier != weir_value_type(value);
  weir_builder b = weir_builder_before(user);
  weir_variable *variable = weir_map_get(&r->variables, WEIR_KEY(value));
  if (!variable) {
    variable = weir_ssa_variable(r->ssa, carrier, weir_value_location(value));
    if (is_widened) weir_builder_move_before(&b, weir_op_next(weir_value_op(value)));
    weir_ssa_write(r->ssa, variable, weir_value_block(value),
                   is_widened ? resized(&b, value, carrier) : value);
    weir_map_put(r->arena, &r->variables, WEIR_KEY(value), variable);
  }
  weir_value *carried = weir_ssa_read(r->ssa, variable, weir_op_block(user));
  weir_builder_move_before(&b, user);
  if (is_widened) carried = resized(&b, carried, weir_value_type(value));
  // A phi would lack the decoration.
  if (weir_value_op(value) && weir_spirv_is_pinned(weir_value_op(value)))
    carried = weir_spirv_build_non_uniform(&b, carried);
  if (b.status != WEIR_OK) *status = b.status;
  return b.status == WEIR_OK ? carried : value;
}

static weir_status repair_operands(repairer *r, weir_op *op) {
  weir_status status = WEIR_OK;
  for (size_t i = 0; i < weir_op_all_operands(op).count && status == WEIR_OK; i++) {
    weir_value *value = weir_op_operand(op, i);
    if (weir_block_dominates(r->dominance, weir_value_block(value), weir_op_block(op))) continue;
    if (is_better_repeated(value) && weir_block_is_reachable(r->dominance, weir_value_block(value)))
      weir_push(r->arena, &r->unchecked, repeat_ahead_of(op, i, &status));
    else weir_op_set_operand(op, i, carried_to(r, value, op, &status));
  }
  return status;
}

static weir_value *build_undef(weir_builder *b, const weir_type *type, void *data) {
  (void)data;
  return weir_spirv_build_undef(b, type);
}

weir_status weir_spirv_repair_dominance(weir_arena *arena, weir_region *region) {
  repairer r = {.arena = arena, .dominance = weir_dominance_compute(arena, region)};
  r.ssa = weir_ssa_create(arena, region, build_undef, NULL);
  weir_blocks order = weir_dominance_order(r.dominance);
  for (size_t i = 0; i < order.count; i++) {
    weir_for_each_op (op, order.at[i]) weir_push(arena, &r.unchecked, op);
  }
  // Last to first, so that an op is repeated before its own operands become stand-ins.
  while (r.unchecked.count)
    if (repair_operands(&r, weir_pop(&r.unchecked)) != WEIR_OK) return WEIR_FAILED;
  return weir_ssa_finish(r.ssa);
}

// ---- After any pass

// `copies` has those that the user's block has so far.
static weir_status localize_operands(weir_arena *arena, weir_map *copies, weir_op *first_user) {
  weir_status status = WEIR_OK;
  weir_op_vector users = {0};
  for (weir_op *user = first_user; user; user = users.count ? weir_pop(&users) : NULL) {
    for (size_t i = 0; i < weir_op_operands(user).count && status == WEIR_OK; i++) {
      const weir_op *source = weir_value_op(weir_op_operand(user, i));
      if (!source || weir_op_block(source) == weir_op_block(user) ||
          !weir_spirv_is_block_local(source))
        continue;
      weir_op **copy = (weir_op **)weir_map_slot(arena, copies, WEIR_KEY(source));
      if (*copy && weir_op_block(*copy) == weir_op_block(user) && weir_op_is_before(*copy, user)) {
        weir_op_set_operand(user, i, weir_op_result(*copy, 0));
        continue;
      }
      *copy = repeat_ahead_of(user, i, &status);
      weir_push(arena, &users, *copy);
    }
  }
  return status;
}

// The operand may be the last mention of a function.
static weir_status erase_with_operand(weir_op *debug_info) {
  weir_op *subject = weir_value_op(weir_op_operand(debug_info, 1));
  weir_op_erase(debug_info);
  bool is_unused = weir_op_is(subject, &weir_spirv_operand_op) && weir_op_is_dead(subject);
  return is_unused ? weir_op_erase(subject) : WEIR_OK;
}

weir_status weir_spirv_restore_values(weir_op *function) {
  weir_arena *arena = weir_arena_create(weir_op_context(function));
  weir_map copies = {0};
  weir_status status = WEIR_OK;
  weir_for_each_op_within (op, function) {
    if (weir_spirv_debug_instruction(op) < 0) status = localize_operands(arena, &copies, op);
    else if (weir_spirv_is_stale_debug_info(op, function)) status = erase_with_operand(op);
    if (status != WEIR_OK) break;
  }
  weir_arena_destroy(arena);
  return status;
}
