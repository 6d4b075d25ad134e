// Decorations and debug names, and the attributes in which ops and parameters keep them.
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/containers.h>

#include "hooks.h"

static const char listed_key[] = "decorations", debug_name_key[] = "debug_name";

static weir_spirv_slots parameter_slots(weir_spirv_decoration kind) {
  const weir_spirv_enumerant *enumerant =
      weir_spirv_enumerant_find(&weir_spirv_decoration_attr_def, kind);
  return enumerant ? weir_spirv_enumerant_parameters(enumerant) : (weir_spirv_slots){0};
}

const weir_attr *weir_spirv_decoration_attr(weir_context *ctx, weir_spirv_decoration kind,
                                            weir_attrs parameters) {
  // An enumerant may arrive as a number, and equal decorations must be one attribute.
  const weir_attr *named[2];
  weir_spirv_slots slots = parameter_slots(kind);
  if (slots.count == parameters.count && slots.count <= WEIR_COUNT_OF(named)) {
    for (size_t i = 0; i < slots.count; i++) {
      named[i] = parameters.at[i];
      if (slots.at[i].encoding == WEIR_SPIRV_ENCODE_ENUM && weir_spirv_is_literal(named[i]))
        named[i] = weir_enum_attr(ctx, weir_spirv_slot_enum(slots.at[i]), weir_attr_int(named[i]));
    }
    parameters.at = slots.count ? named : NULL;
  }
  return weir_attr_get(ctx, &weir_spirv_decoration_attr_def,
                       &(weir_params){.ints = WEIR_INTS(kind), .attrs = parameters});
}

const weir_attr *weir_spirv_decoration_with_word(weir_context *ctx, weir_spirv_decoration kind,
                                                 uint32_t word) {
  const weir_attr *literal = weir_spirv_literal_attr(ctx, word);
  return weir_spirv_decoration_attr(ctx, kind, WEIR_ATTRS(literal));
}

weir_spirv_decoration weir_spirv_decoration_kind(const weir_attr *decoration) {
  return weir_attr_is(decoration, &weir_spirv_decoration_attr_def)
             ? (weir_spirv_decoration)weir_attr_params(decoration)->ints.at[0]
             : WEIR_SPIRV_DECORATION_MAX_ENUM;
}

weir_attrs weir_spirv_decoration_parameters(const weir_attr *decoration) {
  return decoration ? weir_attr_params(decoration)->attrs : (weir_attrs){0};
}

int64_t weir_spirv_decoration_word(const weir_attr *decoration, int64_t otherwise) {
  weir_attrs parameters = weir_spirv_decoration_parameters(decoration);
  return parameters.count ? weir_attr_int(parameters.at[0]) : otherwise;
}

const weir_attr *weir_spirv_find_decoration(weir_attrs decorations, weir_spirv_decoration kind) {
  for (size_t i = 0; i < decorations.count; i++)
    if (weir_spirv_decoration_kind(decorations.at[i]) == kind) return decorations.at[i];
  return NULL;
}

// ---- MLIR's form: one attribute, named after the decoration

static const weir_attr *from_mlir_form(weir_spirv_decoration kind, const weir_attr *value) {
  weir_context *ctx = weir_attr_context(value);
  int64_t built_in;
  if (weir_attr_is(value, &weir_unit_attr_def))
    return weir_spirv_decoration_attr(ctx, kind, (weir_attrs){0});
  if (weir_attr_is(value, &weir_integer_attr_def))
    return weir_spirv_decoration_with_word(ctx, kind, (uint32_t)weir_attr_int(value));
  if (weir_attr_is(value, &weir_spirv_linkage_attr_def))
    return weir_spirv_decoration_attr(ctx, kind, weir_attr_params(value)->attrs);
  if (kind == WEIR_SPIRV_DECORATION_BUILT_IN &&
      weir_enum_find(&weir_spirv_built_in_attr_def, weir_attr_string(value), &built_in))
    return weir_spirv_decoration_with_word(ctx, kind, (uint32_t)built_in);
  return weir_spirv_decoration_attr(ctx, kind, WEIR_ATTRS(value));
}

