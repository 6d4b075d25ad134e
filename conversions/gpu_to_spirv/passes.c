// The conversion passes. convert-gpu-to-spirv lowers a copy of each gpu.module with all the
// patterns. The others lower one dialect each, and leave a gpu.module to it, since that has to see
// views, calls and branches together.
#include "lowering.h"
#include <weir/arith_passes.h>
#include <weir/conversion/scf_to_cf.h>
#include <weir/dialect/cf.h>
#include <weir/dialect/func.h>
#include <weir/dialect/index.h>
#include <weir/dialect/math.h>
#include <weir/lower_abi.h>
#include <weir/update_vce.h>
#include <weir/vector_passes.h>

#define INDEX_OPTION                                                                               \
  WEIR_OPTIONS({.name = "use-64bit-index",                                                         \
                .kind = WEIR_OPTION_BOOL,                                                          \
                .summary = "Gives index 64 bits, not 32."})
#define MAKES                                                                                      \
  WEIR_DIALECTS(&weir_spirv_dialect, &weir_gpu_dialect, &weir_scf_dialect, &weir_cf_dialect,       \
                &weir_math_dialect)

static const weir_patterns all_patterns =
    WEIR_PATTERNS({.include = &weir_gpu_math_patterns}, {.include = &weir_gpu_vector_patterns},
                  {.include = &weir_gpu_view_patterns}, {.include = &weir_gpu_access_patterns},
                  {.include = &weir_gpu_function_patterns}, {.include = &weir_gpu_branch_patterns},
                  {.include = &weir_gpu_scf_patterns}, {.include = &weir_gpu_group_patterns},
                  {.include = &weir_gpu_arith_patterns});

static bool has_vectors_of(const weir_type *element, void *data) {
  return weir_gpu_value_type(data, weir_vector_type(element, 2));
}

static weir_status lower_scf(weir_op *root) {
  return weir_spirv_structurize(root) ? WEIR_FAILED
                                      : weir_scf_to_branches(root, &weir_spirv_dialect);
}

// ---- Whole modules

typedef struct census {
  bool has_vectors, has_wide_integers;
} census;

static void count_types(census *found, weir_values values) {
  for (size_t i = 0; i < values.count; i++) {
    const weir_type *type = weir_value_type(values.at[i]);
    if (weir_type_is(type, &weir_memref_type_def)) type = weir_memref_spec_of(type).element;
    const weir_type *element = weir_element_type(type);
    found->has_vectors |= element != type;
    found->has_wide_integers |= weir_is_integer(element) && weir_bit_width(element) == 64;
  }
}

static const weir_conversion whole_module = {
    .target = {.legal = WEIR_DIALECTS(&weir_spirv_dialect),
               .rules = WEIR_RULES({.dialect = &weir_scf_dialect, .if_types_are_legal = true})},
    .types = &weir_gpu_type_converter,
    .patterns = WEIR_PATTERNS({.include = &all_patterns}),
};

static weir_status lower_module(weir_pass *pass, weir_op *source) {
  weir_gpu_target target = weir_gpu_target_of(pass, source);
  if (!weir_gpu_has(&target, CAPABILITY(SHADER)) && weir_gpu_has(&target, CAPABILITY(KERNEL)))
    return weir_op_error(source, "has a target for OpenCL, and only shaders are made");
  weir_builder b = weir_builder_before(source);
  weir_op *module =
      weir_spirv_module(&b, WEIR_SPIRV_ADDRESSING_MODEL_LOGICAL, WEIR_SPIRV_MEMORY_MODEL_GLSL450);
  const char *name =
      weir_arena_format(pass->arena, "__spv__%s", weir_gpu_module_sym_name(source).at);
  weir_op_set_attr(module, "sym_name",
                   weir_symbol_unique_name(weir_op_parent(source), weir_str(name)));
  weir_op_set_attr(module, "spirv.target_env", target.environment);
  weir_clone_region(weir_op_region(source, 0), weir_op_region(module, 0), NULL, NULL);
  if (!weir_op_body(module)) weir_block_create(weir_op_region(module, 0), NULL);
  if (weir_gpu_prepare_functions(pass, module)) return WEIR_FAILED;

  census found = {0};
  weir_for_each_op_within (op, module) {
    count_types(&found, weir_op_results(op));
    if (weir_op_body(op)) count_types(&found, weir_block_args(weir_op_body(op)));
  }
  if (found.has_vectors && weir_unroll_vectors(module, has_vectors_of, &target)) return WEIR_FAILED;
  if (found.has_wide_integers && !weir_gpu_has(&target, CAPABILITY(INT64)) &&
      weir_emulate_wide_integers(module))
    return WEIR_FAILED;
  weir_conversion conversion = whole_module;
  conversion.data = &target;
  return weir_convert_full(module, &conversion) ? WEIR_FAILED : lower_scf(module);
}

