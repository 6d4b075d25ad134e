// The passes that only set what the conversion reads: a module's target, and memrefs' storage
// classes.
#include "lowering.h"
#include <regex.h>

// ---- spirv-attach-target

static const weir_attr *target_from_options(weir_pass *pass) {
  weir_context *ctx = pass->context;
  const char *version = weir_pass_string(pass, "ver");
  if (strlen(version) != 4 || strncmp(version, "v1.", 3) != 0 || version[3] < '0' ||
      version[3] > '6') {
    weir_error(ctx, (weir_location){0}, "'ver' must be from v1.0 to v1.6, not '%s'", version);
    return NULL;
  }
  weir_names caps = weir_pass_list(pass, "caps"), exts = weir_pass_list(pass, "exts");
  int64_t *capabilities = WEIR_NEW(pass->arena, int64_t, caps.count);
  const weir_attr **extensions = WEIR_NEW(pass->arena, const weir_attr *, exts.count);
  for (size_t i = 0; i < exts.count; i++)
    extensions[i] = weir_string_attr(ctx, weir_str(exts.at[i]));
  for (size_t i = 0; i < caps.count; i++) {
    if (weir_enum_find(&weir_spirv_capability_attr_def, weir_str(caps.at[i]), &capabilities[i]))
      continue;
    weir_error(ctx, (weir_location){0}, "'%s' is not a capability", caps.at[i]);
    return NULL;
  }
  weir_spirv_vce vce = {WEIR_SPIRV_VERSION(1, version[3] - '0'),
                        {capabilities, caps.count},
                        {extensions, exts.count}};
  const weir_attr *limits =
      weir_attr_get(ctx, &weir_spirv_resource_limits_attr_def, &(weir_params){0});
  return weir_attr_get(ctx, &weir_spirv_target_env_attr_def,
                       &(weir_params){.attrs = WEIR_ATTRS(weir_spirv_vce_attr(ctx, vce), limits)});
}

static void add_target(weir_pass *pass, weir_op *module, const weir_attr *target) {
  weir_attrs before = weir_attr_elements(weir_gpu_module_targets(module));
  weir_attr_vector all = {0};
  for (size_t i = 0; i < before.count; i++)
    if (before.at[i] != target) weir_push(pass->arena, &all, before.at[i]);
  weir_push(pass->arena, &all, target);
  weir_gpu_module_set_targets(module, weir_array_attr(pass->context, WEIR_AS(weir_attrs, all)));
}

static weir_status attach_target(weir_pass *pass) {
  const weir_attr *target = target_from_options(pass);
  if (!target) return WEIR_FAILED;
  regex_t names;
  if (regcomp(&names, weir_pass_string(pass, "module"), REG_EXTENDED | REG_NOSUB))
    return weir_error(pass->context, (weir_location){0}, "'module' is not a regular expression");
  bool matches = !regexec(&names, weir_gpu_module_sym_name(pass->root).at, 0, NULL, 0);
  regfree(&names);
  if (matches) add_target(pass, pass->root, target);
  return WEIR_OK;
}

const weir_pass_def weir_spirv_attach_target_pass = {
    .name = "spirv-attach-target",
    .summary = "Adds a #spirv.target_env to the targets of each gpu.module.",
    .options =
        WEIR_OPTIONS({.name = "module", .summary = "A regular expression for the modules' names."},
                     {.name = "ver", .summary = "The version of SPIR-V.", .default_value = "v1.0"},
                     {.name = "caps", .kind = WEIR_OPTION_LIST, .summary = "The capabilities."},
                     {.name = "exts", .kind = WEIR_OPTION_LIST, .summary = "The extensions."}),
    .anchor = &weir_gpu_module_op,
    .dialects = WEIR_DIALECTS(&weir_spirv_dialect),
    .run = attach_target,
};

// ---- map-memref-spirv-storage-class

static weir_status name_storage_class(weir_type_query *query, const weir_type *type) {
  weir_memref_spec spec = weir_memref_spec_of(type);
  weir_spirv_storage_class storage;
  if (!weir_gpu_storage_class(spec.memory_space, &storage))
    return weir_type_refuse(query, "its memory space has no storage class");
  spec.memory_space =
      weir_enum_attr(weir_type_context(type), &weir_spirv_storage_class_attr_def, storage);
  return weir_type_becomes(query, weir_memref_type(&spec));
}

static const weir_conversion mapping = {
    .target = {.rules = WEIR_RULES({.if_types_are_legal = true})},
    .types = &(const weir_type_converter){.rules = WEIR_TYPE_RULES({.root = &weir_memref_type_def,
                                                                    .convert = name_storage_class}),
                                          .converts_parts = true},
    .patterns = WEIR_PATTERNS({.rewrite = weir_convert_op_types}),
};

static weir_status map_storage_classes(weir_pass *pass) {
  if (strcmp(weir_pass_string(pass, "client-api"), "vulkan") != 0)
    return weir_error(pass->context, (weir_location){0}, "'client-api' must be vulkan");
  return weir_convert_full(pass->root, &mapping);
}

const weir_pass_def weir_map_memref_storage_class_pass = {
    .name = "map-memref-spirv-storage-class",
    .summary = "Replaces each memref's memory space by its storage class.",
    .options = WEIR_OPTIONS({.name = "client-api",
                             .summary = "Whose numbers the spaces are.",
                             .default_value = "vulkan"}),
    .dialects = WEIR_DIALECTS(&weir_spirv_dialect),
    .run = map_storage_classes,
};
