// How a dialect describes its ops, types and attributes. The descriptions are constant data, read
// by one parser, printer, verifier and builder. <weir/define.h> has the macros that write them.
#ifndef WEIR_DIALECT_H
#define WEIR_DIALECT_H

#include <weir/types.h>

WEIR_BEGIN_DECLS

// ---- Interfaces

/// Names a table of functions that ops, types, attributes or dialects may offer. Its address is its
/// identity. One with no table is a user-defined trait.
struct weir_interface {
  const char *name;
  /// Checks every op that lists this interface.
  weir_status (*verify)(const weir_op *op, const void *methods);
  WEIR_RESERVED(2);
};

typedef struct weir_implementation {
  const weir_interface *interface;
  const void *methods;
} weir_implementation;

// clang-format off
typedef struct weir_implementations { const weir_implementation *at; size_t count; } weir_implementations;
typedef struct weir_names { const char *const *at; size_t count; } weir_names;
// clang-format on

// ---- Types and attributes

typedef enum weir_param_kind {
  WEIR_PARAM_INT,
  WEIR_PARAM_TYPE,
  WEIR_PARAM_ATTR,
  WEIR_PARAM_TEXT,
} weir_param_kind;

/// The n-th parameter of a kind is element n of that list in weir_params.
typedef struct weir_param {
  const char *name;
  weir_param_kind kind;
  WEIR_RESERVED(1);
} weir_param;

typedef struct weir_enum_case {
  const char *name;
  int64_t value;
} weir_enum_case;

// clang-format off
typedef struct weir_param_list { const weir_param *at; size_t count; } weir_param_list;
typedef struct weir_enum_cases { const weir_enum_case *at; size_t count; } weir_enum_cases;
// clang-format on

/// The text after `!dialect.name` comes from `parse` and `print`, or else from `format`, or else is
/// the parameters in angle brackets.
struct weir_type_def {
  const char *name; ///< "dialect.name"
  const char *summary;
  weir_param_list params;
  const char *format;
  const weir_type *(*parse)(weir_parser *parser);
  void (*print)(weir_printer *printer, const weir_type *type);
  /// Returns what is wrong with the type, or NULL. Runs on types that come from text.
  const char *(*verify)(const weir_type *type);
  weir_implementations interfaces;
  WEIR_RESERVED(4);
};

struct weir_attr_def {
  const char *name;
  const char *summary;
  weir_param_list params;
  const char *format;
  const weir_attr *(*parse)(weir_parser *parser);
  void (*print)(weir_printer *printer, const weir_attr *attr);
  const char *(*verify)(const weir_attr *attr);
  weir_implementations interfaces;
  /// Makes it an enumeration, written #dialect.name<Case>, or with the format "$value"
  /// #dialect<name Case>. Of cases with one value, the first is printed and the others are aliases.
  weir_enum_cases cases;
  /// Makes the cases bits, joined in text by this separator: "|" or ", ".
  const char *bit_separator;
  WEIR_RESERVED(4);
};

/// The name of an enumerant, or NULL.
WEIR_API const char *weir_enum_name(const weir_attr_def *def, int64_t value);
WEIR_API bool weir_enum_find(const weir_attr_def *def, weir_string name, int64_t *value);

// ---- Ops

/// What an attribute field holds. It decides the C type of the generated accessors, and lets text
/// leave out what is implied: `4` for `4 : i32`.
typedef enum weir_attr_form {
  WEIR_FORM_ANY,
  WEIR_FORM_I32,
  WEIR_FORM_I64,
  WEIR_FORM_BOOL,
  WEIR_FORM_FLAG, ///< A unit attribute, present or not.
  WEIR_FORM_ENUM, ///< Of the constraint's `attr`.
  WEIR_FORM_STRING,
  WEIR_FORM_SYMBOL,
  WEIR_FORM_TYPE,
  WEIR_FORM_I32_ARRAY,
  WEIR_FORM_I64_ARRAY,
} weir_attr_form;

