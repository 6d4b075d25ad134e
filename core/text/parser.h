// The state of one parse, and what the parse_*.c files offer each other.
//
// After the first error the current token stays invalid, so nothing more is accepted and every
// loop ends. Functions then return a harmless value.
#ifndef WEIR_TEXT_PARSER_H
#define WEIR_TEXT_PARSER_H

#include "format.h"
#include "lexer.h"

#include <weir/syntax.h>

/// A location, or an alias for one that the text defines further on.
typedef struct weir_parsed_location {
  weir_location location;
  weir_string pending_alias;
} weir_parsed_location;

/// `%name: type`, from a function's signature or a block's label.
typedef struct weir_parsed_argument {
  weir_operand_name name;
  const weir_type *type;
  weir_parsed_location location;
} weir_parsed_argument;

/// The op being read. There is one for each depth of regions, reused from op to op.
typedef struct weir_op_draft {
  const weir_op_def *def;
  weir_location location;
  weir_value_vector operands;
  weir_int_vector segments;
  weir_type_vector results;
  weir_attr_vector attrs; ///< One for each field.
  WEIR_VECTOR(weir_named_attr) extra_attrs;
  WEIR_VECTOR(weir_successor) successors;
  weir_block_vector references;
  WEIR_VECTOR(weir_region *) regions; ///< NULL for one that is empty.
  WEIR_VECTOR(weir_parsed_argument) entry_arguments;
  weir_arena *scratch;
  struct weir_op_draft *inner;
} weir_op_draft;

/// The blocks of one region, and the values that it defines.
typedef struct weir_region_scope {
  weir_region *region;
  weir_string_map blocks;
  WEIR_VECTOR(struct weir_block_name *) block_names;
  struct weir_value_name *last_defined;
  struct weir_value_scope *values;
  struct weir_region_scope *outer;
} weir_region_scope;

typedef struct weir_location_fixup {
  weir_op *op;
  weir_value *argument;
  weir_parsed_location location;
} weir_location_fixup;

struct weir_parser {
  weir_lexer token;
  weir_status status;
  weir_context *ctx;
  weir_arena *arena; ///< Lasts for the whole parse.
  weir_string file;
  size_t text_size;
  weir_module *module;
  weir_op_draft *op;
  weir_region_scope *scope;
  unsigned region_depth, item_depth;

  weir_string_map aliases; ///< With their '#' or '!'.
  uint64_t expansion;      ///< The text that aliases have stood for so far, in bytes.
  uint64_t max_expansion;
  weir_string_map known_types; ///< Dialect types, by their spelling.
  WEIR_VECTOR(weir_location_fixup) fixups;
  weir_string_map resources;
  const char *metadata_start, *metadata_end; ///< Set once the file's {-# ... #-} has been read.
};

// ---- Tokens (parser.c)

static inline bool weir_failed(const weir_parser *p) { return p->status != WEIR_OK; }
static inline bool weir_at(const weir_parser *p, int kind) { return p->token.kind == kind; }
static inline void weir_advance(weir_parser *p) {
  if (!weir_failed(p)) weir_lexer_advance(&p->token);
}
static inline bool weir_accept_kind(weir_parser *p, int kind) {
  if (!weir_at(p, kind)) return false;
  weir_advance(p);
  return true;
}

/// Fails the parse for an error that has been reported.
void weir_parser_stop(weir_parser *p);
WEIR_PRINTF(3) void weir_error_at(weir_parser *p, weir_location location, const char *format, ...);
/// Reports "expected WHAT, but found ..." at the next token.
void weir_expected(weir_parser *p, const char *what);
/// "; did you mean 'x'?", or nothing.
const char *weir_suggestion_text(weir_parser *p, const weir_suggestion *suggestion);
/// The place of a bookmark's token.
weir_location weir_token_location(weir_parser *p, const weir_lexer *token);
/// The token after the next.
weir_lexer weir_look_ahead(const weir_parser *p);
/// Whether the next token starts a line with `%name =` or `"name"(`. Optional syntax at an op's end
/// must leave it to the next op.
bool weir_at_next_op(const weir_parser *p);
static inline bool weir_at_operand(const weir_parser *p) {
  return weir_at(p, '%') && !weir_at_next_op(p);
}
/// For `for (bool more = weir_list_begin(p, "(", ")"); more; more = weir_list_next(p, ")"))`.
bool weir_list_begin(weir_parser *p, const char *open, const char *close);
bool weir_list_next(weir_parser *p, const char *close);
weir_string weir_expect_keyword_or_string(weir_parser *p, const char *what);
/// Both return false, having reported it, past WEIR_MAX_NESTING.
bool weir_enter_item(weir_parser *p);
bool weir_check_item_depth(weir_parser *p, unsigned depth);

// ---- Types and attributes

bool weir_at_type(const weir_parser *p);
bool weir_at_attr(const weir_parser *p);

typedef struct weir_functional_type {
  weir_types inputs, results;
} weir_functional_type;

