// Moves the blocks of each construct into the region around it.
//
// The construct's entry block joins the block that held it, and its merge block branches to the ops
// that came after it. Outer constructs go first, while their blocks still have roles by position.
// Later ones go before earlier ones, so that splitting a block moves each op only once.
#include <weir/conversion/flatten_regions.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/containers.h>
#include <weir/internal/value_rules.h>

static bool is_construct(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_selection_op) || weir_op_is(op, &weir_spirv_loop_op);
}

enum { MERGE, CONTINUE };

static bool is_branch(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_branch_op) || weir_op_is(op, &weir_spirv_branch_conditional_op);
}

static weir_op *branch_at_end(weir_builder *b, weir_block *from, weir_block *to) {
  weir_builder_move_to_end(b, from);
  return weir_spirv_branch(b, (weir_successor){.block = to});
}

// Leaves nothing in the header but a branch to what it held.
static weir_op *empty_header(weir_builder *b, weir_block *header) {
  return branch_at_end(b, header, weir_block_split(header, weir_block_first_op(header)));
}

static void move_attr(weir_op *from, weir_op *to, const char *name) {
  weir_op_set_attr(to, name, weir_op_attr(from, name));
  weir_op_set_attr(from, name, NULL);
}

// A loop's merge information has to stay in the block that its back edge goes to.
static void make_block_splittable(weir_builder *b, weir_block *block) {
  weir_op *old_branch = weir_block_last_op(block);
  if (!is_branch(old_branch) || !weir_op_reference(old_branch, CONTINUE)) return;
  weir_op *branch = empty_header(b, block);
  if (b->status != WEIR_OK) return;
  for (size_t field = MERGE; field <= CONTINUE; field++) {
    weir_op_set_reference(branch, field, weir_op_reference(old_branch, field));
    weir_op_set_reference(old_branch, field, NULL);
  }
  move_attr(old_branch, branch, "loop_control");
  move_attr(old_branch, branch, "loop_parameters");
}

static void copy_control(const weir_op *construct, weir_op *branch, const char *name) {
  if (weir_attr_int(weir_op_attr(construct, name)))
    weir_op_set_attr(branch, name, weir_op_attr(construct, name));
}

static void mark_selection(const weir_op *selection, weir_block *merge) {
  weir_op *branch = weir_block_last_op(weir_op_body(selection));
  bool chooses = weir_op_is(branch, &weir_spirv_branch_conditional_op) ||
                 weir_op_is(branch, &weir_spirv_switch_op);
  if (!chooses || weir_op_reference(branch, MERGE)) return;
  weir_op_set_reference(branch, MERGE, merge);
  copy_control(selection, branch, "selection_control");
}

static void mark_loop(weir_builder *b, const weir_op *loop, weir_block *merge) {
  weir_block *header = weir_block_next(weir_op_body(loop)), *continue_block = header;
  while (weir_block_next(continue_block) != merge) continue_block = weir_block_next(continue_block);
  weir_op *branch = weir_block_last_op(header);
  if (!is_branch(branch) || weir_op_reference(branch, MERGE)) branch = empty_header(b, header);
  if (b->status != WEIR_OK) return;
  weir_op_set_reference(branch, MERGE, merge);
  weir_op_set_reference(branch, CONTINUE, continue_block);
  copy_control(loop, branch, "loop_control");
}

// The entry block has no predecessors, so its ops can follow those ahead of the construct.
static void inline_blocks(weir_op *construct, weir_block *after) {
  weir_block *before = weir_op_block(construct), *entry = weir_op_body(construct);
  weir_region_move_blocks(weir_op_region(construct, 0), weir_block_region(after), after);
  weir_for_each_op (op, entry) weir_op_move(op, before, NULL);
  weir_blocks_erase((weir_blocks){&entry, 1});
}

