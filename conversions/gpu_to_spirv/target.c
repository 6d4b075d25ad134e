// What the target has, and so what each type becomes.
#include "lowering.h"

static const weir_attr *environment_of(const weir_op *op) {
  weir_attrs listed = weir_op_is(op, &weir_gpu_module_op)
                          ? weir_attr_elements(weir_gpu_module_targets(op))
                          : (weir_attrs){0};
  for (size_t i = 0; i < listed.count; i++)
    if (weir_attr_is(listed.at[i], &weir_spirv_target_env_attr_def)) return listed.at[i];
  const weir_attr *own = weir_op_attr(op, "spirv.target_env");
  if (weir_attr_is(own, &weir_spirv_target_env_attr_def)) return own;
  return weir_op_parent(op) ? environment_of(weir_op_parent(op)) : NULL;
}

weir_gpu_target weir_gpu_target_of(weir_pass *pass, const weir_op *op) {
  weir_gpu_target target = {.environment = environment_of(op),
                            .index_width = weir_pass_bool(pass, "use-64bit-index") ? 64 : 32};
  weir_for_each_op_within (inner, op)
    if (weir_gpu_is_atomic_loop(&target, inner))
      weir_map_put(pass->arena, &target.kept_in_words, WEIR_KEY(weir_result_type(inner)), inner);
  return target;
}

bool weir_gpu_has(const weir_gpu_target *target, weir_spirv_capability capability) {
  if (!target->environment) return true;
  weir_ints all =
      weir_spirv_vce_of(weir_attr_params(target->environment)->attrs.at[0]).capabilities;
  for (size_t i = 0; i < all.count; i++)
    if (all.at[i] == capability ||
        (all.at[i] == CAPABILITY(INT64_ATOMICS) && capability == CAPABILITY(INT64)))
      return true;
  return false;
}

// ---- Values

static const weir_type *scalar_type(const weir_gpu_target *target, const weir_type *type) {
  weir_context *ctx = weir_type_context(type);
  unsigned width = weir_bit_width(type);
  if (weir_is_float(type)) {
    switch (weir_float_type_format(type)) {
    case WEIR_F32: return type;
    case WEIR_F64: return weir_gpu_has(target, CAPABILITY(FLOAT64)) ? type : NULL;
    case WEIR_F16:
      return weir_gpu_has(target, CAPABILITY(FLOAT16)) ? type : weir_float_type(ctx, WEIR_F32);
    case WEIR_BF16: return weir_float_type(ctx, WEIR_F32);
    default: return NULL;
    }
  }
  if (!weir_is_integer(type)) return width ? weir_integer_type(ctx, target->index_width) : NULL;
  if (width == 1 || width == 32 || (width == 8 && weir_gpu_has(target, CAPABILITY(INT8))) ||
      (width == 16 && weir_gpu_has(target, CAPABILITY(INT16))))
    return type;
  if (!width || width > 64 || (width > 32 && !weir_gpu_has(target, CAPABILITY(INT64)))) return NULL;
  return weir_integer_type_with_sign(ctx, width < 32 ? 32 : 64, weir_integer_signedness(type));
}

const weir_type *weir_gpu_value_type(const weir_gpu_target *target, const weir_type *type) {
  const weir_type *element = weir_element_type(type), *scalar = scalar_type(target, element);
  if (!scalar || type == element) return scalar;
  size_t count = weir_element_count(type);
  bool is_emulated_float = weir_is_float(element) && scalar != element;
  return weir_is_vector(type) && count >= 2 && count <= 4 && !is_emulated_float
             ? weir_vector_type(scalar, count)
             : NULL;
}

static weir_status convert_number(weir_type_query *query, const weir_type *type) {
  const weir_type *converted = weir_gpu_value_type(weir_type_query_data(query), type);
  return converted ? weir_type_becomes(query, converted)
                   : weir_type_refuse(query, "the target has no such type");
}

// ---- Memory

bool weir_gpu_storage_class(const weir_attr *space, weir_spirv_storage_class *storage) {
  // MLIR's numbers for Vulkan, and the gpu dialect's spaces. -1 is none.
  static const int64_t numbered[] = {CLASS(STORAGE_BUFFER),
                                     -1,
                                     -1,
                                     CLASS(WORKGROUP),
                                     CLASS(UNIFORM),
                                     CLASS(PRIVATE),
                                     CLASS(FUNCTION),
                                     CLASS(PUSH_CONSTANT)};
  static const int64_t named[] = {-1, CLASS(STORAGE_BUFFER), CLASS(WORKGROUP), CLASS(FUNCTION)};
  size_t number = (size_t)weir_attr_int(space);
  int64_t found = -1;
  if (!space || weir_attr_is(space, &weir_integer_attr_def))
    found = number < WEIR_COUNT_OF(numbered) ? numbered[number] : -1;
  if (weir_attr_is(space, &weir_gpu_address_space_attr_def) && number < WEIR_COUNT_OF(named))
    found = named[number];
  for (size_t i = 0;
       weir_attr_is(space, &weir_spirv_storage_class_attr_def) && i < WEIR_COUNT_OF(numbered); i++)
    if (numbered[i] == (int64_t)number) found = numbered[i];
  if (found >= 0) *storage = (weir_spirv_storage_class)found;
  return found >= 0;
}

bool weir_gpu_is_explicit(weir_spirv_storage_class storage) {
  return storage == CLASS(STORAGE_BUFFER) || storage == CLASS(UNIFORM) ||
         storage == CLASS(PUSH_CONSTANT);
}

