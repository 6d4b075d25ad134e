// The SPIR-V dialect: its types, attributes and decorations. docs/spirv.md explains them.
//
// Ops, with their builders and accessors, are in <weir/dialect/spirv_ops.h>. Enumerations come from
// the grammar: for StorageClass there are the C type weir_spirv_storage_class, constants such as
// WEIR_SPIRV_STORAGE_CLASS_FUNCTION, and the attribute weir_spirv_storage_class_attr_def.
#ifndef WEIR_DIALECT_SPIRV_H
#define WEIR_DIALECT_SPIRV_H

#include <weir/builder.h>
#include <weir/dialect/spirv_enums.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_dialect_def weir_spirv_dialect;

// ---- Constants
//
// A constant's value is an integer, float or dense attribute, an array attribute of constituents,
// or one of the three below. Its type is kept by whatever holds it.

WEIR_API const weir_attr_def weir_spirv_null_attr_def, weir_spirv_undef_attr_def,
    weir_spirv_replicate_attr_def;

WEIR_API const weir_attr *weir_spirv_null_attr(weir_context *ctx);
WEIR_API const weir_attr *weir_spirv_undef_attr(weir_context *ctx);
/// A composite whose constituents are all `element`.
WEIR_API const weir_attr *weir_spirv_replicate_attr(const weir_attr *element);
/// Constituent `index` of a composite constant in any of these forms. A scalar or vector that is
/// null comes back as an ordinary zero.
WEIR_API const weir_attr *weir_spirv_constant_element(const weir_attr *value, const weir_type *type,
                                                      size_t index);
/// A spirv.Constant. A vector type repeats the value.
WEIR_API weir_value *weir_spirv_constant_int(weir_builder *b, const weir_type *type, int64_t value);
WEIR_API weir_value *weir_spirv_constant_float(weir_builder *b, const weir_type *type,
                                               double value);

// ---- Operand attributes: the operands of instructions that are outside functions
//
//   literal word      integer of type index, or an enumerant      literal string   string
//   id of a type      type                                        id of OpString   #spirv.string
//   id of a constant  integer, float, dense or #spirv.typed       any other id     symbol

WEIR_API const weir_attr_def weir_spirv_typed_attr_def, weir_spirv_string_attr_def;

WEIR_API const weir_attr *weir_spirv_literal_attr(weir_context *ctx, uint32_t word);
WEIR_API bool weir_spirv_is_literal(const weir_attr *operand);
/// Its text is in weir_attr_params().
WEIR_API const weir_attr *weir_spirv_string_attr(weir_context *ctx, weir_string text);
/// `value` itself if it has this type, and otherwise #spirv.typed around it.
WEIR_API const weir_attr *weir_spirv_typed_attr(const weir_attr *value, const weir_type *type);
/// The two parts again. Both are NULL for an operand that is not a constant.
WEIR_API const weir_attr *weir_spirv_typed_value(const weir_attr *operand);
WEIR_API const weir_type *weir_spirv_typed_type(const weir_attr *operand);

/// A scope, memory semantics or matrix layout that an instruction gives by id. `operand` is an
/// integer constant or a symbol. weir_attr_int() reads the result, and gives -1 for a symbol.
/// For an i32 this is the same as weir_enum_attr().
WEIR_API const weir_attr *weir_spirv_id_enum_attr(const weir_attr_def *def,
                                                  const weir_attr *operand);
/// The constant or symbol behind such an enumerant.
WEIR_API const weir_attr *weir_spirv_id_enum_operand(const weir_attr *enumerant);

/// [1 : i32, 2 : i32], the form of indices, components and other lists of literals.
WEIR_API const weir_attr *weir_spirv_words_attr(weir_context *ctx, weir_ints words);
/// Element `index` of such a list.
WEIR_API uint32_t weir_spirv_word_at(const weir_attr *words, size_t index);

// ---- Decorations

/// One decoration, with its parameters as operand attributes. Its definition is
/// weir_spirv_decoration_attr_def.
WEIR_API const weir_attr *weir_spirv_decoration_attr(weir_context *ctx, weir_spirv_decoration kind,
                                                     weir_attrs parameters);
/// One whose only parameter is a literal or an enumerant.
WEIR_API const weir_attr *
weir_spirv_decoration_with_word(weir_context *ctx, weir_spirv_decoration kind, uint32_t word);
WEIR_API weir_spirv_decoration weir_spirv_decoration_kind(const weir_attr *decoration);
WEIR_API weir_attrs weir_spirv_decoration_parameters(const weir_attr *decoration);
/// The first parameter as a number; `otherwise` if there is none or `decoration` is NULL.
WEIR_API int64_t weir_spirv_decoration_word(const weir_attr *decoration, int64_t otherwise);
/// The first of this kind, or NULL.
WEIR_API const weir_attr *weir_spirv_find_decoration(weir_attrs decorations,
                                                     weir_spirv_decoration kind);

