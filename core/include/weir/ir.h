// Ops, values, blocks and regions: how to read them and how to change them.
//
// A module owns all of its ops. Slices of operands, results and arguments point into the IR and
// last until that list changes. Every change made here is seen by whichever rewrite driver is
// running, so patterns use these functions directly. A change to a part that an op does not have,
// or a move to a place that does not exist, is reported as an error and changes nothing.
#ifndef WEIR_IR_H
#define WEIR_IR_H

#include <weir/builtin.h>

WEIR_BEGIN_DECLS

// ---- Modules

/// An empty builtin.module, and a copy. The caller owns them. NULL if memory ran out.
WEIR_API WEIR_MUST_USE weir_module *weir_module_create(weir_context *ctx, weir_location location);
WEIR_API WEIR_MUST_USE weir_module *weir_module_clone(const weir_module *module);
/// Frees every op and value in it. Accepts NULL.
WEIR_API void weir_module_destroy(weir_module *module);
WEIR_API weir_context *weir_module_context(const weir_module *module);
WEIR_API weir_op *weir_module_op(const weir_module *module);

/// Checks `op` and all within it, and reports the first fault.
WEIR_API WEIR_MUST_USE weir_status weir_verify(const weir_op *op);

// ---- Ops

WEIR_API const weir_op_def *weir_op_def_of(const weir_op *op);
WEIR_API const char *weir_op_name(const weir_op *op);
/// NULL if the op's dialect was not added to the context.
WEIR_API const weir_dialect_def *weir_op_dialect(const weir_op *op);
WEIR_API weir_context *weir_op_context(const weir_op *op);
WEIR_API weir_module *weir_op_module(const weir_op *op);
WEIR_API weir_location weir_op_location(const weir_op *op);
WEIR_API void weir_op_set_location(weir_op *op, weir_location location);
/// False for NULL, so that it composes with weir_value_op().
WEIR_API bool weir_op_is(const weir_op *op, const weir_op_def *def);
/// Whether the op has any of `traits`. False for NULL.
WEIR_API bool weir_op_has_trait(const weir_op *op, weir_traits traits);
/// The methods that the op or its dialect offers, or NULL. A user-defined trait gives itself.
WEIR_API const void *weir_op_interface(const weir_op *op, const weir_interface *interface);

/// The declared operands, without the arguments of successors.
WEIR_API weir_values weir_op_operands(const weir_op *op);
/// The declared operands, then each successor's arguments. Operand indices count in this list.
WEIR_API weir_values weir_op_all_operands(const weir_op *op);
WEIR_API weir_value *weir_op_operand(const weir_op *op, size_t index);
/// The operands in the definition's field number `field`.
WEIR_API weir_values weir_op_operand_field(const weir_op *op, size_t field);
WEIR_API void weir_op_set_operand(weir_op *op, size_t index, weir_value *value);
/// Replaces the operands of one field, which may change their number.
WEIR_API void weir_op_set_operand_field(weir_op *op, size_t field, weir_values values);

WEIR_API weir_values weir_op_results(const weir_op *op);
WEIR_API weir_value *weir_op_result(const weir_op *op, size_t index);
WEIR_API weir_values weir_op_result_field(const weir_op *op, size_t field);

/// A declared or an extra attribute; NULL if absent.
WEIR_API const weir_attr *weir_op_attr(const weir_op *op, const char *name);
/// NULL removes it.
WEIR_API void weir_op_set_attr(weir_op *op, const char *name, const weir_attr *value);
/// One element for each attribute in the definition, NULL where absent.
WEIR_API weir_attrs weir_op_attr_fields(const weir_op *op);
WEIR_API const weir_attr *weir_op_attr_field(const weir_op *op, size_t field);
WEIR_API void weir_op_set_attr_field(weir_op *op, size_t field, const weir_attr *value);
/// The dictionary of attributes that the definition does not declare; NULL if there are none.
WEIR_API const weir_attr *weir_op_extra_attrs(const weir_op *op);
WEIR_API void weir_op_set_extra_attrs(weir_op *op, const weir_attr *dictionary);

typedef struct weir_successor {
  weir_block *block;
  weir_values args;
} weir_successor;

// clang-format off
typedef struct weir_successors { const weir_successor *at; size_t count; } weir_successors;
// clang-format on

WEIR_API size_t weir_op_successor_count(const weir_op *op);
WEIR_API weir_successor weir_op_successor(const weir_op *op, size_t index);
WEIR_API void weir_op_set_successor(weir_op *op, size_t index, weir_successor successor);
/// A block that the op names but does not branch to, or NULL. While so named, no pass erases the
/// block or merges it into its predecessor.
WEIR_API weir_block *weir_op_reference(const weir_op *op, size_t field);
WEIR_API void weir_op_set_reference(weir_op *op, size_t field, weir_block *block);