/// What a field accepts. Every member that is set must agree.
typedef struct weir_constraint {
  const char *description; ///< Completes "must be ...".
  const weir_type_def *type;
  bool (*accepts_type)(const weir_type *type);
  /// The only type accepted, which builders and text then leave out.
  const weir_type *(*only_type)(weir_context *ctx);
  weir_attr_form form;
  /// With WEIR_FORM_I32 or WEIR_FORM_I64: the enumeration whose cases the integer stands for.
  const weir_attr_def *attr;
  bool (*accepts_attr)(const weir_attr *attr);
  const char *c_type; ///< For an enumeration's accessors; int64_t by default.
  /// Whether an optional attribute says no more than its absence. Text that has it then drops it.
  bool (*is_default)(const weir_attr *attr);
  /// The generic form has the attribute among the extra ones, not among the properties.
  bool is_discardable;
} weir_constraint;

typedef enum weir_arity { WEIR_ONE, WEIR_OPTIONAL, WEIR_VARIADIC } weir_arity;

/// An operand, result, attribute, successor, block reference or region of an op.
///
/// Values beyond the required ones fill optional fields from the left, and a variadic field takes
/// the rest; an op that needs more freedom has WEIR_OPERAND_SEGMENTS.
typedef struct weir_field {
  const char *name;
  const weir_constraint *constraint; ///< NULL accepts anything.
  weir_arity arity;
  /// The operand, result or attribute whose type this field has, after `derive` if that is set.
  /// The verifier checks it; builders and text infer it. `derive` gives NULL for a wrong type.
  /// If it names a variadic field, all values there must have one type.
  const char *type_from;
  const weir_type *(*derive)(const weir_type *type);
  /// For variadic successors: the property that counts each one's arguments in the generic form.
  const char *segments;
  WEIR_RESERVED(1);
} weir_field;

// clang-format off
typedef struct weir_fields { const weir_field *at; size_t count; } weir_fields;
// clang-format on

typedef uint64_t weir_traits;
enum {
  /// No effect, and results that depend on operands and attributes alone.
  WEIR_PURE = 1 << 0,
  /// Reads or allocates memory and has no other effect, so it may go when unused.
  WEIR_REMOVABLE = 1 << 1,
  /// Works with other invocations: never moved, duplicated, or merged across blocks.
  WEIR_CONVERGENT = 1 << 2,
  /// Its one result is its attribute "value".
  WEIR_CONSTANT = 1 << 3,
  WEIR_COMMUTATIVE = 1 << 4,
  /// On vectors, does to each element what it does to scalars.
  WEIR_ELEMENTWISE = 1 << 5,
  WEIR_SAME_OPERAND_TYPES = 1 << 6,
  WEIR_SAME_OPERAND_AND_RESULT_TYPE = 1 << 7,
  /// Keeps the size of each operand field, as MLIR's operandSegmentSizes.
  WEIR_OPERAND_SEGMENTS = 1 << 8,
  WEIR_TERMINATOR = 1 << 9,
  /// A terminator that hands its operands to the function's caller.
  WEIR_RETURN = 1 << 10,
  /// Calls the function in its attribute "callee" with its operands.
  WEIR_CALL = 1 << 11,
  /// Has the attribute "function_type", and a body as its first region (empty in a declaration).
  WEIR_FUNCTION = 1 << 12,
  /// Is named by its attribute "sym_name", when that is present.
  WEIR_SYMBOL = 1 << 13,
  /// The symbols in its one block have distinct names and can be looked up.
  WEIR_SYMBOL_TABLE = 1 << 14,
  /// Its regions use no value from outside.
  WEIR_ISOLATED = 1 << 15,
  WEIR_SINGLE_BLOCK = 1 << 16,
  WEIR_NO_TERMINATOR = 1 << 17,
  /// In its regions a value may be used ahead of its definition.
  WEIR_GRAPH_REGIONS = 1 << 18,
  /// The generated header declares the definition alone, which keeps it quick to compile.
  WEIR_NO_ACCESSORS = 1 << 19,
  /// Set by Weir on the definition that it makes up for an op of an unknown dialect.
  WEIR_UNREGISTERED = 1 << 20,
};

