// Erasing ops and blocks. What is to go is marked first, so that a use from outside is found while
// everything is still intact.
#include "ir/storage.h"
#include <weir/effects.h>

// Each step returns an op that prevents the erasure, or NULL.
typedef struct step {
  weir_op *(*op)(weir_op *op);
  weir_op *(*block)(weir_block *block);
} step;

static weir_op *apply_to_op(weir_op *op, step s);

static weir_op *apply_to_block(weir_block *block, step s) {
  weir_op *obstacle = NULL;
  for (weir_op *op = block->first, *next; op && !obstacle; op = next) {
    next = op->next;
    obstacle = apply_to_op(op, s);
  }
  return obstacle || !s.block ? obstacle : s.block(block);
}

static weir_op *apply_to_op(weir_op *op, step s) {
  for (size_t i = 0; i < op_region_count(op); i++) {
    weir_for_each_block (block, &op_regions(op)[i]) {
      weir_op *obstacle = apply_to_block(block, s);
      if (obstacle) return obstacle;
    }
  }
  return s.op(op);
}

static weir_op *apply(weir_op *op, weir_blocks blocks, step s) {
  weir_op *obstacle = op ? apply_to_op(op, s) : NULL;
  for (size_t i = 0; i < blocks.count && !obstacle; i++) obstacle = apply_to_block(blocks.at[i], s);
  return obstacle;
}

static weir_op *mark(weir_op *op) {
  op->doomed = true;
  return NULL;
}

static weir_op *unmark(weir_op *op) {
  op->doomed = false;
  return NULL;
}

static weir_op *surviving_user(weir_values values) {
  for (size_t i = 0; i < values.count; i++)
    for (weir_use *use = values.at[i]->first_use; use; use = use->next)
      if (!use_op(use)->doomed) return use_op(use);
  return NULL;
}

static weir_op *surviving_referrer(weir_edge *edge) {
  while (edge && edge->op->doomed) edge = edge->next;
  return edge ? edge->op : NULL;
}

static weir_op *check_op(weir_op *op) { return surviving_user(weir_op_results(op)); }

static weir_op *check_block(weir_block *block) {
  weir_op *user = surviving_user(weir_block_args(block));
  if (!user) user = surviving_referrer(block->first_edge);
  return user ? user : surviving_referrer(block->first_reference);
}

static weir_op *announce(weir_op *op) {
  weir_listener *listener = &op->block->module->listener;
  if (listener->erasing) listener->erasing(listener->data, op);
  return NULL;
}

static weir_op *detach(weir_op *op) {
  weir_op_detach(op);
  return NULL;
}

static weir_op *free_op(weir_op *op) {
  op->block->module->version++;
  weir_op_unlink(op);
  weir_op_free(op);
  return NULL;
}

static weir_op *free_block(weir_block *block) {
  weir_module *module = block->module;
  module->version++;
  weir_block_unlink(block);
  for (size_t i = 0; i < block->args.count; i++)
    weir_module_give_back(module, block->args.at[i], sizeof(weir_argument));
  weir_module_give_back(module, block, sizeof *block);
  return NULL;
}

static weir_op *erase(weir_op *op, weir_blocks blocks) {
  apply(op, blocks, (step){.op = mark});
  weir_op *obstacle = apply(op, blocks, (step){check_op, check_block});
  if (obstacle) {
    apply(op, blocks, (step){.op = unmark});
    return obstacle;
  }
  apply(op, blocks, (step){.op = announce});
  apply(op, blocks, (step){.op = detach});
  return apply(op, blocks, (step){free_op, free_block});
}

weir_status weir_op_erase(weir_op *op) {
  if (op->placeholder) return WEIR_FAILED;
  if (!op_region_count(op) && !check_op(op)) {
    announce(op);
    detach(op);
    free_op(op);
    return WEIR_OK;
  }
  weir_op *user = erase(op, (weir_blocks){0});
  if (!user) return WEIR_OK;
  weir_op_error(op, "cannot be erased while its value is in use");
  weir_op_note(user, "used by '%s'", weir_op_name(user));
  return WEIR_FAILED;
}

weir_status weir_blocks_erase(weir_blocks blocks) {
  weir_op *user = erase(NULL, blocks);
  return user ? weir_op_error(user, "still refers to a block that was to be erased") : WEIR_OK;
}

static bool has_no_effect(const weir_op *op) {
  if (op_region_count(op) && weir_op_interface(op, &weir_recursive_effects_trait))
    return !(weir_op_effects(op) & ~WEIR_REMOVABLE_EFFECTS);
  return op->kind->traits & (WEIR_PURE | WEIR_REMOVABLE) &&
         !(op->kind->traits & (WEIR_TERMINATOR | WEIR_SYMBOL));
}

bool weir_op_is_dead(const weir_op *op) {
  for (size_t i = 0; i < op_result_count(op); i++)
    if (op_results(op)[i]->first_use) return false;
  return has_no_effect(op);
}
