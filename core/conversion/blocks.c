// Converts the types of block arguments. A cast stands for each old argument, so that its users
// still show its original type.
#include "conversion/driver.h"

/// Adds what the argument becomes to `kept`.
static void convert_argument(weir_converter *converter, weir_value *arg, weir_value_vector *kept) {
  weir_arena *arena = weir_rewriter_scratch(&converter->rewriter);
  weir_block *block = weir_value_block(arg);
  const weir_type *type = weir_value_type(arg);
  const weir_converted_type *converted = weir_converted_type_of(&converter->types, type);
  if (converted->is_legal) {
    weir_push(arena, kept, arg);
    return;
  }
  size_t first = kept->count, count = converted->types.count;
  for (size_t i = 0; i < count; i++)
    weir_push(arena, kept,
              weir_block_add_arg(block, converted->types.at[i], weir_value_location(arg)));
  if (!weir_value_first_use(arg)) return;

  weir_values parts = {count ? kept->at + first : NULL, count};
  weir_op *cast = weir_add_cast(converter, weir_builder_after_value(arg, NULL), parts,
                                WEIR_TYPES(type), WEIR_CAST_TO_SOURCE);
  weir_see_through(converter, cast);
  weir_value_replace_uses(arg, weir_op_result(cast, 0));
}

static weir_status check_arguments(weir_builder *b, weir_converter *converter, weir_values args,
                                   bool *are_legal) {
  for (size_t i = 0; i < args.count; i++) {
    const weir_converted_type *converted =
        weir_converted_type_of(&converter->types, weir_value_type(args.at[i]));
    *are_legal &= converted->is_legal;
    if (converted->refusal) weir_builder_fail(b, "block argument #%zu: %s", i, converted->refusal);
  }
  return b->status;
}

static weir_status convert_block(weir_builder *b, weir_converter *converter, weir_block *block) {
  size_t count = weir_block_args(block).count;
  bool are_legal = true;
  if (check_arguments(b, converter, weir_block_args(block), &are_legal) != WEIR_OK || are_legal)
    return b->status;

  weir_value_vector kept = {0};
  converter->is_quiet = true;
  for (size_t i = 0; i < count; i++) convert_argument(converter, weir_block_arg(block, i), &kept);
  weir_block_keep_args(block, WEIR_AS(weir_values, kept));
  converter->is_quiet = false;
  return WEIR_OK;
}

weir_status weir_convert_block(weir_builder *b, weir_block *block) {
  weir_rewriter *rewriter = weir_running_rewriter(b->context);
  if (b->status != WEIR_OK || !rewriter || rewriter->hooks != &weir_conversion_hooks)
    return b->status;
  return convert_block(b, (weir_converter *)rewriter, block);
}

weir_status weir_convert_root_blocks(weir_converter *converter) {
  const weir_op *root = converter->rewriter.root;
  for (size_t i = 0; i < weir_op_region_count(root); i++) {
    weir_for_each_block (block, weir_op_region(root, i)) {
      if (!weir_block_args(block).count) continue;
      weir_builder b = weir_builder_at_end(block, weir_value_location(weir_block_arg(block, 0)));
      if (convert_block(&b, converter, block) != WEIR_OK) return WEIR_FAILED;
    }
  }
  return WEIR_OK;
}

weir_status weir_convert_region(weir_builder *b, weir_region *region) {
  weir_for_each_block (block, region)
    if (weir_block_args(block).count) weir_convert_block(b, block);
  return b->status;
}
