// Gives a structured function one return, so that its body can stand anywhere in another.
//
// The body goes into a switch with no cases, and a return becomes a break. A break leaves only one
// loop or switch, so the merge block of each one on the way becomes a relay: it takes a flag and
// the value to return as further arguments, and breaks again if the flag is set.
#include "semantics.h"
#include <weir/internal/cfg.h>

typedef struct merger {
  weir_arena *arena;
  const weir_constructs *constructs;
  weir_builder b;
  weir_block *entry, *exit;
  weir_types results;   // Those that are passed as arguments.
  weir_value *returned; // Instead, a variable for a result that may not be.
  weir_map relays, undefs;
  WEIR_VECTOR(const weir_construct *) unfinished; // Those whose relay has no terminator yet.
  weir_value *yes, *no;
} merger;

bool weir_spirv_has_early_exits(const weir_constructs *constructs) {
  size_t returns = 0;
  for (size_t i = 0; i < constructs->blocks.count; i++) {
    const weir_op *last = weir_block_last_op(constructs->blocks.at[i]);
    if (weir_op_is(last, &weir_spirv_unreachable_op)) return true;
    if (!weir_op_has_trait(last, WEIR_RETURN)) continue;
    if (weir_spirv_construct_of(constructs, constructs->blocks.at[i])->merge) return true;
    returns++;
  }
  return constructs->is_structured && returns != 1;
}

static weir_value *undef(merger *m, const weir_type *type) {
  void **slot = weir_map_slot(m->arena, &m->undefs, WEIR_KEY(type));
  if (!*slot) {
    weir_builder b = m->b;
    weir_builder_move_before(&b, weir_block_first_op(m->entry));
    *slot = weir_spirv_build_undef(&b, type);
    m->b.status = b.status;
  }
  return *slot;
}

// Undef for each of the block's arguments, but `last` for the last ones.
static weir_successor padded(merger *m, weir_block *block, weir_values last) {
  weir_values args = weir_block_args(block);
  weir_value **values = WEIR_NEW(m->arena, weir_value *, args.count);
  size_t padding = args.count - last.count;
  for (size_t i = 0; i < args.count; i++)
    values[i] = i < padding ? undef(m, weir_value_type(args.at[i])) : last.at[i - padding];
  return (weir_successor){block, {values, args.count}};
}

// The relay keeps the block's branches and references, except those of a loop that it heads.
static void move_loop_to(const merger *m, weir_block *relay, weir_block *header) {
  weir_op *branch = weir_block_last_op(header);
  if (!weir_spirv_continue_of(branch)) return;
  if (weir_spirv_continue_of(branch) == relay)
    weir_op_set_reference(branch, WEIR_CONTINUE_FIELD, header);
  weir_values args = weir_block_args(relay);
  for (size_t i = 0; i < args.count; i++) {
    const weir_type *type = weir_value_type(args.at[i]);
    weir_value_replace_uses(args.at[i],
                            weir_block_add_arg(header, type, weir_value_location(args.at[i])));
  }
  weir_for_each_edge (edge, relay) {
    const weir_block *source = weir_op_block(weir_edge_op(edge));
    const weir_construct *around = weir_spirv_construct_of(m->constructs, source);
    while (around && around->merge != weir_spirv_merge_of(branch)) around = around->outer;
    if (!around && source != header) continue;
    weir_successor back = weir_op_successor(weir_edge_op(edge), weir_edge_index(edge));
    back.block = header;
    weir_op_set_successor(weir_edge_op(edge), weir_edge_index(edge), back);
  }
}

static void add_relay_arg(const merger *m, weir_block *relay, weir_value *when_not_returning) {
  weir_block_add_arg(relay, weir_value_type(when_not_returning), m->b.location);
  weir_for_each_edge (edge, relay) {
    weir_op_add_successor_arg(weir_edge_op(edge), weir_edge_index(edge), when_not_returning);
  }
}

static void open_relay(merger *m, const weir_construct *construct) {
  weir_block *relay = construct->merge;
  weir_block *rest = weir_block_split(relay, weir_block_first_op(relay));
  move_loop_to(m, relay, rest);
  add_relay_arg(m, relay, m->no);
  if (m->results.count) add_relay_arg(m, relay, undef(m, m->results.at[0]));
  weir_map_put(m->arena, &m->relays, WEIR_KEY(relay), rest);
  weir_push(m->arena, &m->unfinished, construct);
}

