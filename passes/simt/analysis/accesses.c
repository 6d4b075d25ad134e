// Within a block, loads are grouped while nothing may write their memory, and stores while nothing
// else touches any.
#include "analysis/accesses.h"

// Constants beyond this stay in the root, so that sums of deltas and steps cannot overflow.
#define LARGEST_DELTA (INT64_C(1) << 30)

typedef struct finder {
  const weir_shapes *shapes;
  weir_offsets *offsets;
  weir_id_map accesses;
  weir_map open_loads, open_resource_loads; // By base and root.
  weir_access *open_store;
} finder;

static weir_access single_access(const finder *f, weir_op *op) {
  weir_memory_operands place = weir_memory_operands_of(op);
  weir_access access = {.ops = {op},
                        .count = 1,
                        .leader = op,
                        .base = place.base,
                        .size = place.size,
                        .root = place.offset,
                        .allocation = weir_allocation_of(op),
                        .type = weir_accessed_type(op),
                        .is_store = weir_op_is(op, &weir_simt_store_op)};
  weir_linear_form form = weir_linear_form_at(f->offsets, place.offset, op);
  if (form.root && form.constant >= -LARGEST_DELTA && form.constant <= LARGEST_DELTA) {
    access.root = access.allocation ? form.terms[0].index : form.root;
    access.low = access.deltas[0] = form.constant;
  }
  access.high = access.low + weir_byte_size(access.type);
  // Only one thread ever sees an allocation.
  access.is_volatile = !access.allocation && weir_op_attr(op, "is_volatile");
  return access;
}

static bool may_be_grouped(const finder *f, const weir_access *single) {
  const weir_op *op = single->leader;
  return (single->is_store || weir_op_is(op, &weir_simt_load_op)) && !single->is_volatile &&
         weir_is_uniform_at(f->shapes, single->base, op) &&
         (!single->size || weir_is_uniform_at(f->shapes, single->size, op)) &&
         !weir_is_row_uniform(weir_shape_at(f->shapes, single->root, op));
}

static bool absorb(weir_access *group, const weir_access *single) {
  int64_t low = WEIR_MIN(group->low, single->low), high = WEIR_MAX(group->high, single->high);
  if (group->base != single->base || group->size != single->size || group->root != single->root ||
      group->type != single->type || group->count == WEIR_MAX_MEMBERS ||
      high - low > WEIR_MAX_EXTENT || (single->low - group->low) % weir_byte_size(group->type))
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

static void place_access(finder *f, weir_op *op) {
  weir_arena *arena = f->shapes->arena;
  weir_access single = single_access(f, op), *none = NULL, **open = &none;
  if (may_be_grouped(f, &single)) {
    uint64_t key = (uint64_t)weir_value_id(single.base) << 32 | weir_value_id(single.root);
    bool is_resource = weir_op_is(weir_value_op(single.base), &weir_simt_resource_op);
    weir_map *loads = is_resource ? &f->open_resource_loads : &f->open_loads;
    open = single.is_store ? &f->open_store : (weir_access **)weir_map_slot(arena, loads, key);
  }
  if (!*open || !absorb(*open, &single)) *open = weir_arena_copy(arena, &single, 1, sizeof single);
  weir_id_map_put(arena, &f->accesses, weir_op_id(op), *open);
  if (open != &f->open_store) f->open_store = NULL;
}

weir_id_map weir_find_accesses(const weir_shapes *shapes, weir_offsets *offsets) {
  finder f = {.shapes = shapes, .offsets = offsets};
  for (size_t i = 0; i < shapes->schedule->nodes.count; i++) {
    weir_for_each_op (op, shapes->schedule->nodes.at[i]->block) {
      if (weir_op_has_trait(op, WEIR_PURE) || weir_op_is(op, &weir_simt_watch_op)) continue;
      if (weir_memory_operands_of(op).base) place_access(&f, op);
      else f.open_store = NULL;
      if (weir_op_is(op, &weir_simt_load_op) && !weir_simt_load_is_volatile(op)) continue;
      f.open_loads = (weir_map){0};
      if (!weir_op_is(op, &weir_simt_store_op) || !weir_allocation_of(op))
        f.open_resource_loads = (weir_map){0};
    }
  }
  return f.accesses;
}
