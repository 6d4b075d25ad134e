// Scalars of 8 and 16 bits. To keep them in a buffer and to compute with them are separate
// capabilities.
#include "needs.h"

enum { INT8 = 1, INT16 = 2, FLOAT16 = 4, OTHER16 = 8 };

static unsigned narrow_scalars_in(weir_needs *n, const weir_type *type) {
  if (!type) return 0;
  type = weir_element_type(type);
  if (weir_is_integer(type))
    return weir_bit_width(type) == 8 ? INT8 : weir_bit_width(type) == 16 ? INT16 : 0;
  if (weir_is_float(type))
    return weir_float_type_format(type) == WEIR_F16 ? FLOAT16
           : weir_bit_width(type) == 16             ? OTHER16
                                                    : 0;
  if (!weir_spirv_is_composite(type)) return 0;
  const unsigned *known = weir_map_get(&n->narrow_scalars, WEIR_KEY(type));
  if (known) return *known;
  unsigned *found = WEIR_NEW(n->arena, unsigned, 1);
  weir_map_put(n->arena, &n->narrow_scalars, WEIR_KEY(type), found);
  size_t count =
      weir_type_is(type, &weir_spirv_struct_type_def) ? weir_spirv_element_count(type) : 1;
  for (size_t i = 0; i < count; i++)
    *found |= narrow_scalars_in(n, weir_spirv_element_type(type, i));
  return *found;
}

static void need_arithmetic(weir_needs *n, unsigned scalars) {
  if (scalars & INT8) weir_need_capability(n, CAPABILITY(INT8));
  if (scalars & INT16 && !weir_declares_extension(n, "SPV_AMD_gpu_shader_int16"))
    weir_need_capability(n, CAPABILITY(INT16));
  if (scalars & FLOAT16 && !weir_declares_extension(n, "SPV_AMD_gpu_shader_half_float") &&
      !weir_declares_capability(n, CAPABILITY(FLOAT16_BUFFER)))
    weir_need_capability(n, CAPABILITY(FLOAT16));
}

static const struct {
  weir_spirv_storage_class storage;
  weir_spirv_capability for_8_bits, for_16_bits;
} narrow_storage[] = {
    {STORAGE(STORAGE_BUFFER), CAPABILITY(STORAGE_BUFFER8_BIT_ACCESS),
     CAPABILITY(STORAGE_BUFFER16_BIT_ACCESS)},
    {STORAGE(PHYSICAL_STORAGE_BUFFER), CAPABILITY(STORAGE_BUFFER8_BIT_ACCESS),
     CAPABILITY(STORAGE_BUFFER16_BIT_ACCESS)},
    {STORAGE(UNIFORM), CAPABILITY(UNIFORM_AND_STORAGE_BUFFER8_BIT_ACCESS),
     CAPABILITY(UNIFORM_AND_STORAGE_BUFFER16_BIT_ACCESS)},
    {STORAGE(PUSH_CONSTANT), CAPABILITY(STORAGE_PUSH_CONSTANT8),
     CAPABILITY(STORAGE_PUSH_CONSTANT16)},
    {STORAGE(INPUT), CAPABILITY(INT8), CAPABILITY(STORAGE_INPUT_OUTPUT16)},
    {STORAGE(OUTPUT), CAPABILITY(INT8), CAPABILITY(STORAGE_INPUT_OUTPUT16)},
};

static bool is_array(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_array_type_def) ||
         weir_type_is(type, &weir_spirv_runtime_array_type_def);
}

static bool points_to_block(const weir_type *pointer, weir_spirv_decoration kind) {
  const weir_type *type = weir_spirv_pointee(pointer);
  while (is_array(type)) type = weir_spirv_element_type(type, 0);
  return type && weir_spirv_find_decoration(weir_spirv_type_decorations(type), kind);
}

void weir_add_object_rules(weir_needs *n, const weir_type *pointer) {
  if (!weir_spirv_is_pointer(pointer)) return;
  unsigned scalars = narrow_scalars_in(n, weir_spirv_pointee(pointer));
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(pointer);
  if (points_to_block(pointer, WEIR_SPIRV_DECORATION_BUFFER_BLOCK) && !(scalars & INT8))
    storage = STORAGE(STORAGE_BUFFER);
  if (storage == STORAGE(WORKGROUP) && points_to_block(pointer, WEIR_SPIRV_DECORATION_BLOCK)) {
    weir_need_capability(n, CAPABILITY(WORKGROUP_MEMORY_EXPLICIT_LAYOUT_KHR));
    if (scalars & INT8)
      weir_need_capability(n, CAPABILITY(WORKGROUP_MEMORY_EXPLICIT_LAYOUT8_BIT_ACCESS_KHR));
    if (scalars & ~INT8)
      weir_need_capability(n, CAPABILITY(WORKGROUP_MEMORY_EXPLICIT_LAYOUT16_BIT_ACCESS_KHR));
    return;
  }
  for (size_t i = 0; i < WEIR_COUNT_OF(narrow_storage); i++) {
    if (narrow_storage[i].storage != storage) continue;
    if (scalars & INT8) weir_need_capability(n, narrow_storage[i].for_8_bits);
    if (scalars & ~INT8) weir_need_capability(n, narrow_storage[i].for_16_bits);
    return;
  }
  need_arithmetic(n, scalars);
}

static bool only_moves_or_converts(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_load_op) || weir_op_is(op, &weir_spirv_store_op) ||
         weir_op_is(op, &weir_spirv_copy_object_op) || weir_op_is(op, &weir_spirv_fconvert_op) ||
         weir_op_is(op, &weir_spirv_sconvert_op) || weir_op_is(op, &weir_spirv_uconvert_op);
}

void weir_add_value_rules(weir_needs *n, weir_values values) {
  bool only_moves = only_moves_or_converts(n->op);
  for (size_t i = 0; i < values.count; i++) {
    const weir_type *type = weir_value_type(values.at[i]);
    unsigned scalars = narrow_scalars_in(n, type);
    if (!scalars) continue;
    bool is_aggregate = is_array(type) || weir_type_is(type, &weir_spirv_struct_type_def);
    // A narrow value that is never in memory has no storage capability to declare its type.
    const weir_op *source = weir_value_op(values.at[i]);
    bool is_in_memory = weir_op_is(source, &weir_spirv_load_op);
    if (only_moves && source == n->op)
      weir_for_each_use (use, values.at[i])
        is_in_memory |= weir_op_is(weir_use_op(use), &weir_spirv_store_op);
    if (!only_moves || is_aggregate || (source == n->op && !is_in_memory && !n->declared.version))
      need_arithmetic(n, scalars);
  }
}

void weir_add_constant_rules(weir_needs *n, const weir_type *type) {
  need_arithmetic(n, narrow_scalars_in(n, type));
}
