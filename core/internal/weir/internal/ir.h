// The IR as Weir's own readers, drivers and passes see it.
#ifndef WEIR_INTERNAL_IR_H
#define WEIR_INTERNAL_IR_H

#include <weir/builder.h>
#include <weir/internal/containers.h>

/// Regions, types and attributes nest no deeper, so code may recurse on them.
enum { WEIR_MAX_NESTING = 256 };

// ---- The context

/// Lasts as long as the context.
WEIR_API weir_arena *weir_context_arena(weir_context *ctx);
WEIR_API const weir_context_options *weir_context_options_of(const weir_context *ctx);
WEIR_API weir_dialect_defs weir_context_dialects(const weir_context *ctx);
/// A slot, at first NULL, in which a part of Weir keeps what it derives for this context. `key` is
/// the address of any of its constants. The slot's address lasts as long as the context.
WEIR_API void **weir_context_slot(weir_context *ctx, const void *key);
typedef void weir_lookup_fn(void *data, const weir_op *op, const char *name);
/// Has weir_op_attr() tell `missing`, which may be NULL, of each name that the op neither declares
/// nor has.
WEIR_API void weir_context_watch_lookups(weir_context *ctx, weir_lookup_fn *missing, void *data);
WEIR_API size_t weir_context_error_count(const weir_context *ctx);
WEIR_API void weir_vreport(weir_context *ctx, weir_severity severity, weir_location location,
                           const char *format, va_list arguments);
/// Unwinds to the innermost weir_protect().
WEIR_API _Noreturn void weir_out_of_memory(weir_context *ctx);
/// Whether that has ever happened.
WEIR_API bool weir_context_ran_out_of_memory(const weir_context *ctx);

/// By full name or alias, among the dialects that were added.
WEIR_API const weir_op_def *weir_find_op_def(weir_context *ctx, weir_string name);
WEIR_API const weir_type_def *weir_find_type_def(weir_context *ctx, weir_string name);
WEIR_API const weir_attr_def *weir_find_attr_def(weir_context *ctx, weir_string name);
/// Its only attribute field, "properties", is the dictionary of the generic form's <{...}>.
WEIR_API const weir_op_def *weir_unregistered_op_def(weir_context *ctx, weir_string name);

// ---- Locations

WEIR_API bool weir_location_is_in_binary(weir_location location);
/// For one that weir_binary_location() gave: the place that many bytes on.
WEIR_API weir_location weir_location_further(weir_location start, uint32_t bytes);

// ---- Dense ids, for side tables. None is reused, although the memory of erased ops is.

WEIR_API uint32_t weir_op_kind_id(const weir_op *op);
WEIR_API uint32_t weir_op_def_kind_id(weir_context *ctx, const weir_op_def *def);
WEIR_API uint32_t weir_type_id(const weir_type *type);
WEIR_API uint32_t weir_attr_id(const weir_attr *attr);
/// These three count within a module.
WEIR_API uint32_t weir_op_id(const weir_op *op);
WEIR_API uint32_t weir_value_id(const weir_value *value);
WEIR_API uint32_t weir_block_id(const weir_block *block);

typedef struct weir_id_limits {
  uint32_t ops, values, blocks;
} weir_id_limits;

WEIR_API weir_id_limits weir_module_id_limits(const weir_module *module);

// ---- Types and attributes

/// 1 for one that holds no other. The body of a recursive type does not count.
WEIR_API unsigned weir_type_depth(const weir_type *type);
WEIR_API unsigned weir_attr_depth(const weir_attr *attr);

/// Rebuilds types and attributes from the inside out. Each hook, if set, sees one whose parts have
/// been replaced, and returns it or another. The bodies of recursive types are not entered.
typedef struct weir_substitution {
  weir_arena *arena;
  const weir_type *(*type)(const weir_type *type, void *data);
  const weir_attr *(*attr)(const weir_attr *attr, void *data);
  void *data;
  weir_map done;
} weir_substitution;

