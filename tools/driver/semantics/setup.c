// What a module leaves to its host, chosen as a host might; and what it demands of floats.
#include "check.h"

#include <inttypes.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/spirv_semantics.h>

enum {
  STEP_MARGIN = 16, ///< A pass may add loops, so its result gets this many times the steps.
  LOCAL_MEMORY_BYTES = 16 << 10,
  FP_FAST_MATH_DEFAULT = 6028, ///< Older grammars lack it.
  ASSUMES_FINITE = WEIR_SPIRV_FP_FAST_MATH_MODE_NOT_NA_N | WEIR_SPIRV_FP_FAST_MATH_MODE_NOT_INF |
                   WEIR_SPIRV_FP_FAST_MATH_MODE_NSZ | WEIR_SPIRV_FP_FAST_MATH_MODE_FAST,
};

static bool is_opencl(const weir_op *entry_point) {
  return weir_spirv_entry_point_execution_model(entry_point) == WEIR_SPIRV_EXECUTION_MODEL_KERNEL;
}

const char *weir_compute_entry_name(const weir_op *op) {
  if (!weir_op_is(op, &weir_spirv_entry_point_op) ||
      (weir_spirv_entry_point_execution_model(op) != WEIR_SPIRV_EXECUTION_MODEL_GL_COMPUTE &&
       !is_opencl(op)))
    return NULL;
  const weir_attr *given = weir_spirv_entry_point_name_attr(op);
  return weir_attr_string(given ? given : weir_spirv_entry_point_fn(op)).at;
}

/// -1 unless `op` is an execution mode of the entry point.
static int64_t mode_of(const weir_op *op, const weir_op *entry_point) {
  bool is_mode = weir_op_is(op, &weir_spirv_execution_mode_op) ||
                 weir_op_is(op, &weir_spirv_execution_mode_id_op);
  return is_mode && weir_op_attr(op, "fn") == weir_op_attr(entry_point, "fn")
             ? weir_attr_int(weir_op_attr(op, "execution_mode"))
             : -1;
}

/// Constants or symbols; none if the entry point requires no size.
static weir_attrs local_size_of(const weir_op *entry_point) {
  weir_attrs size = {0};
  weir_for_each_op (op, weir_op_block(entry_point)) {
    int64_t mode = mode_of(op, entry_point);
    if (mode == WEIR_SPIRV_EXECUTION_MODE_LOCAL_SIZE ||
        mode == WEIR_SPIRV_EXECUTION_MODE_LOCAL_SIZE_ID)
      size = weir_attr_elements(weir_op_attr(op, "values"));
    const weir_attr *built_in = weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_BUILT_IN);
    if (weir_op_is(op, &weir_spirv_spec_constant_composite_op) &&
        weir_spirv_decoration_word(built_in, -1) == WEIR_SPIRV_BUILT_IN_WORKGROUP_SIZE)
      return weir_attr_elements(weir_spirv_spec_constant_composite_constituents(op));
  }
  return size;
}

// ---- Specialization constants

static bool sets_spec_constants(const weir_pass_def *pass) {
  for (size_t i = 0; i < pass->options.count; i++)
    if (strcmp(pass->options.at[i].name, "spec") == 0)
      return pass->options.at[i].kind == WEIR_OPTION_LIST;
  return false;
}

/// -1 for any other op, and for NULL.
static int64_t spec_id_of(const weir_op *op) {
  if (!weir_op_is(op, &weir_spirv_spec_constant_op)) return -1;
  return weir_spirv_decoration_word(weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_SPEC_ID),
                                    -1);
}

/// The default of each constant that the user left open and the pass kept, by id.
static weir_map open_constants(const weir_check *check) {
  weir_arena *arena = check->tool.arena;
  weir_map open = {0};
  weir_for_each_op_within (op, weir_module_op(check->after))
    if (spec_id_of(op) >= 0)
      weir_map_put(arena, &open, (uint64_t)spec_id_of(op),
                   weir_spirv_spec_constant_default_value(op));
  weir_setting_vector given = check->options->flags->specs;
  for (size_t i = 0; i < given.count; i++) {
    uint64_t id;
    weir_string digits = {given.at[i].value, strcspn(given.at[i].value, "=")};
    if (weir_read_count(digits, UINT32_MAX, &id)) weir_map_put(arena, &open, id, NULL);
  }
  return open;
}