/// What an op's result is known to be: an existing value, a constant, or neither.
typedef struct weir_folded {
  weir_value *value;
  const weir_attr *constant;
} weir_folded;

typedef struct weir_op_spec weir_op_spec;

struct weir_op_def {
  const char *name; ///< "dialect.name"
  const char *summary;
  weir_names aliases; ///< Other names that text may use.
  weir_traits traits;
  weir_fields operands;
  weir_fields results;
  weir_fields attrs;
  /// Each successor carries its own arguments, which are not among `operands`.
  weir_fields successors;
  /// Blocks that the op names without branching to them. Each is optional.
  weir_fields references;
  weir_fields regions;

  /// The custom form: MLIR's declarative syntax (docs/dialects.md), or else the two hooks.
  const char *format;
  weir_status (*parse)(weir_parser *parser);
  void (*print)(weir_printer *printer, const weir_op *op);
  /// Suggests a name for the result in text, such as "cst0_i32". Leaves `name` empty to decline.
  void (*name_result)(const weir_op *op, char *name, size_t size);

  /// The type of the only result, or NULL if the operands and attributes admit none.
  const weir_type *(*infer)(weir_context *ctx, const weir_op_spec *spec);
  /// Runs once the declared counts and types hold, in the builder too. It looks at the op alone.
  weir_status (*verify)(const weir_op *op);
  /// Checks against parents, symbols and regions. Runs only when whole IR is verified.
  weir_status (*verify_in_place)(const weir_op *op);
  /// For an op with one result. `constants` has each operand's constant value, or NULL.
  weir_folded (*fold)(const weir_op *op, weir_attrs constants);

  weir_implementations interfaces;
  const void *data; ///< The dialect's own facts about the op.
  WEIR_RESERVED(4);
};

// ---- Dialects

/// Gives an op an interface that its own definition does not list.
typedef struct weir_attachment {
  const weir_op_def *op;
  const weir_interface *interface;
  const void *methods;
} weir_attachment;

// clang-format off
typedef struct weir_attachments { const weir_attachment *at; size_t count; } weir_attachments;
typedef struct weir_op_defs { const weir_op_def *const *at; size_t count; } weir_op_defs;
typedef struct weir_type_defs { const weir_type_def *const *at; size_t count; } weir_type_defs;
typedef struct weir_attr_defs { const weir_attr_def *const *at; size_t count; } weir_attr_defs;
typedef struct weir_dialect_defs { const weir_dialect_def *const *at; size_t count; } weir_dialect_defs;
// clang-format on

#define WEIR_DIALECTS(...) WEIR_SLICE(const weir_dialect_def *, __VA_ARGS__)
#ifndef WEIR_GENERATING_HEADER
#define WEIR_OPS(...) WEIR_SLICE(const weir_op_def *, __VA_ARGS__)
#endif

struct weir_dialect_def {
  const char *name;
  const char *summary;
  weir_op_defs ops;
  weir_type_defs types;
  weir_attr_defs attrs;
  weir_dialect_defs required; ///< Added to a context along with this one.
  /// Builds the op for a folder's constant, or returns NULL if the dialect has none for it.
  weir_value *(*materialize_constant)(weir_builder *b, const weir_attr *value,
                                      const weir_type *type);
  const weir_patterns *canonical_patterns;
  /// Offered by every op of the dialect that has no implementation of its own.
  weir_implementations interfaces;
  /// For the ops of other dialects, in each context that has this one.
  weir_attachments attachments;
  WEIR_RESERVED(2);
};

/// What the dialect offers for all its ops, or NULL. Accepts NULL.
WEIR_API const void *weir_dialect_interface(const weir_dialect_def *dialect,
                                            const weir_interface *interface);
/// An attachment overrides earlier ones and the op's dialect, but not the op's own definition.
WEIR_API weir_status weir_context_attach(weir_context *ctx, weir_attachment attachment);

WEIR_END_DECLS
#endif
