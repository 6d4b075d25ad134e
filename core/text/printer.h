// The state of one print, and what the print_*.c files offer each other.
//
// Text collects in a buffer that goes to the sink between ops, so memory does not grow with the
// output, and a type that was just printed can be copied from there into a cache.
#ifndef WEIR_TEXT_PRINTER_H
#define WEIR_TEXT_PRINTER_H

#include "format.h"
#include "lexer.h"

#include <weir/syntax.h>
#include <weir/text.h>

/// What the next value without a name is called.
typedef struct weir_name_counters {
  uint32_t value, argument, conflict;
} weir_name_counters;

/// Numbers by id. An op on its own needs few, so it does without a table of the module's size.
typedef struct weir_number_table {
  uint32_t *dense;
  weir_map sparse;
} weir_number_table;

typedef struct weir_printed_names {
  weir_number_table values, blocks;
  weir_name_counters next;
  WEIR_VECTOR(struct weir_suggested_name *) suggested; ///< Those in scope.
  weir_string_map suggested_by_text;
} weir_printed_names;

typedef struct weir_name_scope {
  weir_name_counters next;
  size_t suggested_count;
} weir_name_scope;

typedef struct weir_printed_attr {
  weir_string name;
  const weir_attr *value;
} weir_printed_attr;

struct weir_printer {
  weir_text_buffer out;
  weir_context *ctx;
  weir_arena *arena;
  weir_status status;
  weir_sink sink;
  weir_print_options options;

  const weir_op *op; ///< The innermost that is being printed.
  unsigned indent;
  weir_printed_names names;

  unsigned item_depth;
  size_t item_start; ///< Where the outermost type or attribute starts in `out`.
  size_t cut_after;  ///< If not 0, an item that long ends in "...", and is no error.
  bool is_cut;
  bool met_recursion;
  weir_type_vector open_types;
  weir_map spelled_types; ///< Within the outermost open one, those that asked if they recur.
  size_t spelled_count;
  weir_map type_texts;
  weir_attr_vector resources;
  weir_string_map resources_seen;

  // Reused from op to op.
  WEIR_VECTOR(weir_printed_attr) entries;
  weir_int_vector numbers;
};

static inline void weir_write(weir_printer *p, weir_string text) {
  if (text.count == 0) return;
  weir_reserve(p->arena, &p->out, p->out.count + text.count);
  memcpy(p->out.at + p->out.count, text.at, text.count);
  p->out.count += text.count;
}

static inline void weir_write_char(weir_printer *p, char c) {
  weir_reserve(p->arena, &p->out, p->out.count + 1);
  p->out.at[p->out.count++] = c;
}

/// ", " ahead of all but element 0.
static inline void weir_write_comma(weir_printer *p, size_t index) {
  if (index) weir_write(p, (weir_string){", ", 2});
}

void weir_print_unsigned(weir_printer *p, uint64_t value);
/// Hands the buffer to the sink, if it holds at least `threshold` bytes.
void weir_printer_flush(weir_printer *p, size_t threshold);
/// Where errors go.
weir_location weir_printer_location(const weir_printer *p);
/// Around each type, attribute and location. False, with no end to follow, past the limits.
bool weir_begin_item(weir_printer *p);
static inline void weir_end_item(weir_printer *p) { p->item_depth--; }

/// What follows `!dialect.name`, and `#dialect.name`.
void weir_print_type_body(weir_printer *p, const weir_type *type);
void weir_print_attr_body(weir_printer *p, const weir_attr *attr);
void weir_print_params(weir_printer *p, const char *name, const weir_param_list *list,
                       const char *format, const weir_params *params);
/// What follows `->`: in parentheses, unless it is one type that is not a function.
void weir_print_result_types(weir_printer *p, weir_types types);
/// The elements of array<...>, with commas.
void weir_print_array_elements(weir_printer *p, const weir_attr *array);
/// `name = value`, or the name alone for a unit attribute.
void weir_print_entry(weir_printer *p, weir_string name, const weir_attr *value);
/// `loc(...)`
void weir_print_location(weir_printer *p, weir_location location);
/// A space and the location, if the options ask for it.
void weir_print_trailing_location(weir_printer *p, weir_location location);
void weir_print_resources(weir_printer *p);

/// Names what `root` defines or may use, but for what weir_names_enter() names.
void weir_names_start(weir_printer *p, const weir_op *root);
weir_name_scope weir_names_enter(weir_printer *p, const weir_region *region);
void weir_names_leave(weir_printer *p, weir_name_scope scope);
/// For a signature, which comes ahead of the region whose arguments it shows.
void weir_name_entry_argument(weir_printer *p, const weir_value *arg);
/// `%0 = `, `%0:2 = ` or nothing.
void weir_print_result_names(weir_printer *p, const weir_op *op);
/// UINT32_MAX for a block that has no name.
uint32_t weir_block_number(const weir_printer *p, const weir_block *block);
void weir_print_block_name(weir_printer *p, const weir_block *block);

void weir_print_op(weir_printer *p, const weir_op *op);
void weir_print_types_as_function(weir_printer *p, weir_values inputs, weir_values results);
/// The generic form's ` <{...}>`, or nothing.
void weir_print_discardable_attrs(weir_printer *p, const weir_op *op);
void weir_print_properties(weir_printer *p, const weir_op *op);
/// False if a part of the op is within a branch that would not be printed.
bool weir_format_fits(const weir_op *op, const weir_element *elements);
void weir_print_by_format(weir_printer *p, const weir_op *op, const weir_format *format);
/// The generic form shows the entry block's label even where the custom form would not.
void weir_print_region_as(weir_printer *p, const weir_region *region, bool is_generic);
/// weir_print_attr_dict(), which also leaves out the fields for which `is_shown` holds.
void weir_print_remaining_attrs(weir_printer *p, const weir_op *op, const char *keyword,
                                const char *omit, const bool *is_shown);

#endif
