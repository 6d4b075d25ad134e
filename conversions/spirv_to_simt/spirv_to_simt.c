// The convert-spirv-to-simt pass: one simt.kernel for each compute entry point.
//
// The entry point's body goes into the kernel as it is, and is converted there: values by the
// patterns of convert-spirv-to-llvm, and all that touches memory or other invocations by ours.
#include "lowering.h"
#include <weir/internal/simt_target.h>
#include <weir/internal/specialize.h>
#include <weir/internal/spirv_to_simt.h>

static weir_status lower_return(weir_builder *b, const weir_match *m) {
  weir_simt_return(b);
  return weir_erase(b, m->op);
}

/// One clock serves every scope.
static weir_status lower_clock(weir_builder *b, const weir_match *m) {
  return weir_replace(b, m->op,
                      weir_llvm_reinterpret(b, weir_converted_result_type(m), weir_llvm_clock(b)));
}

static const weir_patterns patterns = WEIR_PATTERNS(
    {.root = &weir_spirv_return_op, .rewrite = lower_return},
    {.root = &weir_spirv_read_clock_khr_op, .rewrite = lower_clock},
    {.include = &weir_variable_patterns}, {.include = &weir_image_patterns},
    {.include = &weir_pointer_patterns}, {.include = &weir_access_patterns},
    {.include = &weir_pointer_value_patterns}, {.include = &weir_synchronization_patterns},
    {.include = &weir_subgroup_patterns}, {.include = &weir_tile_patterns},
    {.include = &weir_packed_dot_patterns}, {.include = &weir_printf_patterns},
    {.include = &weir_debug_mark_patterns}, {.include = &weir_narrow_float_patterns},
    {.include = &weir_spirv_values_to_llvm});

static const weir_conversion conversion = {
    .target = {.legal = WEIR_DIALECTS(&weir_llvm_dialect, &weir_simt_dialect),
               .illegal = WEIR_DIALECTS(&weir_spirv_dialect),
               .rules = WEIR_RULES({.if_types_are_legal = true})},
    .types = &weir_simt_type_converter,
    .convert_root_blocks = true,
};

static const weir_patterns opencl_patterns =
    WEIR_PATTERNS({.include = &weir_opencl_patterns}, {.include = &patterns});

/// The ops of other dialects only get new types, and wait for an extension to lower them.
static weir_patterns patterns_for(const weir_lowering *lowering) {
  WEIR_VECTOR(weir_pattern) rows = {0};
  weir_push(lowering->arena, &rows,
            (weir_pattern){.include = lowering->opencl ? &opencl_patterns : &patterns});
  weir_map seen = {0};
  weir_for_each_op_within (op, lowering->kernel) {
    const weir_dialect_def *dialect = weir_op_dialect(op);
    const weir_op_def *def = weir_op_def_of(op);
    if (dialect == &weir_spirv_dialect || dialect == &weir_simt_dialect ||
        dialect == &weir_llvm_dialect || weir_map_get(&seen, WEIR_KEY(def)))
      continue;
    weir_map_put(lowering->arena, &seen, WEIR_KEY(def), def);
    weir_push(lowering->arena, &rows,
              (weir_pattern){def, .rewrite = weir_convert_op_types, .name = "keep"});
  }
  return (weir_patterns){.at = rows.at, .count = rows.count};
}

static weir_status convert_body(weir_lowering *lowering) {
  if (weir_drop_non_semantic(lowering->arena, lowering->kernel,
                             lowering->prints && !lowering->opencl) ||
      weir_localize_private(lowering->arena, lowering->kernel, lowering->module,
                            WEIR_SPIRV_STORAGE_CLASS_PRIVATE) ||
      weir_resolve_constants(lowering) || weir_type_pointers(lowering) ||
      weir_screen_kernel(lowering) || weir_prepare_matrices(lowering) ||
      weir_widen_narrow_floats(lowering))
    return WEIR_FAILED;
  if (lowering->opencl) weir_prepare_opencl(lowering);
  weir_find_tables(lowering);
  weir_keep_large_values_in_memory(lowering);
  weir_end_blocks_at_images(lowering);
  weir_conversion with_data = conversion;
  with_data.data = lowering;
  with_data.patterns = patterns_for(lowering);
  if (weir_convert_full(lowering->kernel, &with_data) || weir_check_image_bindings(lowering) ||
      (lowering->opencl && weir_finish_opencl(lowering)))
    return WEIR_FAILED;
  weir_finish_debugging(lowering);
  return weir_apply_float_controls(lowering);
}

