// Values that are live from one phase into another. Each gang keeps its own in scratch memory,
// unless all gangs share it or it is cheaper to compute again, as ids are.
#include "barriers/phases.h"
#include <weir/internal/simt_target.h>

enum { MOST_REMATERIALIZED_OPS = 6 };

typedef struct carrier {
  weir_phases *p;
  const weir_dominance *dominance;
  weir_map slots;   // By value.
  weir_map fetched; // By value and block.
} carrier;

static int64_t slot_size(const weir_type *type) {
  return WEIR_MAX(weir_byte_size(weir_element_type(type)), 1) * (int64_t)weir_element_count(type);
}

int64_t weir_reserve_slot(weir_phases *p, const weir_type *type) {
  unsigned alignment = weir_simt_target_of(p->kernel).register_bits / 8;
  int64_t slot = (int64_t)weir_align_up((uint64_t)p->layout.scratch_size, alignment);
  p->layout.scratch_size = slot + p->layout.gangs * slot_size(type);
  return slot;
}

weir_value *weir_slot_address(weir_builder *b, int64_t slot, const weir_type *type,
                              weir_value *gang) {
  weir_value *offset =
      weir_llvm_mul_imm(b, weir_llvm_zext(b, weir_int_type(b, 64), gang), slot_size(type));
  return weir_llvm_byte_offset(b, weir_simt_scratch(b, slot), offset);
}

static const int64_t *slot_of(const carrier *c, const weir_value *value) {
  return weir_map_get(&c->slots, weir_value_id(value));
}

static const int64_t *new_slot(carrier *c, const weir_value *value) {
  int64_t *slot = WEIR_NEW(c->p->arena, int64_t, 1);
  *slot = weir_reserve_slot(c->p, weir_value_type(value));
  weir_map_put(c->p->arena, &c->slots, weir_value_id(value), slot);
  return slot;
}

static void save(weir_builder b, int64_t slot, weir_value *value) {
  weir_llvm_store_unaligned(
      &b, value, weir_slot_address(&b, slot, weir_value_type(value), weir_simt_gang_id(&b)));
}

static weir_value *restore(weir_builder *b, int64_t slot, const weir_type *type) {
  return weir_llvm_load_unaligned(b, type, weir_slot_address(b, slot, type, weir_simt_gang_id(b)));
}

static const weir_node *node_of(const carrier *c, const weir_block *block) {
  return weir_node_of(c->p->shapes->schedule, block);
}

static bool is_shared(const carrier *c, const weir_value *value) {
  const weir_block *block = weir_value_block(value);
  if (!weir_phase_of(c->p, block)) return block == weir_op_body(c->p->kernel);
  return c->p->in_lockstep && weir_shape_of(c->p->shapes, value).kind == WEIR_UNIFORM &&
         !weir_leaves_divergent_loop(c->p->shapes, node_of(c, block),
                                     weir_schedule_end(c->p->shapes->schedule));
}

// Whether the block may run many times for each run of its phase.
static bool is_in_inner_loop(const carrier *c, const weir_block *block) {
  const weir_node *node = node_of(c, block);
  return node && node->loop &&
         node->loop->header->position > weir_phase_of(c->p, block)->node->position;
}

static bool is_cheap(const carrier *c, const weir_value *value, int *budget) {
  const weir_op *op = weir_value_op(value);
  if (is_shared(c, value) || weir_op_has_trait(op, WEIR_CONSTANT)) return true;
  if (!weir_op_has_trait(op, WEIR_PURE) || weir_is_vector(weir_value_type(value)) || --*budget < 0)
    return false;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (!is_cheap(c, operands.at[i], budget)) return false;
  return true;
}

static weir_value *rematerialize(const carrier *c, weir_builder *b, weir_value *value) {
  if (is_shared(c, value)) return value;
  weir_op *copy = weir_clone(b, weir_value_op(value), NULL);
  weir_builder ahead = weir_builder_before(copy);
  for (size_t i = 0; i < weir_op_operands(copy).count; i++)
    weir_op_set_operand(copy, i, rematerialize(c, &ahead, weir_op_operand(copy, i)));
  return weir_op_result(copy, weir_value_index(value));
}