/// A function type, in parts and without making it.
weir_functional_type weir_expect_functional_type(weir_parser *p);
/// `{...}`. Reports a name that comes twice.
const weir_attr *weir_expect_dictionary(weir_parser *p);
const weir_attr *weir_opaque_attr(weir_parser *p, weir_string text, const weir_type *type);

/// A number or a truth value, before its type is known.
typedef struct weir_literal {
  weir_lexer token;
  bool is_negative;
} weir_literal;

weir_literal weir_expect_literal(weir_parser *p);
/// Checks it against `type`. False if that fails, or if the value needs more than 64 bits.
bool weir_literal_bits(weir_parser *p, const weir_literal *literal, const weir_type *type,
                       int64_t *bits);
const weir_attr *weir_parse_number(weir_parser *p, const weir_type *type);
/// After `dense`, and after `array`.
const weir_attr *weir_parse_dense(weir_parser *p, const weir_type *type);
const weir_attr *weir_parse_dense_array(weir_parser *p);
/// Numbers with commas, as an array of `element`.
const weir_attr *weir_parse_array_elements(weir_parser *p, const weir_type *element);
/// `: type`, which may be left out if `implied` is not NULL.
const weir_type *weir_expect_attr_type(weir_parser *p, const weir_type *implied);

/// At `!` and at `#`.
const weir_type *weir_parse_dialect_type(weir_parser *p);
const weir_attr *weir_parse_dialect_attr(weir_parser *p, const weir_type *type);
/// What follows `!dialect.name`, and `#dialect.name`.
const weir_type *weir_parse_type_body(weir_parser *p, const weir_type_def *def);
const weir_attr *weir_parse_attr_body(weir_parser *p, const weir_attr_def *def);
weir_params weir_parse_params(weir_parser *p, const weir_format *format);
/// The next token and the `<...>` after it, unparsed, but with aliases written out.
weir_string weir_parse_opaque(weir_parser *p);
/// For an unknown `name` such as "spirv.IAd", of an "op", a "type" or an "attribute".
void weir_report_unknown(weir_parser *p, const char *kind, weir_string name);

// ---- Aliases, locations and file metadata

void weir_parse_alias_definition(weir_parser *p);
/// Reads the next token if it is a defined alias, and returns its type or attribute; else NULL.
const void *weir_accept_alias(weir_parser *p);
/// The text that `name` stands for, or NULL if it is no alias.
const char *weir_alias_text(weir_parser *p, weir_string name);
/// The text of `type`, or else of `attr`. Unlike weir_type_text(), it is never cut short.
const char *weir_whole_text(weir_parser *p, const weir_type *type, const weir_attr *attr);
/// After `loc`.
weir_location weir_parse_location(weir_parser *p);
/// `loc(...)`, or else gives `otherwise`.
weir_parsed_location weir_accept_location(weir_parser *p, weir_location otherwise);
/// Gives `op` or `argument` its location at the end, if that is still pending.
void weir_defer_location(weir_parser *p, weir_location_fixup fixup);
void weir_resolve_locations(weir_parser *p);
const weir_attr *weir_find_attr_alias(weir_parser *p, weir_string name);
void weir_parse_metadata(weir_parser *p);
/// After `dense_resource`.
const weir_attr *weir_parse_resource(weir_parser *p, const weir_type *type);

// ---- Names (parse_names.c)

void weir_scope_enter(weir_parser *p, weir_region_scope *scope, weir_region *region,
                      bool is_isolated);
void weir_scope_leave(weir_parser *p);
void weir_define_values(weir_parser *p, weir_operand_name name, weir_values values);
/// NULL after an error. `type` may be NULL for a value that is defined already.
weir_value *weir_use_value(weir_parser *p, weir_operand_name name, const weir_type *type);
/// Both read `^name`, and return NULL after an error.
weir_block *weir_expect_block_use(weir_parser *p);
weir_block *weir_expect_block_definition(weir_parser *p);

// ---- Ops and regions

void weir_parse_op(weir_parser *p, weir_block *block);
/// What follows the op's name, into the draft.
void weir_parse_generic_form(weir_parser *p);
void weir_parse_by_format(weir_parser *p, const weir_format *format);
weir_op_draft *weir_op_draft_create(weir_parser *p);
/// All but the extra attributes.
weir_op_spec weir_op_draft_spec(const weir_op_draft *draft);
/// Adds the entries as declared or extra attributes.
void weir_op_draft_add_attrs(weir_parser *p, const weir_attr *dictionary);
/// Removes an extra attribute and returns it, or NULL.
const weir_attr *weir_op_draft_take_attr(weir_parser *p, const char *name);
void weir_parse_region(weir_parser *p);
/// `%name: type`
weir_parsed_argument weir_expect_argument(weir_parser *p);

/// Whether an attribute field's text starts at the next token.
bool weir_at_attr_field(weir_parser *p, const weir_element *element);
const weir_attr *weir_parse_attr_field(weir_parser *p, const weir_element *element);
const weir_attr *weir_zero_attr(weir_context *ctx, const weir_field *field);

/// What `text` is and what to do about it, if it is recognisably not IR; else NULL.
const char *weir_describe_foreign_input(weir_string text);

#endif