static weir_status flatten_construct(weir_builder *b, weir_op *construct) {
  if (!weir_op_body(construct)) return weir_erase(b, construct);
  if (weir_op_has_trait(weir_op_parent(construct), WEIR_SINGLE_BLOCK))
    return weir_op_error(construct, "cannot be flattened in a region that has to be one block");
  weir_block *merge = weir_region_last_block(weir_op_region(construct, 0));
  weir_op *exit = weir_block_last_op(merge);
  if (weir_op_is(construct, &weir_spirv_loop_op)) mark_loop(b, construct, merge);
  else mark_selection(construct, merge);

  make_block_splittable(b, weir_op_block(construct));
  weir_block *after = weir_block_split(weir_op_block(construct), weir_op_next(construct));
  inline_blocks(construct, after);
  if (weir_replace_all(b, construct, weir_op_operands(exit)) != WEIR_OK) return WEIR_FAILED;
  branch_at_end(b, merge, after);
  return weir_erase(b, exit);
}

static weir_status unwrap(weir_builder *b, weir_op *wrapper) {
  weir_op *wrapped = weir_block_first_op(weir_op_body(wrapper));
  weir_value *result = weir_op_operand(weir_op_next(wrapped), 0);
  weir_op_move(wrapped, weir_op_block(wrapper), wrapper);
  return weir_replace(b, wrapper, result);
}

static void push_children_with_regions(weir_arena *arena, weir_op_vector *stack,
                                       const weir_op *op) {
  for (size_t i = 0; i < weir_op_region_count(op); i++) {
    weir_for_each_block (block, weir_op_region(op, i)) {
      weir_for_each_op (child, block) {
        if (weir_op_region_count(child)) weir_push(arena, stack, child);
      }
    }
  }
}

static weir_status flatten_all(weir_builder *b, weir_arena *arena, weir_op_vector *stack) {
  weir_status status = WEIR_OK;
  while (stack->count && status == WEIR_OK) {
    weir_op *op = weir_pop(stack);
    push_children_with_regions(arena, stack, op);
    b->location = weir_op_location(op);
    if (is_construct(op)) status = flatten_construct(b, op);
    else if (weir_op_is(op, &weir_spirv_spec_constant_operation_op)) status = unwrap(b, op);
  }
  return status;
}

static weir_status flatten_within(void *data) {
  weir_op *root = data;
  weir_arena *arena = weir_arena_create(weir_op_context(root));
  weir_op_vector stack = {0};
  push_children_with_regions(arena, &stack, root);
  weir_status status = WEIR_OK;
  if (stack.count) {
    weir_builder b = weir_builder_before(stack.at[0]);
    status = flatten_all(&b, arena, &stack);
    // A construct that stood between a block-local op and its use has parted them.
    for (weir_op *op = root; op && status == WEIR_OK; op = weir_op_next_within(op, root))
      if (weir_op_has_trait(op, WEIR_FUNCTION)) status = weir_restore_values(op);
  }
  weir_arena_destroy(arena);
  return status;
}

weir_status weir_spirv_flatten_regions(weir_op *root) {
  return weir_protect(weir_op_context(root), flatten_within, root);
}

static weir_status flatten_outermost(weir_builder *b, const weir_match *m) {
  if (is_construct(weir_op_parent(m->op)))
    return weir_no_match(b, "it is flattened along with the construct around it");
  weir_arena *arena = weir_arena_create(b->context);
  weir_op_vector stack = {0};
  weir_push(arena, &stack, m->op);
  weir_status status = flatten_all(b, arena, &stack);
  weir_arena_destroy(arena);
  return status;
}

const weir_patterns weir_spirv_flatten_regions_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_selection_op, .rewrite = flatten_outermost},
                  {.root = &weir_spirv_loop_op, .rewrite = flatten_outermost},
                  {.root = &weir_spirv_spec_constant_operation_op, .rewrite = flatten_outermost});

static weir_status run(weir_pass *pass) { return weir_spirv_flatten_regions(pass->root); }

const weir_pass_def weir_spirv_flatten_regions_pass = {
    .name = "spirv-flatten-regions",
    .summary = "Turns spirv.mlir.selection and spirv.mlir.loop into blocks with merge information.",
    .dialects = WEIR_DIALECTS(&weir_spirv_dialect),
    .run = run,
};
