// inline and inline-all.
//
// A depth-first walk of the call graph expands each function after its callees, so a body is copied
// only once it is final. A function that the walk meets again while still inside it is recursive
// and is never copied, which breaks every cycle.
#include "symbols.h"
#include <inttypes.h>
#include <weir/internal/cfg.h>
#include <weir/internal/inline.h>
#include <weir/passes.h>

typedef struct function {
  weir_op *op;
  const weir_inlining *methods;
  WEIR_VECTOR(weir_call_site) sites;
  size_t next_site;
  bool is_entered, is_final, is_recursive;
  uint64_t size; // 0 until it is prepared as a callee.
  const void *facts;
} function;

typedef struct inliner {
  weir_pass *pass;
  weir_arena *scratch;
  bool is_required;
  weir_map functions;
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
  if (callee->size) return WEIR_OK;
  if (callee->methods->prepare_callee &&
      callee->methods->prepare_callee(callee->op, in->pass->arena, &callee->facts) != WEIR_OK)
    return WEIR_FAILED;
  // An op with very many operands takes the memory of many ops.
  weir_for_each_op_within (op, callee->op) {
    callee->size += 1 + (weir_op_all_operands(op).count + weir_op_successor_count(op)) / 4;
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
  return weir_inlining_obstacle(call, callee->op);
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

static weir_status choose_sites(inliner *in, function *caller) {
  for (size_t i = 0; i < caller->sites.count; i++) {
    weir_call_site *site = &caller->sites.at[i];
    function *callee = function_of(in, site->callee);
    site->refusal = generic_refusal(caller, callee, site->call);
    if (!site->refusal && prepare_callee(in, callee) != WEIR_OK) return WEIR_FAILED;
  }
  if (drop_refused(caller) != WEIR_OK) return WEIR_FAILED;
  if (!caller->sites.count || !caller->methods->prepare_caller) return WEIR_OK;

  for (size_t i = 0; i < caller->sites.count; i++)
    caller->sites.at[i].facts = function_of(in, caller->sites.at[i].callee)->facts;
  if (caller->methods->prepare_caller(caller->op, in->pass->arena, caller->sites.at,
                                      caller->sites.count) != WEIR_OK)
    return WEIR_FAILED;
  return drop_refused(caller);
}

static weir_status check_growth(inliner *in, const function *caller) {
  int64_t limit = weir_pass_int(in->pass, "growth-limit");
  for (size_t i = 0; i < caller->sites.count; i++) {
    in->copied += function_of(in, caller->sites.at[i].callee)->size;
    if ((int64_t)in->copied > limit)
      return weir_op_error(caller->sites.at[i].call,
                           "takes inlining past its growth-limit of %" PRId64 " copied ops", limit);
  }
  return WEIR_OK;
}

static weir_status expand(inliner *in, function *caller) {
  caller->is_final = true;
  if (choose_sites(in, caller) != WEIR_OK || check_growth(in, caller) != WEIR_OK)
    return WEIR_FAILED;
  if (!caller->sites.count) return WEIR_OK;
  for (size_t i = caller->sites.count; i-- > 0;) {
    const weir_call_site *site = &caller->sites.at[i];
    if (weir_inline_call(in->scratch, site->call, site->callee, caller->methods) != WEIR_OK)
      return WEIR_FAILED;
    weir_arena_reset(in->scratch);
  }
  weir_simplify_region(weir_op_region(caller->op, 0));
  if (!caller->methods->finish_caller) return WEIR_OK;
  return caller->methods->finish_caller(caller->op, in->scratch);
}

static weir_status expand_from(inliner *in, function *root) {
  WEIR_VECTOR(function *) stack = {0};
  enter(in, root);
  weir_push(in->pass->arena, &stack, root);
  while (stack.count) {
    function *caller = stack.at[stack.count - 1];
    if (caller->next_site == caller->sites.count) {
      if (expand(in, weir_pop(&stack)) != WEIR_OK) return WEIR_FAILED;
      continue;
    }
    function *callee = function_of(in, caller->sites.at[caller->next_site++].callee);
    if (callee->is_entered) {
      callee->is_recursive |= !callee->is_final;
    } else if (weir_op_parent(callee->op) == weir_op_parent(root->op)) {
      enter(in, callee);
      weir_push(in->pass->arena, &stack, callee);
    }
  }
  return WEIR_OK;
}

static weir_status expand_table(inliner *in, weir_op *table) {
  in->functions = (weir_map){0};
  weir_erase_dead_symbols(in->pass->arena, table, WEIR_FUNCTION);
  weir_for_each_op (op, weir_op_body(table)) {
    if (!weir_op_has_trait(op, WEIR_FUNCTION)) continue;
    function *root = function_of(in, op);
    if (!root->is_entered && expand_from(in, root) != WEIR_OK) return WEIR_FAILED;
  }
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
