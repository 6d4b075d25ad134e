// Dialect conversion: rewrites ops until a target finds them legal, converting types on the way.
//
// It works in place, each op after those that define its operands. Patterns see converted operands.
// Casts bridge old and new types meanwhile, and are cancelled or materialized at the end.
//
// The matched op keeps its original operands, with their types, constants and defining ops: an op
// with results that weir_replace() or weir_erase() removes stays in place until the isolated op
// around it is done. So use counts mean little to a pattern. An op without results, such as a
// symbol, goes at once.
#ifndef WEIR_CONVERSION_H
#define WEIR_CONVERSION_H

#include <weir/rewrite.h>

WEIR_BEGIN_DECLS

// ---- Targets

typedef enum weir_legality {
  WEIR_UNDECIDED, ///< Left to the next rule. If none decides, only a full conversion objects.
  WEIR_LEGAL,
  WEIR_ILLEGAL,
  WEIR_RECURSIVELY_LEGAL, ///< And so is all within it.
} weir_legality;

/// For one op, or else for a dialect, or with neither for ops that nothing else decides.
typedef struct weir_legality_rule {
  const weir_op_def *op;
  const weir_dialect_def *dialect;
  weir_legality legality;
  /// Decides instead of `legality`. `data` is the conversion's.
  weir_legality (*decide)(const weir_op *op, void *data);
  /// Instead of both: legal exactly when the type converter would change none of the op's types.
  bool if_types_are_legal;
  WEIR_RESERVED(2);
} weir_legality_rule;

// clang-format off
typedef struct weir_legality_rules { const weir_legality_rule *at; size_t count; } weir_legality_rules;
// clang-format on
#define WEIR_RULES(...) WEIR_SLICE(weir_legality_rule, __VA_ARGS__)

/// What is said of an op overrides what is said of its dialect.
typedef struct weir_target {
  weir_dialect_defs legal, illegal;
  weir_op_defs legal_ops, illegal_ops;
  weir_legality_rules rules;
  WEIR_RESERVED(4);
} weir_target;

// ---- Type converters

/// One type's conversion, in progress.
typedef struct weir_type_query weir_type_query;

/// Calls weir_type_becomes() for each resulting type (not at all for 1:0) and returns WEIR_OK, or
/// returns WEIR_NO_MATCH to leave the type to later rules, or returns weir_type_refuse().
typedef weir_status weir_type_rule_fn(weir_type_query *query, const weir_type *type);

typedef struct weir_type_rule {
  const weir_type_def *root; ///< NULL matches any type.
  weir_type_rule_fn *convert;
  WEIR_RESERVED(1);
} weir_type_rule;

// clang-format off
typedef struct weir_type_rules { const weir_type_rule *at; size_t count; } weir_type_rules;
// clang-format on
#define WEIR_TYPE_RULES(...) WEIR_SLICE(weir_type_rule, __VA_ARGS__)

/// Builds `types` out of `inputs`, into `results`; or returns WEIR_NO_MATCH.
typedef weir_status weir_materialize_fn(weir_builder *b, weir_values inputs, weir_types types,
                                        weir_value **results, void *data);

/// Rules are tried in order, then those of `fallback`. A type that none takes stays as it is.
typedef struct weir_type_converter {
  weir_type_rules rules;
  const struct weir_type_converter *fallback;
  weir_materialize_fn *to_source; ///< For an unconverted user of a converted value.
  weir_materialize_fn *to_target; ///< For a converted user of an unconverted value.
  void *data;                     ///< Reaches this converter's rules, in place of the conversion's.
  /// A type that no rule takes is built again from its converted parts: elements, members,
  /// pointees, inputs and results. The types and constants in ops' attributes are converted too.
  bool converts_parts;
  WEIR_RESERVED(2);
} weir_type_converter;

/// Offered by a type that `converts_parts` cannot rebuild from its parameters alone.
typedef struct weir_type_parts {
  /// Why `rebuilt` cannot stand for `original`, as when offsets would be wrong; or NULL.
  const char *(*refusal)(const weir_type *original, const weir_type *rebuilt);
  /// For a type with a body: one of the same name that has none yet.
  const weir_type *(*fresh_identity)(const weir_type *type);
  WEIR_RESERVED(2);
} weir_type_parts;

WEIR_API const weir_interface weir_type_parts_interface;

/// Returns WEIR_OK.
WEIR_API weir_status weir_type_becomes(weir_type_query *query, const weir_type *type);
/// Says why the type has no conversion. Returns WEIR_FAILED.
WEIR_API WEIR_PRINTF(2) weir_status
    weir_type_refuse(weir_type_query *query, const char *format, ...);