static weir_string entry_name(const weir_op *entry_point) {
  const weir_attr *name = weir_op_attr(entry_point, "name");
  return weir_attr_string(name ? name : weir_op_attr(entry_point, "fn"));
}

static int64_t model_of(const weir_op *entry_point) {
  return weir_attr_int(weir_op_attr(entry_point, "execution_model"));
}

static bool is_opencl(const weir_op *entry_point) {
  return model_of(entry_point) == WEIR_SPIRV_EXECUTION_MODEL_KERNEL;
}

static weir_status check_function(const weir_op *entry_point, const weir_op *function) {
  if (!weir_op_is(function, &weir_spirv_func_op) || !weir_op_body(function))
    return weir_op_error(entry_point, "names a function that has no body");
  const weir_type *type = weir_spirv_symbol_type(function);
  if ((weir_function_inputs(type).count && !is_opencl(entry_point)) ||
      weir_function_results(type).count)
    return weir_op_error(function, "is an entry point, so it may have no parameters and no result");
  return WEIR_OK;
}

/// Later passes find their own routines and constants by names that start with "weir.".
static weir_string kernel_stem(const weir_op *entry_point) {
  weir_string name = entry_name(entry_point);
  bool is_usable = name.count && strncmp(name.at, "weir.", strlen("weir.")) != 0;
  return is_usable ? name : weir_str("kernel");
}

/// `may_consume` lets it take the function's body instead of copying it.
static weir_status convert_entry_point(const weir_pass *pass, weir_op *entry_point,
                                       weir_map *program_variables, bool may_consume) {
  weir_lowering lowering = {
      .value_options = {.contract = true, .approximate = true, .keep_references = true},
      .arena = pass->arena,
      .program_variables = program_variables,
      .module = weir_op_parent(entry_point),
      .unchecked = weir_pass_bool(pass, "unchecked") && !weir_pass_list(pass, "check").count,
      .keeps_sites = weir_pass_list(pass, "check").count != 0,
      .prints = weir_pass_bool(pass, "printf")};
  weir_op *function = weir_symbol_lookup(entry_point, weir_op_attr(entry_point, "fn"));
  if (check_function(entry_point, function) ||
      (is_opencl(entry_point) && weir_begin_opencl(&lowering, pass, function)) ||
      weir_read_execution_modes(&lowering, pass, entry_point))
    return WEIR_FAILED;
  if (!lowering.opencl && weir_collect_bindings(&lowering)) return WEIR_FAILED;
  if (weir_fix_image_states(&lowering, pass)) return WEIR_FAILED;

  weir_builder b = weir_builder_before(lowering.module);
  b.location = weir_op_location(function);
  const weir_attr *symbol = weir_symbol_unique_name(pass->root, kernel_stem(entry_point));
  lowering.kernel =
      weir_simt_kernel(&b, weir_attr_string(symbol), (weir_ints){lowering.local_size, 3},
                       weir_dictionary_attr(b.context, NULL, 0));
  if (b.status) return b.status;
  if (lowering.subgroup_size != WEIR_DEFAULT_SUBGROUP_SIZE)
    weir_simt_kernel_set_subgroup_size(lowering.kernel, lowering.subgroup_size);

  weir_region *from = weir_op_region(function, 0), *to = weir_op_region(lowering.kernel, 0);
  if (may_consume) weir_region_move_blocks(from, to, NULL);
  else weir_clone_region(from, to, NULL, weir_mapping_create(pass->arena));

  if (convert_body(&lowering)) return WEIR_FAILED;
  weir_simt_kernel_set_interface(lowering.kernel,
                                 weir_finish_bindings(&lowering, entry_name(entry_point)));
  return WEIR_OK;
}

// ---- Choosing entry points

typedef struct choice {
  weir_op_vector modules, chosen;
  weir_text_buffer others; ///< Those not chosen, for a message.
} choice;

static void consider(const weir_pass *pass, choice *c, weir_op *entry_point) {
  weir_string wanted = weir_str(weir_pass_string(pass, "entry")), name = entry_name(entry_point);
  int64_t model = model_of(entry_point);
  if ((model == WEIR_SPIRV_EXECUTION_MODEL_GL_COMPUTE || is_opencl(entry_point)) &&
      (!wanted.count || weir_string_equal(wanted, name))) {
    weir_push(pass->arena, &c->chosen, entry_point);
    return;
  }
  const char *model_name = weir_enum_name(&weir_spirv_execution_model_attr_def, model);
  weir_append_format(&c->others, "%s'%s' (%s)", c->others.count ? ", " : "; there is ", name.at,
                     model_name ? model_name : "unknown");
}

