// Puts values in place of symbols in attributes and types.
#include "specializer.h"
#include <inttypes.h>

const weir_attr *weir_known_value(const weir_symbol_replacer *r, const weir_attr *symbol) {
  if (!weir_attr_is(symbol, &weir_symbol_attr_def)) return NULL;
  return weir_map_get(&r->values, WEIR_KEY(weir_symbol_lookup(r->module, symbol)));
}

static void check_length(weir_symbol_replacer *r, const weir_attr *length) {
  if (r->substitution.status != WEIR_OK || !weir_attr_is(length, &weir_integer_attr_def)) return;
  r->has_changed_arrays = true;
  int64_t count = weir_attr_int(length);
  if (weir_integer_signedness(weir_attr_type(length)) != WEIR_SIGNED)
    count = (int64_t)weir_zero_extend((uint64_t)count, weir_bit_width(weir_attr_type(length)));
  if (count < 1 || count > UINT32_MAX)
    r->substitution.status = weir_op_error(
        r->substitution.current, "has an array whose length is specialized to %" PRId64, count);
}

static const weir_type *replace_type(const weir_type *type, void *data) {
  weir_symbol_replacer *r = data;
  if (weir_type_is(type, &weir_spirv_array_type_def))
    check_length(r, weir_spirv_type_spec_of(type).length);
  return weir_spirv_substitute_struct(&r->substitution, type);
}

static const weir_attr *replace_attr(const weir_attr *attr, void *data) {
  const weir_attr *value = weir_known_value(data, attr);
  if (value) return value;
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