/// The first of this kind on the op's result or symbol, or NULL.
WEIR_API const weir_attr *weir_spirv_op_decoration(const weir_op *op, weir_spirv_decoration kind);
/// All of them. The slice lasts as long as the context.
WEIR_API weir_attrs weir_spirv_op_decorations(const weir_op *op);
/// Adds one, beside any others of its kind.
WEIR_API void weir_spirv_decorate(weir_op *op, const weir_attr *decoration);
/// Removes all of this kind.
WEIR_API void weir_spirv_undecorate(weir_op *op, weir_spirv_decoration kind);

/// The OpName of the op's result or symbol; empty if it has none.
WEIR_API weir_string weir_spirv_debug_name(const weir_op *op);
/// For a symbol, call it after "sym_name" is set.
WEIR_API void weir_spirv_set_debug_name(weir_op *op, weir_string name);

/// For a parameter of a spirv.func. `attrs` is its dictionary in "arg_attrs", and may be NULL.
WEIR_API weir_attrs weir_spirv_parameter_decorations(const weir_attr *attrs);
WEIR_API weir_string weir_spirv_parameter_name(const weir_attr *attrs);
WEIR_API const weir_attr *weir_spirv_parameter_attrs(weir_context *ctx, weir_string name,
                                                     weir_attrs decorations);

// ---- Types

WEIR_API const weir_type_def weir_spirv_pointer_type_def, weir_spirv_array_type_def,
    weir_spirv_runtime_array_type_def, weir_spirv_matrix_type_def, weir_spirv_struct_type_def,
    weir_spirv_image_type_def, weir_spirv_sampled_image_type_def,
    weir_spirv_cooperative_matrix_type_def, weir_spirv_instruction_type_def;

WEIR_API const weir_type *weir_spirv_pointer_type(const weir_type *pointee,
                                                  weir_spirv_storage_class storage_class);
/// A `stride` of 0 is no ArrayStride decoration.
WEIR_API const weir_type *weir_spirv_array_type(const weir_type *element, uint32_t length,
                                                uint32_t stride);
WEIR_API const weir_type *weir_spirv_runtime_array_type(const weir_type *element, uint32_t stride);
WEIR_API const weir_type *weir_spirv_matrix_type(const weir_type *column, uint32_t column_count);

/// All there is to a pointer, array, runtime array or matrix type.
typedef struct weir_spirv_type_spec {
  const weir_type_def *def;
  const weir_type *element;
  const weir_attr *length; ///< Of an array or matrix: an integer, or (array only) a symbol.
  weir_spirv_storage_class storage_class;
  uint32_t stride;
  uint32_t distinct;      ///< Tells apart types that are otherwise the same.
  weir_attrs decorations; ///< Other than ArrayStride.
  WEIR_RESERVED(2);
} weir_spirv_type_spec;

WEIR_API const weir_type *weir_spirv_type_from_spec(const weir_spirv_type_spec *spec);
WEIR_API weir_spirv_type_spec weir_spirv_type_spec_of(const weir_type *type);

#define WEIR_SPIRV_NO_OFFSET (-1)

typedef struct weir_spirv_member {
  const weir_type *type;
  int64_t offset;         ///< Its Offset decoration, or WEIR_SPIRV_NO_OFFSET.
  weir_attrs decorations; ///< Other than Offset.
  weir_string name;
  WEIR_RESERVED(1);
} weir_spirv_member;

typedef struct weir_spirv_struct_body {
  const weir_spirv_member *members;
  size_t count;
  weir_attrs decorations;
  WEIR_RESERVED(2);
} weir_spirv_struct_body;

/// A struct that is known by its content.
WEIR_API const weir_type *weir_spirv_struct_type(weir_context *ctx,
                                                 const weir_spirv_struct_body *body);
/// The same, with no offsets, decorations or names.
WEIR_API const weir_type *weir_spirv_plain_struct_type(weir_context *ctx, weir_types members);
/// A struct that is known by its OpName (which may be empty) and a number, throughout the context.
/// It may point to itself. weir_type_body() is NULL until it has been given a body.
WEIR_API const weir_type *weir_spirv_identified_struct_type(weir_context *ctx, weir_string name,
                                                            uint32_t distinct);
/// Returns false if the struct has another body already.
WEIR_API bool weir_spirv_struct_set_body(const weir_type *type, const weir_spirv_struct_body *body);
/// An identified struct of this name and body, with the first number from `distinct` on that suits.
WEIR_API const weir_type *weir_spirv_named_struct_type(weir_context *ctx, weir_string name,
                                                       uint32_t distinct,
                                                       const weir_spirv_struct_body *body);
WEIR_API bool weir_spirv_struct_is_identified(const weir_type *type);
WEIR_API weir_string weir_spirv_struct_name(const weir_type *type);
WEIR_API uint32_t weir_spirv_struct_distinct(const weir_type *type);
WEIR_API weir_types weir_spirv_struct_member_types(const weir_type *type);
WEIR_API weir_spirv_member weir_spirv_struct_member(const weir_type *type, size_t index);