/// Converts a part of the type. If that fails, so does the query, with the same reason.
WEIR_API weir_status weir_type_query_nested(weir_type_query *query, const weir_type *type,
                                            weir_types *converted);
WEIR_API void *weir_type_query_data(const weir_type_query *query);
/// Lasts as long as the conversion.
WEIR_API weir_arena *weir_type_query_arena(const weir_type_query *query);

// ---- Inside a conversion's patterns. Slices last until the pattern returns.
//
// A pattern is tried only if all of the op's operand and result types can be converted.

/// For temporaries, in any driver.
WEIR_API weir_arena *weir_match_arena(const weir_match *m);
/// What element `index` of weir_op_all_operands() became.
WEIR_API weir_values weir_converted_operand(const weir_match *m, size_t index);
/// What the declared operands became, one after another.
WEIR_API weir_values weir_converted_operands(const weir_match *m);
WEIR_API weir_successor weir_converted_successor(const weir_match *m, size_t index);
/// The converted type of the first result; NULL unless that is exactly one type.
WEIR_API const weir_type *weir_converted_result_type(const weir_match *m);
/// NULL unless `type` becomes exactly one type. A pattern that then returns WEIR_NO_MATCH has the
/// converter's reason as its own.
WEIR_API const weir_type *weir_convert_type(const weir_match *m, const weir_type *type);
WEIR_API bool weir_convert_type_to_many(const weir_match *m, const weir_type *type,
                                        weir_types *converted);
/// The attribute with the types and numbers in it converted, or NULL. A number keeps its value if
/// it stays an integer or a float of that shape, and otherwise its bits, with the low ones first.
WEIR_API const weir_attr *weir_convert_attr(const weir_match *m, const weir_attr *attr);
/// A function type with its inputs and results converted, or NULL.
WEIR_API const weir_type *weir_convert_signature(const weir_match *m, const weir_type *type);
/// Whether the arguments of all the region's blocks can be converted.
WEIR_API bool weir_can_convert_region(const weir_match *m, const weir_region *region);
/// Gives the arguments of a block, or of all a region's blocks, their converted types. Branches
/// follow when they are converted themselves.
WEIR_API weir_status weir_convert_block(weir_builder *b, weir_block *block);
WEIR_API weir_status weir_convert_region(weir_builder *b, weir_region *region);
/// Replaces result i by `replacements[i]`, which may be any number of values.
WEIR_API weir_status weir_replace_with_many(weir_builder *b, weir_op *op,
                                            const weir_values *replacements);

/// A ready `rewrite` that keeps the op's kind and converts its types: operands, results, successor
/// arguments, regions, and a function's signature.
WEIR_API weir_rewrite_fn weir_convert_op_types;

// ---- Running

typedef uintptr_t weir_conversion_order;
enum { WEIR_FIRST_TO_LAST, WEIR_LAST_TO_FIRST };

typedef struct weir_conversion {
  weir_target target;
  const weir_type_converter *types; ///< May be NULL.
  weir_patterns patterns;
  /// Reaches patterns, legality rules and type rules. Copy a constant conversion to set it.
  void *data;
  /// Leaves casts that nothing cancels or materializes for a later pass, instead of failing.
  bool keep_casts;
  /// After a failure the IR is as it was before, though made of other ops. That costs a copy;
  /// without it, the IR may only be printed generically and destroyed.
  bool restore_on_failure;
  /// Starts by converting the arguments of the root's own blocks, which no pattern gets to see.
  bool convert_root_blocks;
  /// Patterns that split blocks take linear time only if they go from a block's last op to its
  /// first. Operands are then not converted yet, so it suits a conversion that keeps types.
  weir_conversion_order order;
  WEIR_RESERVED(3);
} weir_conversion;

/// Converts what is inside `root`. Fails, and explains each one, if illegal ops remain.
WEIR_API WEIR_MUST_USE weir_status weir_convert_partial(weir_op *root,
                                                        const weir_conversion *conversion);
/// The same, but every op must end up legal.
WEIR_API WEIR_MUST_USE weir_status weir_convert_full(weir_op *root,
                                                     const weir_conversion *conversion);
/// Changes nothing, and calls `found` for each op that is legal or could be made so. Patterns and
/// rules see a copy of the module.
WEIR_API WEIR_MUST_USE weir_status weir_convert_analysis(weir_op *root,
                                                         const weir_conversion *conversion,
                                                         void (*found)(weir_op *op, void *data));
/// Removes casts that cancel out or are unused. Fails only if memory ran out.
WEIR_API weir_status weir_reconcile_casts(weir_op *root);

WEIR_END_DECLS
#endif
