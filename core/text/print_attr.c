// Attributes.
#include "kinds.h"
#include "numbers.h"
#include "printer.h"

#include <inttypes.h>
#include <stdio.h>

typedef enum type_suffix {
  WITH_TYPE,
  WITH_UNUSUAL_TYPE, ///< Leaves out i64 and f64, as in an array.
  WITHOUT_TYPE,
} type_suffix;

static void print_attr(weir_printer *p, const weir_attr *attr, type_suffix suffix);

// ---- Numbers

/// Returns whether the text reads as a number of `type` when no type follows it.
static bool print_number(weir_printer *p, const weir_type *type, int64_t bits) {
  if (weir_is_float(type)) {
    char text[WEIR_FLOAT_TEXT_SIZE];
    weir_float_text(type, (uint64_t)bits, text);
    weir_print_text(p, text);
    return weir_float_type_format(type) == WEIR_F64 && text[1] != 'x';
  }
  weir_signedness signedness = weir_integer_signedness(type);
  if (weir_is_bool(type) && signedness == WEIR_SIGNLESS)
    weir_print_text(p, bits ? "true" : "false");
  else if (signedness == WEIR_UNSIGNED) weir_print_unsigned(p, (uint64_t)bits);
  else weir_print_int(p, weir_sign_extend((uint64_t)bits, weir_bit_width(type)));
  return type == weir_integer_type(p->ctx, 64);
}

/// Prints the elements from `next` on, as nested lists of `shape`, and returns the first one left.
static const int64_t *print_nested(weir_printer *p, const weir_type *element, weir_ints shape,
                                   const int64_t *next) {
  if (shape.count == 0) {
    print_number(p, element, *next);
    return next + 1;
  }
  weir_write_char(p, '[');
  for (size_t i = 0; i < (size_t)shape.at[0]; i++) {
    weir_write_comma(p, i);
    next = print_nested(p, element, (weir_ints){shape.at + 1, shape.count - 1}, next);
  }
  weir_write_char(p, ']');
  return next;
}

static void print_dense(weir_printer *p, const weir_type *type, weir_ints bits) {
  const weir_type *element = weir_element_type(type);
  weir_ints shape = weir_type_params(type)->ints;
  int64_t count = (int64_t)bits.count;
  if (bits.count != weir_element_count(type)) shape = (weir_ints){&count, 1};
  weir_print_text(p, "dense<");
  if (bits.count == 1) print_number(p, element, bits.at[0]);
  else if (bits.count) print_nested(p, element, shape, bits.at);
  weir_write_char(p, '>');
}

void weir_print_array_elements(weir_printer *p, const weir_attr *array) {
  const weir_params *params = weir_attr_params(array);
  for (size_t i = 0; i < params->ints.count; i++) {
    weir_write_comma(p, i);
    print_number(p, params->types.at[0], params->ints.at[i]);
  }
}

static void print_dense_array(weir_printer *p, const weir_attr *array) {
  weir_print_text(p, "array<");
  weir_print_type(p, weir_attr_params(array)->types.at[0]);
  if (weir_attr_ints(array).count) weir_print_text(p, ": ");
  weir_print_array_elements(p, array);
  weir_write_char(p, '>');
}

// ---- Enumerants

void weir_print_enum(weir_printer *p, const weir_attr_def *def, int64_t value) {
  const char *name = weir_enum_name(def, value);
  if (name || !def->bit_separator || value == 0) {
    if (name) weir_print_text(p, name);
    else weir_print_int(p, value);
    return;
  }
  uint64_t left = (uint64_t)value;
  for (size_t i = 0; i < def->cases.count && left; i++) {
    uint64_t bits = (uint64_t)def->cases.at[i].value;
    if (!bits || (bits & ~left)) continue;
    left &= ~bits;
    weir_print_text(p, def->cases.at[i].name);
    if (left) weir_print_text(p, def->bit_separator);
  }
  char unnamed[24];
  if (left && snprintf(unnamed, sizeof unnamed, "0x%" PRIX64, left) > 0)
    weir_print_text(p, unnamed);
}

// ---- Containers

void weir_print_entry(weir_printer *p, weir_string name, const weir_attr *value) {
  weir_print_keyword_or_string(p, name);
  if (weir_attr_is(value, &weir_unit_attr_def)) return;
  weir_print_text(p, " = ");
  weir_print_attr(p, value);
}

static void print_dictionary(weir_printer *p, const weir_attr *dictionary) {
  weir_write_char(p, '{');
  for (size_t i = 0; i < weir_dictionary_count(dictionary); i++) {
    weir_named_attr entry = weir_dictionary_entry(dictionary, i);
    weir_write_comma(p, i);
    weir_print_entry(p, weir_attr_string(entry.name), entry.value);
  }
  weir_write_char(p, '}');
}

static void print_array(weir_printer *p, weir_attrs elements) {
  weir_write_char(p, '[');
  for (size_t i = 0; i < elements.count; i++) {
    weir_write_comma(p, i);
    print_attr(p, elements.at[i], WITH_UNUSUAL_TYPE);
  }
  weir_write_char(p, ']');
}

static void print_symbol(weir_printer *p, weir_attrs path) {
  for (size_t i = 0; i < path.count; i++) {
    if (i) weir_print_text(p, "::");
    weir_print_symbol_name(p, path.at[i]);
  }
}