/// Any other type, by its instruction and operand attributes. Its definition is that of images,
/// sampled images or cooperative matrices, or else weir_spirv_instruction_type_def.
WEIR_API const weir_type *weir_spirv_instruction_type(weir_context *ctx, weir_spirv_opcode opcode,
                                                      weir_attrs operands, weir_attrs decorations);
WEIR_API weir_attrs weir_spirv_type_operands(const weir_type *type);

/// The instruction that declares `type`, builtin types included; WEIR_SPIRV_OPCODE_NOP if none
/// does.
WEIR_API weir_spirv_opcode weir_spirv_type_opcode(const weir_type *type);
/// Other than ArrayStride and those of members.
WEIR_API weir_attrs weir_spirv_type_decorations(const weir_type *type);
/// The ArrayStride of an array or a pointer, or 0.
WEIR_API uint32_t weir_spirv_type_stride(const weir_type *type);

/// Typed or not.
WEIR_API bool weir_spirv_is_pointer(const weir_type *type);
/// NULL unless `type` is a typed pointer.
WEIR_API const weir_type *weir_spirv_pointee(const weir_type *type);
WEIR_API weir_spirv_storage_class weir_spirv_pointer_storage_class(const weir_type *type);

/// A vector, matrix, array, runtime array, struct or cooperative matrix.
WEIR_API bool weir_spirv_is_composite(const weir_type *type);
/// Its components, columns, elements or members; 0 if only specialization or a run can tell.
WEIR_API size_t weir_spirv_element_count(const weir_type *type);
/// Only a struct looks at `index`. NULL past its end, and for what is not a composite.
WEIR_API const weir_type *weir_spirv_element_type(const weir_type *type, size_t index);

// ---- Layout
//
// Offset, ArrayStride, MatrixStride, RowMajor and CPacked hold where present. Elsewhere layout is
// natural, as in OpenCL C: a scalar or vector is aligned to its size, three components take the
// room of four, a bool is a byte, and a pointer is 8 bytes. No query's time grows with the type's
// size.

/// A type in memory. Start with {.type = pointee}; the rest comes from enclosing members.
typedef struct weir_spirv_view {
  const weir_type *type;
  uint32_t matrix_stride;
  bool row_major;
} weir_spirv_view;

typedef struct weir_spirv_layout {
  /// False for opaque types, arrays whose length is a symbol, and sizes past 2^62.
  bool is_known;
  uint64_t size;   ///< With trailing padding. A runtime array counts as empty.
  uint64_t extent; ///< To the last byte that holds data.
  uint64_t alignment;
} weir_spirv_layout;

WEIR_API weir_spirv_layout weir_spirv_layout_of(weir_spirv_view view);
/// The view of a member or element.
WEIR_API weir_spirv_view weir_spirv_element_view(weir_spirv_view view, size_t index);
/// Its distance in bytes from the start of the composite.
WEIR_API uint64_t weir_spirv_element_offset(weir_spirv_view view, size_t index);
/// The distance between elements of any composite but a struct. For a pointer, between pointees.
WEIR_API uint64_t weir_spirv_element_stride(weir_spirv_view view);

// ---- Memory operands

typedef struct weir_spirv_memory_operands {
  uint32_t access; ///< The mask. Each member below counts only if its bit is set.
  uint32_t alignment;
  const weir_attr *available_scope, *visible_scope; ///< Scope enumerants.
  const weir_attr *alias_scopes, *no_alias_scopes;  ///< Symbols.
  WEIR_RESERVED(2);
} weir_spirv_memory_operands;

/// `which` is 0, or 1 for the second set of a copy. Absent ones are all zero.
WEIR_API weir_spirv_memory_operands weir_spirv_memory_operands_of(const weir_op *op, size_t which);
/// NULL removes them.
WEIR_API void weir_spirv_set_memory_operands(weir_op *op, size_t which,
                                             const weir_spirv_memory_operands *operands);

// ---- Attributes of modules and symbols

WEIR_API const weir_attr_def weir_spirv_vce_attr_def, weir_spirv_linkage_attr_def;

/// As in a binary's header.
#define WEIR_SPIRV_VERSION(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

typedef struct weir_spirv_vce {
  uint32_t version;
  weir_ints capabilities;
  weir_attrs extensions; ///< Strings.
} weir_spirv_vce;

WEIR_API const weir_attr *weir_spirv_vce_attr(weir_context *ctx, weir_spirv_vce vce);
/// All zero for NULL.
WEIR_API weir_spirv_vce weir_spirv_vce_of(const weir_attr *attr);
/// Add to a spirv.module's "vce_triple", if it has one and lacks this.
WEIR_API void weir_spirv_require_capability(weir_op *module, weir_spirv_capability capability);
WEIR_API void weir_spirv_require_extension(weir_op *module, const char *extension);

/// The type of a module-level symbol as an operand: a variable's pointer type, a constant's type,
/// a function's type. NULL if it has none, and for NULL.
WEIR_API const weir_type *weir_spirv_symbol_type(const weir_op *symbol);

WEIR_END_DECLS
#endif