WEIR_API size_t weir_op_region_count(const weir_op *op);
WEIR_API weir_region *weir_op_region(const weir_op *op, size_t index);
/// The first block of the first region, or NULL.
WEIR_API weir_block *weir_op_body(const weir_op *op);

WEIR_API weir_block *weir_op_block(const weir_op *op);
/// NULL for a module's own op.
WEIR_API weir_op *weir_op_parent(const weir_op *op);
/// The nearest op around `op` that has any of `traits`, or NULL.
WEIR_API weir_op *weir_op_ancestor(const weir_op *op, weir_traits traits);
/// Both give NULL at the block's end, and for NULL.
WEIR_API weir_op *weir_op_next(const weir_op *op);
WEIR_API weir_op *weir_op_previous(const weir_op *op);
/// The op after `op` in a pre-order walk of all that `root` contains. NULL at the end and for NULL.
WEIR_API weir_op *weir_op_next_within(const weir_op *op, const weir_op *root);
/// For two ops in one block.
WEIR_API bool weir_op_is_before(const weir_op *op, const weir_op *other);

/// Moves `op` ahead of `before` in `block`, or to its end if `before` is NULL.
WEIR_API void weir_op_move(weir_op *op, weir_block *block, weir_op *before);
/// Erases `op` with all in it. If something else still uses a result, that is an error, and the op
/// stays.
WEIR_API weir_status weir_op_erase(weir_op *op);
/// Whether its results are unused and it has no effect.
WEIR_API bool weir_op_is_dead(const weir_op *op);

// ---- Values

WEIR_API const weir_type *weir_value_type(const weir_value *value);
WEIR_API void weir_value_set_type(weir_value *value, const weir_type *type);
/// The op that has it as a result; NULL for a block argument.
WEIR_API weir_op *weir_value_op(const weir_value *value);
/// The block of that op or argument.
WEIR_API weir_block *weir_value_block(const weir_value *value);
/// Its place among the results or arguments.
WEIR_API size_t weir_value_index(const weir_value *value);
WEIR_API weir_location weir_value_location(const weir_value *value);
/// The attribute of the WEIR_CONSTANT op that defines it, or NULL.
WEIR_API const weir_attr *weir_value_constant(const weir_value *value);
/// Whether it is a constant index or integer of at most 64 bits, or a vector that repeats one. If
/// so, gives that sign-extended or zero-extended, whatever the type's own signedness.
WEIR_API bool weir_value_is_int(const weir_value *value, int64_t *constant);
WEIR_API bool weir_value_is_uint(const weir_value *value, uint64_t *constant);
/// Whether it is a constant float, or a vector that repeats one.
WEIR_API bool weir_value_is_float(const weir_value *value, double *constant);
WEIR_API bool weir_value_has_one_use(const weir_value *value);
WEIR_API void weir_value_replace_uses(weir_value *value, weir_value *replacement);

static inline const weir_type *weir_operand_type(const weir_op *op, size_t index) {
  return weir_value_type(weir_op_operand(op, index));
}
static inline const weir_type *weir_result_type(const weir_op *op) {
  return weir_value_type(weir_op_result(op, 0));
}
WEIR_API bool weir_values_have_types(weir_values values, weir_types types);

WEIR_API weir_use *weir_value_first_use(const weir_value *value);
/// NULL after the last, and for NULL.
WEIR_API weir_use *weir_use_next(const weir_use *use);
WEIR_API weir_op *weir_use_op(const weir_use *use);
/// An index into weir_op_all_operands().
WEIR_API size_t weir_use_index(const weir_use *use);

// ---- Blocks

/// An empty block ahead of `before` in `region`, or at its end if `before` is NULL.
WEIR_API weir_block *weir_block_create(weir_region *region, weir_block *before);
WEIR_API weir_region *weir_block_region(const weir_block *block);
WEIR_API weir_op *weir_block_parent(const weir_block *block);
/// NULL after the last, and for NULL.
WEIR_API weir_block *weir_block_next(const weir_block *block);
WEIR_API weir_op *weir_block_first_op(const weir_block *block);
WEIR_API weir_op *weir_block_last_op(const weir_block *block);

WEIR_API weir_values weir_block_args(const weir_block *block);
WEIR_API weir_value *weir_block_arg(const weir_block *block, size_t index);
/// Branches to the block are left as they are.
WEIR_API weir_value *weir_block_add_arg(weir_block *block, const weir_type *type,
                                        weir_location location);
/// Erases the arguments for which `erase[index]` holds, which must be unused, and what every branch
/// passes for them.
WEIR_API void weir_block_erase_args(weir_block *block, const bool *erase);

