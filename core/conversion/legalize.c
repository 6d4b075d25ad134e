// The conversion driver's main loop. Each op of the input is legalized in turn, and with it, depth
// first, whatever its pattern made or changed.
#include "conversion/driver.h"

/// Patterns that are `recursive` may build on their own work this many times.
enum { MAX_STEPS = 100000 };

// ---- What patterns do

static void enqueue(weir_rewriter *rewriter, weir_op *op) {
  weir_converter *converter = (weir_converter *)rewriter;
  if (converter->is_quiet) return;
  weir_op_handle handle = weir_handle_of(op);
  uint8_t *flags = weir_op_flags(rewriter, handle.id);
  if (*flags & (WEIR_OP_GONE | WEIR_OP_QUEUED | WEIR_OP_EXEMPT)) return;
  *flags |= WEIR_OP_QUEUED;
  weir_push(rewriter->arena, &converter->pending, handle);
}

// ---- One op

static void note_refusal(weir_converter *converter, weir_candidate *candidate, const char *reason) {
  weir_arena *arena = converter->rewriter.arena;
  if (!reason) reason = "it gave no reason";
  weir_push(arena, &converter->refusals, (weir_refusal){candidate, reason});
  if (weir_is_tracing(converter))
    weir_trace(converter, 1, "pattern '%s' declined: %s", weir_candidate_name(arena, candidate),
               reason);
}

static weir_status try_pattern(weir_converter *converter, weir_candidate *candidate,
                               weir_attempt *attempt) {
  weir_rewriter *rewriter = &converter->rewriter;
  if (candidate->active && !candidate->pattern->recursive) {
    note_refusal(converter, candidate, "its own rewrite led here, so this is a cycle");
    return WEIR_NO_MATCH;
  }
  weir_op_handle handle = weir_handle_of(attempt->match.op);
  weir_step step = {candidate, weir_op_name(handle.op), weir_op_location(handle.op),
                    converter->pending.count};
  weir_status status = weir_rewriter_apply(rewriter, candidate, attempt);
  if (status == WEIR_NO_MATCH) {
    const char *reason = rewriter->reason ? rewriter->reason : rewriter->type_reason;
    note_refusal(converter, candidate, rewriter->was_vetoed ? "it was held back" : reason);
    return status;
  }
  if (weir_is_tracing(converter))
    weir_trace(converter, 1, "pattern '%s' %s", weir_candidate_name(rewriter->arena, candidate),
               status == WEIR_OK ? "applied" : "failed");
  if (status != WEIR_OK) return status;

  if (!(*weir_op_flags(rewriter, handle.id) & WEIR_OP_GONE)) enqueue(rewriter, handle.op);
  weir_reverse_from(&converter->pending, step.pending_before);
  weir_push(rewriter->arena, &converter->steps, step);
  candidate->active++;
  if (converter->steps.count <= MAX_STEPS) return WEIR_OK;
  rewriter->is_broken = true;
  return weir_error(rewriter->context, step.location,
                    "rewriting does not end: pattern '%s' applies to its own result",
                    weir_candidate_name(rewriter->arena, candidate));
}

/// Returns whether a pattern applied.
static bool rewrite(weir_converter *converter, weir_op *op, weir_legality legality) {
  weir_rewriter *rewriter = &converter->rewriter;
  bool must_go = legality == WEIR_ILLEGAL || converter->mode == WEIR_FULL;
  rewriter->wants_reasons = must_go || weir_is_tracing(converter);
  converter->refusals.count = 0;
  const weir_candidates *candidates = weir_candidates_for(&rewriter->patterns, op);
  weir_attempt attempt = {.match = {.op = op}};
  const char *type_refusal = candidates->count ? weir_convert_operands(converter, &attempt) : NULL;
  if (type_refusal && weir_is_tracing(converter)) weir_trace(converter, 1, "%s", type_refusal);

  for (size_t i = 0; !type_refusal && i < candidates->count; i++) {
    weir_status status = try_pattern(converter, candidates->at[i], &attempt);
    converter->has_failed |= status == WEIR_FAILED;
    if (status != WEIR_NO_MATCH) return status == WEIR_OK;
    converter->had_veto |= rewriter->was_vetoed;
    must_go &= !rewriter->was_vetoed;
  }
  if (!must_go) return false;
  if (weir_is_tracing(converter)) weir_trace(converter, 1, "failed to legalize");
  *weir_flags_of(converter, op) |= WEIR_OP_FAILED;
  if (converter->mode != WEIR_ANALYSIS) weir_record_failure(converter, op, legality, type_refusal);
  return false;
}

