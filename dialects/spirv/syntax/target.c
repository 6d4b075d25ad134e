// MLIR's attributes for targets and ABIs.
#include <weir/define.h>

#include "parts.h"

static weir_string expect_keyword(weir_parser *p) {
  weir_string keyword = weir_str("");
  if (!weir_accept_keyword(p, &keyword)) weir_parser_error(p, "expected a keyword");
  return keyword;
}

// ---- <key = value, ...>, kept as keys and values in turn

typedef struct record_key {
  const char *name;
  const char *implied; ///< The text of the value that goes without saying, if one does.
} record_key;

enum { MAX_RECORD_KEYS = 9 };

static const weir_attr *parse_record_value(weir_parser *p) {
  return weir_peek(p, "<") ? weir_spirv_parse_scope(p) : weir_expect_attr(p, NULL);
}

static void parse_record_entry(weir_parser *p, const record_key *keys, const weir_attr **values) {
  size_t i = 0;
  while (i < MAX_RECORD_KEYS && !(keys[i].name && !values[i] && weir_accept(p, keys[i].name))) i++;
  if (i == MAX_RECORD_KEYS) {
    weir_parser_error(p, "expected a parameter that is not yet given, such as '%s'", keys[0].name);
    return;
  }
  weir_expect(p, "=");
  values[i] = parse_record_value(p);
}

/// As in MLIR, the entries come out in the order of `keys`.
static const weir_attr *parse_record(weir_parser *p, const weir_attr_def *def,
                                     const record_key keys[MAX_RECORD_KEYS]) {
  weir_context *ctx = weir_parser_context(p);
  const weir_attr *values[MAX_RECORD_KEYS] = {0};
  weir_expect(p, "<");
  for (bool more = !weir_peek(p, ">"); more; more = weir_accept(p, ","))
    parse_record_entry(p, keys, values);
  weir_expect(p, ">");

  weir_attr_vector parts = {0};
  for (size_t i = 0; i < MAX_RECORD_KEYS; i++) {
    if (!values[i] || (keys[i].implied && !strcmp(keys[i].implied, weir_attr_text(values[i]))))
      continue;
    weir_push(weir_parser_arena(p), &parts, weir_string_attr(ctx, weir_str(keys[i].name)));
    weir_push(weir_parser_arena(p), &parts, values[i]);
  }
  return weir_attr_get(ctx, def, &(weir_params){.attrs = WEIR_AS(weir_attrs, parts)});
}

static void print_record(weir_printer *p, const weir_attr *attr) {
  weir_attrs parts = weir_attr_params(attr)->attrs;
  weir_print_text(p, "<");
  for (size_t i = 0; i < parts.count; i += 2) {
    if (i) weir_print_text(p, ", ");
    weir_print_text(p, weir_attr_string(parts.at[i]).at);
    weir_print_text(p, " = ");
    if (weir_attr_is(parts.at[i + 1], &weir_spirv_scope_attr_def))
      weir_spirv_print_id_enum(p, parts.at[i + 1]);
    else weir_print_attr_without_type(p, parts.at[i + 1]);
  }
  weir_print_text(p, ">");
}

static const weir_attr *parse_entry_point_abi(weir_parser *p) {
  static const record_key keys[MAX_RECORD_KEYS] = {
      {"workgroup_size"}, {"subgroup_size"}, {"target_width"}};
  return parse_record(p, &weir_spirv_entry_point_abi_attr_def, keys);
}

static const weir_attr *parse_resource_limits(weir_parser *p) {
  static const record_key keys[MAX_RECORD_KEYS] = {
      {"max_compute_shared_memory_size", "16384 : i64"},
      {"max_compute_workgroup_invocations", "128 : i64"},
      {"max_compute_workgroup_size", "[128 : i32, 128 : i32, 64 : i32]"},
      {"subgroup_size", "32 : i64"},
      {"min_subgroup_size"},
      {"max_subgroup_size"},
      {"cooperative_matrix_properties_khr"},
      {"cooperative_matrix_properties_nv"}};
  return parse_record(p, &weir_spirv_resource_limits_attr_def, keys);
}

static const record_key matrix_keys[MAX_RECORD_KEYS] = {{"m_size"},      {"n_size"},  {"k_size"},
                                                        {"a_type"},      {"b_type"},  {"c_type"},
                                                        {"result_type"}, {"acc_sat"}, {"scope"}};

static const weir_attr *parse_khr_matrix_properties(weir_parser *p) {
  return parse_record(p, &weir_spirv_khr_matrix_properties_attr_def, matrix_keys);
}

static const weir_attr *parse_nv_matrix_properties(weir_parser *p) {
  return parse_record(p, &weir_spirv_nv_matrix_properties_attr_def, matrix_keys);
}