static const char *other_value(weir_arena *arena, const weir_attr *usual, uint64_t id,
                               unsigned round) {
  int64_t number = weir_attr_int(usual), small = (int64_t)(weir_hash_mix(id + 1, round) % 4);
  if (weir_attr_is(usual, &weir_float_attr_def))
    return weir_arena_format(arena, "%g", weir_attr_float(usual) / 2 + 0.75 * round);
  if (weir_is_bool(weir_attr_type(usual))) return (round == 1 ? !number : small % 2) ? "1" : "0";
  // Halves and doubles keep the sizes of tiles and arrays in proportion.
  int64_t scaled = number > 16 || number < -16 ? number / 2 : number ? number * 2 : 1;
  return weir_arena_format(arena, "%" PRId64, round == 1 ? scaled : small);
}

weir_setting_vector weir_make_up_specs(const weir_check *check, unsigned round) {
  weir_arena *arena = check->tool.arena;
  weir_setting_vector specs = {0};
  if (sets_spec_constants(check->pass->def)) return specs;
  weir_map open = open_constants(check);

  // A size of 1 is what a compiler writes where the host is to give one.
  weir_attrs size = local_size_of(check->entry_point);
  weir_int_vector unsized = {0};
  bool is_large = false;
  for (size_t i = 0; i < WEIR_MIN(size.count, 3); i++) {
    bool is_symbol = weir_attr_is(size.at[i], &weir_symbol_attr_def);
    int64_t id = is_symbol ? spec_id_of(weir_symbol_lookup(check->entry_point, size.at[i])) : -1;
    const weir_attr *usual = id < 0 ? size.at[i] : weir_map_get(&open, (uint64_t)id);
    if (id >= 0) weir_map_put(arena, &open, (uint64_t)id, NULL);
    if (id >= 0 && weir_attr_int(usual) == 1) weir_push(arena, &unsized, id);
    else if (weir_attr_is(usual, &weir_integer_attr_def) && weir_attr_int(usual) > 8)
      is_large = true;
  }
  for (size_t i = 0; i < unsized.count; i++) {
    int side = is_large || unsized.count == 3 ? 4 : unsized.count == 2 ? 8 : 64;
    weir_push(
        arena, &specs,
        (weir_setting){"spec", weir_arena_format(arena, "%" PRId64 "=%d", unsized.at[i], side)});
  }

  weir_for_each_op (op, weir_op_block(check->entry_point)) {
    int64_t id = round ? spec_id_of(op) : -1;
    const weir_attr *usual = id < 0 ? NULL : weir_map_get(&open, (uint64_t)id);
    if (!usual || usual != weir_spirv_spec_constant_default_value(op)) continue;
    weir_map_put(arena, &open, (uint64_t)id, NULL);
    const char *value = other_value(arena, usual, (uint64_t)id, round);
    weir_push(arena, &specs,
              (weir_setting){"spec", weir_arena_format(arena, "%" PRId64 "=%s", id, value)});
  }
  return specs;
}

// ---- The launch

static void add_opencl_settings(const weir_check *check, weir_setting_vector *settings) {
  weir_arena *arena = check->tool.arena;
  const weir_op *entry_point = check->entry_point;
  if (!local_size_of(entry_point).count) weir_push(arena, settings, (weir_setting){"local", "64"});
  const weir_op *function = weir_symbol_lookup(entry_point, weir_op_attr(entry_point, "fn"));
  weir_types types = weir_function_inputs(weir_spirv_symbol_type(function));
  for (size_t i = 0; i < types.count; i++)
    if (weir_spirv_points_into(types.at[i], WEIR_SPIRV_STORAGE_CLASS_WORKGROUP))
      weir_push(arena, settings,
                (weir_setting){"local-memory",
                               weir_arena_format(arena, "%zu=%d", i, LOCAL_MEMORY_BYTES)});
}

