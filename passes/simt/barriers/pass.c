// simt-cut-barriers: puts a loop over the workgroup's gangs around each piece of a kernel.
#include "barriers/pieces.h"
#include <weir/internal/cfg.h>
#include <weir/internal/kernel_attrs.h>
#include <weir/internal/simt_passes.h>
#include <weir/rewrite.h>

// The arguments of a piece's `turn` block.
enum { GANG, LOWEST_RANK };

typedef struct scheduler {
  weir_division *d;
  // Out of lockstep: where each gang's rank is kept, and the block that runs the gangs of a rank.
  int64_t ranks;
  weir_block *dispatch;
} scheduler;

static void open_loop(const scheduler *s, weir_piece *piece) {
  weir_region *region = weir_op_region(s->d->kernel, 0);
  piece->start = weir_block_create(region, piece->entry);
  piece->turn = weir_block_create(region, piece->entry);
  weir_builder b = weir_builder_at_end(piece->start, weir_op_location(s->d->kernel));
  weir_values args = weir_block_args(piece->entry);
  for (size_t i = 0; i < args.count; i++)
    weir_value_replace_uses(
        args.at[i], weir_block_add_arg(piece->start, weir_value_type(args.at[i]), b.location));
  weir_block_keep_args(piece->entry, WEIR_NO_VALUES);

  weir_value *initial[] = {[GANG] = weir_llvm_i32(&b, 0), [LOWEST_RANK] = NULL};
  initial[LOWEST_RANK] = weir_llvm_i32(&b, INT32_MAX);
  for (size_t i = 0; i < WEIR_COUNT_OF(initial); i++)
    weir_block_add_arg(piece->turn, weir_int_type(&b, 32), b.location);
  weir_llvm_jump(&b, piece->turn, (weir_values){initial, WEIR_COUNT_OF(initial)});
}

static void bind_gang_ids(const weir_division *d) {
  weir_for_each_op_within (op, d->kernel) {
    weir_piece *piece = weir_piece_of(d, weir_op_block(op));
    bool is_gang_id = weir_op_is(op, &weir_simt_gang_id_op);
    if (piece && (is_gang_id || !weir_op_has_trait(op, WEIR_PURE | WEIR_TERMINATOR)))
      piece->has_work = true;
    if (!is_gang_id) continue;
    weir_builder b = weir_builder_before(op);
    weir_replace(&b, op, weir_block_arg(piece->turn, GANG));
  }
}

// Goes on with the next gang, or after the last to `done`.
static void advance(const scheduler *s, weir_builder *b, const weir_piece *piece,
                    weir_value *lowest, weir_successor done) {
  weir_value *next = weir_llvm_add_imm(b, weir_block_arg(piece->turn, GANG), 1);
  weir_value *has_more = weir_llvm_icmp_imm(b, WEIR_LLVM_ULT, next, s->d->gang_count);
  weir_llvm_cond_br(b, has_more, (weir_successor){piece->turn, WEIR_VALUES(next, lowest)}, done);
}

// ---- In lockstep

static void close_plain_loop(const scheduler *s, const weir_piece *piece, weir_block *end) {
  weir_builder b = weir_builder_at_end(piece->turn, weir_op_location(s->d->kernel));
  weir_llvm_jump(&b, piece->entry, WEIR_NO_VALUES);
  for (size_t i = 0; i < piece->exits.count; i++) {
    const weir_exit *exit = &piece->exits.at[i];
    weir_successor done = {exit->target ? exit->target->start : end,
                           weir_op_successor(exit->op, 0).args};
    weir_builder_move_before(&b, exit->op);
    if (piece->has_work) advance(s, &b, piece, weir_block_arg(piece->turn, LOWEST_RANK), done);
    else weir_llvm_br(&b, done);
    weir_op_erase(exit->op);
  }
}

// ---- Out of lockstep

static weir_value *rank_address(const scheduler *s, weir_builder *b, const weir_piece *piece) {
  return weir_slot_address(b, s->ranks, weir_int_type(b, 32), weir_block_arg(piece->turn, GANG));
}

static void advance_with_rank(const scheduler *s, weir_builder *b, const weir_piece *piece,
                              weir_value *rank) {
  weir_value *lowest = weir_llvm_umin(b, weir_block_arg(piece->turn, LOWEST_RANK), rank);
  advance(s, b, piece, lowest, (weir_successor){s->dispatch, {&lowest, 1}});
}

