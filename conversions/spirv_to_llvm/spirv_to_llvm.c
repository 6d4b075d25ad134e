// The pass --convert-spirv-to-llvm.
#include <weir/conversion/flatten_regions.h>

#include "lowering.h"

/// The address spaces of LLVM's SPIR-V target.
static weir_status convert_opencl_pointer(weir_type_query *query, const weir_type *type) {
  static const weir_spirv_storage_class by_address_space[] = {
      WEIR_SPIRV_STORAGE_CLASS_FUNCTION,         WEIR_SPIRV_STORAGE_CLASS_CROSS_WORKGROUP,
      WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT, WEIR_SPIRV_STORAGE_CLASS_WORKGROUP,
      WEIR_SPIRV_STORAGE_CLASS_GENERIC,          WEIR_SPIRV_STORAGE_CLASS_DEVICE_ONLY_INTEL,
      WEIR_SPIRV_STORAGE_CLASS_HOST_ONLY_INTEL};
  if (!weir_spirv_is_pointer(type)) return WEIR_NO_MATCH;
  weir_spirv_storage_class storage_class = weir_spirv_pointer_storage_class(type);
  if (storage_class == WEIR_SPIRV_STORAGE_CLASS_INPUT)
    storage_class = WEIR_SPIRV_STORAGE_CLASS_CROSS_WORKGROUP;
  for (unsigned space = 0; space < WEIR_COUNT_OF(by_address_space); space++)
    if (by_address_space[space] == storage_class)
      return weir_type_becomes(query, weir_llvm_ptr_type_in(weir_type_context(type), space));
  return WEIR_NO_MATCH;
}

static const weir_type_converter opencl_types = {
    .rules = WEIR_TYPE_RULES({.convert = convert_opencl_pointer}),
    .fallback = &weir_spirv_to_llvm_type_converter,
};

static const weir_spirv_to_llvm_options exact;
const weir_patterns weir_spirv_value_to_llvm_patterns =
    WEIR_PATTERNS({.include = &weir_spirv_values_to_llvm, .arg_pointer = &exact});

// The symbols that only other ops give a meaning are legal until those have gone.
static const weir_conversion spirv_to_llvm = {
    .target = {.legal = WEIR_DIALECTS(&weir_llvm_dialect),
               .illegal = WEIR_DIALECTS(&weir_spirv_dialect),
               .legal_ops = WEIR_OPS(&weir_spirv_global_constant_op, &weir_spirv_declaration_op,
                                     &weir_spirv_spec_constant_op, &weir_spirv_spec_constant_op_op,
                                     &weir_spirv_spec_constant_composite_op,
                                     &weir_spirv_spec_constant_composite_replicate_ext_op)},
    .types = &weir_spirv_to_llvm_type_converter,
    .patterns = WEIR_PATTERNS(
        {.include = &weir_spirv_values_to_llvm}, {.include = &weir_spirv_pointers_to_llvm},
        {.include = &weir_spirv_accesses_to_llvm}, {.include = &weir_spirv_atomics_to_llvm},
        {.include = &weir_spirv_variables_to_llvm}, {.include = &weir_spirv_modules_to_llvm},
        {.include = &weir_spirv_groups_to_llvm}),
    .keep_casts = true,
};

static void erase_unused_symbols(weir_op *root) {
  weir_for_each_op_within (op, root)
    if (weir_op_dialect(op) == &weir_spirv_dialect) weir_op_erase(op);
}

static weir_status choose_types(const weir_pass *pass, weir_conversion *conversion) {
  const char *client = weir_pass_string(pass, "client-api");
  if (strcmp(client, "OpenCL") == 0) conversion->types = &opencl_types;
  else if (!strcmp(client, "Metal") || !strcmp(client, "Vulkan") || !strcmp(client, "WebGPU"))
    weir_report(pass->context, WEIR_WARNING, weir_op_location(pass->root),
                "address space mapping for client '%s' not implemented", client);
  else if (strcmp(client, "Unknown") != 0)
    return weir_error(pass->context, (weir_location){0},
                      "client-api must be Unknown, OpenCL, Metal, Vulkan or WebGPU, not '%s'",
                      client);
  return WEIR_OK;
}

static weir_status run(weir_pass *pass) {
  weir_llvm_lowering lowering = {.arena = pass->arena};
  weir_conversion conversion = spirv_to_llvm;
  conversion.data = &lowering;
  if (choose_types(pass, &conversion) != WEIR_OK) return WEIR_FAILED;
  if (weir_spirv_flatten_regions(pass->root) != WEIR_OK) return WEIR_FAILED;
  weir_name_bindings(&lowering, pass->root);
  weir_find_loose_pointers(&lowering, pass->root);
  if (weir_convert_partial(pass->root, &conversion) != WEIR_OK) return WEIR_FAILED;
  erase_unused_symbols(pass->root);
  return WEIR_OK;
}

const weir_pass_def weir_convert_spirv_to_llvm_pass = {
    .name = "convert-spirv-to-llvm",
    .summary = "Lowers SPIR-V to scalar functions and plain globals of the llvm dialect.",
    .options = WEIR_OPTIONS({.name = "client-api",
                             .summary = "OpenCL puts each storage class in its own address space.",
                             .default_value = "Unknown"}),
    .anchor = &weir_builtin_module_op,
    .dialects = WEIR_DIALECTS(&weir_llvm_dialect),
    .run = run,
};
