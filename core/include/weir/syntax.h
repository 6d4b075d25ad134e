// For parse and print hooks: the syntax that a declarative format cannot express.
//
// The parser's first error sticks. After it every weir_accept_*() is false, and every
// weir_expect_*() reads nothing and gives a harmless result, never NULL. So a hook checks once.
#ifndef WEIR_SYNTAX_H
#define WEIR_SYNTAX_H

#include <weir/ir.h>

WEIR_BEGIN_DECLS

// ---- Parsing

WEIR_API weir_context *weir_parser_context(const weir_parser *p);
/// For temporaries, which last until the hook's op, type or attribute is complete.
WEIR_API weir_arena *weir_parser_arena(weir_parser *p);
WEIR_API weir_status weir_parser_status(const weir_parser *p);
/// Of the next token.
WEIR_API weir_location weir_parser_location(weir_parser *p);
/// Reports an error at the next token, unless there has been one. Returns WEIR_FAILED.
WEIR_API WEIR_PRINTF(2) weir_status weir_parser_error(weir_parser *p, const char *format, ...);

/// `token` is punctuation or a keyword. weir_peek() also takes "%", "^", "@", "#", "!" and "\"",
/// for any token that starts so.
WEIR_API bool weir_peek(weir_parser *p, const char *token);
/// Whether the token after the next is that punctuation or keyword.
WEIR_API bool weir_peek_second(weir_parser *p, const char *token);
WEIR_API bool weir_accept(weir_parser *p, const char *token);
WEIR_API void weir_expect(weir_parser *p, const char *token);

WEIR_API bool weir_accept_keyword(weir_parser *p, weir_string *keyword);
WEIR_API bool weir_accept_int(weir_parser *p, int64_t *value);
WEIR_API int64_t weir_expect_int(weir_parser *p);
/// The `x` of `4 x f32`, which may touch its neighbours: `4xf32`.
WEIR_API void weir_expect_x(weir_parser *p);
/// A quoted string, with its escapes resolved.
WEIR_API weir_string weir_expect_string(weir_parser *p);
/// `@name`, as a string attribute.
WEIR_API const weir_attr *weir_expect_symbol_name(weir_parser *p);
/// `Case` or `A|B`, quoted or bare.
WEIR_API int64_t weir_expect_enum(weir_parser *p, const weir_attr_def *def);
WEIR_API const weir_type *weir_expect_type(weir_parser *p);
/// The same, but types of `dialect` may leave out `!dialect.`.
WEIR_API const weir_type *weir_expect_type_in(weir_parser *p, const weir_dialect_def *dialect);
/// One or more, with commas.
WEIR_API weir_types weir_expect_types(weir_parser *p);
/// Unless `type` is NULL, a number or dense attribute gets that type, and no `: type` is read.
WEIR_API const weir_attr *weir_expect_attr(weir_parser *p, const weir_type *type);

/// `%name`, before its type is known.
typedef struct weir_operand_name {
  weir_string name;
  uint32_t result;
  weir_location location;
} weir_operand_name;

// clang-format off
typedef struct weir_operand_names { const weir_operand_name *at; size_t count; } weir_operand_names;
// clang-format on

WEIR_API weir_operand_name weir_expect_operand(weir_parser *p);
/// None or more, with commas. A comma that no operand follows is left unread, as is the `%name =`
/// that starts the next op.
WEIR_API weir_operand_names weir_accept_operands(weir_parser *p);

// These fill in the op that a parse hook is reading.

/// The definition being read, for hooks that serve several ops.
WEIR_API const weir_op_def *weir_parser_op_def(const weir_parser *p);
WEIR_API void weir_parser_add_operand(weir_parser *p, weir_operand_name operand,
                                      const weir_type *type);
/// Lists of different lengths are an error.
WEIR_API void weir_parser_add_operands(weir_parser *p, weir_operand_names operands,
                                       weir_types types);
