// Compiles the dialect's definitions, with their verifiers and the ways through their regions. The
// region-branch interface checks the types along each of those.
#include "hooks.h"
#include <weir/containers.h>

weir_builder weir_scf_enter(weir_builder *b, weir_op *op, size_t index, weir_values like) {
  if (b->status != WEIR_OK) return *b;
  weir_block *block = weir_block_create(weir_op_region(op, index), NULL);
  for (size_t i = 0; i < like.count; i++)
    weir_block_add_arg(block, weir_value_type(like.at[i]), b->location);
  return weir_builder_at_end(block, b->location);
}

void weir_scf_leave(weir_builder *b, weir_builder *inner, weir_values yielded) {
  weir_scf_yield(inner, yielded);
  if (inner->status != WEIR_OK) b->status = inner->status;
}

// ---- Verifiers

static const weir_op_def *terminator_for(const weir_region *region) {
  const weir_op *op = weir_region_parent(region);
  bool is_condition = weir_op_is(op, &weir_scf_while_op) && region == weir_op_region(op, 0);
  return is_condition ? &weir_scf_condition_op : &weir_scf_yield_op;
}

static weir_status verify_regions(const weir_op *op) {
  for (size_t i = 0; i < weir_op_region_count(op); i++) {
    const weir_region *region = weir_op_region(op, i);
    bool may_be_empty = weir_op_is(op, &weir_scf_if_op) && i == 1 && !weir_op_results(op).count;
    if (!weir_region_entry(region) && !may_be_empty)
      return weir_op_error(op, "region #%zu needs a block", i);
    weir_for_each_block (block, region) {
      const weir_op *last = weir_block_last_op(block);
      if (!weir_op_successor_count(last) && !weir_op_is(last, terminator_for(region)))
        return weir_op_error(op, "region #%zu must end in '%s'", i, terminator_for(region)->name);
    }
  }
  const weir_value *first = weir_first_value(weir_block_args(weir_op_body(op)));
  if (weir_op_is(op, &weir_scf_for_op) &&
      (!first || weir_value_type(first) != weir_operand_type(op, 0)))
    return weir_op_error(op, "needs an induction variable of the type of its bounds");
  return WEIR_OK;
}

static weir_status verify_terminator(const weir_op *op) {
  if (weir_op_dialect(weir_op_parent(op)) == &weir_scf_dialect) return WEIR_OK;
  return weir_op_error(op, "must end a region of an scf op");
}

static weir_status verify_cases(const weir_op *op) {
  weir_ints cases = weir_scf_index_switch_cases(op);
  if (cases.count + 1 != weir_op_region_count(op))
    return weir_op_error(op, "has %zu case regions but %zu case values",
                         weir_op_region_count(op) - 1, cases.count);
  weir_arena *arena = weir_arena_create(weir_op_context(op));
  weir_map seen = {0};
  for (size_t i = 0; i < cases.count; i++)
    weir_map_put(arena, &seen, WEIR_KEY(weir_integer_attr(weir_operand_type(op, 0), cases.at[i])),
                 op);
  weir_arena_destroy(arena);
  return seen.count == cases.count ? WEIR_OK : weir_op_error(op, "has a case value twice");
}

// ---- Edges

static weir_region_edge leaving(const weir_op *op, weir_values passed) {
  return (weir_region_edge){NULL, passed, weir_op_results(op)};
}

static weir_region_edge entering(const weir_op *op, size_t index, weir_values passed) {
  weir_region *region = weir_op_region(op, index);
  if (!weir_region_entry(region)) return leaving(op, passed);
  return (weir_region_edge){region, passed, weir_block_args(weir_region_entry(region))};
}

static size_t count_alternatives(const weir_op *op, const weir_op *from) {
  return from == op ? weir_op_region_count(op) : 1;
}

static weir_region_edge alternative(const weir_op *op, const weir_op *from, size_t index) {
  return from == op ? entering(op, index, WEIR_NO_VALUES) : leaving(op, weir_op_operands(from));
}

static const weir_region_branch if_edges = {.edge_count = count_alternatives, .edge = alternative};
#define index_switch_edges if_edges
#define execute_region_edges if_edges

static size_t count_for_edges(const weir_op *op, const weir_op *from) {
  (void)op, (void)from;
  return 2;
}

static weir_region_edge for_edge(const weir_op *op, const weir_op *from, size_t index) {
  weir_values passed = from == op ? weir_scf_for_init_args(op) : weir_op_operands(from);
  if (index) return leaving(op, passed);
  weir_region_edge edge = entering(op, 0, passed);
  edge.received = weir_scf_without_first(edge.received);
  return edge;
}

static const weir_region_branch for_edges = {.edge_count = count_for_edges, .edge = for_edge};

static size_t count_while_edges(const weir_op *op, const weir_op *from) {
  (void)op;
  return weir_op_is(from, &weir_scf_condition_op) ? 2 : 1;
}

static weir_region_edge while_edge(const weir_op *op, const weir_op *from, size_t index) {
  if (!weir_op_is(from, &weir_scf_condition_op)) return entering(op, 0, weir_op_operands(from));
  weir_values passed = weir_scf_condition_args(from);
  return index ? leaving(op, passed) : entering(op, 1, passed);
}

static const weir_region_branch while_edges = {.edge_count = count_while_edges, .edge = while_edge};

int64_t weir_scf_way_taken(const weir_op *op, weir_attrs constants) {
  if (!weir_attr_is(constants.at[0], &weir_integer_attr_def)) return -1;
  int64_t value = weir_attr_int(constants.at[0]);
  if (!weir_op_is(op, &weir_scf_index_switch_op)) return !value;
  weir_ints cases = weir_scf_index_switch_cases(op);
  for (size_t i = 0; i < cases.count; i++)
    if (cases.at[i] == value) return (int64_t)i + 1;
  return 0;
}

static const weir_conditional conditional = {.taken = weir_scf_way_taken};

static weir_loop_bounds for_bounds(const weir_op *op) {
  return (weir_loop_bounds){.counter = weir_block_arg(weir_op_body(op), 0),
                            .lower = weir_scf_for_lower_bound(op),
                            .upper = weir_scf_for_upper_bound(op),
                            .step = weir_scf_for_step(op),
                            .is_unsigned = weir_scf_for_unsigned_cmp(op)};
}

static const weir_loop_like counted_loop = {.bounds = for_bounds}, open_loop = {0};

#include "scf_ops.def"
