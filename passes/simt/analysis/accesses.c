#include "analysis/accesses.h"
#include <weir/internal/llvm_build.h>

// Constants beyond this stay in the root, so that sums of deltas and steps cannot overflow.
#define LARGEST_DELTA (INT64_C(1) << 30)

static weir_value *peel_constants(const weir_shapes *shapes, const weir_op *op, int64_t *delta) {
  weir_value *offset = weir_memory_operands_of(op).offset;
  for (int64_t addend;;) {
    const weir_op *sum = weir_source_seen_by(shapes, offset, op);
    if (!weir_op_is(sum, &weir_llvm_add_op) ||
        !weir_value_is_int(weir_op_operand(sum, 1), &addend) || addend > LARGEST_DELTA - *delta ||
        addend < -LARGEST_DELTA - *delta)
      return offset;
    *delta += addend;
    offset = weir_op_operand(sum, 0);
  }
}

static weir_access single_access(const weir_shapes *shapes, weir_op *op) {
  weir_memory_operands place = weir_memory_operands_of(op);
  weir_access access = {.ops = {op},
                        .count = 1,
                        .leader = op,
                        .base = place.base,
                        .size = place.size,
                        .allocation = weir_allocation_of(op),
                        .type = weir_accessed_type(op),
                        .is_store = weir_op_is(op, &weir_simt_store_op)};
  access.root = peel_constants(shapes, op, &access.deltas[0]);
  // The offsets into an allocation have been narrowed, and only one thread ever sees it.
  if (access.allocation) access.root = weir_op_operand(weir_value_op(access.root), 0);
  else access.is_volatile = weir_op_attr(op, "is_volatile") != NULL;
  access.low = access.deltas[0];
  access.high = access.low + weir_byte_size(access.type);
  return access;
}

static bool absorb(weir_access *group, const weir_access *single) {
  int64_t low = WEIR_MIN(group->low, single->low), high = WEIR_MAX(group->high, single->high);
  if (group->base != single->base || group->size != single->size || group->root != single->root ||
      group->type != single->type || group->is_store != single->is_store ||
      group->count == WEIR_MAX_MEMBERS || high - low > WEIR_MAX_EXTENT ||
      (single->low - group->low) % weir_byte_size(group->type))
    return false;
  for (size_t i = 0; i < group->count; i++)
    if (group->deltas[i] == single->low) return false;
  group->ops[group->count] = single->leader;
  group->deltas[group->count++] = single->low;
  group->low = low;
  group->high = high;
  if (group->is_store) group->leader = single->leader;
  return true;
}

typedef struct finder {
  const weir_shapes *shapes;
  weir_id_map accesses;
  weir_map open_loads; // By epoch, base and root. Whatever may write memory starts a new epoch.
  uint64_t epoch;
  weir_access *open_store;
} finder;

static bool may_be_grouped(const finder *f, const weir_access *single) {
  const weir_op *op = single->leader;
  return (single->is_store || weir_op_is(op, &weir_simt_load_op)) && !single->is_volatile &&
         weir_shape_at(f->shapes, single->base, op).kind == WEIR_UNIFORM &&
         (!single->size || weir_shape_at(f->shapes, single->size, op).kind == WEIR_UNIFORM) &&
         !weir_is_flat(weir_shape_at(f->shapes, single->root, op));
}

static void place_access(finder *f, weir_op *op) {
  weir_arena *arena = f->shapes->arena;
  weir_access single = single_access(f->shapes, op), *none = NULL, **open = &none;
  if (may_be_grouped(f, &single)) {
    uint64_t key = weir_hash_mix(weir_hash_mix(f->epoch, weir_value_id(single.base)),
                                 weir_value_id(single.root));
    open = single.is_store ? &f->open_store
                           : (weir_access **)weir_map_slot(arena, &f->open_loads, key / 2);
  }
  bool is_current = *open && (single.is_store || (*open)->epoch == f->epoch);
  if (!is_current || !absorb(*open, &single))
    *open = weir_arena_copy(arena, &single, 1, sizeof single);
  (*open)->epoch = f->epoch;
  weir_id_map_put(arena, &f->accesses, weir_op_id(op), *open);
  if (open != &f->open_store) f->open_store = NULL;
}

weir_id_map weir_find_accesses(const weir_shapes *shapes) {
  finder f = {.shapes = shapes};
  for (size_t i = 0; i < shapes->schedule->stops.count; i++) {
    weir_for_each_op (op, shapes->schedule->stops.at[i]->block) {
      if (weir_op_has_trait(op, WEIR_PURE)) continue;
      if (weir_memory_operands_of(op).base) place_access(&f, op);
      else f.open_store = NULL;
      if (!weir_op_is(op, &weir_simt_load_op) || weir_simt_load_is_volatile(op)) f.epoch++;
    }
  }
  return f.accesses;
}