unsigned weir_gpu_stored_width(const weir_gpu_target *target, const weir_type *element) {
  const weir_type *scalar = weir_element_type(element);
  unsigned width =
      weir_type_is(scalar, &weir_index_type_def) ? target->index_width : weir_bit_width(scalar);
  size_t count = weir_element_count(element);
  return (width == 1 ? 8 : width) * (unsigned)(count == 3 ? 4 : count);
}

static bool can_store(const weir_gpu_target *target, unsigned width,
                      weir_spirv_storage_class storage) {
  if (width >= 32) return true;
  return storage == CLASS(STORAGE_BUFFER) &&
         (weir_gpu_has(target, width == 8 ? CAPABILITY(STORAGE_BUFFER8_BIT_ACCESS)
                                          : CAPABILITY(STORAGE_BUFFER16_BIT_ACCESS)) ||
          weir_gpu_has(target, width == 8 ? CAPABILITY(UNIFORM_AND_STORAGE_BUFFER8_BIT_ACCESS)
                                          : CAPABILITY(UNIFORM_AND_STORAGE_BUFFER16_BIT_ACCESS)));
}

/// The element of the SPIR-V array: the value's own type, an integer of its bits, or a word that is
/// shared by several. NULL if none will do.
static const weir_type *stored_type(const weir_gpu_target *target, const weir_type *element,
                                    weir_spirv_storage_class storage) {
  const weir_type *value = weir_gpu_value_type(target, element);
  if (!value) return NULL;
  weir_context *ctx = weir_type_context(element);
  unsigned width = weir_gpu_stored_width(target, weir_element_type(element));
  bool is_explicit = weir_gpu_is_explicit(storage);
  if (is_explicit && (width < 8 || width & (width - 1))) return NULL;
  if (weir_map_get(&target->kept_in_words, WEIR_KEY(element)) && !weir_is_vector(element) &&
      (is_explicit || storage == CLASS(WORKGROUP)))
    return weir_integer_type(ctx, width > 32 ? 64 : 32);
  if (!is_explicit || (weir_element_width(value) == width && can_store(target, width, storage)))
    return value;
  return weir_is_vector(element)
             ? NULL
             : weir_integer_type(ctx, can_store(target, width, storage) ? width : 32);
}

/// From the start of the memory to the last element; 0 if only a run can tell, or past 32 bits.
static int64_t span_of(weir_memref_spec spec) {
  weir_ints layout = spec.layout ? weir_attr_params(spec.layout)->ints : (weir_ints){0};
  int64_t span = 1 + (spec.layout ? layout.at[0] : 0);
  for (size_t i = spec.shape.count; i-- > 0;) {
    int64_t size = spec.shape.at[i], stride = spec.layout ? layout.at[i + 1] : span;
    if (span <= 0 || span > INT32_MAX || (uint64_t)size > INT32_MAX || (uint64_t)stride > INT32_MAX)
      return 0;
    span += size ? (size - 1) * stride : 0;
  }
  return span > 0 && span <= INT32_MAX ? span : 0;
}

const weir_type *weir_gpu_pointer_type(const weir_gpu_target *target, const weir_type *memref,
                                       weir_spirv_storage_class storage, const char **refusal) {
  weir_memref_spec spec = weir_memref_spec_of(memref);
  const weir_type *stored = stored_type(target, spec.element, storage);
  *refusal = !stored                                    ? "the target cannot store its elements"
             : !weir_memref_ranked.accepts_type(memref) ? "it has no rank"
             : spec.layout && !weir_attr_is(spec.layout, &weir_strided_attr_def)
                 ? "its layout is not strided<>"
                 : NULL;
  if (*refusal) return NULL;
  int64_t count = span_of(spec);
  unsigned width = 0;
  if (weir_gpu_is_explicit(storage)) {
    width = weir_gpu_stored_width(target, stored);
    count = (count * weir_gpu_stored_width(target, spec.element) + width - 1) / width;
  }
  const weir_type *content = count ? weir_spirv_array_type(stored, (uint32_t)count, width / 8)
                                   : weir_spirv_runtime_array_type(stored, width / 8);
  if (!width) return weir_spirv_pointer_type(content, storage);
  weir_spirv_member member = {.type = spec.shape.count || spec.layout ? content : stored};
  return weir_spirv_pointer_type(
      weir_spirv_struct_type(weir_type_context(memref),
                             &(weir_spirv_struct_body){.members = &member, .count = 1}),
      storage);
}

static weir_status convert_memref(weir_type_query *query, const weir_type *type) {
  weir_spirv_storage_class storage;
  const char *refusal = "its memory space has no storage class";
  const weir_type *pointer =
      weir_gpu_storage_class(weir_memref_spec_of(type).memory_space, &storage)
          ? weir_gpu_pointer_type(weir_type_query_data(query), type, storage, &refusal)
          : NULL;
  return pointer ? weir_type_becomes(query, pointer) : weir_type_refuse(query, "%s", refusal);
}

const weir_type_converter weir_gpu_type_converter = {
    .rules = WEIR_TYPE_RULES({.root = &weir_integer_type_def, .convert = convert_number},
                             {.root = &weir_index_type_def, .convert = convert_number},
                             {.root = &weir_float_type_def, .convert = convert_number},
                             {.root = &weir_vector_type_def, .convert = convert_number},
                             {.root = &weir_tensor_type_def, .convert = convert_number},
                             {.root = &weir_memref_type_def, .convert = convert_memref})};
