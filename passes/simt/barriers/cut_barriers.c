// simt-cut-barriers: puts a loop over the workgroup's gangs around each phase of a kernel.
#include "barriers/phases.h"
#include <weir/internal/cfg.h>
#include <weir/internal/simt_passes.h>
#include <weir/rewrite.h>

// The arguments of the header of a loop over gangs. The second is the earliest position at which
// any gang so far waits, and is not used in lockstep.
enum { GANG, EARLIEST };

static weir_builder builder_at(const weir_phases *p, weir_block *block) {
  return weir_builder_at_end(block, weir_op_location(p->kernel));
}

static void open_loop(const weir_phases *p, weir_phase *phase) {
  weir_region *region = weir_op_region(p->kernel, 0);
  phase->preheader = weir_block_create(region, phase->entry);
  phase->header = weir_block_create(region, phase->entry);
  weir_builder b = builder_at(p, phase->preheader);
  weir_values args = weir_block_args(phase->entry);
  for (size_t i = 0; i < args.count; i++)
    weir_value_replace_uses(
        args.at[i], weir_block_add_arg(phase->preheader, weir_value_type(args.at[i]), b.location));
  weir_block_keep_args(phase->entry, WEIR_NO_VALUES);

  weir_value *initial[] = {[GANG] = weir_llvm_i32(&b, 0), [EARLIEST] = NULL};
  initial[EARLIEST] = weir_llvm_i32(&b, INT32_MAX);
  for (size_t i = 0; i < WEIR_COUNT_OF(initial); i++)
    weir_block_add_arg(phase->header, weir_int_type(&b, 32), b.location);
  weir_llvm_jump(&b, phase->header, (weir_values){initial, WEIR_COUNT_OF(initial)});
}

static void bind_gang_ids(const weir_phases *p) {
  weir_for_each_op_within (op, p->kernel) {
    weir_phase *phase = weir_phase_of(p, weir_op_block(op));
    bool is_gang_id = weir_op_is(op, &weir_simt_gang_id_op);
    if (phase && (is_gang_id || !weir_op_has_trait(op, WEIR_PURE | WEIR_TERMINATOR)))
      phase->has_work = true;
    if (!is_gang_id) continue;
    weir_builder b = weir_builder_before(op);
    weir_replace(&b, op, weir_block_arg(phase->header, GANG));
  }
}

// Goes on with the next gang, or after the last to `done`.
static void advance(const weir_phases *p, weir_builder *b, const weir_phase *phase,
                    weir_value *earliest, weir_successor done) {
  weir_value *next = weir_llvm_add_imm(b, weir_block_arg(phase->header, GANG), 1);
  weir_value *has_more = weir_llvm_icmp_imm(b, WEIR_LLVM_ULT, next, p->layout.gangs);
  weir_llvm_cond_br(b, has_more, (weir_successor){phase->header, WEIR_VALUES(next, earliest)},
                    done);
}

// ---- In lockstep, the last gang's exit is everyone's

static void close_plain_loop(const weir_phases *p, const weir_phase *phase, weir_block *end) {
  weir_builder b = builder_at(p, phase->header);
  weir_llvm_jump(&b, phase->entry, WEIR_NO_VALUES);
  for (size_t i = 0; i < phase->exits.count; i++) {
    const weir_phase_exit *exit = &phase->exits.at[i];
    weir_successor done = {exit->target ? exit->target->preheader : end,
                           weir_op_successor(exit->op, 0).args};
    weir_builder_move_before(&b, exit->op);
    if (phase->has_work) advance(p, &b, phase, weir_block_arg(phase->header, EARLIEST), done);
    else weir_llvm_br(&b, done);
    weir_op_erase(exit->op);
  }
}

// ---- Out of lockstep, control goes down the schedule, and enters each phase at which the earliest
// gangs wait. At a latch it goes back to the loop's header in the same way. A switch over all
// phases would make one loop of the whole kernel, which takes LLVM quadratic time.

typedef struct scheduler {
  const weir_phases *p;
  int64_t positions; // The slot with each gang's.
  weir_block
      *onward; // Tests the next position. Its argument is the earliest at which a gang waits.
} scheduler;

static weir_block *block_with_position(weir_block *before) {
  weir_block *block = weir_block_create(weir_block_region(before), before);
  const weir_op *kernel = weir_block_parent(block);
  weir_block_add_arg(block, weir_integer_type(weir_op_context(kernel), 32),
                     weir_op_location(kernel));
  return block;
}

// Puts a test ahead of the others, which runs `phase` if the earliest gangs wait at `node`.
static void test_position(scheduler *s, const weir_node *node, const weir_phase *phase,
                          weir_block *otherwise) {
  s->onward = block_with_position(node == phase->node ? phase->preheader : s->onward);
  weir_builder b = builder_at(s->p, s->onward);
  weir_values earliest = weir_block_args(s->onward);
  weir_llvm_cond_br(&b, weir_llvm_icmp_imm(&b, WEIR_LLVM_EQ, earliest.at[0], node->position),
                    (weir_successor){phase->preheader, earliest},
                    (weir_successor){otherwise, earliest});
}

