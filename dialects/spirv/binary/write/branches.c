// Writes branches, and the phis that stand for block arguments.
//
// A phi has one value for each predecessor, but one branch may reach a block by several edges with
// different arguments. Such a branch is preceded by a small construct that branches on the same
// value and merges those arguments in phis of its own, which is valid wherever the branch is.
#include "writer.h"

static bool passes_same_args(const weir_op *branch, size_t one, size_t other) {
  weir_values a = weir_op_successor(branch, one).args, b = weir_op_successor(branch, other).args;
  return memcmp((const void *)a.at, (const void *)b.at, a.count * sizeof(weir_value *)) == 0;
}

static void plan_edge(writer *w, const weir_op *branch, uint32_t index) {
  weir_successor successor = weir_op_successor(branch, index);
  if (!successor.args.count) return;
  block_plan *target = plan_of(w, successor.block), *source = plan_of(w, weir_op_block(branch));
  size_t count = target->predecessors.count;
  incoming *last = count ? &target->predecessors.at[count - 1] : NULL;
  if (!last || last->branch != branch) {
    weir_push(w->function_arena, &target->predecessors, (incoming){branch, index, 0, {0}});
    return;
  }
  if (passes_same_args(branch, last->successor, index)) return;
  weir_push(w->function_arena, &last->other_successors, index);
  if (last->first_choice) return;
  last->first_choice = w->next_id;
  w->next_id += (uint32_t)successor.args.count;
  if (!source->conflicts.count) source->exit_label = new_id(w);
  weir_push(w->function_arena, &source->conflicts, (conflict){target, count - 1});
}

/// Arguments that no branch passes are undefined.
static void plan_orphans(writer *w, const weir_block *block) {
  weir_values args = weir_block_args(block);
  for (size_t i = 0; i < args.count; i++)
    weir_writer_alias(
        w, args.at[i],
        weir_writer_constant_id(w, weir_spirv_undef_attr(w->ctx), weir_value_type(args.at[i])));
}

void weir_plan_blocks(writer *w) {
  weir_blocks blocks = WEIR_AS(weir_blocks, w->order);
  for (size_t i = 0; i < blocks.count; i++) {
    block_plan *plan = plan_of(w, blocks.at[i]);
    plan->label = plan->exit_label = new_id(w);
    if (i && !weir_block_first_edge(blocks.at[i])) plan_orphans(w, blocks.at[i]);
    const weir_op *branch = weir_block_last_op(blocks.at[i]);
    for (uint32_t edge = 0; edge < weir_op_successor_count(branch); edge++)
      plan_edge(w, branch, edge);
  }
}

static size_t begin_phi(writer *w, const weir_value *like, uint32_t id) {
  size_t start = weir_writer_begin(w, OP(PHI));
  put(w, weir_writer_type_id(w, weir_value_type(like)));
  put(w, id);
  return start;
}

void weir_write_phis(writer *w, const weir_block *block) {
  const block_plan *plan = plan_of(w, block);
  weir_values args = weir_block_args(block);
  for (uint32_t i = 0; i < args.count && plan->predecessors.count; i++) {
    uint32_t id = weir_writer_define(w, args.at[i]);
    const weir_op *copy = weir_phi_copy_of(args.at[i]);
    if (copy) weir_write_op_notes(w, id, copy);
    weir_write_line(w, BODY, weir_value_location(args.at[i]));
    size_t start = begin_phi(w, args.at[i], id);
    for (size_t from = 0; from < plan->predecessors.count; from++) {
      const incoming *edges = &plan->predecessors.at[from];
      if (edges->first_choice) put(w, edges->first_choice + i);
      else weir_put_phi_value(w, weir_op_successor(edges->branch, edges->successor).args.at[i]);
      put(w, plan_of(w, weir_op_block(edges->branch))->exit_label);
    }
    weir_writer_finish(w, start, BODY);
  }
}

static void put_case_literal(writer *w, const weir_op *branch, size_t successor) {
  weir_put_number(w, weir_value_type(weir_op_operand(branch, 0)),
                  weir_attr_int_at(weir_op_attr(branch, "literals"), successor - 1));
}

static void start_block(writer *w, uint32_t label) {
  w->sections[BODY].line = (weir_location){0};
  write_instruction(w, BODY, OP(LABEL), label);
}

/// Goes straight to `merge` for the first edge, and through a block of its own for each other one.
static void write_choice_branch(writer *w, const incoming *edges, uint32_t first_arm,
                                uint32_t merge) {
  bool is_switch = weir_op_is(edges->branch, &weir_spirv_switch_op);
  write_instruction(w, BODY, OP(SELECTION_MERGE), merge, WEIR_SPIRV_SELECTION_CONTROL_NONE);
  size_t start = weir_writer_begin(w, is_switch ? OP(SWITCH) : OP(BRANCH_CONDITIONAL));
  weir_put_value(w, weir_op_operand(edges->branch, 0));
  put(w, merge);
  for (uint32_t i = 0; i < edges->other_successors.count; i++) {
    if (is_switch) put_case_literal(w, edges->branch, edges->other_successors.at[i]);
    put(w, first_arm + i);
  }
  weir_writer_finish(w, start, BODY);
}

