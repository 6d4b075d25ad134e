// inline and inline-all.
//
// A depth-first walk of the call graph decides about each function's calls after its callees'. A
// function that the walk meets again while still inside it is recursive and is never copied, which
// breaks every cycle. Only the functions that stay are then expanded, from the outside in, so the
// work is in proportion to the result however long a chain of calls is.
#include "symbols.h"
#include <inttypes.h>
#include <weir/internal/cfg.h>
#include <weir/internal/inline.h>
#include <weir/internal/value_rules.h>
#include <weir/passes.h>

typedef struct function {
  weir_op *op;
  const weir_inlining *methods;
  WEIR_VECTOR(weir_call_site) sites;
  size_t next_site;
  bool is_entered, is_decided, is_recursive;
  bool stays; // It is a root, or has a use that is not inlined.
  // Once it is prepared as a callee. These count its calls as inlined.
  uint64_t size;
  bool needs_blocks;
  const void *facts;
} function;

typedef struct pending_call {
  weir_op *call;
  const function *callee;
} pending_call;

typedef struct inliner {
  weir_pass *pass;
  weir_arena *scratch;
  bool is_required;
  weir_op *table, *user;
  weir_map functions;
  weir_id_map callees;             // For each call that is to be inlined.
  WEIR_VECTOR(function *) decided; // Callees first.
  WEIR_VECTOR(pending_call) pending;
  uint64_t copied;
} inliner;

static function *function_of(inliner *in, weir_op *op) {
  void **slot = weir_map_slot(in->pass->arena, &in->functions, WEIR_KEY(op));
  if (!*slot) {
    function *added = WEIR_NEW(in->pass->arena, function, 1);
    *added = (function){.op = op, .methods = weir_op_interface(op, &weir_inlining_interface)};
    *slot = added;
  }
  return *slot;
}

static function *callee_to_inline(const inliner *in, const weir_op *op) {
  return weir_op_has_trait(op, WEIR_CALL) ? weir_id_map_get(&in->callees, weir_op_id(op)) : NULL;
}

static uint64_t add_saturating(uint64_t a, uint64_t b) { return WEIR_MIN(a + b, INT64_MAX); }

// ---- Copying

static weir_status expand(inliner *in, const function *caller) {
  int64_t limit = weir_pass_int(in->pass, "growth-limit");
  weir_for_each_op_within (op, caller->op) {
    const function *callee = callee_to_inline(in, op);
    if (!callee) continue;
    in->copied = add_saturating(in->copied, callee->size);
    if ((int64_t)in->copied > limit)
      return weir_op_error(op, "takes inlining past its growth-limit of %" PRId64 " copied ops",
                           limit);
    weir_push(in->pass->arena, &in->pending, (pending_call){op, callee});
  }
  if (!in->pending.count) return WEIR_OK;

  while (in->pending.count) {
    pending_call next = weir_pop(&in->pending);
    weir_copied_calls inner = {0};
    if (weir_inline_call(in->scratch, next.call, next.callee->op, caller->methods, &inner))
      return WEIR_FAILED;
    for (size_t i = 0; i < inner.count; i++) {
      const function *callee = callee_to_inline(in, inner.at[i].original);
      if (callee)
        weir_push(in->pass->arena, &in->pending, (pending_call){inner.at[i].copy, callee});
    }
    weir_arena_reset(in->scratch);
  }
  weir_simplify_region(weir_op_region(caller->op, 0));
  if (weir_restore_values(caller->op) != WEIR_OK) return WEIR_FAILED;
  if (!caller->methods->finish_caller) return WEIR_OK;
  return caller->methods->finish_caller(caller->op, in->scratch);
}

// ---- Deciding

static void enter(inliner *in, function *caller) {
  caller->is_entered = true;
  weir_for_each_op_within (op, caller->op) {
    const weir_attr *name = weir_op_has_trait(op, WEIR_CALL) ? weir_op_attr(op, "callee") : NULL;
    weir_op *callee = name ? weir_symbol_lookup(op, name) : NULL;
    if (!weir_op_has_trait(callee, WEIR_FUNCTION) || !weir_op_body(callee)) continue;
    if (weir_op_ancestor(op, WEIR_FUNCTION) != caller->op) continue;
    weir_push(in->pass->arena, &caller->sites,
              (weir_call_site){.call = op, .callee = callee, .is_required = in->is_required});
  }
}