/// Returns whether the op is legal or has been rewritten.
static bool visit(weir_converter *converter, weir_op_handle handle) {
  uint8_t *flags = weir_op_flags(&converter->rewriter, handle.id);
  *flags &= (uint8_t)~(WEIR_OP_QUEUED | WEIR_OP_FAILED);
  if (*flags & (WEIR_OP_GONE | WEIR_OP_EXEMPT)) return true;
  weir_op *op = handle.op;
  if (op == converter->rewriter.root) return true;

  if (weir_op_is(op, &weir_builtin_cast_op))
    weir_push(converter->rewriter.arena, &converter->casts, (weir_cast){.handle = handle});
  weir_legality legality = weir_legality_of(converter, op);
  if (weir_is_tracing(converter)) weir_trace_visit(converter, op, legality);
  if (legality == WEIR_RECURSIVELY_LEGAL) {
    weir_for_each_op_within (inner, op) *weir_flags_of(converter, inner) |= WEIR_OP_EXEMPT;
  }
  if (legality == WEIR_LEGAL || legality == WEIR_RECURSIVELY_LEGAL) return true;
  return rewrite(converter, op, legality);
}

static void end_finished_steps(weir_converter *converter) {
  while (converter->steps.count &&
         converter->steps.at[converter->steps.count - 1].pending_before >= converter->pending.count)
    weir_pop(&converter->steps).candidate->active--;
}

/// Returns whether the op and all that it led to are legal.
static bool legalize(weir_converter *converter, weir_op_handle handle) {
  bool is_legal = true;
  for (;; handle = weir_pop(&converter->pending)) {
    is_legal &= visit(converter, handle);
    weir_rewriter_reset_scratch(&converter->rewriter);
    end_finished_steps(converter);
    if (!converter->pending.count || converter->rewriter.is_broken) return is_legal;
  }
}

// ---- The order of the input

static void list_contents(weir_converter *converter, weir_op_handles *order, const weir_op *op);

/// A handle with no op marks the end of an isolated op, where sweeping disturbs no one.
static void list_block(weir_converter *converter, weir_op_handles *order, const weir_block *block) {
  weir_rewriter *rewriter = &converter->rewriter;
  bool is_reversed = converter->conversion->order == WEIR_LAST_TO_FIRST;
  for (weir_op *op = is_reversed ? weir_block_last_op(block) : weir_block_first_op(block); op;
       op = is_reversed ? weir_op_previous(op) : weir_op_next(op)) {
    weir_op_handle handle = weir_handle_of(op);
    *weir_op_flags(rewriter, handle.id) |= WEIR_OP_QUEUED;
    weir_push(rewriter->arena, order, handle);
    if (!weir_op_region_count(op)) continue;
    list_contents(converter, order, op);
    if (weir_op_has_trait(op, WEIR_ISOLATED))
      weir_push(rewriter->arena, order, (weir_op_handle){0});
  }
}

static void list_region(weir_converter *converter, weir_op_handles *order,
                        const weir_region *region) {
  const weir_block *entry = weir_region_entry(region);
  if (!weir_block_next(entry)) {
    if (entry) list_block(converter, order, entry);
    return;
  }
  weir_arena *arena = weir_arena_create(converter->rewriter.context);
  const weir_dominance *dominance = weir_dominance_compute(arena, region);
  weir_blocks reachable = weir_dominance_order(dominance);
  for (size_t i = 0; i < reachable.count; i++) list_block(converter, order, reachable.at[i]);
  weir_for_each_block (block, region)
    if (!weir_block_is_reachable(dominance, block)) list_block(converter, order, block);
  weir_arena_destroy(arena);
}

static void list_contents(weir_converter *converter, weir_op_handles *order, const weir_op *op) {
  for (size_t i = 0; i < weir_op_region_count(op); i++)
    list_region(converter, order, weir_op_region(op, i));
}

// ---- The whole

static void legalize_input(weir_converter *converter) {
  weir_op_handles order = {0};
  list_contents(converter, &order, converter->rewriter.root);
  if (converter->conversion->convert_root_blocks && weir_convert_root_blocks(converter) != WEIR_OK)
    converter->has_failed = converter->rewriter.is_broken = true;
  for (size_t i = 0; i < order.count && !converter->rewriter.is_broken; i++) {
    if (!order.at[i].op) weir_sweep(converter);
    else if (legalize(converter, order.at[i]) && converter->legalized)
      converter->legalized(converter->legalized_data, order.at[i].id);
  }
  weir_sweep(converter);
}

static weir_status run(weir_rewriter *rewriter) {
  weir_converter *converter = (weir_converter *)rewriter;
  converter->types = (weir_type_cache){
      .converter = converter->conversion->types, .arena = rewriter->arena, .data = rewriter->data};
  rewriter->types = &converter->types;
  legalize_input(converter);
  if (converter->backstage) weir_blocks_erase((weir_blocks){&converter->backstage, 1});
  if (weir_report_failures(converter) || converter->has_failed) return WEIR_FAILED;
  return converter->mode == WEIR_ANALYSIS ? WEIR_OK : weir_finish_casts(converter);
}

const weir_driver_hooks weir_conversion_hooks = {run, weir_retire, enqueue, enqueue, NULL};