/// The branches to `block`, one for each successor that names it.
WEIR_API weir_edge *weir_block_first_edge(const weir_block *block);
/// The same for references that are not branches.
WEIR_API weir_edge *weir_block_first_reference(const weir_block *block);
WEIR_API weir_edge *weir_edge_next(const weir_edge *edge);
WEIR_API weir_op *weir_edge_op(const weir_edge *edge);
/// The number of the successor, or of the reference's field.
WEIR_API size_t weir_edge_index(const weir_edge *edge);

WEIR_API void weir_block_move(weir_block *block, weir_region *region, weir_block *before);
/// Moves `from` and the ops after it to a new block after `block`, which is left unterminated.
/// With NULL, the new block is empty.
WEIR_API weir_block *weir_block_split(weir_block *block, weir_op *from);
/// Erases the blocks, which may refer to each other. If anything else still refers to one of them
/// or to its values, that is an error, and they stay.
WEIR_API weir_status weir_blocks_erase(weir_blocks blocks);

// ---- Regions

WEIR_API weir_op *weir_region_parent(const weir_region *region);
/// NULL if the region is empty.
WEIR_API weir_block *weir_region_entry(const weir_region *region);
WEIR_API weir_block *weir_region_last_block(const weir_region *region);
/// Moves every block of `from` ahead of `before` in `to`, or to its end.
WEIR_API void weir_region_move_blocks(weir_region *from, weir_region *to, weir_block *before);

// ---- Symbols

/// The string attribute that names a WEIR_SYMBOL op, or NULL.
WEIR_API const weir_attr *weir_symbol_name(const weir_op *op);
/// Finds a symbol or string attribute in the nearest symbol table, `from` itself included.
WEIR_API weir_op *weir_symbol_lookup(const weir_op *from, const weir_attr *symbol);
/// `stem`, or else `stem` with a number, as a string attribute that is free in that table.
WEIR_API const weir_attr *weir_symbol_unique_name(const weir_op *from, weir_string stem);
/// Calls `found` for each symbol attribute in the op's attributes, result types and block argument
/// types, but not for those of the ops inside it. A symbol may be found more than once.
WEIR_API void weir_op_for_each_symbol_use(const weir_op *op,
                                          void (*found)(const weir_attr *symbol, void *data),
                                          void *data);

// ---- Dominance

/// Of one region's blocks, as they were when it was computed. It lives in `arena`.
typedef struct weir_dominance weir_dominance;

WEIR_API const weir_dominance *weir_dominance_compute(weir_arena *arena, const weir_region *region);
/// The reachable blocks in reverse post-order: each after its dominators.
WEIR_API weir_blocks weir_dominance_order(const weir_dominance *dominance);
WEIR_API bool weir_block_is_reachable(const weir_dominance *dominance, const weir_block *block);
/// NULL for the entry, and for an unreachable block.
WEIR_API weir_block *weir_immediate_dominator(const weir_dominance *dominance,
                                              const weir_block *block);
WEIR_API weir_blocks weir_dominator_children(const weir_dominance *dominance,
                                             const weir_block *block);
/// A block dominates itself, and every block dominates an unreachable one.
WEIR_API bool weir_block_dominates(const weir_dominance *dominance, const weir_block *block,
                                   const weir_block *other);
/// Whether `user`, at any depth within the region, may use `value`, which the region defines.
WEIR_API bool weir_value_dominates(const weir_dominance *dominance, const weir_value *value,
                                   const weir_op *user);

// ---- Loops. The body may erase or move the current element, but not the next.

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `name`.
#define WEIR_FOR_EACH_(type, name, first, next)                                                    \
  for (type *name = (first), *name##_next_ = (next); name;                                         \
       name = name##_next_, name##_next_ = (next))
// NOLINTEND(bugprone-macro-parentheses)

#define weir_for_each_op(op, block)                                                                \
  WEIR_FOR_EACH_(weir_op, op, weir_block_first_op(block), weir_op_next(op))
#define weir_for_each_block(block, region)                                                         \
  WEIR_FOR_EACH_(weir_block, block, weir_region_entry(region), weir_block_next(block))
#define weir_for_each_use(use, value)                                                              \
  WEIR_FOR_EACH_(weir_use, use, weir_value_first_use(value), weir_use_next(use))
#define weir_for_each_edge(edge, block)                                                            \
  WEIR_FOR_EACH_(weir_edge, edge, weir_block_first_edge(block), weir_edge_next(edge))
/// Every op inside `root`, at any depth, in pre-order. An op that holds others may not be erased.
#define weir_for_each_op_within(op, root)                                                          \
  WEIR_FOR_EACH_(weir_op, op, weir_op_next_within(root, root), weir_op_next_within(op, root))

WEIR_END_DECLS
#endif
