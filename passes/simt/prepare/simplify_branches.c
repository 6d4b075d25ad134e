// simt-simplify-branches: removes the blocks that only structured control flow needed, and turns
// short conditional code into selects, which need no masks.

#include <weir/internal/cfg.h>
#include <weir/internal/ir.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_kernel.h>
#include <weir/internal/simt_passes.h>

enum { MOST_SPECULATED_OPS = 8 };

// Whether it matters that the code ahead of a break runs within its iteration of the loop. It does
// to a subgroup op, and to a lane that releases a lock there while the others wait for it.
static bool sees_reconvergence(const weir_op *kernel) {
  weir_for_each_op_within (op, kernel)
    if (weir_is_subgroup_op(op) || weir_op_is(op, &weir_simt_atomic_op) ||
        weir_op_is(op, &weir_simt_atomic_cas_op) ||
        (weir_op_is(op, &weir_simt_load_op) && weir_simt_load_is_volatile(op)))
      return true;
  return false;
}

// Only for loops does the flow graph not say where lanes reconverge.
static void forget_constructs(weir_op *kernel) {
  bool keeps_loops = sees_reconvergence(kernel);
  weir_for_each_block (block, weir_op_region(kernel, 0)) {
    weir_op *branch = weir_block_last_op(block);
    if (keeps_loops && weir_op_reference(branch, WEIR_LLVM_CONTINUE)) continue;
    weir_op_set_reference(branch, WEIR_LLVM_MERGE, NULL);
    weir_op_set_reference(branch, WEIR_LLVM_CONTINUE, NULL);
  }
}

// Whether the block only passes control on, so that it can be skipped or run regardless.
static bool is_passage(const weir_block *block) {
  const weir_op *jump = weir_block_last_op(block);
  const weir_edge *edge = weir_block_first_edge(block);
  return weir_op_is(jump, &weir_llvm_br_op) && !weir_op_reference(jump, WEIR_LLVM_MERGE) && edge &&
         !weir_edge_next(edge) && !weir_block_args(block).count &&
         !weir_block_first_reference(block) && weir_op_successor(jump, 0).block != block;
}

static bool is_slow(const weir_op *op) {
  return weir_op_is(op, &weir_llvm_udiv_op) || weir_op_is(op, &weir_llvm_sdiv_op) ||
         weir_op_is(op, &weir_llvm_urem_op) || weir_op_is(op, &weir_llvm_srem_op) ||
         weir_op_is(op, &weir_llvm_frem_op);
}

static bool can_speculate(const weir_block *block) {
  size_t count = 0;
  for (const weir_op *op = weir_block_first_op(block); weir_op_next(op); op = weir_op_next(op)) {
    count += !weir_op_has_trait(op, WEIR_CONSTANT);
    if (!weir_op_has_trait(op, WEIR_PURE) || is_slow(op) || count > MOST_SPECULATED_OPS)
      return false;
  }
  return true;
}

// One side of a conditional branch: where it ends up, and the block on the way, if any.
typedef struct arm {
  weir_block *block;
  weir_successor end;
} arm;

static arm follow(const weir_op *branch, size_t index) {
  weir_successor first = weir_op_successor(branch, index);
  if (!is_passage(first.block) || !can_speculate(first.block)) return (arm){NULL, first};
  return (arm){first.block, weir_op_successor(weir_block_last_op(first.block), 0)};
}

static void speculate(const weir_block *block, weir_op *branch) {
  weir_for_each_op (op, block)
    if (weir_op_next(op)) weir_op_move(op, weir_op_block(branch), branch);
}

// Whether `value` is `outcome` wherever `condition` is `known`.
static bool follows_from(const weir_value *value, bool outcome, const weir_value *condition,
                         bool known) {
  int64_t constant;
  const weir_op *test = weir_value_op(condition);
  if (weir_value_is_int(value, &constant)) return (constant != 0) == outcome;
  if (weir_op_is(test, &weir_llvm_xor_op) && weir_op_operand(test, 0) == value &&
      weir_value_is_int(weir_op_operand(test, 1), &constant))
    return (known != (constant != 0)) == outcome;
  return value == condition && known == outcome;
}

// A kernel has no poison, so && and || can be the plain logic that later stages see through.
static weir_value *choose(weir_builder *b, weir_value *condition, weir_value *const *values) {
  for (size_t side = 0; side < 2 && weir_is_bool(weir_value_type(values[0])); side++) {
    if (follows_from(values[side], true, condition, side == 0))
      return weir_llvm_or(b, side ? weir_llvm_not(b, condition) : condition, values[!side]);
    if (follows_from(values[side], false, condition, side == 0))
      return weir_llvm_and(b, side ? condition : weir_llvm_not(b, condition), values[!side]);
  }
  return weir_llvm_select(b, condition, values[0], values[1]);
}

static bool convert_to_selects(weir_arena *arena, weir_op *branch) {
  arm sides[] = {follow(branch, 0), follow(branch, 1)};
  if (sides[0].end.block != sides[1].end.block) return false;
  speculate(sides[0].block, branch);
  speculate(sides[1].block, branch);

  weir_builder b = weir_builder_before(branch);
  size_t count = sides[0].end.args.count;
  weir_value **args = WEIR_NEW(arena, weir_value *, count);
  for (size_t i = 0; i < count; i++)
    args[i] = choose(&b, weir_op_operand(branch, 0),
                     (weir_value *[]){sides[0].end.args.at[i], sides[1].end.args.at[i]});
  weir_llvm_br(&b, (weir_successor){sides[0].end.block, {args, count}});
  weir_op_erase(branch);
  for (size_t i = 0; i < 2; i++)
    if (sides[i].block) weir_blocks_erase((weir_blocks){&sides[i].block, 1});
  return true;
}

static bool skip_empty_block(weir_block *block) {
  if (weir_block_first_op(block) != weir_block_last_op(block) || !is_passage(block)) return false;
  const weir_edge *edge = weir_block_first_edge(block);
  weir_successor onward = weir_op_successor(weir_block_last_op(block), 0);
  // Each argument added to a wide switch would move all that follow it.
  if (onward.args.count && weir_op_is(weir_edge_op(edge), &weir_llvm_switch_op)) return false;
  weir_op_set_successor(weir_edge_op(edge), weir_edge_index(edge), onward);
  weir_blocks_erase((weir_blocks){&block, 1});
  return true;
}

// Inner constructs come first, so that one sweep does most of the work.
static bool sweep(weir_arena *arena, weir_region *region) {
  bool changed = false;
  weir_blocks order = weir_dominance_order(weir_dominance_compute(arena, region));
  for (size_t i = order.count; i-- > 0;) {
    weir_op *branch = weir_block_last_op(order.at[i]);
    if (weir_op_is(branch, &weir_llvm_cond_br_op) && !weir_op_reference(branch, WEIR_LLVM_MERGE))
      changed |= convert_to_selects(arena, branch);
    changed |= skip_empty_block(order.at[i]);
  }
  return changed;
}

static weir_status run(weir_pass *pass) {
  enum { MOST_SWEEPS = 8 };
  weir_region *region = weir_op_region(pass->root, 0);
  forget_constructs(pass->root);
  weir_simplify_region(region);
  for (int i = 0; i < MOST_SWEEPS && sweep(pass->arena, region); i++) weir_simplify_region(region);
  return WEIR_OK;
}

const weir_pass_def weir_simt_simplify_branches_pass = {
    .name = "simt-simplify-branches",
    .summary = "Removes empty blocks from a kernel, and turns short conditional code into selects.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