// ---- Resources

static void print_resource(weir_printer *p, const weir_attr *resource) {
  const weir_params *params = weir_attr_params(resource);
  weir_print_text(p, "dense_resource<");
  weir_print_keyword_or_string(p, params->text);
  weir_write_char(p, '>');
  void **seen = weir_string_map_slot(p->arena, &p->resources_seen, params->text);
  if (!*seen && params->attrs.count) weir_push(p->arena, &p->resources, resource);
  *seen = (void *)resource;
}

void weir_print_resources(weir_printer *p) {
  if (p->resources.count == 0) return;
  weir_print_text(p, "\n{-#\n  dialect_resources: {\n    builtin: {");
  for (size_t i = 0; i < p->resources.count; i++) {
    const weir_params *params = weir_attr_params(p->resources.at[i]);
    weir_print_text(p, i ? ",\n      " : "\n      ");
    weir_print_keyword_or_string(p, params->text);
    weir_print_text(p, ": ");
    weir_print_attr(p, params->attrs.at[0]);
  }
  weir_print_text(p, "\n    }\n  }\n#-}\n");
}

// ---- Any attribute

void weir_print_attr_body(weir_printer *p, const weir_attr *attr) {
  const weir_attr_def *def = weir_attr_def_of(attr);
  if (def->print) {
    def->print(p, attr);
  } else if (def->cases.count) {
    weir_write_char(p, '<');
    weir_print_enum(p, def, weir_attr_int(attr));
    weir_write_char(p, '>');
  } else {
    weir_print_params(p, def->name, &def->params, def->format, weir_attr_params(attr));
  }
}

/// Prints an attribute that may end in ": type", up to there. False for any other.
static bool print_typed(weir_printer *p, const weir_attr *attr, type_suffix *suffix) {
  const weir_attr_def *def = weir_attr_def_of(attr);
  const weir_params *params = weir_attr_params(attr);
  if (def == &weir_integer_attr_def || def == &weir_float_attr_def) {
    const weir_type *type = params->types.at[0];
    bool is_usual = print_number(p, type, weir_attr_int(attr));
    if ((is_usual && *suffix == WITH_UNUSUAL_TYPE) || type == weir_integer_type(p->ctx, 1))
      *suffix = WITHOUT_TYPE;
  } else if (def == &weir_string_attr_def) weir_print_string(p, params->text);
  else if (def == &weir_dense_attr_def) print_dense(p, params->types.at[0], params->ints);
  else if (def == &weir_opaque_attr_def) weir_write(p, params->text);
  else if (def == &weir_resource_attr_def) print_resource(p, attr);
  else return false;
  return true;
}

/// #dialect<name Case>
static void print_long_enum(weir_printer *p, const weir_attr *attr) {
  const weir_attr_def *def = weir_attr_def_of(attr);
  const char *dot = strchr(def->name, '.');
  weir_write_char(p, '#');
  weir_write(p, (weir_string){def->name, (size_t)(dot - def->name)});
  weir_write_char(p, '<');
  weir_print_text(p, dot + 1);
  weir_write_char(p, ' ');
  weir_print_enum(p, def, weir_attr_int(attr));
  weir_write_char(p, '>');
}

static void print_untyped(weir_printer *p, const weir_attr *attr) {
  const weir_attr_def *def = weir_attr_def_of(attr);
  if (def == &weir_symbol_attr_def) print_symbol(p, weir_attr_params(attr)->attrs);
  else if (def == &weir_type_attr_def) weir_print_type(p, weir_attr_type(attr));
  else if (def == &weir_array_attr_def) print_array(p, weir_attr_elements(attr));
  else if (def == &weir_dictionary_attr_def) print_dictionary(p, attr);
  else if (def == &weir_int_array_attr_def) print_dense_array(p, attr);
  else if (def == &weir_unit_attr_def) weir_print_text(p, "unit");
  else if (def == &weir_location_value_attr_def)
    weir_print_location(p, (weir_location){(uint64_t)weir_attr_int(attr)});
  else if (def == &weir_strided_attr_def) def->print(p, attr);
  else if (def->cases.count && def->format && !strcmp(def->format, "$value"))
    print_long_enum(p, attr);
  else {
    weir_write_char(p, '#');
    weir_print_text(p, def->name);
    weir_print_attr_body(p, attr);
  }
}

static void print_attr(weir_printer *p, const weir_attr *attr, type_suffix suffix) {
  if (!weir_begin_item(p)) return;
  if (!attr) {
    weir_print_text(p, "<<NULL ATTRIBUTE>>");
  } else if (!print_typed(p, attr, &suffix)) {
    print_untyped(p, attr);
  } else if (suffix != WITHOUT_TYPE && weir_attr_params(attr)->types.count) {
    weir_print_text(p, " : ");
    weir_print_type(p, weir_attr_params(attr)->types.at[0]);
  }
  weir_end_item(p);
}

void weir_print_attr(weir_printer *p, const weir_attr *attr) { print_attr(p, attr, WITH_TYPE); }

void weir_print_attr_without_type(weir_printer *p, const weir_attr *attr) {
  print_attr(p, attr, WITHOUT_TYPE);
}
