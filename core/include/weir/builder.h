// Making ops.
//
// A builder checks each op as it makes it, and its first error sticks: later calls insert nothing
// and return a placeholder, never NULL. So a sequence of calls needs one check, at its end.
#ifndef WEIR_BUILDER_H
#define WEIR_BUILDER_H

#include <weir/ir.h>

WEIR_BEGIN_DECLS

/// A cursor, kept by value. Assign to `block`, `before` and `location` to move it.
struct weir_builder {
  weir_context *context;
  weir_block *block;
  weir_op *before; ///< NULL appends to the block.
  weir_location location;
  weir_status status;
  WEIR_RESERVED(2);
};

WEIR_API weir_builder weir_builder_at_end(weir_block *block, weir_location location);
/// Both take the op's location.
WEIR_API weir_builder weir_builder_before(weir_op *op);
WEIR_API weir_builder weir_builder_after(weir_op *op);

/// Both keep the builder's location and status.
WEIR_API void weir_builder_move_to_end(weir_builder *b, weir_block *block);
WEIR_API void weir_builder_move_before(weir_builder *b, weir_op *op);

/// Reports an error at the builder's location, unless it has failed already, and fails it.
/// Returns the placeholder.
WEIR_API WEIR_PRINTF(2) weir_value *weir_builder_fail(weir_builder *b, const char *format, ...);

/// Any op, for code that does not know its kind. All lists are copied.
struct weir_op_spec {
  const weir_op_def *def;
  weir_values operands;
  weir_ints operand_segments; ///< With WEIR_OPERAND_SEGMENTS: the size of each operand field.
  weir_types results;         ///< Empty to infer them.
  weir_attrs attrs;           ///< In the definition's order; it may stop short.
  const weir_attr *extra_attrs;
  weir_successors successors;
  weir_blocks references;
  size_t region_count; ///< Needed only where the definition leaves it open. Regions start empty.
  WEIR_RESERVED(2);
};

WEIR_API weir_op *weir_build(weir_builder *b, const weir_op_spec *spec);
/// An op of the kind and with the attributes of `op`, but other operands and result types.
WEIR_API weir_op *weir_build_like(weir_builder *b, const weir_op *op, weir_values operands,
                                  weir_types results);

/// Which values and blocks stand for which others in a copy. It lives in `arena`.
typedef struct weir_mapping weir_mapping;

WEIR_API weir_mapping *weir_mapping_create(weir_arena *arena);
WEIR_API void weir_map_value(weir_mapping *mapping, const weir_value *from, weir_value *to);
WEIR_API void weir_map_block(weir_mapping *mapping, const weir_block *from, weir_block *to);
/// What was never mapped stands for itself.
WEIR_API weir_value *weir_mapped_value(const weir_mapping *mapping, const weir_value *value);
WEIR_API weir_block *weir_mapped_block(const weir_mapping *mapping, const weir_block *block);

/// Copies `op` with its regions and location, and maps its results. `mapping` may be NULL.
WEIR_API weir_op *weir_clone(weir_builder *b, const weir_op *op, weir_mapping *mapping);
/// Copies the blocks ahead of `before` in `to`, or to its end, and maps them and their values.
/// A block argument that is mapped already is left out of the copy.
WEIR_API void weir_clone_blocks(weir_blocks blocks, weir_region *to, weir_block *before,
                                weir_mapping *mapping);
WEIR_API void weir_clone_region(const weir_region *from, weir_region *to, weir_block *before,
                                weir_mapping *mapping);

// ---- What generated headers call

/// Takes the result types that cannot be inferred, the operands, the required attributes and the
/// successors, each as the C type of its field.
WEIR_API weir_op *weir_build_from_fields(weir_builder *b, const weir_op_def *def, ...);
/// Whether that function works out the type of result field number `field` for itself.
WEIR_API bool weir_result_is_inferred(const weir_op_def *def, size_t field);
/// Takes one attribute, as the C type of its field.
WEIR_API void weir_op_set_attr_from_field(weir_op *op, size_t field, ...);

static inline weir_value *weir_first_value(weir_values values) {
  return values.count ? values.at[0] : NULL;
}

WEIR_END_DECLS
#endif
