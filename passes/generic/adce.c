// adce: aggressive dead-code elimination. Everything is dead until an effect is found to need it
// (Cytron et al., 1991), so values that only feed each other go, and so do variables that are only
// written, and loops and selections that compute nothing.
//
// Control dependence is read off the structure: an op needs the construct around it, and a
// construct needs every branch that goes on within it or leaves it.
#include "functions.h"
#include <weir/control_flow.h>
#include <weir/internal/cfg.h>
#include <weir/internal/ir.h>
#include <weir/internal/optimizer.h>
#include <weir/internal/value_rules.h>
#include <weir/passes.h>

typedef struct marker {
  weir_arena *arena;
  const weir_op *function;
  weir_region *body;
  const weir_memory_model *memory;
  const weir_nesting *nesting;
  bool is_structured;
  weir_id_map headers;    // By block.
  weir_id_map dependents; // By op: the ops that are live if it is.
  weir_id_map live_ops, live_args;
  weir_op_vector ops, annotations;
  weir_value_vector args;
} marker;

static weir_op *header_around(const marker *m, const weir_block *block) {
  return weir_id_map_get(&m->headers, weir_block_id(block));
}

static bool is_live(const marker *m, const weir_op *op) {
  return weir_id_map_get(&m->live_ops, weir_op_id(op));
}

static bool is_header(const marker *m, const weir_op *op) {
  return m->is_structured && weir_op_def_of(op)->references.count && weir_op_reference(op, 0);
}

// ---- Marking

static void mark_op(marker *m, weir_op *op) {
  void **slot = op ? weir_id_map_slot(m->arena, &m->live_ops, weir_op_id(op)) : NULL;
  if (!slot || *slot) return;
  *slot = op;
  weir_push(m->arena, &m->ops, op);
}

static void mark_value(marker *m, weir_value *value) {
  if (weir_block_region(weir_value_block(value)) != m->body) return;
  mark_op(m, weir_value_op(value));
  if (weir_value_op(value)) return;
  void **slot = weir_id_map_slot(m->arena, &m->live_args, weir_value_id(value));
  if (!*slot) weir_push(m->arena, &m->args, value);
  *slot = value;
}

static void mark_values(marker *m, weir_values values) {
  for (size_t i = 0; i < values.count; i++) mark_value(m, values.at[i]);
}

static void mark_needs_of(marker *m, const weir_op *op) {
  mark_values(m, weir_op_operands(op));
  weir_for_each_op_within (inner, op) mark_values(m, weir_op_all_operands(inner));
  const weir_op_vector *dependents = weir_id_map_get(&m->dependents, weir_op_id(op));
  for (size_t i = 0; dependents && i < dependents->count; i++) mark_op(m, dependents->at[i]);
  if (!m->is_structured) return;

  weir_op *terminator = weir_block_last_op(weir_op_block(op));
  mark_op(m, m->nesting->heads_loop(terminator) && terminator != op
                 ? terminator
                 : header_around(m, weir_op_block(op)));
  for (size_t i = 0; i < weir_op_def_of(op)->references.count; i++) {
    if (!weir_op_reference(op, i)) continue;
    weir_for_each_edge (edge, weir_op_reference(op, i)) mark_op(m, weir_edge_op(edge));
  }
}

static void propagate(marker *m) {
  while (m->ops.count || m->args.count) {
    if (m->ops.count) {
      mark_needs_of(m, weir_pop(&m->ops));
      continue;
    }
    const weir_value *arg = weir_pop(&m->args);
    weir_for_each_edge (edge, weir_value_block(arg)) {
      weir_values passed = weir_op_successor(weir_edge_op(edge), weir_edge_index(edge)).args;
      mark_op(m, weir_edge_op(edge));
      if (weir_value_index(arg) < passed.count) mark_value(m, passed.at[weir_value_index(arg)]);
    }
  }
}

static void mark_with(marker *m, weir_op *op, const weir_op *needed) {
  if (!needed) {
    mark_op(m, op);
    return;
  }
  void **list = weir_id_map_slot(m->arena, &m->dependents, weir_op_id(needed));
  if (!*list) *list = WEIR_NEW(m->arena, weir_op_vector, 1);
  weir_push(m->arena, (weir_op_vector *)*list, op);
}