/// Results that a hook never adds are inferred.
WEIR_API void weir_parser_add_result(weir_parser *p, const weir_type *type);
/// With WEIR_OPERAND_SEGMENTS, "operandSegmentSizes" gives the size of each operand field.
WEIR_API void weir_parser_set_attr(weir_parser *p, const char *name, const weir_attr *value);
/// `{name = value, ...}`, after `keyword` unless that is NULL.
WEIR_API void weir_accept_attr_dict(weir_parser *p, const char *keyword);
/// `^block` or `^block(%a, %b : i32, f32)`, as the next successor.
WEIR_API void weir_expect_successor(weir_parser *p);
/// `refs[merge: ^a, continue: ^b]`, by the names of the definition's references.
WEIR_API void weir_accept_references(weir_parser *p);
/// `{ ... }`, as the next region. Without one, that region is empty and the result is false.
WEIR_API bool weir_accept_region(weir_parser *p);
/// Gives the next region's entry block one more argument, which the op's own syntax names.
WEIR_API void weir_parser_add_region_arg(weir_parser *p, weir_operand_name name,
                                         const weir_type *type);
/// `{ ... }`, as the next region. If its last block lacks a terminator, it gets this one.
WEIR_API void weir_expect_region_ending_in(weir_parser *p, const weir_op_def *terminator);
/// Makes the region that was read last the op's first.
WEIR_API void weir_parser_move_region_first(weir_parser *p);
/// One op in the generic form, as the next region, where a `terminator` then takes its results.
/// The op being read gets results of the same types.
WEIR_API void weir_expect_wrapped_op(weir_parser *p, const weir_op_def *terminator);
/// `(%a: i32 {attrs}, ...) -> results`, into "function_type", "arg_attrs" and "res_attrs". Named
/// arguments become those of the next region.
WEIR_API void weir_expect_signature(weir_parser *p);

// ---- Printing. An op's hook starts right after the op's name, and writes its own spaces.

WEIR_API void weir_print_text(weir_printer *p, const char *text);
WEIR_API void weir_print_int(weir_printer *p, int64_t value);
/// Quoted and escaped.
WEIR_API void weir_print_string(weir_printer *p, weir_string text);
/// Bare if it is an identifier, and quoted if not.
WEIR_API void weir_print_keyword_or_string(weir_printer *p, weir_string text);
WEIR_API void weir_print_symbol_name(weir_printer *p, const weir_attr *name);
/// Bare. A value with no name is printed as a number.
WEIR_API void weir_print_enum(weir_printer *p, const weir_attr_def *def, int64_t value);
WEIR_API void weir_print_type(weir_printer *p, const weir_type *type);
WEIR_API void weir_print_type_in(weir_printer *p, const weir_dialect_def *dialect,
                                 const weir_type *type);
WEIR_API void weir_print_types(weir_printer *p, weir_types types);
/// Whether `type` is also being printed further out, so that a recursive type can stop. Within a
/// very long type, it is also true of one that has been printed in full before.
WEIR_API bool weir_printer_is_inside(const weir_printer *p, const weir_type *type);
WEIR_API void weir_print_attr(weir_printer *p, const weir_attr *attr);
WEIR_API void weir_print_attr_without_type(weir_printer *p, const weir_attr *attr);
WEIR_API void weir_print_value(weir_printer *p, const weir_value *value);
WEIR_API void weir_print_values(weir_printer *p, weir_values values);
WEIR_API void weir_print_value_types(weir_printer *p, weir_values values);
/// `(operand types) -> result types`
WEIR_API void weir_print_functional_type(weir_printer *p, const weir_op *op);
/// A space, `keyword` unless NULL, and the attributes not in `omit`; or nothing if none is left.
/// `omit` holds names, separated by spaces.
WEIR_API void weir_print_attr_dict(weir_printer *p, const weir_op *op, const char *keyword,
                                   const char *omit);
WEIR_API void weir_print_successor(weir_printer *p, const weir_op *op, size_t index);
/// A space and `refs[...]`, or nothing if the op names no block.
WEIR_API void weir_print_references(weir_printer *p, const weir_op *op);
/// In a WEIR_FUNCTION op, the entry block's arguments are left to the signature.
WEIR_API void weir_print_region(weir_printer *p, const weir_region *region);
/// The counterparts of weir_parser_add_region_arg() and weir_expect_region_ending_in(). The entry
/// block has no label, and a lone block's `terminator` is left out if it has nothing to say.
WEIR_API void weir_print_region_arg(weir_printer *p, const weir_value *arg);
WEIR_API void weir_print_region_ending_in(weir_printer *p, const weir_region *region,
                                          const weir_op_def *terminator);
WEIR_API void weir_print_signature(weir_printer *p, const weir_op *function);
/// A new line at the op's indentation.
WEIR_API void weir_print_newline(weir_printer *p);

WEIR_END_DECLS
#endif
