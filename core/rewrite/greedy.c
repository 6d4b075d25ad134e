// The greedy driver: a worklist of ops, swept until a sweep changes nothing.
//
// To tell a loop from a long run, each op counts the rewrites in its own ancestry: an op that a
// rewrite makes or leaves behind has one more than the op that was rewritten. That count grows
// without bound only if the run does.
#include "rewrite/constant_pool.h"
#include "rewrite/fold.h"
#include "rewrite/rules/rules.h"
#include <weir/internal/cfg.h>

enum { QUEUED = WEIR_OP_ERASED << 1 };
/// An ancestry may be this long, and longer by two for each op that the input has.
enum { BASE_ANCESTRY_LIMIT = 10000 };
/// The patterns of this many last rewrites in an ancestry are named as the loop.
enum { LOOP_WINDOW = 64 };
/// Simplifying regions can enable one fold, which enables one more simplification, and so on. So it
/// ends after this many sweeps, or in small inputs after this many ops have been swept.
enum { SIMPLIFYING_SWEEPS = 16, SIMPLIFYING_VISITS = 1000000 };

typedef struct greedy_driver {
  weir_rewriter rewriter;
  weir_greedy_options options;
  weir_op_handles worklist;
  weir_constant_pool constants;
  weir_id_map ancestry;
  size_t ancestry_limit;
  uint32_t next_ancestry; ///< For the ops that are made now.
  WEIR_VECTOR(const char *) looping;
  bool has_changed;
} greedy_driver;

// ---- The worklist

static void enqueue(weir_rewriter *rewriter, weir_op *op) {
  greedy_driver *driver = (greedy_driver *)rewriter;
  weir_op_handle handle = weir_handle_of(op);
  uint8_t *flags = weir_op_flags(rewriter, handle.id);
  if (*flags & (QUEUED | WEIR_OP_ERASED)) return;
  *flags |= QUEUED;
  weir_push(rewriter->arena, &driver->worklist, handle);
}

static uint32_t *ancestry_of(greedy_driver *driver, uint32_t id) {
  return WEIR_ID_SLOT(uint32_t, driver->rewriter.arena, &driver->ancestry, id);
}

static void on_created(weir_rewriter *rewriter, weir_op *op) {
  greedy_driver *driver = (greedy_driver *)rewriter;
  *ancestry_of(driver, weir_op_id(op)) = driver->next_ancestry;
  enqueue(rewriter, op);
}

static void on_erasing(weir_rewriter *rewriter, weir_op *op) {
  weir_values operands = weir_op_all_operands(op);
  for (size_t i = 0; i < operands.count; i++) {
    weir_op *definition = operands.at[i] ? weir_value_op(operands.at[i]) : NULL;
    if (definition) enqueue(rewriter, definition);
  }
}

static weir_status replace(weir_rewriter *rewriter, weir_op *op, const weir_values *replacements) {
  weir_values results = replacements ? WEIR_NO_VALUES : weir_op_results(op);
  for (size_t i = 0; i < results.count; i++) {
    weir_use *use = weir_value_first_use(results.at[i]);
    if (!use) continue;
    weir_rewrite_event erasure = {weir_running_pattern_name(rewriter), weir_op_name(op),
                                  weir_op_location(op)};
    return weir_report_erased_in_use(rewriter->context, &erasure, weir_use_op(use));
  }
  return weir_replace_at_once(op, replacements);
}

// ---- Loops

static void suspect(greedy_driver *driver, const char *name) {
  for (size_t i = 0; i < driver->looping.count; i++)
    if (strcmp(driver->looping.at[i], name) == 0) return;
  weir_push(driver->rewriter.arena, &driver->looping, name);
}