static void classify(marker *m, weir_op *op) {
  const weir_op *around = header_around(m, weir_op_block(op));
  if (weir_op_has_trait(op, WEIR_TERMINATOR)) {
    // A construct that never ends cannot be stepped over.
    if (is_header(m, op) && weir_block_first_edge(weir_op_reference(op, 0))) return;
    mark_with(m, op, weir_op_successor_count(op) && !is_header(m, op) ? around : NULL);
  } else if (weir_op_has_trait(op, WEIR_PURE | WEIR_REMOVABLE)) {
    if (weir_op_has_trait(op, WEIR_SYMBOL)) mark_op(m, op);
  } else if (weir_is_annotation(op)) {
    weir_push(m->arena, &m->annotations, op);
  } else {
    weir_access access =
        m->memory ? m->memory->access_of(op) : (weir_access){.kind = WEIR_ACCESS_OTHER};
    if (access.kind >= WEIR_ACCESS_STORE) mark_with(m, op, access.written_slot);
  }
}

// ---- Sweeping

static bool block_stays(const marker *m, const weir_block *block) {
  return !header_around(m, block) || is_live(m, header_around(m, block));
}

// It stays if it can do without the values that go.
static void keep_annotation(marker *m, weir_op *op) {
  if (!block_stays(m, weir_op_block(op))) return;
  for (size_t i = 0; i < weir_op_operands(op).count; i++) {
    weir_value *value = weir_op_operand(op, i);
    const weir_op *source = weir_value_op(value);
    bool is_free = weir_op_has_trait(source, WEIR_PURE) && !weir_op_operands(source).count &&
                   block_stays(m, weir_op_block(source));
    bool is_there =
        source ? is_live(m, source) : weir_id_map_get(&m->live_args, weir_value_id(value)) != NULL;
    if (!is_there && !is_free) {
      value = weir_may_merge(op, weir_value_type(value))
                  ? weir_undefined_for(op, weir_value_type(value))
                  : NULL;
      if (!value) return;
      weir_op_set_operand(op, i, value);
    }
    if (!is_there) weir_id_map_put(m->arena, &m->live_ops, weir_op_id(weir_value_op(value)), value);
  }
  weir_id_map_put(m->arena, &m->live_ops, weir_op_id(op), op);
}

static weir_status sweep(marker *m) {
  weir_op_vector ops = {0}, bypassed = {0};
  weir_value_vector args = {0};
  weir_block_vector blocks = {0};
  weir_for_each_block (block, m->body) {
    weir_values own = weir_block_args(block);
    for (size_t i = 0; i < own.count; i++)
      if (!weir_id_map_get(&m->live_args, weir_value_id(own.at[i])))
        weir_push(m->arena, &args, own.at[i]);
    if (!block_stays(m, block)) weir_push(m->arena, &blocks, block);
    weir_for_each_op (op, block) {
      if (is_live(m, op)) continue;
      if (!weir_op_has_trait(op, WEIR_TERMINATOR)) weir_push(m->arena, &ops, op);
      else if (block_stays(m, block)) weir_push(m->arena, &bypassed, op);
    }
  }
  weir_stop_passing_args(m->arena, WEIR_AS(weir_values, args));
  size_t count = 0; // The others go with their blocks.
  for (size_t i = 0; i < args.count; i++)
    if (block_stays(m, weir_value_block(args.at[i]))) args.at[count++] = args.at[i];
  weir_erase_together(ops);
  for (size_t i = 0; i < bypassed.count; i++) {
    weir_builder b = weir_builder_before(bypassed.at[i]);
    const weir_branching *branching = weir_op_interface(m->function, &weir_branching_interface);
    branching->build_branch(&b, (weir_successor){.block = weir_op_reference(bypassed.at[i], 0)});
    if (b.status != WEIR_OK) return b.status;
    weir_op_erase(bypassed.at[i]);
  }
  if (blocks.count && weir_blocks_erase(WEIR_AS(weir_blocks, blocks))) return WEIR_FAILED;
  weir_drop_block_args(m->arena, (weir_values){args.at, count});
  return WEIR_OK;
}

static weir_status eliminate(weir_pass *pass, weir_arena *arena, weir_op *function) {
  (void)pass;
  marker m = {.arena = arena, .function = function, .body = weir_op_region(function, 0)};
  m.memory = weir_op_interface(function, &weir_memory_model_interface);
  m.nesting = weir_op_interface(function, &weir_nesting_interface);
  weir_erase_unreachable_blocks(m.body);
  m.is_structured = m.nesting && m.nesting->find_headers(arena, function, &m.headers);
  weir_for_each_block (block, m.body) {
    if (!weir_block_args_are_passed(block)) mark_values(&m, weir_block_args(block));
    weir_for_each_op (op, block) classify(&m, op);
  }
  propagate(&m);
  for (size_t i = 0; i < m.annotations.count; i++) keep_annotation(&m, m.annotations.at[i]);
  return sweep(&m);
}

static weir_status run(weir_pass *pass) { return weir_run_on_functions(pass, eliminate); }

const weir_pass_def weir_adce_pass = {
    .name = "adce",
    .summary = "Erases the values, variables, selections and loops that no effect depends on.",
    .run = run,
};
