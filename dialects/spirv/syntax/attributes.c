// The definitions and syntax of attributes.
#include <weir/define.h>

#include "parts.h"

// ---- Enumerants that are given by id, and decorations

static const weir_attr *parse_id_enum(weir_parser *p, const weir_attr_def *def) {
  weir_expect(p, "<");
  const weir_attr *enumerant = weir_spirv_expect_id_enum(p, def);
  weir_expect(p, ">");
  return enumerant;
}

const weir_attr *weir_spirv_parse_scope(weir_parser *p) {
  return parse_id_enum(p, &weir_spirv_scope_attr_def);
}

const weir_attr *weir_spirv_parse_memory_semantics(weir_parser *p) {
  return parse_id_enum(p, &weir_spirv_memory_semantics_attr_def);
}

const weir_attr *weir_spirv_parse_cooperative_matrix_layout(weir_parser *p) {
  return parse_id_enum(p, &weir_spirv_cooperative_matrix_layout_attr_def);
}

void weir_spirv_print_id_enum(weir_printer *p, const weir_attr *attr) {
  weir_print_text(p, "<");
  weir_spirv_print_bare_id_enum(p, attr);
  weir_print_text(p, ">");
}

const weir_attr *weir_spirv_parse_decoration(weir_parser *p) {
  weir_expect(p, "<");
  const weir_attr *decoration = weir_spirv_expect_decoration(p);
  weir_expect(p, ">");
  return decoration;
}

void weir_spirv_print_decoration(weir_printer *p, const weir_attr *attr) {
  weir_spirv_print_decorations(p, "<", WEIR_ATTRS(attr));
  weir_print_text(p, ">");
}

// ---- Constants and operands

const weir_attr_def weir_spirv_null_attr_def = {
    .name = "spirv.null",
    .summary = "The null constant of any type.",
};

const weir_attr_def weir_spirv_undef_attr_def = {
    .name = "spirv.undef",
    .summary = "An undefined value of any type.",
};

const weir_attr_def weir_spirv_replicate_attr_def = {
    .name = "spirv.replicate",
    .summary = "A composite constant whose constituents are all the same.",
    .params = WEIR_PARAMS({"element", WEIR_PARAM_ATTR}),
};

const weir_attr_def weir_spirv_string_attr_def = {
    .name = "spirv.string",
    .summary = "The id of an OpString.",
    .params = WEIR_PARAMS({"text", WEIR_PARAM_TEXT}),
};

const weir_attr_def weir_spirv_import_attr_def = {
    .name = "spirv.import",
    .summary = "The id of an OpExtInstImport.",
    .params = WEIR_PARAMS({"set", WEIR_PARAM_TEXT}),
};

static const weir_attr *parse_typed(weir_parser *p) {
  const weir_type *type;
  weir_expect(p, "<");
  const weir_attr *value = weir_spirv_expect_constant(p, &type);
  weir_expect(p, ">");
  return weir_attr_get(weir_parser_context(p), &weir_spirv_typed_attr_def,
                       &(weir_params){.types = WEIR_TYPES(type), .attrs = WEIR_ATTRS(value)});
}

static void print_typed(weir_printer *p, const weir_attr *attr) {
  weir_print_text(p, "<");
  weir_spirv_print_constant_value(p, weir_spirv_typed_value(attr), weir_spirv_typed_type(attr));
  weir_print_text(p, ">");
}

static const char *verify_typed(const weir_attr *attr) {
  return weir_spirv_constant_fault(weir_spirv_typed_value(attr), weir_spirv_typed_type(attr));
}

const weir_attr_def weir_spirv_typed_attr_def = {
    .name = "spirv.typed",
    .summary = "A constant with its type.",
    .parse = parse_typed,
    .print = print_typed,
    .verify = verify_typed,
};

// ---- #spirv.vce<v1.3, [Shader], [SPV_KHR_variable_pointers]>

static const weir_attr_def versions = {
    .name = "spirv.version",
    .cases = WEIR_CASES({"v1.0", WEIR_SPIRV_VERSION(1, 0)}, {"v1.1", WEIR_SPIRV_VERSION(1, 1)},
                        {"v1.2", WEIR_SPIRV_VERSION(1, 2)}, {"v1.3", WEIR_SPIRV_VERSION(1, 3)},
                        {"v1.4", WEIR_SPIRV_VERSION(1, 4)}, {"v1.5", WEIR_SPIRV_VERSION(1, 5)},
                        {"v1.6", WEIR_SPIRV_VERSION(1, 6)}),
};