static int64_t spill(carrier *c, weir_value *value) {
  if (slot_of(c, value)) return *slot_of(c, value);
  int64_t slot = *new_slot(c, value);
  weir_block *block = weir_value_block(value);
  if (!is_in_inner_loop(c, block)) {
    weir_op *source = weir_value_op(value);
    save(source ? weir_builder_after(source) : weir_builder_before(weir_block_first_op(block)),
         slot, value);
    return slot;
  }
  const weir_phase *phase = weir_phase_of(c->p, block);
  for (size_t i = 0; i < phase->exits.count; i++) {
    const weir_phase_exit *exit = &phase->exits.at[i];
    if (exit->target && weir_block_dominates(c->dominance, block, weir_op_block(exit->op)))
      save(weir_builder_before(exit->op), slot, value);
  }
  return slot;
}

// Where a user's copy of a value is made. An exit reads all slots before it writes any.
static weir_op *fetch_point(const carrier *c, weir_op *user) {
  weir_block *block = weir_op_block(user);
  if (is_in_inner_loop(c, block)) return weir_block_first_op(weir_phase_of(c->p, block)->entry);
  return node_of(c, block) ? user : weir_block_first_op(block);
}

static weir_value *fetch(carrier *c, weir_value *value, weir_op *user) {
  weir_builder b = weir_builder_before(fetch_point(c, user));
  uint64_t key = (uint64_t)weir_value_id(value) << 32 | weir_block_id(b.block);
  weir_value *copy = weir_map_get(&c->fetched, key);
  if (copy) return copy;
  int budget = MOST_REMATERIALIZED_OPS;
  copy = is_cheap(c, value, &budget) ? rematerialize(c, &b, value)
                                     : restore(&b, spill(c, value), weir_value_type(value));
  weir_map_put(c->p->arena, &c->fetched, key, copy);
  return copy;
}

// ---- Arguments of phases

// The value stands in for the argument, and has no definition: every user fetches it.
static void turn_into_slot(carrier *c, weir_value *arg) {
  weir_value *stand_in = weir_forward_value(weir_op_module(c->p->kernel), weir_value_type(arg));
  weir_value_replace_uses(arg, stand_in);
  weir_map_put(c->p->arena, &c->slots, weir_value_id(arg), new_slot(c, stand_in));
}

static void save_arguments(carrier *c, const weir_phase_exit *exit) {
  weir_successor edge = weir_op_successor(exit->op, 0);
  for (size_t i = 0; i < edge.args.count; i++) {
    const int64_t *slot = slot_of(c, weir_block_arg(edge.block, i));
    if (slot && slot != slot_of(c, edge.args.at[i]))
      save(weir_builder_before(exit->op), *slot, edge.args.at[i]);
  }
}

static void carry_arguments(carrier *c) {
  weir_phases *p = c->p;
  for (size_t i = 0; i < p->all.count; i++) {
    weir_values args = weir_block_args(p->all.at[i]->entry);
    for (size_t j = 0; j < args.count; j++)
      if (!is_shared(c, args.at[j])) turn_into_slot(c, args.at[j]);
  }
  for (size_t i = 0; i < p->all.count; i++)
    for (size_t j = 0; j < p->all.at[i]->exits.count; j++)
      save_arguments(c, &p->all.at[i]->exits.at[j]);
  for (size_t i = 0; i < p->all.count; i++) {
    weir_values args = weir_block_args(p->all.at[i]->entry);
    bool *has_slot = WEIR_NEW(p->arena, bool, args.count);
    for (size_t j = 0; j < args.count; j++) has_slot[j] = slot_of(c, args.at[j]) != NULL;
    weir_block_erase_args(p->all.at[i]->entry, has_slot);
  }
}

void weir_carry_values(weir_phases *p) {
  carrier c = {.p = p, .dominance = weir_dominance_compute(p->arena, weir_op_region(p->kernel, 0))};
  carry_arguments(&c);
  weir_for_each_op_within (op, p->kernel) {
    const weir_phase *phase = weir_phase_of(p, weir_op_block(op));
    weir_values operands = weir_op_all_operands(op);
    for (size_t i = 0; i < operands.count; i++)
      if (weir_phase_of(p, weir_value_block(operands.at[i])) != phase &&
          !is_shared(&c, operands.at[i]))
        weir_op_set_operand(op, i, fetch(&c, operands.at[i], op));
  }
}
