// Checks structured control flow (SPIR-V specification, 2.11) in one pass over the ordered blocks.
// Each block inherits its innermost construct from the first edge to it; every other edge must
// agree, or be one of the exits that the construct allows.
#include "control_flow.h"

typedef struct construct construct;
struct construct {
  const weir_op *header; ///< The terminator with the merge reference.
  construct *loop;       ///< The innermost loop or continue construct, this one included.
  construct *breakable;  ///< The same, with switches counted too.
  construct *body;       ///< For a continue construct, its loop; otherwise itself.
  const weir_op *back_edge;
  bool is_continuing; ///< It is a continue construct, or lies within one.
};

typedef struct block_facts {
  bool is_placed;
  bool is_branch_target; ///< Of an earlier branch with several targets.
  construct *within;
  construct *heads, *merges, *continues;
  struct block_facts *first_of_case; ///< Directly within a switch: the target that leads to it.
  struct block_facts *falls_to;      ///< For such a target: the other that its case goes on to.
  bool is_fallen_to;
} block_facts;

typedef struct checker {
  weir_arena *arena;
  const block_order *order;
  block_facts *facts; ///< By position.
  WEIR_VECTOR(construct *) loops;
} checker;

static uint32_t position_of(const checker *c, const weir_block *block) {
  return c->order->positions[weir_block_id(block)];
}

static block_facts *facts_of(const checker *c, const weir_block *block) {
  return &c->facts[position_of(c, block)];
}

static bool is_switch(const weir_op *terminator) {
  return weir_op_operands(terminator).count &&
         !weir_is_bool(weir_value_type(weir_op_operand(terminator, 0)));
}

static weir_status refuse(const weir_op *op, const char *fault, const construct *concerned) {
  weir_op_error(op, "breaks structured control flow: %s", fault);
  if (concerned && concerned->header != op)
    weir_op_note(concerned->header, "the construct begins here");
  return WEIR_FAILED;
}

static void place(block_facts *facts, construct *within) {
  facts->is_placed = true;
  facts->within = within;
}

static weir_status open_loop(checker *c, construct *loop, weir_block *continue_block) {
  loop->loop = loop->breakable = loop;
  weir_push(c->arena, &c->loops, loop);
  if (continue_block == weir_op_block(loop->header)) return WEIR_OK;
  block_facts *target = facts_of(c, continue_block);
  if (target->is_placed)
    return refuse(loop->header, "its continue block lies outside the loop", NULL);
  construct *tail = WEIR_NEW(c->arena, construct, 1);
  *tail = (construct){
      .header = loop->header, .loop = tail, .breakable = tail, .body = loop, .is_continuing = true};
  target->continues = loop;
  place(target, tail);
  return WEIR_OK;
}

static weir_status open_construct(checker *c, const weir_op *header, block_facts *facts) {
  block_facts *merge = facts_of(c, weir_spirv_merge_block_of(header));
  if (merge->merges)
    return refuse(header, "its merge block is another construct's too", merge->merges);
  if (merge <= facts || (merge->is_placed && !merge->continues))
    return refuse(header, "its merge block is also reached from outside the construct", NULL);
  construct *outer = facts->within, *opened = WEIR_NEW(c->arena, construct, 1);
  *opened = (construct){.header = header, .body = opened};
  opened->is_continuing = outer && outer->is_continuing;
  opened->loop = outer ? outer->loop : NULL;
  opened->breakable = is_switch(header) ? opened : outer ? outer->breakable : NULL;
  facts->heads = merge->merges = opened;
  if (!merge->continues) place(merge, outer);
  merge->first_of_case = facts->first_of_case;
  weir_block *continue_block = weir_spirv_continue_block_of(header);
  return continue_block ? open_loop(c, opened, continue_block) : WEIR_OK;
}

static weir_status check_back_edge(const weir_op *branch, construct *from, block_facts *target) {
  construct *loop = target->heads;
  weir_block *continue_block = loop ? weir_spirv_continue_block_of(loop->header) : NULL;
  if (!continue_block)
    return refuse(branch, "it branches back to a block that is not a loop header", NULL);
  bool is_own_continue = continue_block == weir_op_block(loop->header);
  if (!from || from->body != loop || (from == loop && !is_own_continue))
    return refuse(branch, "only a loop's continue construct may branch back to its header", loop);
  if (loop->back_edge && loop->back_edge != branch)
    return refuse(branch, "another block already branches back to this loop's header", loop);
  loop->back_edge = branch;
  return WEIR_OK;
}