const weir_attr_def weir_spirv_khr_matrix_properties_attr_def = {
    .name = "spirv.coop_matrix_props_khr",
    .summary = "A shape of cooperative matrices that a device multiplies.",
    .parse = parse_khr_matrix_properties,
    .print = print_record,
};

const weir_attr_def weir_spirv_nv_matrix_properties_attr_def = {
    .name = "spirv.coop_matrix_props_nv",
    .summary = "The same for NVIDIA's extension.",
    .parse = parse_nv_matrix_properties,
    .print = print_record,
};

const weir_attr_def weir_spirv_entry_point_abi_attr_def = {
    .name = "spirv.entry_point_abi",
    .summary = "The workgroup and subgroup sizes of a function that is to be an entry point.",
    .parse = parse_entry_point_abi,
    .print = print_record,
};

const weir_attr_def weir_spirv_resource_limits_attr_def = {
    .name = "spirv.resource_limits",
    .summary = "The limits of a device.",
    .parse = parse_resource_limits,
    .print = print_record,
};

// ---- #spirv.interface_var_abi<(0, 1), StorageBuffer>

static const weir_attr *parse_interface_var_abi(weir_parser *p) {
  int64_t numbers[3];
  size_t count = 0;
  weir_expect(p, "<");
  for (; count < 2; count++) {
    weir_expect(p, count ? "," : "(");
    numbers[count] = weir_spirv_expect_word(p);
  }
  weir_expect(p, ")");
  if (weir_accept(p, ","))
    numbers[count++] = weir_expect_enum(p, &weir_spirv_storage_class_attr_def);
  weir_expect(p, ">");
  return weir_attr_get(weir_parser_context(p), &weir_spirv_interface_var_abi_attr_def,
                       &(weir_params){.ints = {numbers, count}});
}

static void print_interface_var_abi(weir_printer *p, const weir_attr *attr) {
  weir_ints numbers = weir_attr_params(attr)->ints;
  for (size_t i = 0; i < 2; i++) {
    weir_print_text(p, i ? ", " : "<(");
    weir_print_int(p, numbers.at[i]);
  }
  weir_print_text(p, numbers.count > 2 ? "), " : ")");
  if (numbers.count > 2) weir_print_enum(p, &weir_spirv_storage_class_attr_def, numbers.at[2]);
  weir_print_text(p, ">");
}

const weir_attr_def weir_spirv_interface_var_abi_attr_def = {
    .name = "spirv.interface_var_abi",
    .summary = "The descriptor set and binding of a parameter that is to be a variable.",
    .parse = parse_interface_var_abi,
    .print = print_interface_var_abi,
};

// ---- #spirv.target_env<#spirv.vce<...>, api=Vulkan, Vendor:Kind:5, #spirv.resource_limits<...>>

// The client API and the device are kept as the text that prints them.
static void append_device(weir_parser *p, weir_text_buffer *text) {
  for (const char *separator = ", "; separator;) {
    int64_t number;
    weir_append(text, weir_str(separator));
    if (weir_accept_int(p, &number)) weir_append_format(text, "%lld", (long long)number);
    else weir_append(text, expect_keyword(p));
    separator = weir_accept(p, "=") ? "=" : weir_accept(p, ":") ? ":" : NULL;
  }
}

static const weir_attr *parse_target_env(weir_parser *p) {
  weir_text_buffer device = {.arena = weir_parser_arena(p)};
  weir_expect(p, "<");
  const weir_attr *vce = weir_expect_attr(p, NULL);
  while (weir_accept(p, ",") && !weir_peek(p, "#")) append_device(p, &device);
  const weir_attr *limits = weir_expect_attr(p, NULL);
  weir_expect(p, ">");
  if (!weir_attr_is(vce, &weir_spirv_vce_attr_def) ||
      !weir_attr_is(limits, &weir_spirv_resource_limits_attr_def))
    weir_parser_error(p, "a target starts with #spirv.vce and ends with #spirv.resource_limits");
  return weir_attr_get(
      weir_parser_context(p), &weir_spirv_target_env_attr_def,
      &(weir_params){.attrs = WEIR_ATTRS(vce, limits), .text = {device.at, device.count}});
}

static void print_target_env(weir_printer *p, const weir_attr *attr) {
  const weir_params *params = weir_attr_params(attr);
  weir_print_text(p, "<");
  weir_print_attr(p, params->attrs.at[0]);
  if (params->text.count) weir_print_text(p, params->text.at);
  weir_print_text(p, ", ");
  weir_print_attr(p, params->attrs.at[1]);
  weir_print_text(p, ">");
}

const weir_attr_def weir_spirv_target_env_attr_def = {
    .name = "spirv.target_env",
    .summary = "What a device offers: attribute 0 is a #spirv.vce, and attribute 1 its limits.",
    .parse = parse_target_env,
    .print = print_target_env,
};
