// Puts values in place of symbols in attributes and types.
#include "specializer.h"
#include <inttypes.h>

const weir_attr *weir_known_value(const weir_symbol_replacer *r, const weir_attr *symbol) {
  if (!weir_attr_is(symbol, &weir_symbol_attr_def)) return NULL;
  return weir_map_get(&r->values, WEIR_KEY(weir_symbol_lookup(r->module, symbol)));
}

static const char *quoted_name(weir_arena *arena, const weir_op *op) {
  weir_string name = weir_spirv_debug_name(op);
  return name.count ? weir_arena_format(arena, " ('%.*s')", (int)name.count, name.at) : "";
}

enum { MOST_SOURCES = 4 };

/// The first few constants with an id that a value comes from.
typedef struct sources {
  weir_symbol_replacer *replacer;
  const weir_op *at[MOST_SOURCES];
} sources;

static const sources *sources_of(const weir_symbol_replacer *r, const weir_attr *symbol) {
  return symbol ? weir_map_get(&r->sources, WEIR_KEY(weir_symbol_lookup(r->module, symbol))) : NULL;
}

static void add_sources(const weir_attr *symbol, void *data) {
  sources *found = data;
  const sources *more = sources_of(found->replacer, symbol);
  for (size_t i = 0; more && i < MOST_SOURCES && more->at[i]; i++) {
    size_t place = 0;
    while (place < MOST_SOURCES && found->at[place] && found->at[place] != more->at[i]) place++;
    if (place < MOST_SOURCES) found->at[place] = more->at[i];
  }
}

void weir_note_sources(weir_symbol_replacer *r, const weir_op *constant) {
  sources *found = WEIR_NEW(r->substitution.core.arena, sources, 1);
  found->replacer = r;
  if (weir_spirv_op_decoration(constant, WEIR_SPIRV_DECORATION_SPEC_ID)) found->at[0] = constant;
  weir_op_for_each_symbol_use(constant, add_sources, found);
  weir_map_put(r->substitution.core.arena, &r->sources, WEIR_KEY(constant), found);
}

static void check_length(weir_symbol_replacer *r, const weir_attr *length) {
  if (r->substitution.status != WEIR_OK || !weir_attr_is(length, &weir_integer_attr_def)) return;
  r->has_changed_arrays = true;
  int64_t count = weir_attr_int(length);
  if (weir_integer_signedness(weir_attr_type(length)) != WEIR_SIGNED)
    count = (int64_t)weir_zero_extend((uint64_t)count, weir_bit_width(weir_attr_type(length)));
  if (count >= 1 && count <= UINT32_MAX) return;
  const weir_op *op = r->substitution.current;
  const sources *from = sources_of(r, weir_map_get(&r->last_symbols, WEIR_KEY(length)));
  weir_text_buffer text = {.arena = r->substitution.core.arena};
  weir_append_format(&text, "is specialized to %" PRId64, count);
  for (size_t i = 0; from && i < MOST_SOURCES && from->at[i]; i++) {
    const weir_attr *id = weir_spirv_op_decoration(from->at[i], WEIR_SPIRV_DECORATION_SPEC_ID);
    weir_append_format(&text, " %s constant %" PRId64 "%s", i ? "and" : "by",
                       weir_spirv_decoration_word(id, 0), quoted_name(text.arena, from->at[i]));
  }
  r->substitution.status =
      weir_op_error(op, "has an array%s whose length %s", quoted_name(text.arena, op), text.at);
}

static const weir_type *replace_type(const weir_type *type, void *data) {
  weir_symbol_replacer *r = data;
  if (weir_type_is(type, &weir_spirv_array_type_def))
    check_length(r, weir_spirv_type_spec_of(type).length);
  return weir_spirv_substitute_struct(&r->substitution, type);
}

static const weir_attr *replace_attr(const weir_attr *attr, void *data) {
  weir_symbol_replacer *r = data;
  const weir_attr *value = weir_known_value(r, attr);
  if (value) {
    weir_map_put(r->substitution.core.arena, &r->last_symbols, WEIR_KEY(value), attr);
    return value;
  }
  const weir_attr_def *def = weir_attr_def_of(attr);
  bool is_given_by_id = def->cases.count && weir_attr_params(attr)->attrs.count &&
                        def != &weir_spirv_decoration_attr_def;
  return is_given_by_id ? weir_spirv_id_enum_attr(def, weir_spirv_id_enum_operand(attr)) : attr;
}

static bool is_known(const weir_attr *attr, void *data) { return weir_known_value(data, attr); }

void weir_symbol_replacer_init(weir_symbol_replacer *r, weir_arena *arena, weir_op *module) {
  *r = (weir_symbol_replacer){.module = module};
  r->substitution.changes = is_known;
  r->substitution.core =
      (weir_substitution){.arena = arena, .type = replace_type, .attr = replace_attr, .data = r};
}

weir_status weir_replace_symbols_within(weir_symbol_replacer *r, weir_op *op) {
  r->substitution.current = op;
  weir_substitute_within(&r->substitution.core, op);
  return r->substitution.status;
}

weir_status weir_replace_symbols_on_module(weir_symbol_replacer *r) {
  r->substitution.current = r->module;
  const weir_attr *attrs = weir_op_extra_attrs(r->module);
  for (size_t i = 0; i < weir_dictionary_count(attrs); i++) {
    weir_named_attr entry = weir_dictionary_entry(attrs, i);
    weir_op_set_attr(r->module, weir_attr_string(entry.name).at,
                     weir_substitute_attr(&r->substitution.core, entry.value));
  }
  return r->substitution.status;
}