WEIR_API const weir_type *weir_substitute_type(weir_substitution *s, const weir_type *type);
WEIR_API const weir_attr *weir_substitute_attr(weir_substitution *s, const weir_attr *attr);
/// In the attributes, results and block arguments of `root` and all within it.
WEIR_API void weir_substitute_within(weir_substitution *s, weir_op *root);

/// For the formats of weir_float_format and every other of at most 64 bits.
WEIR_API uint64_t weir_float_to_bits(weir_float_format format, double value);
WEIR_API double weir_float_from_bits(weir_float_format format, uint64_t bits);
/// "f32", or NULL past the last format.
WEIR_API const char *weir_float_format_name(weir_float_format format);

// ---- Making IR that is verified later

/// Neither infers nor checks, but `spec->attrs` must not outnumber the definition's.
WEIR_API weir_op *weir_op_create(const weir_op_spec *spec, weir_location location,
                                 weir_block *block, weir_op *before);
/// Fills `types`, which has room for one for each result field. False if one cannot be inferred.
WEIR_API bool weir_infer_results(weir_context *ctx, const weir_op_spec *spec,
                                 const weir_type **types);
/// The values that field number `field` takes out of `count`, without operand segments.
typedef struct weir_range {
  size_t first, count;
} weir_range;
WEIR_API weir_range weir_field_range(weir_fields fields, size_t count, size_t field);
/// The index of the field called `name`, or -1.
WEIR_API int weir_field_index(weir_fields fields, const char *name);
WEIR_API weir_ints weir_op_operand_segments(const weir_op *op);

/// Stands for a value that is not defined yet. Replace its uses before verifying.
WEIR_API weir_value *weir_forward_value(weir_module *module, const weir_type *type);
/// A region outside any op, to be emptied with weir_region_move_blocks().
WEIR_API weir_region *weir_detached_region(weir_module *module);
/// Makes `op`, a builtin.module, the module's own op, and erases the one that was.
WEIR_API void weir_module_set_op(weir_module *module, weir_op *op);
WEIR_API weir_module *weir_block_module(const weir_block *block);
WEIR_API weir_block *weir_block_previous(const weir_block *block);
WEIR_API void weir_block_arg_set_location(weir_value *arg, weir_location location);
/// Gives the block these arguments, in this order, and leaves branches as they are. Each is one of
/// its own; those left out must be unused.
WEIR_API void weir_block_keep_args(weir_block *block, weir_values args);
/// Replaces all of weir_op_all_operands() at once. `successors` has the op's number of them.
WEIR_API void weir_op_set_all_operands(weir_op *op, weir_values operands,
                                       const weir_successor *successors);
/// Moves the later successors' arguments, so a wide switch wants weir_op_set_all_operands().
WEIR_API void weir_op_add_successor_arg(weir_op *op, size_t index, weir_value *value);

// ---- Watching changes

/// Any hook may be NULL. Hooks do not change the IR.
typedef struct weir_listener {
  void (*created)(void *data, weir_op *op);
  /// An operand, attribute, successor, result type or the op's place has changed.
  void (*changed)(void *data, weir_op *op);
  /// Before it goes, with its operands intact; also for each op inside an erased op or block.
  void (*erasing)(void *data, weir_op *op);
  void *data;
} weir_listener;

/// Returns the listener that was set before. weir_protect() does not restore it.
WEIR_API weir_listener weir_module_set_listener(weir_module *module, weir_listener listener);
/// Grows with every change to the module.
WEIR_API uint64_t weir_module_version(const weir_module *module);

/// Whether this is what a failed builder returns.
WEIR_API bool weir_op_is_placeholder(const weir_op *op);

/// Removes a function's "arg_attrs" and "res_attrs" if they hold only empty dictionaries, which a
/// signature in text cannot tell from none.
WEIR_API void weir_drop_empty_signature_attrs(weir_op *function);

#endif
