// Checks structured control flow (SPIR-V specification, 2.11) in one pass over the ordered blocks.
// Each block has inherited its innermost construct from the first edge to it; every other edge must
// agree, or be one of the exits that the construct allows.
#include "writer.h"

/// What the edges so far have shown of a block.
typedef struct block_facts {
  const weir_block_role *role;
  bool is_branch_target;             ///< Of an earlier branch with several targets.
  const weir_op *back_edge;          ///< For a loop's header.
  struct block_facts *first_of_case; ///< Directly within a switch: the target that leads to it.
  struct block_facts *falls_to;      ///< For such a target: the other that its case goes on to.
  bool is_fallen_to;
} block_facts;

typedef struct checker {
  const weir_constructs *all;
  block_facts *facts; ///< By position.
} checker;

static block_facts *facts_of(const checker *c, const weir_block *block) {
  return &c->facts[weir_spirv_role_of(c->all, block)->position];
}

static bool is_switch(const weir_op *terminator) {
  return weir_op_is(terminator, &weir_spirv_switch_op);
}

static weir_status refuse(const weir_op *op, const char *fault, const weir_construct *concerned) {
  weir_op_error(op, "breaks structured control flow: %s", fault);
  if (concerned && concerned->header && concerned->header != op)
    weir_op_note(concerned->header, "the construct begins here");
  return WEIR_FAILED;
}

static weir_status check_header(const checker *c, const block_facts *own) {
  const weir_construct *opened = own->role->heads;
  const weir_op *header = opened->header;
  block_facts *merge = facts_of(c, opened->merge);
  if (!merge->role->merges)
    return refuse(header, "its merge block is also reached from outside the construct", NULL);
  if (merge->role->merges != opened)
    return refuse(header, "its merge block is another construct's too", merge->role->merges);
  merge->first_of_case = own->first_of_case;
  const weir_block *continue_target = weir_spirv_continue_of(header);
  if (continue_target && continue_target != weir_op_block(header) &&
      facts_of(c, continue_target)->role->continues != opened)
    return refuse(header, "its continue block lies outside the loop", NULL);
  return WEIR_OK;
}

static weir_status check_back_edge(const weir_op *branch, const weir_construct *from,
                                   block_facts *target) {
  const weir_construct *loop = target->role->heads;
  if (!loop || loop != loop->loop)
    return refuse(branch, "it branches back to a block that is not a loop header", NULL);
  bool is_own_continue = weir_spirv_continue_of(loop->header) == weir_op_block(loop->header);
  if (from->loop != loop || from != (is_own_continue ? loop : from->continuing))
    return refuse(branch, "only a loop's continue construct may branch back to its header", loop);
  if (target->back_edge && target->back_edge != branch)
    return refuse(branch, "another block already branches back to this loop's header", loop);
  target->back_edge = branch;
  return WEIR_OK;
}

static bool may_leave_for(const weir_construct *from, const weir_block_role *target) {
  if (target->continues && target->continues == from->loop && !from->continuing) return true;
  const weir_construct *ended = target->merges;
  return ended && (ended == from || ended == from->inner_switch || ended == from->loop);
}

/// For an edge between two blocks that lie directly within one switch.
static weir_status check_case_edge(const weir_op *branch, const block_facts *source,
                                   block_facts *target) {
  block_facts *own = source->first_of_case;
  if (!target->first_of_case) target->first_of_case = own;
  if (target->first_of_case == own || own->falls_to == target) return WEIR_OK;
  if (target->first_of_case != target)
    return refuse(branch, "it branches into the middle of another case", target->role->within);
  if (own->falls_to || target->is_fallen_to)
    return refuse(branch, "a case may fall through to one other, and from one other",
                  target->role->within);
  own->falls_to = target;
  target->is_fallen_to = true;
  return WEIR_OK;
}

static weir_status check_edge(const weir_op *branch, const block_facts *source,
                              block_facts *target) {
  const weir_construct *heads = source->role->heads, *from = heads ? heads : source->role->within;
  const weir_block_role *to = target->role;
  if (target <= source) return check_back_edge(branch, from, target);
  if (may_leave_for(from, to)) return WEIR_OK;
  if (to->merges)
    return refuse(branch, "it may not branch to that construct's merge block", to->merges);
  if (to->continues)
    return refuse(branch, "it may not branch to that loop's continue block", to->continues);
  if (to->within != from)
    return refuse(branch, "it leaves or enters a construct other than by its merge block or header",
                  from->header ? from : to->within);
  if (heads && is_switch(branch)) target->first_of_case = target;
  return !heads && source->first_of_case ? check_case_edge(branch, source, target) : WEIR_OK;
}

/// Every path through a continue construct must reach the block that branches back.
static weir_status check_continuation(const checker *c, const weir_op *branch,
                                      const weir_construct *from) {
  if (!from->is_in_continue) return WEIR_OK;
  const weir_construct *loop = from->loop;
  bool must_stay =
      from->continuing && facts_of(c, weir_op_block(loop->header))->back_edge != branch;
  bool leaves = weir_op_successor_count(branch) == 0;
  for (size_t i = 0; must_stay && i < weir_op_successor_count(branch); i++)
    leaves |= weir_op_successor(branch, i).block == loop->merge;
  if (!leaves) return WEIR_OK;
  return refuse(branch, "only the block that branches back may leave a continue construct", loop);
}

/// Without a merge block, all targets but one must be exits or already joined by another branch.
static weir_status check_divergence(const checker *c, const weir_op *branch,
                                    const block_facts *own) {
  size_t successors = weir_op_successor_count(branch), new_targets = 0;
  for (size_t i = 0; i < successors && successors > 1; i++) {
    block_facts *target = facts_of(c, weir_op_successor(branch, i).block);
    new_targets += !target->is_branch_target && !target->role->merges && !target->role->continues &&
                   target > own;
    target->is_branch_target = true;
  }
  if (own->role->heads) return WEIR_OK;
  if (is_switch(branch)) return refuse(branch, "a switch needs a merge block", NULL);
  return new_targets < 2 ? WEIR_OK : refuse(branch, "a selection needs a merge block", NULL);
}

static weir_status check_block(const checker *c, const weir_block *block) {
  const weir_op *branch = weir_block_last_op(block);
  const block_facts *own = facts_of(c, block);
  if (own->role->heads && check_header(c, own)) return WEIR_FAILED;
  for (size_t i = 0; i < weir_op_successor_count(branch); i++)
    if (check_edge(branch, own, facts_of(c, weir_op_successor(branch, i).block)))
      return WEIR_FAILED;
  if (check_continuation(c, branch, own->role->within)) return WEIR_FAILED;
  return check_divergence(c, branch, own);
}

weir_status weir_spirv_check_structure(weir_arena *arena, const weir_constructs *all) {
  size_t count = all->blocks.count;
  checker c = {all, WEIR_NEW(arena, block_facts, count)};
  for (size_t i = 0; i < count; i++) c.facts[i].role = weir_spirv_role_of(all, all->blocks.at[i]);
  for (size_t i = 0; i < count; i++)
    if (check_block(&c, all->blocks.at[i])) return WEIR_FAILED;
  for (size_t i = 0; i < count; i++) {
    const weir_construct *loop = c.facts[i].role->heads;
    if (loop && loop == loop->loop && !c.facts[i].back_edge)
      return refuse(loop->header, "no block branches back to this loop's header", NULL);
  }
  return WEIR_OK;
}