// NULL if the decoration has no such form.
static const weir_attr *to_mlir_form(const weir_attr *decoration) {
  weir_context *ctx = weir_attr_context(decoration);
  weir_spirv_decoration kind = weir_spirv_decoration_kind(decoration);
  weir_attrs parameters = weir_spirv_decoration_parameters(decoration);
  if (!weir_spirv_decoration_is_well_formed(decoration)) return NULL;
  if (kind == WEIR_SPIRV_DECORATION_LINKAGE_ATTRIBUTES)
    return weir_attr_get(ctx, &weir_spirv_linkage_attr_def, &(weir_params){.attrs = parameters});
  if (parameters.count != 1) return parameters.count ? NULL : weir_unit_attr(ctx);

  const weir_attr *only = parameters.at[0];
  if (kind == WEIR_SPIRV_DECORATION_BUILT_IN) {
    const char *name = weir_enum_name(&weir_spirv_built_in_attr_def, weir_attr_int(only));
    return name ? weir_string_attr(ctx, weir_str(name)) : NULL;
  }
  if (!weir_spirv_is_literal(only)) return weir_attr_is(only, &weir_string_attr_def) ? only : NULL;
  if (!weir_attr_is(only, &weir_integer_attr_def)) return only;
  unsigned width = kind == WEIR_SPIRV_DECORATION_SPEC_ID ? 64 : 32;
  return weir_integer_attr(weir_integer_type(ctx, width), weir_attr_int(only));
}

// ---- Ops

static bool declares_decorations(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_global_variable_op) || weir_op_is(op, &weir_spirv_func_op);
}

// NULL if that name means something else to this op, as "alignment" does to a load.
static const char *key_on(const weir_op *op, weir_spirv_decoration kind) {
  const char *key = weir_spirv_decoration_key(kind);
  if (!key || declares_decorations(op)) return key;
  weir_fields fields = weir_op_def_of(op)->attrs;
  for (size_t i = 0; i < fields.count; i++)
    if (strcmp(fields.at[i].name, key) == 0) return NULL;
  return key;
}

static weir_attrs listed_decorations(const weir_op *op) {
  return weir_attr_elements(weir_dictionary_find(weir_op_extra_attrs(op), weir_str(listed_key)));
}

const weir_attr *weir_spirv_op_decoration(const weir_op *op, weir_spirv_decoration kind) {
  if (!weir_op_extra_attrs(op) && !declares_decorations(op)) return NULL;
  const char *key = key_on(op, kind);
  const weir_attr *value = key ? weir_op_attr(op, key) : NULL;
  return value ? from_mlir_form(kind, value)
               : weir_spirv_find_decoration(listed_decorations(op), kind);
}

static weir_attrs with_named(weir_attrs found, const char *key, const weir_attr *value) {
  weir_spirv_decoration kind;
  if (!value || !weir_spirv_find_decoration_key(key, &kind)) return found;
  return weir_spirv_attrs_with(found, from_mlir_form(kind, value));
}

/// The listed ones come last, because of two of one kind weir_spirv_decorate() lists the second.
weir_attrs weir_spirv_op_decorations(const weir_op *op) {
  weir_attrs found = {0};
  weir_fields fields = declares_decorations(op) ? weir_op_def_of(op)->attrs : (weir_fields){0};
  for (size_t i = 0; i < fields.count; i++)
    found = with_named(found, fields.at[i].name, weir_op_attr_field(op, i));
  const weir_attr *extra = weir_op_extra_attrs(op);
  for (size_t i = 0; i < weir_dictionary_count(extra); i++) {
    weir_named_attr entry = weir_dictionary_entry(extra, i);
    found = with_named(found, weir_attr_string(entry.name).at, entry.value);
  }
  return weir_spirv_attrs_joined(found, listed_decorations(op));
}

