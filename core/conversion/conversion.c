// The entry points of conversion, and the copies that analysis and restoring need.
#include "conversion/driver.h"

static weir_converter converter_for(weir_op *root, const weir_conversion *conversion,
                                    weir_conversion_mode mode) {
  return (weir_converter){.rewriter = {.hooks = &weir_conversion_hooks,
                                       .root = root,
                                       .pattern_set = &conversion->patterns,
                                       .data = conversion->data},
                          .conversion = conversion,
                          .mode = mode};
}

// ---- Restoring

static weir_status empty_regions(weir_arena *arena, const weir_op *op) {
  weir_block_vector blocks = {0};
  for (size_t i = 0; i < weir_op_region_count(op); i++)
    weir_for_each_block (block, weir_op_region(op, i)) weir_push(arena, &blocks, block);
  return weir_blocks_erase(WEIR_AS(weir_blocks, blocks));
}

static void restore(weir_arena *arena, weir_op *root, const weir_op *backup) {
  if (empty_regions(arena, root) != WEIR_OK) return;
  for (size_t i = 0; i < weir_op_region_count(root); i++)
    weir_region_move_blocks(weir_op_region(backup, i), weir_op_region(root, i), NULL);
  weir_attrs attrs = weir_op_attr_fields(backup);
  for (size_t i = 0; i < attrs.count; i++) weir_op_set_attr_field(root, i, attrs.at[i]);
  weir_op_set_extra_attrs(root, weir_op_extra_attrs(backup));
}

static weir_status convert_or_restore(void *data) {
  weir_rewriter *rewriter = data;
  weir_op *root = rewriter->root;
  weir_block *shelf = weir_block_create(weir_detached_region(weir_op_module(root)), NULL);
  weir_builder b = weir_builder_at_end(shelf, weir_op_location(root));
  weir_op *backup = weir_clone(&b, root, NULL);
  weir_status status = weir_rewriter_run(rewriter);
  if (status != WEIR_OK) {
    weir_arena *arena = weir_arena_create(b.context);
    restore(arena, root, backup);
    weir_arena_destroy(arena);
  }
  weir_blocks_erase((weir_blocks){&shelf, 1});
  return status;
}

static weir_status convert(weir_op *root, const weir_conversion *conversion,
                           weir_conversion_mode mode) {
  weir_converter converter = converter_for(root, conversion, mode);
  if (!conversion->restore_on_failure) return weir_rewriter_run(&converter.rewriter);
  return weir_protect(weir_op_context(root), convert_or_restore, &converter.rewriter);
}

weir_status weir_convert_partial(weir_op *root, const weir_conversion *conversion) {
  return convert(root, conversion, WEIR_PARTIAL);
}

weir_status weir_convert_full(weir_op *root, const weir_conversion *conversion) {
  return convert(root, conversion, WEIR_FULL);
}

// ---- Analysis. The whole module is copied, so that symbols can be looked up.

typedef struct analysis {
  weir_op *root;
  const weir_conversion *conversion;
  void (*found)(weir_op *op, void *data);
  weir_op **originals; ///< By the id of their copies.
} analysis;

/// Returns the root's copy.
static weir_op *pair_ops(analysis *run, const weir_module *copy) {
  weir_op *top = weir_module_op(weir_op_module(run->root)), *copied_top = weir_module_op(copy);
  weir_op *copied_root = NULL;
  for (weir_op *op = top, *copied = copied_top; op;
       op = weir_op_next_within(op, top), copied = weir_op_next_within(copied, copied_top)) {
    run->originals[weir_op_id(copied)] = op;
    if (op == run->root) copied_root = copied;
  }
  return copied_root;
}

static void tell_original(void *data, uint32_t op_id) {
  analysis *run = data;
  run->found(run->originals[op_id], run->conversion->data);
}

static weir_status analyze(void *data) {
  analysis *run = data;
  weir_arena *arena = weir_arena_create(weir_op_context(run->root));
  weir_module *copy = weir_module_clone(weir_op_module(run->root));
  weir_status status = WEIR_FAILED;
  if (copy) {
    run->originals = WEIR_NEW(arena, weir_op *, weir_module_id_limits(copy).ops);
    weir_converter converter = converter_for(pair_ops(run, copy), run->conversion, WEIR_ANALYSIS);
    converter.legalized = tell_original;
    converter.legalized_data = run;
    status = weir_rewriter_run(&converter.rewriter);
  }
  weir_module_destroy(copy);
  weir_arena_destroy(arena);
  return status;
}

weir_status weir_convert_analysis(weir_op *root, const weir_conversion *conversion,
                                  void (*found)(weir_op *op, void *data)) {
  return weir_protect(weir_op_context(root), analyze, &(analysis){root, conversion, found, NULL});
}