static void close_ranked_loop(const scheduler *s, const weir_piece *piece) {
  weir_builder b = weir_builder_at_end(piece->turn, weir_op_location(s->d->kernel));
  if (piece == s->d->pieces.at[0]) {
    weir_llvm_jump(&b, piece->entry, WEIR_NO_VALUES);
  } else {
    weir_block *elsewhere = weir_llvm_next_block(&b);
    weir_value *rank =
        weir_llvm_load_unaligned(&b, weir_int_type(&b, 32), rank_address(s, &b, piece));
    weir_llvm_branch(&b, weir_llvm_icmp(&b, WEIR_LLVM_EQ, rank, weir_block_arg(s->dispatch, 0)),
                     piece->entry, elsewhere);
    weir_builder_move_to_end(&b, elsewhere);
    advance_with_rank(s, &b, piece, rank);
  }
  for (size_t i = 0; i < piece->exits.count; i++) {
    const weir_exit *exit = &piece->exits.at[i];
    weir_builder_move_before(&b, exit->op);
    weir_value *rank = weir_llvm_i32(&b, exit->rank);
    weir_llvm_store_unaligned(&b, rank, rank_address(s, &b, piece));
    advance_with_rank(s, &b, piece, rank);
    weir_op_erase(exit->op);
  }
}

static void add_dispatch(scheduler *s, weir_block *end) {
  weir_division *d = s->d;
  s->dispatch = weir_block_create(weir_block_region(end), end);
  weir_builder b = weir_builder_at_end(s->dispatch, weir_op_location(d->kernel));
  s->ranks = weir_reserve_slot(d, weir_int_type(&b, 32));
  weir_int_vector ranks = {0};
  WEIR_VECTOR(weir_successor) cases = {0};
  for (size_t i = 1; i < d->pieces.count; i++) {
    // A gang that goes round a loop waits at its latch, for those that are still in the last turn.
    const weir_stop *stop = d->pieces.at[i]->stop;
    weir_push(d->arena, &ranks, stop->position);
    if (weir_is_header(stop)) weir_push(d->arena, &ranks, stop->loop->latch->position);
    while (cases.count < ranks.count)
      weir_push(d->arena, &cases, (weir_successor){.block = d->pieces.at[i]->start});
  }
  weir_llvm_switch(&b, weir_block_add_arg(s->dispatch, weir_int_type(&b, 32), b.location),
                   (weir_successor){.block = end}, WEIR_AS(weir_ints, ranks),
                   WEIR_AS(weir_successors, cases));
}

static void add_loops(weir_division *d) {
  scheduler s = {.d = d};
  weir_block *end = weir_block_create(weir_op_region(d->kernel, 0), NULL);
  weir_builder b = weir_builder_at_end(end, weir_op_location(d->kernel));
  weir_simt_return(&b);
  for (size_t i = 0; i < d->pieces.count; i++) open_loop(&s, d->pieces.at[i]);
  weir_op_set_successor(weir_block_last_op(weir_op_body(d->kernel)), 0,
                        (weir_successor){.block = d->pieces.at[0]->start});
  bind_gang_ids(d);
  if (!d->in_lockstep) add_dispatch(&s, end);
  for (size_t i = 0; i < d->pieces.count; i++) {
    if (d->in_lockstep) close_plain_loop(&s, d->pieces.at[i], end);
    else close_ranked_loop(&s, d->pieces.at[i]);
  }
}

static weir_status run(weir_pass *pass) {
  weir_op *kernel = pass->root;
  if (!weir_op_attr(kernel, WEIR_LANES_ATTR))
    return weir_op_error(kernel, "is not widened; run --simt-widen first");
  weir_division d = {.arena = pass->arena,
                     .kernel = kernel,
                     .gang_count = weir_kernel_number(kernel, WEIR_GANGS_ATTR),
                     .scratch_size = weir_kernel_number(kernel, WEIR_SCRATCH_SIZE_ATTR)};
  if (!d.gang_count) return WEIR_OK;
  weir_simplify_region(weir_op_region(kernel, 0));
  if (weir_divide_kernel(&d) != WEIR_OK) return WEIR_FAILED;
  weir_carry_values(&d);
  add_loops(&d);
  if (weir_check_scratch_size(kernel, d.scratch_size)) return WEIR_FAILED;
  weir_simplify_region(weir_op_region(kernel, 0));
  weir_kernel_set_number(kernel, WEIR_SCRATCH_SIZE_ATTR, d.scratch_size);
  weir_op_set_attr(kernel, WEIR_GANGS_ATTR, NULL);
  return WEIR_OK;
}

const weir_pass_def weir_simt_cut_barriers_pass = {
    .name = "simt-cut-barriers",
    .summary = "Runs each stretch of a widened kernel between barriers for all gangs in turn.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