weir_setting_vector weir_launch_settings(const weir_check *check, const weir_module *module) {
  weir_arena *arena = check->tool.arena;
  uint64_t steps = check->options->steps * (module == check->before ? 1 : STEP_MARGIN);
  weir_setting_vector settings = {0}, given = check->options->flags->specs;
  weir_push(arena, &settings, (weir_setting){"entry", check->entry});
  weir_push(arena, &settings, (weir_setting){"steps", weir_arena_format(arena, "%" PRIu64, steps)});
  if (is_opencl(check->entry_point)) add_opencl_settings(check, &settings);
  if (sets_spec_constants(check->pass->def)) {
    weir_names set =
        module == check->before ? weir_pass_list(check->pass, "spec") : (weir_names){0};
    for (size_t i = 0; i < set.count; i++)
      weir_push(arena, &settings, (weir_setting){"spec", set.at[i]});
    return settings;
  }
  for (size_t i = 0; i < given.count; i++)
    weir_push(arena, &settings, (weir_setting){"spec", given.at[i].value});
  for (size_t i = 0; i < check->made_up_specs.count; i++)
    weir_push(arena, &settings, check->made_up_specs.at[i]);
  return settings;
}

// ---- Floats

static unsigned format_bit(const weir_type *type) {
  while (weir_spirv_is_composite(type) && weir_spirv_element_type(type, 0))
    type = weir_spirv_element_type(type, 0);
  return weir_is_float(type) ? 1U << weir_float_type_format(type) : 0;
}

unsigned weir_exact_formats(const weir_op *entry_point) {
  unsigned exact = is_opencl(entry_point) ? ~0U : 0, lax = 0;
  weir_for_each_op (op, weir_op_block(entry_point)) {
    int64_t mode = mode_of(op, entry_point);
    weir_attrs values = weir_attr_elements(mode < 0 ? NULL : weir_op_attr(op, "values"));
    if (mode == WEIR_SPIRV_EXECUTION_MODE_SIGNED_ZERO_INF_NAN_PRESERVE && values.count) {
      int64_t width = weir_attr_int(values.at[0]);
      exact |= 1U << (width == 16 ? WEIR_F16 : width == 32 ? WEIR_F32 : WEIR_F64);
    } else if (mode == FP_FAST_MATH_DEFAULT && values.count == 2) {
      exact = ~0U; // Once any type has a default, those without one allow nothing.
      if (!weir_attr_is(values.at[1], &weir_integer_attr_def) ||
          weir_attr_int(values.at[1]) & ASSUMES_FINITE)
        lax |= format_bit(weir_attr_type(values.at[0]));
    }
  }
  return exact & ~lax;
}

/// Vulkan's float controls leave most extended instructions as they are, and which operand these
/// give for a NaN or for two zeros is never defined.
static bool ignores_float_controls(const weir_op *op) {
  return strncmp(weir_op_name(op), "spirv.GL.", strlen("spirv.GL.")) == 0 &&
         !weir_op_is(op, &weir_spirv_gl_nmin_op) && !weir_op_is(op, &weir_spirv_gl_nmax_op) &&
         !weir_op_is(op, &weir_spirv_gl_nclamp_op) && !weir_op_is(op, &weir_spirv_gl_fabs_op) &&
         !weir_op_is(op, &weir_spirv_gl_fma_op);
}

void weir_tag_finite_ops(const weir_check *check, const weir_module *module) {
  weir_location tag = weir_file_location(check->tool.context, weir_str(WEIR_FINITE_TAG), 1, 0);
  weir_for_each_op_within (op, weir_module_op(module)) {
    unsigned formats = weir_op_operands(op).count ? format_bit(weir_operand_type(op, 0)) : 0;
    if (!formats) continue;
    const weir_attr *mode = weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_FP_FAST_MATH_MODE);
    if (mode ? weir_spirv_decoration_word(mode, 0) & ASSUMES_FINITE
             : formats & ~check->exact_formats || ignores_float_controls(op))
      weir_op_set_location(op, tag);
  }
}