static weir_status report_loop(greedy_driver *driver, weir_location location) {
  weir_text_buffer names = {.arena = driver->rewriter.arena};
  size_t count = driver->looping.count;
  for (size_t i = 0; i < count; i++) {
    const char *separator = i + 1 == count ? " and " : ", ";
    weir_append_format(&names, "%s'%s'", i ? separator : "", driver->looping.at[i]);
  }
  return weir_error(driver->rewriter.context, location, "rewriting does not end: %s %s %s",
                    count == 1 ? "pattern" : "patterns", names.at,
                    count == 1 ? "applies to its own result" : "undo each other");
}

/// Accounts for a rewrite by `candidate`, or with NULL for a fold.
static weir_status count_rewrite(greedy_driver *driver, uint32_t id, weir_location location,
                                 weir_candidate *candidate) {
  size_t ancestry = *ancestry_of(driver, id) = driver->next_ancestry;
  driver->has_changed = true;
  if (ancestry + LOOP_WINDOW < driver->ancestry_limit) return WEIR_OK;
  suspect(driver, candidate ? weir_candidate_name(driver->rewriter.arena, candidate) : "fold");
  return ancestry < driver->ancestry_limit ? WEIR_OK : report_loop(driver, location);
}

// ---- One op

static weir_status apply_pattern(greedy_driver *driver, weir_op *op, weir_candidate *candidate) {
  // A copy, so that it outlasts changes to the op.
  weir_value *few[8];
  weir_values operands = weir_op_all_operands(op);
  weir_value **copy = few;
  if (operands.count > WEIR_COUNT_OF(few))
    copy = WEIR_NEW(weir_rewriter_scratch(&driver->rewriter), weir_value *, operands.count);
  for (size_t i = 0; i < operands.count; i++) copy[i] = operands.at[i];
  weir_attempt attempt = {.match = {.op = op, .operands = {copy, weir_op_operands(op).count}},
                          .converted = {copy, operands.count}};
  return weir_rewriter_apply(&driver->rewriter, candidate, &attempt);
}

static weir_status rewrite(greedy_driver *driver, weir_op_handle handle) {
  weir_op *op = handle.op;
  weir_location location = weir_op_location(op);
  const uint32_t *ancestry = WEIR_ID_FIND(uint32_t, &driver->ancestry, handle.id);
  driver->next_ancestry = (ancestry ? *ancestry : 0) + 1;

  const weir_candidates *candidates = weir_candidates_for(&driver->rewriter.patterns, op);
  bool folds = !driver->options.no_folding && !weir_op_has_trait(op, WEIR_CONSTANT);
  weir_status status = folds ? weir_fold(&driver->rewriter, op) : WEIR_NO_MATCH;
  weir_candidate *tried = NULL;
  uint64_t kinds = status == WEIR_NO_MATCH && candidates->count ? weir_operand_kinds(op) : 0;
  for (size_t i = 0; status == WEIR_NO_MATCH && i < candidates->count; i++) {
    tried = candidates->at[i];
    if (tried->required_kinds & ~kinds) continue;
    status = apply_pattern(driver, op, tried);
  }
  if (status != WEIR_OK) return status == WEIR_NO_MATCH ? WEIR_OK : status;
  return count_rewrite(driver, handle.id, location, tried);
}

static bool is_inside(const weir_op *op, const weir_op *root) {
  do op = weir_op_parent(op);
  while (op && op != root);
  return op != NULL;
}

static weir_status visit(greedy_driver *driver, weir_op_handle handle) {
  weir_rewriter *rewriter = &driver->rewriter;
  if (!weir_handle_is_live(rewriter, handle) || !is_inside(handle.op, rewriter->root))
    return WEIR_OK;
  if (weir_op_is_dead(handle.op)) {
    // Patterns may ask how many uses a value has.
    driver->has_changed |= rewriter->patterns.all.count > 0;
    return weir_op_erase(handle.op);
  }
  if (!driver->options.no_folding && weir_op_has_trait(handle.op, WEIR_CONSTANT)) {
    weir_pool_constant(rewriter, &driver->constants, handle.op);
    if (!weir_handle_is_live(rewriter, handle)) return WEIR_OK;
  }
  return rewrite(driver, handle);
}