static void write_choice(writer *w, const incoming *edges, uint32_t header, uint32_t merge) {
  uint32_t first_arm = w->next_id, arm_count = (uint32_t)edges->other_successors.count;
  w->next_id += arm_count;
  write_choice_branch(w, edges, first_arm, merge);
  for (uint32_t arm = 0; arm < arm_count; arm++) {
    start_block(w, first_arm + arm);
    write_instruction(w, BODY, OP(BRANCH), merge);
  }
  start_block(w, merge);
  weir_values usual = weir_op_successor(edges->branch, edges->successor).args;
  for (uint32_t i = 0; i < usual.count; i++) {
    size_t start = begin_phi(w, usual.at[i], edges->first_choice + i);
    weir_put_value(w, usual.at[i]);
    put(w, header);
    for (uint32_t arm = 0; arm < arm_count; arm++) {
      weir_put_value(w,
                     weir_op_successor(edges->branch, edges->other_successors.at[arm]).args.at[i]);
      put(w, first_arm + arm);
    }
    weir_writer_finish(w, start, BODY);
  }
}

static void write_choices(writer *w, const block_plan *plan, bool heads_loop) {
  uint32_t header = plan->label;
  if (heads_loop) { // A block can head only one construct.
    header = new_id(w);
    write_instruction(w, BODY, OP(BRANCH), header);
    start_block(w, header);
  }
  for (size_t i = 0; i < plan->conflicts.count; i++) {
    conflict found = plan->conflicts.at[i];
    uint32_t merge = i + 1 == plan->conflicts.count ? plan->exit_label : new_id(w);
    write_choice(w, &found.target->predecessors.at[found.predecessor], header, merge);
    header = merge;
  }
}

static void write_merge(writer *w, const weir_op *branch, const weir_block *continue_block) {
  size_t start = weir_writer_begin(w, continue_block ? OP(LOOP_MERGE) : OP(SELECTION_MERGE));
  put(w, plan_of(w, weir_spirv_merge_of(branch))->label);
  if (continue_block) {
    put(w, plan_of(w, continue_block)->label);
    weir_put_enumerant(w, &weir_spirv_loop_control_attr_def,
                       weir_attr_int(weir_op_attr(branch, "loop_control")));
    weir_put_word_list(w, weir_op_attr(branch, "loop_parameters"));
  } else put(w, (uint32_t)weir_attr_int(weir_op_attr(branch, "selection_control")));
  weir_writer_finish(w, start, BODY);
}

/// OpBranch cannot head a selection, but a switch with no cases can.
static void write_jump(writer *w, const weir_block *target, bool heads_selection) {
  size_t start = weir_writer_begin(w, heads_selection ? OP(SWITCH) : OP(BRANCH));
  if (heads_selection) weir_put_operand(w, weir_integer_attr(weir_integer_type(w->ctx, 32), 0));
  put(w, plan_of(w, target)->label);
  weir_writer_finish(w, start, BODY);
}

static void write_fork(writer *w, const weir_op *branch) {
  bool is_switch = weir_op_is(branch, &weir_spirv_switch_op);
  size_t start = weir_writer_begin(w, is_switch ? OP(SWITCH) : OP(BRANCH_CONDITIONAL));
  weir_put_value(w, weir_op_operand(branch, 0));
  for (size_t i = 0; i < weir_op_successor_count(branch); i++) {
    if (is_switch && i) put_case_literal(w, branch, i);
    put(w, plan_of(w, weir_op_successor(branch, i).block)->label);
  }
  if (!is_switch) weir_put_word_list(w, weir_op_attr(branch, "branch_weights"));
  weir_writer_finish(w, start, BODY);
}

/// SPIR-V 1.6 forbids OpBranchConditional to name one block twice.
static bool must_be_unconditional(const writer *w, const weir_op *branch) {
  return w->version >= WEIR_SPIRV_VERSION(1, 6) &&
         weir_op_is(branch, &weir_spirv_branch_conditional_op) &&
         weir_op_successor(branch, 0).block == weir_op_successor(branch, 1).block;
}

void weir_write_branch(writer *w, const weir_op *branch) {
  const block_plan *plan = plan_of(w, weir_op_block(branch));
  const weir_block *merge = weir_spirv_merge_of(branch);
  const weir_block *continue_block = merge ? weir_spirv_continue_of(branch) : NULL;
  weir_write_line(w, BODY, weir_op_location(branch));
  if (continue_block) write_merge(w, branch, continue_block);
  if (plan->conflicts.count) write_choices(w, plan, continue_block != NULL);
  bool heads_selection = merge && !continue_block;
  if (heads_selection) write_merge(w, branch, NULL);
  if (weir_op_is(branch, &weir_spirv_branch_op) || must_be_unconditional(w, branch))
    write_jump(w, weir_op_successor(branch, 0).block, heads_selection);
  else write_fork(w, branch);
}