// Where code in `construct` goes to return `value`, which is NULL in a function without a result.
static weir_successor way_out(merger *m, const weir_construct *construct, weir_value *value) {
  const weir_construct *left = construct->breakable;
  if (!left->merge) return padded(m, m->exit, (weir_values){&value, m->results.count});
  if (!weir_map_get(&m->relays, WEIR_KEY(left->merge))) open_relay(m, left);
  weir_value *flag_and_value[] = {m->yes, value};
  return padded(m, left->merge, (weir_values){flag_and_value, 1 + m->results.count});
}

static void finish_relay(merger *m, const weir_construct *construct) {
  weir_block *rest = weir_map_get(&m->relays, WEIR_KEY(construct->merge));
  weir_values args = weir_block_args(construct->merge);
  weir_value *flag = args.at[args.count - 1 - m->results.count];
  weir_successor targets[] = {way_out(m, construct->outer, args.at[args.count - 1]),
                              {rest, {args.at, weir_block_args(rest).count}}};
  // No merge block: this is a plain conditional break.
  weir_builder_move_to_end(&m->b, construct->merge);
  weir_build(&m->b, &(weir_op_spec){.def = &weir_spirv_branch_conditional_op,
                                    .operands = {&flag, 1},
                                    .successors = {targets, 2}});
}

// Unreachable may go anywhere. It must go somewhere, since a continue construct, into which this
// function may be inlined, has no other way out than its back edge.
static weir_successor anywhere(merger *m, const weir_construct *construct) {
  return padded(m, construct->merge ? construct->merge : m->exit, WEIR_NO_VALUES);
}

typedef struct exit_op {
  weir_op *op;
  const weir_construct *construct;
} exit_op;

static void redirect(merger *m, exit_op exit) {
  weir_successor target =
      weir_op_has_trait(exit.op, WEIR_RETURN)
          ? way_out(m, exit.construct, weir_first_value(weir_op_operands(exit.op)))
          : anywhere(m, exit.construct);
  weir_builder_move_before(&m->b, exit.op);
  m->b.location = weir_op_location(exit.op);
  if (m->returned && weir_op_operands(exit.op).count)
    weir_spirv_store(&m->b, m->returned, weir_op_operand(exit.op, 0));
  weir_spirv_build_branch(&m->b, target, NULL);
  weir_erase(&m->b, exit.op);
}

static void wrap_body(merger *m) {
  weir_block *body = weir_block_split(m->entry, weir_block_first_op(m->entry));
  m->exit = weir_block_create(weir_block_region(m->entry), NULL);
  m->yes = weir_spirv_constant_int(&m->b, weir_integer_type(m->b.context, 1), 1);
  m->no = weir_spirv_constant_int(&m->b, weir_integer_type(m->b.context, 1), 0);
  if (m->results.count && !weir_spirv_may_be_phi(weir_block_parent(body), m->results.at[0])) {
    m->returned = weir_spirv_build_variable(&m->b, m->results.at[0], NULL);
    m->results.count = 0;
  }
  weir_spirv_build_breakable(&m->b, (weir_successor){body, WEIR_NO_VALUES}, m->exit);
  weir_builder_move_to_end(&m->b, m->exit);
  if (m->returned) weir_spirv_return_value(&m->b, weir_spirv_load(&m->b, m->returned));
  else if (!m->results.count) weir_spirv_return(&m->b);
  else weir_spirv_return_value(&m->b, weir_block_add_arg(m->exit, m->results.at[0], m->b.location));
}

weir_status weir_spirv_merge_returns(weir_arena *arena, weir_op *function,
                                     const weir_constructs *constructs) {
  merger m = {.arena = arena, .constructs = constructs, .entry = weir_op_body(function)};
  m.b = weir_builder_at_end(m.entry, weir_op_location(function));
  m.results = weir_function_results(weir_attr_type(weir_op_attr(function, "function_type")));
  WEIR_VECTOR(exit_op) exits = {0};
  for (size_t i = 0; i < constructs->blocks.count; i++) {
    weir_op *last = weir_block_last_op(constructs->blocks.at[i]);
    if (weir_op_has_trait(last, WEIR_RETURN) || weir_op_is(last, &weir_spirv_unreachable_op))
      weir_push(arena, &exits,
                (exit_op){last, weir_spirv_construct_of(constructs, constructs->blocks.at[i])});
  }
  wrap_body(&m);
  for (size_t i = 0; i < exits.count; i++) redirect(&m, exits.at[i]);
  for (size_t i = 0; i < m.unfinished.count; i++) finish_relay(&m, m.unfinished.at[i]);
  if (m.b.status != WEIR_OK) return m.b.status;
  weir_erase_unreachable_blocks(weir_op_region(function, 0));
  if (weir_spirv_repair_dominance(arena, weir_op_region(function, 0))) return WEIR_FAILED;
  return weir_spirv_restore_values(function);
}