void weir_spirv_decorate(weir_op *op, const weir_attr *decoration) {
  const char *key = key_on(op, weir_spirv_decoration_kind(decoration));
  const weir_attr *value = key && !weir_op_attr(op, key) ? to_mlir_form(decoration) : NULL;
  if (!value) {
    key = listed_key;
    value = weir_array_attr(weir_op_context(op),
                            weir_spirv_attrs_with(listed_decorations(op), decoration));
  }
  weir_op_set_attr(op, key, value);
}

void weir_spirv_undecorate(weir_op *op, weir_spirv_decoration kind) {
  const char *key = key_on(op, kind);
  if (key && weir_op_attr(op, key)) weir_op_set_attr(op, key, NULL);
  weir_attrs listed = listed_decorations(op), kept = {0};
  if (!weir_spirv_find_decoration(listed, kind)) return;
  for (size_t i = 0; i < listed.count; i++)
    if (weir_spirv_decoration_kind(listed.at[i]) != kind)
      kept = weir_spirv_attrs_with(kept, listed.at[i]);
  weir_op_set_attr(op, listed_key, kept.count ? weir_array_attr(weir_op_context(op), kept) : NULL);
}

static weir_string name_from_symbol(const weir_op *op) {
  weir_string name = weir_attr_string(weir_symbol_name(op));
  bool is_made_up = name.count && strncmp(name.at, "spirv_", strlen("spirv_")) == 0;
  return is_made_up ? (weir_string){"", 0} : name;
}

weir_string weir_spirv_debug_name(const weir_op *op) {
  const weir_attr *name = weir_dictionary_find(weir_op_extra_attrs(op), weir_str(debug_name_key));
  return name ? weir_attr_string(name) : name_from_symbol(op);
}

void weir_spirv_set_debug_name(weir_op *op, weir_string name) {
  bool is_implied = weir_string_equal(name, name_from_symbol(op));
  weir_op_set_attr(op, debug_name_key,
                   is_implied ? NULL : weir_string_attr(weir_op_context(op), name));
}

// ---- Parameters

static const char first_key[] = "spirv.decoration", others_key[] = "spirv.decorations",
                  parameter_name_key[] = "spirv.name";

weir_attrs weir_spirv_parameter_decorations(const weir_attr *attrs) {
  const weir_attr *first = weir_dictionary_find(attrs, weir_str(first_key));
  weir_attrs others = weir_attr_elements(weir_dictionary_find(attrs, weir_str(others_key)));
  return first ? weir_spirv_attrs_with(others, first) : others;
}

bool weir_spirv_has_parameter_attribute(weir_attrs decorations,
                                        weir_spirv_function_parameter_attribute wanted) {
  for (size_t i = 0; i < decorations.count; i++)
    if (weir_spirv_decoration_kind(decorations.at[i]) == WEIR_SPIRV_DECORATION_FUNC_PARAM_ATTR &&
        weir_spirv_decoration_word(decorations.at[i], -1) == wanted)
      return true;
  return false;
}

weir_string weir_spirv_parameter_name(const weir_attr *attrs) {
  return weir_attr_string(weir_dictionary_find(attrs, weir_str(parameter_name_key)));
}

const weir_attr *weir_spirv_parameter_attrs(weir_context *ctx, weir_string name,
                                            weir_attrs decorations) {
  const weir_attr *attrs = weir_dictionary_attr(ctx, NULL, 0);
  if (name.count)
    attrs =
        weir_dictionary_with(ctx, attrs, weir_str(parameter_name_key), weir_string_attr(ctx, name));
  if (decorations.count == 1 && !weir_spirv_decoration_parameters(decorations.at[0]).count)
    return weir_dictionary_with(ctx, attrs, weir_str(first_key), decorations.at[0]);
  if (!decorations.count) return attrs;
  return weir_dictionary_with(ctx, attrs, weir_str(others_key), weir_array_attr(ctx, decorations));
}