static weir_status prepare_callee(inliner *in, function *callee) {
  const weir_inlining *methods = callee->methods;
  if (callee->size) return WEIR_OK;
  if (methods->prepare_callee) {
    if (!methods->inherit_facts && expand(in, callee) != WEIR_OK) return WEIR_FAILED;
    if (methods->prepare_callee(callee->op, in->pass->arena, &callee->facts)) return WEIR_FAILED;
  }
  callee->needs_blocks = !weir_is_straight_line(callee->op);
  weir_for_each_op_within (op, callee->op) {
    // An op with very many operands takes the memory of many ops.
    callee->size += 1 + (weir_op_all_operands(op).count + weir_op_successor_count(op)) / 4;
    const function *inner = callee_to_inline(in, op);
    if (!inner) continue;
    callee->size = add_saturating(WEIR_MIN(callee->size, INT64_MAX), inner->size);
    callee->needs_blocks |= inner->needs_blocks;
    if (methods->inherit_facts) methods->inherit_facts((void *)callee->facts, inner->facts);
  }
  return WEIR_OK;
}

static const char *generic_refusal(const function *caller, const function *callee,
                                   const weir_op *call) {
  if (callee->is_recursive) return "the callee is recursive";
  if (!caller->methods || caller->methods != callee->methods)
    return "the dialect does not support inlining";
  if (weir_op_parent(caller->op) != weir_op_parent(callee->op))
    return "the callee is in another symbol table";
  const weir_type *type = weir_attr_type(weir_op_attr(callee->op, "function_type"));
  if (!weir_values_have_types(weir_op_operands(call), weir_function_inputs(type)) ||
      !weir_values_have_types(weir_op_results(call), weir_function_results(type)))
    return "its types are not the callee's";
  return NULL;
}

static weir_status refuse(const weir_call_site *site) {
  if (!site->is_required) return WEIR_OK;
  weir_op_error(site->call, "to %s cannot be inlined: %s",
                weir_attr_text(weir_op_attr(site->call, "callee")), site->refusal);
  weir_op_note(site->callee, "the callee is here");
  return WEIR_FAILED;
}

// Leaves only the sites that have no refusal.
static weir_status drop_refused(function *caller) {
  size_t count = 0;
  for (size_t i = 0; i < caller->sites.count; i++) {
    if (!caller->sites.at[i].refusal) caller->sites.at[count++] = caller->sites.at[i];
    else if (refuse(&caller->sites.at[i]) != WEIR_OK) return WEIR_FAILED;
  }
  caller->sites.count = count;
  return WEIR_OK;
}

static weir_status decide(inliner *in, function *caller) {
  caller->is_decided = true;
  weir_push(in->pass->arena, &in->decided, caller);
  for (size_t i = 0; i < caller->sites.count; i++) {
    weir_call_site *site = &caller->sites.at[i];
    function *callee = function_of(in, site->callee);
    site->refusal = generic_refusal(caller, callee, site->call);
    if (site->refusal) continue;
    if (prepare_callee(in, callee) != WEIR_OK) return WEIR_FAILED;
    site->facts = callee->facts;
    if (callee->needs_blocks &&
        !weir_region_has_free_blocks(weir_block_region(weir_op_block(site->call))))
      site->refusal = "the callee has several blocks, and the region of the call takes no more";
  }
  if (drop_refused(caller) != WEIR_OK) return WEIR_FAILED;
  if (caller->sites.count && caller->methods->prepare_caller &&
      (caller->methods->prepare_caller(caller->op, in->pass->arena, caller->sites.at,
                                       caller->sites.count) != WEIR_OK ||
       drop_refused(caller) != WEIR_OK))
    return WEIR_FAILED;
  for (size_t i = 0; i < caller->sites.count; i++)
    weir_id_map_put(in->pass->arena, &in->callees, weir_op_id(caller->sites.at[i].call),
                    function_of(in, caller->sites.at[i].callee));
  return WEIR_OK;
}