static weir_value *position_address(const scheduler *s, weir_builder *b, const weir_phase *phase) {
  return weir_slot_address(b, s->positions, weir_int_type(b, 32),
                           weir_block_arg(phase->header, GANG));
}

static void advance_from(const scheduler *s, weir_builder *b, const weir_phase *phase,
                         weir_value *position) {
  weir_value *earliest = weir_llvm_umin(b, weir_block_arg(phase->header, EARLIEST), position);
  advance(s->p, b, phase, earliest, (weir_successor){s->onward, {&earliest, 1}});
}

static void close_selective_loop(const scheduler *s, const weir_phase *phase) {
  weir_builder b = builder_at(s->p, phase->header);
  if (phase == s->p->all.at[0]) {
    weir_llvm_jump(&b, phase->entry, WEIR_NO_VALUES);
  } else {
    weir_block *elsewhere = weir_llvm_next_block(&b);
    weir_value *position =
        weir_llvm_load_unaligned(&b, weir_int_type(&b, 32), position_address(s, &b, phase));
    weir_value *waits_here =
        weir_llvm_icmp(&b, WEIR_LLVM_EQ, position, weir_block_arg(phase->preheader, 0));
    weir_llvm_branch(&b, waits_here, phase->entry, elsewhere);
    weir_builder_move_to_end(&b, elsewhere);
    advance_from(s, &b, phase, position);
  }
  for (size_t i = 0; i < phase->exits.count; i++) {
    const weir_phase_exit *exit = &phase->exits.at[i];
    weir_builder_move_before(&b, exit->op);
    weir_value *position = weir_llvm_i32(&b, exit->position);
    weir_llvm_store_unaligned(&b, position, position_address(s, &b, phase));
    advance_from(s, &b, phase, position);
    weir_op_erase(exit->op);
  }
}

static void schedule_phases(weir_phases *p, weir_block *end) {
  weir_builder b = builder_at(p, block_with_position(end));
  weir_llvm_jump(&b, end, WEIR_NO_VALUES);
  scheduler s = {p, weir_reserve_slot(p, weir_int_type(&b, 32)), b.block};
  for (size_t i = 1; i < p->all.count; i++)
    weir_block_add_arg(p->all.at[i]->preheader, weir_int_type(&b, 32), b.location);
  weir_node_vector nodes = p->shapes->schedule->nodes;
  weir_block **after = WEIR_NEW(p->arena, weir_block *, nodes.count); // By position.
  for (size_t i = nodes.count - 1; --i > 0;) {
    const weir_node *node = nodes.at[i], *start = node->block ? node : node->loop->header;
    const weir_phase *phase = weir_phase_of(p, start->block);
    if (phase->node != start) continue;
    after[i] = s.onward;
    if (node == start) close_selective_loop(&s, phase);
    // A loop that no gang enters is skipped whole, so that its header stays its only entry.
    if (phase != p->all.at[0])
      test_position(&s, node, phase, after[weir_is_header(node) ? node->loop->latch->position : i]);
  }
}

// ---- The pass

static weir_status run(weir_pass *pass) {
  weir_op *kernel = pass->root;
  weir_region *region = weir_op_region(kernel, 0);
  weir_phases p = {.arena = pass->arena, .kernel = kernel, .layout = weir_simt_layout_of(kernel)};
  if (!p.layout.lanes) return weir_op_error(kernel, "is not widened; run --simt-widen first");
  if (!p.layout.gangs) return WEIR_OK;
  weir_simplify_region(region);
  if (weir_find_phases(&p)) return WEIR_FAILED;
  weir_carry_values(&p);

  weir_builder b = builder_at(&p, weir_block_create(region, NULL));
  weir_simt_return(&b);
  for (size_t i = 0; i < p.all.count; i++) open_loop(&p, p.all.at[i]);
  weir_op_set_successor(weir_block_last_op(weir_op_body(kernel)), 0,
                        (weir_successor){.block = p.all.at[0]->preheader});
  bind_gang_ids(&p);
  if (!p.in_lockstep) schedule_phases(&p, b.block);
  for (size_t i = 0; p.in_lockstep && i < p.all.count; i++)
    close_plain_loop(&p, p.all.at[i], b.block);

  if (weir_check_scratch_size(kernel, p.layout.scratch_size)) return WEIR_FAILED;
  weir_simplify_region(region);
  p.layout.gangs = 0;
  weir_simt_set_layout(kernel, p.layout);
  return WEIR_OK;
}

const weir_pass_def weir_simt_cut_barriers_pass = {
    .name = "simt-cut-barriers",
    .summary = "Runs each stretch of a widened kernel between barriers for all gangs in turn.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
