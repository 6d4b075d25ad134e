// Types. The text of each outermost one is kept, since a module uses few types, over and over.
#include "kinds.h"
#include "printer.h"

void weir_print_types(weir_printer *p, weir_types types) {
  for (size_t i = 0; i < types.count; i++) {
    weir_write_comma(p, i);
    weir_print_type(p, types.at[i]);
  }
}

void weir_print_result_types(weir_printer *p, weir_types types) {
  bool is_bare = types.count == 1 && !weir_type_is(types.at[0], &weir_function_type_def);
  if (!is_bare) weir_write_char(p, '(');
  weir_print_types(p, types);
  if (!is_bare) weir_write_char(p, ')');
}

static void print_integer(weir_printer *p, const weir_type *type) {
  static const char *const prefixes[] = {"i", "si", "ui"};
  weir_print_text(p, prefixes[weir_integer_signedness(type)]);
  weir_print_unsigned(p, weir_bit_width(type));
}

static void print_function(weir_printer *p, const weir_type *type) {
  weir_write_char(p, '(');
  weir_print_types(p, weir_function_inputs(type));
  weir_print_text(p, ") -> ");
  weir_print_result_types(p, weir_function_results(type));
}

static void print_dimension(weir_printer *p, int64_t size) {
  if (size >= 0) {
    weir_print_int(p, size);
  } else if (size < WEIR_SCALABLE_BASE) {
    weir_write_char(p, '[');
    weir_print_int(p, WEIR_SCALABLE_BASE - size);
    weir_write_char(p, ']');
  } else {
    weir_write_char(p, size == WEIR_UNRANKED ? '*' : '?');
  }
  weir_write_char(p, 'x');
}

/// keyword<shape x types, attributes>
static void print_container(weir_printer *p, const char *keyword, const weir_params *params) {
  weir_print_text(p, keyword);
  weir_write_char(p, '<');
  for (size_t i = 0; i < params->ints.count; i++) print_dimension(p, params->ints.at[i]);
  weir_print_types(p, params->types);
  for (size_t i = 0; i < params->attrs.count; i++) {
    weir_print_text(p, ", ");
    const weir_attr *attr = params->attrs.at[i];
    bool is_memory_space = *keyword == 'm' && weir_attr_is(attr, &weir_integer_attr_def) &&
                           weir_attr_type(attr) == weir_integer_type(p->ctx, 64);
    if (is_memory_space) weir_print_attr_without_type(p, attr);
    else weir_print_attr(p, attr);
  }
  weir_write_char(p, '>');
}

static const char *container_keyword(const weir_type_def *def) {
  if (def == &weir_vector_type_def || def == &weir_scalable_vector_type_def) return "vector";
  if (def == &weir_tensor_type_def || def == &weir_general_tensor_type_def) return "tensor";
  if (def == &weir_memref_type_def) return "memref";
  if (def == &weir_complex_type_def) return "complex";
  return def == &weir_tuple_type_def ? "tuple" : NULL;
}

static bool print_builtin(weir_printer *p, const weir_type *type) {
  const weir_type_def *def = weir_type_def_of(type);
  const char *keyword = container_keyword(def);
  if (keyword) print_container(p, keyword, weir_type_params(type));
  else if (def == &weir_integer_type_def) print_integer(p, type);
  else if (def == &weir_float_type_def)
    weir_print_text(p, weir_float_format_name(weir_float_type_format(type)));
  else if (def == &weir_index_type_def) weir_print_text(p, "index");
  else if (def == &weir_none_type_def) weir_print_text(p, "none");
  else if (def == &weir_function_type_def) print_function(p, type);
  else if (def == &weir_opaque_type_def) weir_write(p, weir_type_params(type)->text);
  else return false;
  return true;
}

void weir_print_type_body(weir_printer *p, const weir_type *type) {
  const weir_type_def *def = weir_type_def_of(type);
  if (!p->open_types.count && p->spelled_count) {
    if (p->spelled_types.count) p->spelled_types = (weir_map){0};
    p->spelled_count = 0;
  }
  weir_push(p->arena, &p->open_types, type);
  if (def->print) def->print(p, type);
  else weir_print_params(p, def->name, &def->params, def->format, weir_type_params(type));
  p->open_types.count--;
}

bool weir_printer_is_inside(const weir_printer *p, const weir_type *type) {
  // Spelled in full each time, as MLIR needs, types that refer to each other grow exponentially.
  enum { MAX_REPEATED_SPELLINGS = 64 };
  weir_printer *state = (weir_printer *)p;
  state->met_recursion = true;
  for (size_t i = 0; i + 1 < p->open_types.count; i++)
    if (p->open_types.at[i] == type) return true;
  if (++state->spelled_count <= MAX_REPEATED_SPELLINGS) return false;
  if (weir_map_get(&p->spelled_types, WEIR_KEY(type))) return true;
  weir_map_put(p->arena, &state->spelled_types, WEIR_KEY(type), type);
  return false;
}

/// The length of "dialect." if `name` starts with it, or else 0.
static size_t dialect_prefix(const weir_dialect_def *dialect, const char *name) {
  size_t length = dialect ? strlen(dialect->name) : 0;
  return length && strncmp(name, dialect->name, length) == 0 && name[length] == '.' ? length + 1
                                                                                    : 0;
}

void weir_print_type_in(weir_printer *p, const weir_dialect_def *dialect, const weir_type *type) {
  if (!weir_begin_item(p)) return;
  if (!type) {
    weir_print_text(p, "<<NULL TYPE>>");
  } else if (!print_builtin(p, type)) {
    const char *name = weir_type_def_of(type)->name;
    size_t prefix = dialect_prefix(dialect, name);
    if (!prefix) weir_write_char(p, '!');
    weir_print_text(p, name + prefix);
    weir_print_type_body(p, type);
  }
  weir_end_item(p);
}

void weir_print_type(weir_printer *p, const weir_type *type) {
  enum { MAX_CACHED_TEXT = 1 << 16 };
  // Within a recursive type, the same type may be spelled otherwise.
  bool may_cache = p->open_types.count == 0 && p->item_depth == 0;
  const weir_string *known = may_cache ? weir_map_get(&p->type_texts, WEIR_KEY(type)) : NULL;
  if (known) {
    weir_write(p, *known);
    return;
  }
  size_t start = p->out.count;
  weir_print_type_in(p, NULL, type);
  size_t length = p->out.count - start;
  if (!may_cache || length > MAX_CACHED_TEXT) return;
  weir_string *text = WEIR_NEW(p->arena, weir_string, 1);
  *text = (weir_string){weir_arena_copy(p->arena, p->out.at + start, length, 1), length};
  weir_map_put(p->arena, &p->type_texts, WEIR_KEY(type), text);
}