static bool may_leave_for(const construct *from, const block_facts *target) {
  if (!from) return false;
  if (target->continues && target->continues == from->loop) return true;
  const construct *ended = target->merges;
  return ended && (ended == from || (from->breakable && ended == from->breakable->body) ||
                   (from->loop && ended == from->loop->body));
}

/// For an edge between two blocks that lie directly within one switch.
static weir_status check_case_edge(const weir_op *branch, const block_facts *source,
                                   block_facts *target) {
  block_facts *own = source->first_of_case;
  if (!target->first_of_case) target->first_of_case = own;
  if (target->first_of_case == own || own->falls_to == target) return WEIR_OK;
  if (target->first_of_case != target)
    return refuse(branch, "it branches into the middle of another case", target->within);
  if (own->falls_to || target->is_fallen_to)
    return refuse(branch, "a case may fall through to one other, and from one other",
                  target->within);
  own->falls_to = target;
  target->is_fallen_to = true;
  return WEIR_OK;
}

static weir_status check_edge(const weir_op *branch, const block_facts *source,
                              block_facts *target) {
  construct *from = source->heads ? source->heads : source->within;
  if (target <= source) return check_back_edge(branch, from, target);
  if (may_leave_for(from, target)) return WEIR_OK;
  if (target->merges)
    return refuse(branch, "it may not branch to that construct's merge block", target->merges);
  if (target->continues)
    return refuse(branch, "it may not branch to that loop's continue block", target->continues);
  if (!target->is_placed) place(target, from);
  if (target->within != from)
    return refuse(branch, "it leaves or enters a construct other than by its merge block or header",
                  from ? from : target->within);
  if (source->heads && is_switch(branch)) target->first_of_case = target;
  bool is_in_case = !source->heads && source->first_of_case;
  return is_in_case ? check_case_edge(branch, source, target) : WEIR_OK;
}

/// Every path through a continue construct must reach the block that branches back.
static weir_status check_continuation(const checker *c, const weir_op *branch,
                                      const construct *from) {
  if (!from || !from->is_continuing) return WEIR_OK;
  const construct *loop = from->loop->body;
  bool must_stay = loop != from->loop && loop->back_edge != branch;
  bool leaves = weir_op_successor_count(branch) == 0;
  for (size_t i = 0; must_stay && i < weir_op_successor_count(branch); i++)
    leaves |= facts_of(c, weir_op_successor(branch, i).block)->merges == loop;
  if (!leaves) return WEIR_OK;
  return refuse(branch, "only the block that branches back may leave a continue construct", loop);
}

/// Without a merge block, all targets but one must be exits or already joined by another branch.
static weir_status check_divergence(checker *c, const weir_op *branch, const block_facts *facts) {
  size_t successors = weir_op_successor_count(branch), new_targets = 0;
  for (size_t i = 0; i < successors && successors > 1; i++) {
    block_facts *target = facts_of(c, weir_op_successor(branch, i).block);
    new_targets +=
        !target->is_branch_target && !target->merges && !target->continues && target > facts;
    target->is_branch_target = true;
  }
  if (facts->heads && !weir_spirv_continue_block_of(branch)) return WEIR_OK;
  if (successors && is_switch(branch)) return refuse(branch, "a switch needs a merge block", NULL);
  if (new_targets < 2 || facts->heads) return WEIR_OK;
  return refuse(branch, "a selection needs a merge block", NULL);
}

static weir_status check_block(checker *c, weir_block *block) {
  const weir_op *branch = weir_block_last_op(block);
  block_facts *facts = facts_of(c, block);
  if (weir_spirv_merge_block_of(branch) && open_construct(c, branch, facts)) return WEIR_FAILED;
  for (size_t i = 0; i < weir_op_successor_count(branch); i++)
    if (check_edge(branch, facts, facts_of(c, weir_op_successor(branch, i).block)))
      return WEIR_FAILED;
  if (check_continuation(c, branch, facts->within)) return WEIR_FAILED;
  return check_divergence(c, branch, facts);
}

weir_status weir_spirv_check_structure(weir_arena *arena, const block_order *order) {
  checker c = {arena, order, WEIR_NEW(arena, block_facts, order->blocks.count + 1), {0}};
  for (size_t i = 0; i < order->reachable_count; i++)
    if (check_block(&c, order->blocks.at[i])) return WEIR_FAILED;
  for (size_t i = 0; i < c.loops.count; i++)
    if (!c.loops.at[i]->back_edge)
      return refuse(c.loops.at[i]->header, "no block branches back to this loop's header", NULL);
  return WEIR_OK;
}