static weir_status refuse_choice(const weir_pass *pass, const choice *c) {
  const char *wanted = weir_pass_string(pass, "entry"),
             *others = c->others.count ? c->others.at : "";
  weir_location location = weir_op_location(c->modules.at[0]);
  if (!*wanted)
    return weir_error(pass->context, location,
                      "the module has no GLCompute or Kernel entry point%s", others);
  return weir_error(pass->context, location,
                    "the module has no GLCompute or Kernel entry point '%s'%s", wanted, others);
}

static weir_status convert_modules(weir_pass *pass) {
  choice c = {.others = {.arena = pass->arena}};
  weir_for_each_op (module, weir_op_body(pass->root)) {
    if (!weir_op_is(module, &weir_spirv_module_op)) continue;
    weir_push(pass->arena, &c.modules, module);
    if (weir_bind_resource_heap(pass->arena, module) || weir_use_plain_vectors(pass->arena, module))
      return WEIR_FAILED;
    weir_type_variables(module);
    weir_for_each_op (op, weir_op_body(module)) {
      if (weir_op_is(op, &weir_spirv_entry_point_op)) consider(pass, &c, op);
    }
  }
  if (c.modules.count && !c.chosen.count) return refuse_choice(pass, &c);
  if (c.chosen.count > WEIR_MAX_ENTRY_POINTS)
    return weir_op_error(c.chosen.at[WEIR_MAX_ENTRY_POINTS],
                         "passes the limit of %d entry points; choose one by name",
                         WEIR_MAX_ENTRY_POINTS);
  // A module's name is of no more use, and could take the one that a kernel wants.
  for (size_t i = 0; i < c.modules.count; i++) weir_op_set_attr(c.modules.at[i], "sym_name", NULL);
  weir_map program_variables = {0};
  for (size_t i = 0; i < c.chosen.count; i++)
    if (convert_entry_point(pass, c.chosen.at[i], &program_variables, i + 1 == c.chosen.count))
      return WEIR_FAILED;
  for (size_t i = 0; i < c.modules.count; i++)
    if (weir_op_erase(c.modules.at[i])) return WEIR_FAILED;
  return WEIR_OK;
}

/// The options also hold for a kernel that was in the input.
static weir_status run(weir_pass *pass) {
  int64_t size = weir_pass_int(pass, "subgroup-size");
  if (size && !weir_is_subgroup_size(size))
    return weir_error(pass->context, (weir_location){0},
                      "the subgroup size must be 8, 16, 32 or 64, not %lld", (long long)size);
  weir_names words = weir_pass_list(pass, "target");
  const weir_attr *target = words.count ? weir_simt_target_attr(pass->context, words) : NULL;
  if ((words.count && !target) || convert_modules(pass)) return WEIR_FAILED;
  weir_for_each_op (kernel, weir_op_body(pass->root)) {
    if (!weir_op_is(kernel, &weir_simt_kernel_op)) continue;
    if (size && size != weir_simt_subgroup_size(kernel))
      return weir_op_error(kernel, "was made for the subgroup size %u, not %d",
                           weir_simt_subgroup_size(kernel), (int)size);
    if (target && !weir_op_attr(kernel, "target") && !weir_simt_layout_of(kernel).lanes)
      weir_simt_kernel_set_target(kernel, target);
  }
  return WEIR_OK;
}

const weir_pass_def weir_spirv_to_simt_pass = {
    .name = "convert-spirv-to-simt",
    .summary = "Makes a simt.kernel of each compute entry point of specialized, inlined SPIR-V.",
    .options = WEIR_OPTIONS(
        {.name = "entry", .kind = WEIR_OPTION_STRING, .summary = "The only entry point to keep."},
        {.name = "unchecked",
         .kind = WEIR_OPTION_BOOL,
         .summary = "Trusts the kernel to stay within its memory."},
        WEIR_PRINTF_OPTION(NULL), WEIR_CHECK_OPTION, WEIR_LAUNCH_OPTIONS),
    .anchor = &weir_builtin_module_op,
    .dialects = WEIR_DIALECTS(&weir_simt_dialect, &weir_llvm_dialect),
    .run = run,
};