static weir_status lower_modules_in(weir_pass *pass, const weir_op *parent) {
  if (!weir_op_body(parent)) return WEIR_OK;
  weir_for_each_op (op, weir_op_body(parent)) {
    if (weir_op_is(op, &weir_gpu_module_op) && lower_module(pass, op)) return WEIR_FAILED;
    if (weir_op_is(op, &weir_builtin_module_op) && lower_modules_in(pass, op)) return WEIR_FAILED;
  }
  return WEIR_OK;
}

static weir_status run_on_modules(weir_pass *pass) { return lower_modules_in(pass, pass->root); }

const weir_pass_def weir_gpu_to_spirv_pass = {
    .name = "convert-gpu-to-spirv",
    .summary = "Puts a spirv.module beside each gpu.module, with all of its kernels lowered.",
    .options = INDEX_OPTION,
    .anchor = &weir_builtin_module_op,
    .dialects = MAKES,
    .run = run_on_modules,
};

const weir_pass_def weir_gpu_lower_to_spirv_pass = {
    .name = "gpu-lower-to-spirv",
    .summary = "Lowers each gpu.module to a spirv.module that can be written or run.",
    .options = INDEX_OPTION,
    .pipeline = WEIR_PASSES(&weir_gpu_to_spirv_pass, &weir_spirv_lower_abi_attrs_pass,
                            &weir_spirv_update_vce_pass),
};

// ---- One dialect at a time. As in MLIR, an op that cannot be lowered stays, and casts join the
// rest.

typedef struct selection {
  weir_gpu_target target; // First, so that patterns see it as their data.
  weir_dialect_defs dialects;
} selection;

static weir_legality is_unselected(const weir_op *op, void *data) {
  if (weir_op_is(op, &weir_gpu_module_op)) return WEIR_RECURSIVELY_LEGAL;
  weir_dialect_defs selected = ((const selection *)data)->dialects;
  for (size_t i = 0; i < selected.count; i++)
    if (weir_op_dialect(op) == selected.at[i]) return WEIR_UNDECIDED;
  return WEIR_LEGAL;
}

static weir_status lower_dialects(weir_pass *pass, weir_dialect_defs dialects) {
  if (weir_op_is(pass->root, &weir_gpu_module_op) ||
      weir_op_is(weir_op_parent(pass->root), &weir_gpu_module_op))
    return WEIR_OK;
  selection chosen = {weir_gpu_target_of(pass, pass->root), dialects};
  if (dialects.at[0] == &weir_vector_dialect &&
      weir_unroll_vectors(pass->root, has_vectors_of, &chosen.target))
    return WEIR_FAILED;
  bool lowers_scf = dialects.at[0] == &weir_scf_dialect;
  weir_conversion conversion = whole_module;
  weir_legality_rule rules[] = {{.decide = is_unselected}, whole_module.target.rules.at[0]};
  conversion.target = (weir_target){.rules = {rules, lowers_scf ? 2 : 1}};
  conversion.data = &chosen;
  conversion.keep_casts = true;
  if (weir_convert_partial(pass->root, &conversion)) return WEIR_FAILED;
  for (weir_op *op = pass->root; lowers_scf && op; op = weir_op_next_within(op, pass->root))
    if (weir_op_has_trait(op, WEIR_FUNCTION) &&
        !weir_op_is(weir_op_parent(op), &weir_gpu_module_op) && lower_scf(op))
      return WEIR_FAILED;
  return WEIR_OK;
}

// The dialects after the first are those that its ops are expanded into.
#define DIALECT_PASS(first, text, ...)                                                             \
  static weir_status run_on_##first(weir_pass *pass) {                                             \
    return lower_dialects(pass,                                                                    \
                          (weir_dialect_defs)WEIR_DIALECTS(&weir_##first##_dialect, __VA_ARGS__)); \
  }                                                                                                \
  const weir_pass_def weir_##first##_to_spirv_pass = {.name = "convert-" #first "-to-spirv",       \
                                                      .summary = "Lowers " text                    \
                                                                 " outside any gpu.module.",       \
                                                      .options = INDEX_OPTION,                     \
                                                      .dialects = MAKES,                           \
                                                      .run = run_on_##first}

DIALECT_PASS(arith, "arith", );
DIALECT_PASS(math, "math", );
DIALECT_PASS(index, "index and arith", &weir_arith_dialect);
DIALECT_PASS(cf, "cf", );
DIALECT_PASS(scf, "scf, cf, func and arith", &weir_cf_dialect, &weir_func_dialect,
             &weir_arith_dialect);
DIALECT_PASS(func, "func", );
DIALECT_PASS(memref, "memref", );
DIALECT_PASS(vector, "vector, memref and arith", &weir_memref_dialect, &weir_arith_dialect);