static weir_status decide_from(inliner *in, function *root) {
  WEIR_VECTOR(function *) stack = {0};
  enter(in, root);
  weir_push(in->pass->arena, &stack, root);
  while (stack.count) {
    function *caller = stack.at[stack.count - 1];
    if (caller->next_site == caller->sites.count) {
      if (decide(in, weir_pop(&stack)) != WEIR_OK) return WEIR_FAILED;
      continue;
    }
    function *callee = function_of(in, caller->sites.at[caller->next_site++].callee);
    if (callee->is_entered) {
      callee->is_recursive |= !callee->is_decided;
    } else if (weir_op_parent(callee->op) == weir_op_parent(root->op)) {
      enter(in, callee);
      weir_push(in->pass->arena, &stack, callee);
    }
  }
  return WEIR_OK;
}

// ---- A symbol table

static void keep(const weir_attr *symbol, void *data) {
  inliner *in = data;
  function *named = weir_map_get(&in->functions, WEIR_KEY(weir_symbol_lookup(in->table, symbol)));
  // What a function says about itself, as debug information does, is no reason to keep it.
  if (named && named->op != in->user) named->stays = true;
}

static void find_those_that_stay(inliner *in) {
  in->user = NULL;
  weir_op_for_each_symbol_use(in->table, keep, in);
  const weir_symbol_roots *roots = weir_roots_of(in->table);
  weir_for_each_op (symbol, weir_op_body(in->table)) {
    in->user = symbol;
    weir_op_for_each_symbol_use(symbol, keep, in);
    weir_for_each_op_within (op, symbol) {
      if (!callee_to_inline(in, op)) weir_op_for_each_symbol_use(op, keep, in);
    }
    if (weir_op_has_trait(symbol, WEIR_FUNCTION) && !weir_symbol_may_go(symbol, roots))
      function_of(in, symbol)->stays = true;
  }
}

static weir_status expand_table(inliner *in, weir_op *table) {
  in->table = table;
  in->functions = (weir_map){0};
  in->decided.count = 0;
  weir_erase_dead_symbols(in->pass->arena, table, WEIR_FUNCTION);
  weir_for_each_op (op, weir_op_body(table)) {
    if (!weir_op_has_trait(op, WEIR_FUNCTION)) continue;
    function *root = function_of(in, op);
    if (!root->is_entered && decide_from(in, root) != WEIR_OK) return WEIR_FAILED;
  }
  if (in->decided.count < 2) return WEIR_OK;
  find_those_that_stay(in);
  for (size_t i = 0; i < in->decided.count; i++)
    if (in->decided.at[i]->stays && expand(in, in->decided.at[i]) != WEIR_OK) return WEIR_FAILED;
  weir_erase_dead_symbols(in->pass->arena, table, WEIR_FUNCTION);
  return WEIR_OK;
}

static weir_status run(weir_pass *pass) {
  inliner in = {.pass = pass, .is_required = pass->def == &weir_inline_all_pass};
  in.scratch = weir_arena_create(pass->context);
  weir_op_vector tables = weir_symbol_tables_within(pass->arena, pass->root);
  weir_status status = WEIR_OK;
  for (size_t i = 0; i < tables.count && status == WEIR_OK; i++)
    status = expand_table(&in, tables.at[i]);
  weir_arena_destroy(in.scratch);
  return status;
}

static const weir_option growth_limit = {.name = "growth-limit",
                                         .kind = WEIR_OPTION_INT,
                                         .summary = "The most ops that may be copied in all.",
                                         .default_value = "2000000"};

const weir_pass_def weir_inline_pass = {
    .name = "inline",
    .summary = "Replaces calls by their callees' bodies, and erases functions left unused.",
    .options = {&growth_limit, 1},
    .run = run,
};

const weir_pass_def weir_inline_all_pass = {
    .name = "inline-all",
    .summary = "Like inline, but ignores hints against it and fails on a call that has to stay.",
    .options = {&growth_limit, 1},
    .run = run,
};