// ---- Sweeps

static weir_status drain(greedy_driver *driver) {
  while (driver->worklist.count) {
    weir_op_handle handle = weir_pop(&driver->worklist);
    *weir_op_flags(&driver->rewriter, handle.id) &= (uint8_t)~QUEUED;
    size_t waiting = driver->worklist.count;
    if (visit(driver, handle) != WEIR_OK) return WEIR_FAILED;
    weir_reverse_from(&driver->worklist, waiting);
    weir_rewriter_reset_scratch(&driver->rewriter);
  }
  return WEIR_OK;
}

static void simplify_regions(greedy_driver *driver) {
  weir_op *root = driver->rewriter.root;
  // The next op is found afterwards, since it may have been in a block that is gone.
  for (weir_op *op = root; op; op = weir_op_next_within(op, root)) {
    size_t count = weir_op_has_trait(op, WEIR_UNREGISTERED) ? 0 : weir_op_region_count(op);
    for (size_t i = 0; i < count; i++)
      driver->has_changed |= weir_simplify_region(weir_op_region(op, i));
  }
}

static weir_status run(weir_rewriter *rewriter) {
  greedy_driver *driver = (greedy_driver *)rewriter;
  size_t sweeps = 0, visits = 0;
  do {
    driver->has_changed = false;
    size_t waiting = driver->worklist.count;
    weir_for_each_op_within (op, rewriter->root) enqueue(rewriter, op);
    weir_reverse_from(&driver->worklist, waiting);
    if (!driver->ancestry_limit)
      driver->ancestry_limit = BASE_ANCESTRY_LIMIT + 2 * driver->worklist.count;
    visits += driver->worklist.count;
    if (drain(driver) != WEIR_OK) return WEIR_FAILED;
    bool has_budget = ++sweeps <= SIMPLIFYING_SWEEPS || visits <= SIMPLIFYING_VISITS;
    if (driver->options.simplify_regions && has_budget) simplify_regions(driver);
  } while (driver->has_changed);
  return WEIR_OK;
}

weir_status weir_apply_patterns(weir_op *root, const weir_patterns *patterns,
                                const weir_greedy_options *options) {
  static const weir_driver_hooks hooks = {run, replace, on_created, enqueue, on_erasing};
  greedy_driver driver = {.rewriter = {.hooks = &hooks, .root = root, .pattern_set = patterns}};
  if (options) driver.options = *options;
  driver.rewriter.data = driver.options.data;
  return weir_rewriter_run(&driver.rewriter);
}

// ---- One sweep, over the ops that were there at the start

static weir_status run_once(weir_rewriter *rewriter) {
  greedy_driver *driver = (greedy_driver *)rewriter;
  weir_for_each_op_within (op, rewriter->root)
    if (weir_candidates_for(&rewriter->patterns, op)->count) enqueue(rewriter, op);
  for (size_t i = 0; i < driver->worklist.count; i++) {
    weir_op_handle handle = driver->worklist.at[i];
    if (weir_handle_is_live(rewriter, handle) && rewrite(driver, handle)) return WEIR_FAILED;
    weir_rewriter_reset_scratch(rewriter);
  }
  return WEIR_OK;
}

static void ignore(weir_rewriter *rewriter, weir_op *op) { (void)rewriter, (void)op; }

weir_status weir_apply_patterns_once(weir_op *root, const weir_patterns *patterns, void *data) {
  static const weir_driver_hooks hooks = {run_once, replace, ignore, ignore, NULL};
  greedy_driver driver = {
      .rewriter = {.hooks = &hooks, .root = root, .pattern_set = patterns, .data = data},
      .options = {.no_folding = true},
      .ancestry_limit = SIZE_MAX};
  return weir_rewriter_run(&driver.rewriter);
}
