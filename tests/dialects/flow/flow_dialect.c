// The flow dialect's side of the interfaces.
#include "flow_ops.h"
#include <weir/rewrite.h>

#include "flow_ops.def"

static void build_branch(weir_builder *b, weir_successor target) {
  weir_build(b, &(weir_op_spec){.def = &flow_br_op, .successors = {&target, 1}});
}

const weir_inlining flow_inlining = {.build_branch = build_branch};

static weir_read_kind read_kind(const weir_op *load) {
  return weir_op_attr(load, "invariant") ? WEIR_READ_INVARIANT : WEIR_READ_PLAIN;
}

const weir_memory_read flow_read = {.kind = read_kind};

static size_t cell_count(const weir_op *slot) {
  return (size_t)weir_attr_int(weir_op_attr(slot, "cells"));
}

static const weir_type *prepare(weir_builder *b, weir_op *slot) {
  weir_for_each_use (use, weir_op_result(slot, 0)) {
    const weir_op *user = weir_use_op(use);
    if (!weir_op_is(user, &flow_load_op) && !weir_op_is(user, &flow_store_op)) return NULL;
  }
  return cell_count(slot) ? NULL : weir_integer_type(b->context, 32);
}

static weir_value *stored_value(const weir_op *user) {
  return weir_op_is(user, &flow_store_op) ? flow_store_value(user) : NULL;
}

static bool may_merge(const weir_op *slot) { return !weir_op_attr(slot, "no_merge"); }

const weir_memory_slot flow_slot_methods = {.prepare = prepare,
                                            .stored_value = stored_value,
                                            .build_unwritten = flow_undef,
                                            .may_merge = may_merge};

static int64_t part_used(const weir_use *use) {
  const weir_op *user = weir_use_op(use);
  if (weir_op_is(user, &flow_cell_op)) return flow_cell_index(user);
  return weir_op_is(user, &flow_store_op) ? WEIR_PARTS_ALL_WRITTEN : WEIR_PARTS_UNKNOWN;
}

static weir_value *build_part(weir_builder *b, const weir_op *slot, size_t index) {
  (void)slot;
  (void)index;
  return flow_slot(b);
}

static weir_status rewire(weir_builder *b, weir_use *use, weir_slot_parts parts) {
  weir_op *user = weir_use_op(use);
  if (weir_op_is(user, &flow_cell_op)) return weir_replace(b, user, parts.at[0].slot);
  for (size_t i = 0; i < parts.count; i++) flow_store(b, parts.at[i].slot, flow_store_value(user));
  return weir_erase(b, user);
}

const weir_splitting flow_splitting = {
    .part_count = cell_count, .part_used = part_used, .build_part = build_part, .rewire = rewire};