// Steps through `, [a, b]`: whether an element is next, after `count` of them.
static bool list_goes_on(weir_parser *p, size_t count) {
  if (!count) {
    weir_expect(p, ",");
    weir_expect(p, "[");
  }
  if (count ? weir_accept(p, ",") : !weir_peek(p, "]")) return true;
  weir_expect(p, "]");
  return false;
}

static const weir_attr *parse_vce(weir_parser *p) {
  weir_context *ctx = weir_parser_context(p);
  weir_int_vector capabilities = {0};
  weir_attr_vector extensions = {0};
  weir_expect(p, "<");
  uint32_t version = (uint32_t)weir_expect_enum(p, &versions);
  while (list_goes_on(p, capabilities.count))
    weir_push(weir_parser_arena(p), &capabilities,
              weir_expect_enum(p, &weir_spirv_capability_attr_def));
  while (list_goes_on(p, extensions.count)) {
    weir_string name;
    if (!weir_accept_keyword(p, &name)) name = weir_expect_string(p);
    weir_push(weir_parser_arena(p), &extensions, weir_string_attr(ctx, name));
  }
  weir_expect(p, ">");
  return weir_spirv_vce_attr(ctx, (weir_spirv_vce){version, WEIR_AS(weir_ints, capabilities),
                                                   WEIR_AS(weir_attrs, extensions)});
}

static void print_vce(weir_printer *p, const weir_attr *attr) {
  weir_spirv_vce vce = weir_spirv_vce_of(attr);
  weir_print_text(p, "<");
  weir_print_enum(p, &versions, vce.version);
  weir_print_text(p, ", [");
  for (size_t i = 0; i < vce.capabilities.count; i++) {
    if (i) weir_print_text(p, ", ");
    weir_print_enum(p, &weir_spirv_capability_attr_def, vce.capabilities.at[i]);
  }
  weir_print_text(p, "], [");
  for (size_t i = 0; i < vce.extensions.count; i++) {
    if (i) weir_print_text(p, ", ");
    weir_print_keyword_or_string(p, weir_attr_string(vce.extensions.at[i]));
  }
  weir_print_text(p, "]>");
}

const weir_attr_def weir_spirv_vce_attr_def = {
    .name = "spirv.vce",
    .summary = "A version, capabilities and extensions.",
    .parse = parse_vce,
    .print = print_vce,
};

// ---- #spirv.linkage_attributes<linkage_name = "name", linkage_type = <Export>>

static const weir_attr *parse_linkage(weir_parser *p) {
  weir_context *ctx = weir_parser_context(p);
  const weir_attr_def *types = &weir_spirv_linkage_type_attr_def;
  const weir_attr *name = NULL, *type = NULL;
  for (size_t i = 0; i < 2; i++) {
    weir_expect(p, i ? "," : "<");
    bool is_name = !name && (type || !weir_peek(p, "linkage_type"));
    weir_expect(p, is_name ? "linkage_name" : "linkage_type");
    weir_expect(p, "=");
    if (is_name) name = weir_string_attr(ctx, weir_expect_string(p));
    else if (weir_peek(p, "#")) type = weir_expect_attr(p, NULL);
    else type = weir_enum_attr(ctx, types, weir_attr_int(parse_id_enum(p, types)));
  }
  if (!weir_attr_is(type, types)) weir_parser_error(p, "expected a linkage type");
  weir_expect(p, ">");
  return weir_attr_get(ctx, &weir_spirv_linkage_attr_def,
                       &(weir_params){.attrs = WEIR_ATTRS(name, type)});
}

static void print_linkage(weir_printer *p, const weir_attr *attr) {
  weir_print_text(p, "<linkage_name = ");
  weir_print_attr(p, weir_attr_params(attr)->attrs.at[0]);
  weir_print_text(p, ", linkage_type = ");
  weir_spirv_print_id_enum(p, weir_attr_params(attr)->attrs.at[1]);
  weir_print_text(p, ">");
}

const weir_attr_def weir_spirv_linkage_attr_def = {
    .name = "spirv.linkage_attributes",
    .summary = "The LinkageAttributes decoration: a name, and a linkage type.",
    .parse = parse_linkage,
    .print = print_linkage,
};
