// Images and samplers as values, and what is known of the records behind them.
//
// Such a value is the base and the size of its record, and a sampled image is two of those. Its
// binding, and so its fixed state, is found by following the SPIR-V back to a variable.
#include "images.h"
#include <weir/internal/image_state.h>

// ---- Types

/// The operands of OpTypeImage.
enum { SAMPLED_TYPE, DIM, DEPTH, ARRAYED, MULTISAMPLED, SAMPLED, FORMAT };
enum { IS_STORAGE = 2 };

static int64_t image_property(const weir_type *image, size_t operand) {
  return weir_attr_int(weir_spirv_type_operands(image).at[operand]);
}

static const weir_type *first_type_operand(const weir_type *type) {
  return weir_attr_type(weir_spirv_type_operands(type).at[0]);
}

bool weir_descriptor_kind(const weir_type *type, weir_slot_kind *kind) {
  switch (weir_spirv_type_opcode(type)) {
  case WEIR_SPIRV_OPCODE_TYPE_SAMPLER: *kind = WEIR_SLOT_SAMPLER; return true;
  case WEIR_SPIRV_OPCODE_TYPE_SAMPLED_IMAGE: {
    const weir_type *image = first_type_operand(type);
    if (!weir_type_is(image, &weir_spirv_image_type_def)) return false;
    bool is_buffer = image_property(image, DIM) == WEIR_SPIRV_DIM_BUFFER;
    *kind = is_buffer ? WEIR_SLOT_SAMPLED_IMAGE : WEIR_SLOT_COMBINED;
    return true;
  }
  case WEIR_SPIRV_OPCODE_TYPE_IMAGE:
    *kind = image_property(type, SAMPLED) == IS_STORAGE ? WEIR_SLOT_STORAGE_IMAGE
                                                        : WEIR_SLOT_SAMPLED_IMAGE;
    return true;
  default: return false;
  }
}

bool weir_is_descriptor(const weir_type *type) {
  weir_slot_kind kind;
  return weir_descriptor_kind(type, &kind);
}

static const weir_type *record_type(weir_context *ctx) {
  return weir_llvm_struct_type(ctx, WEIR_TYPES(weir_llvm_ptr_type(ctx), weir_integer_type(ctx, 64)),
                               false);
}

weir_status weir_convert_descriptor_type(weir_type_query *query, const weir_type *type) {
  if (!weir_is_descriptor(type)) return WEIR_NO_MATCH;
  const weir_type *record = record_type(weir_type_context(type));
  bool is_pair = weir_type_is(type, &weir_spirv_sampled_image_type_def);
  return weir_type_becomes(query, is_pair ? weir_llvm_array_type(record, 2) : record);
}

// ---- Patterns

/// The variable that the image or the sampler in `value` comes from, or NULL.
static const weir_op *origin_of(const weir_lowering *lowering, const weir_value *value,
                                bool of_sampler) {
  const weir_op *op = weir_value_op(value);
  while (weir_op_is(op, &weir_spirv_load_op) || weir_op_is(op, &weir_spirv_access_chain_op) ||
         weir_op_is(op, &weir_spirv_in_bounds_access_chain_op) ||
         weir_op_is(op, &weir_spirv_copy_object_op) || weir_op_is(op, &weir_spirv_image_op) ||
         weir_op_is(op, &weir_spirv_sampled_image_op))
    op = weir_value_op(
        weir_op_operand(op, of_sampler && weir_op_is(op, &weir_spirv_sampled_image_op)));
  if (!weir_op_is(op, &weir_spirv_addressof_op)) return NULL;
  return weir_symbol_lookup(lowering->module, weir_op_attr(op, "variable"));
}

static weir_simt_binding *binding_of(const weir_lowering *lowering, const weir_op *variable) {
  return variable ? weir_map_get(&lowering->binding_of, WEIR_KEY(variable)) : NULL;
}

/// Kernels trust their records, so no cast may pass other memory off as one.
static weir_value *record_at(weir_builder *b, const weir_match *m) {
  const weir_simt_binding *binding =
      binding_of(m->data, origin_of(m->data, weir_op_operand(m->op, 0), false));
  if (!binding || !weir_slot_has_record(&binding->slot))
    return weir_builder_fail(
        b, "an image or a sampler must come from its own variable, and not from a heap or a cast");
  weir_pointer pointer = weir_pointer_operand(m, 0);
  return weir_llvm_compose(b, record_type(b->context), WEIR_VALUES(pointer.base, pointer.size));
}

static weir_status lower_load(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_result_type(m->op);
  if (!weir_is_descriptor(type) || weir_spirv_pointer_storage_class(weir_operand_type(m->op, 0)) !=
                                       WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT)
    return weir_no_match(b, "it loads no descriptor");
  weir_value *record = record_at(b, m);
  if (weir_type_is(type, &weir_spirv_sampled_image_type_def))
    record = weir_llvm_compose(b, weir_converted_result_type(m), WEIR_VALUES(record, record));
  return weir_replace(b, m->op, record);
}

static weir_status lower_sampled_image(weir_builder *b, const weir_match *m) {
  if (!m->operands.at[1]) return weir_no_match(b, "it has no sampler");
  return weir_replace(b, m->op, weir_llvm_compose(b, weir_converted_result_type(m), m->operands));
}

static weir_status lower_image(weir_builder *b, const weir_match *m) {
  return weir_replace(b, m->op, weir_llvm_extract(b, m->operands.at[0], 0));
}

const weir_patterns weir_descriptor_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_load_op, .rewrite = lower_load, .benefit = 1},
                  {.root = &weir_spirv_sampled_image_op, .rewrite = lower_sampled_image},
                  {.root = &weir_spirv_image_op, .rewrite = lower_image});

// ---- Bindings

weir_status weir_fix_image_states(weir_lowering *lowering, const weir_pass *pass) {
  lowering->makes_up_states = weir_pass_bool(pass, "any-launch");
  weir_names given = weir_pass_list(pass, "images");
  for (size_t i = 0; i < given.count; i++) {
    weir_image_state state;
    const char *fault = weir_parse_bound_state(lowering->arena, given.at[i], &state);
    if (fault)
      return weir_error(pass->context, (weir_location){0}, "images=%s: %s", given.at[i], fault);
    for (size_t k = 0; k < lowering->bindings.count; k++) {
      weir_simt_binding *binding = lowering->bindings.at[k];
      const weir_slot *slot = &binding->slot;
      if (!weir_slot_has_record(slot) || slot->set != state.set || slot->binding != state.binding)
        continue;
      binding->state = state;
      if (slot->kind == WEIR_SLOT_SAMPLER) binding->state.fixed &= WEIR_FIXED_SAMPLER;
      binding->slot.state = weir_str(weir_image_state_text(lowering->arena, &binding->state));
    }
  }
  return WEIR_OK;
}

weir_status weir_check_image_bindings(const weir_lowering *lowering) {
  for (size_t i = 0; i < lowering->bindings.count; i++) {
    const weir_simt_binding *binding = lowering->bindings.at[i];
    if (binding->slot.used && binding->buffer && binding->buffer->slot.used)
      return weir_op_error(lowering->kernel, "uses binding %u:%u both as a buffer and as an image",
                           binding->slot.set, binding->slot.binding);
  }
  return WEIR_OK;
}

static void take_state(weir_image_use *use, const weir_simt_binding *binding, uint32_t wanted) {
  uint32_t fixed = binding ? binding->state.fixed & wanted : 0;
  use->fixed |= fixed;
  if (fixed & WEIR_FIXED_FORMAT) use->known.format = *weir_format_find(binding->state.format);
  if (fixed & WEIR_FIXED_SWIZZLE) memcpy(use->known.swizzle, binding->state.swizzle, 4);
  if (fixed & WEIR_FIXED_SAMPLER) use->known.sampler = binding->state.sampler;
}

/// The format of a storage image, by its number in SPIR-V; NULL for Unknown.
static const weir_format *declared_format(const weir_type *image) {
  static const uint8_t numbers[] = {
      0,   109, 97, 100, 37,  38, 103, 83, 122, 76,  91, 64, 77, 16, 70,  9,  92, 78, 17, 71,  10,
      108, 96,  42, 99,  102, 82, 21,  75, 14,  107, 95, 41, 98, 68, 101, 81, 20, 74, 13, 110, 111};
  uint64_t format = (uint64_t)image_property(image, FORMAT);
  bool counts = image_property(image, SAMPLED) == IS_STORAGE && format < WEIR_COUNT_OF(numbers);
  return counts ? weir_format_find(numbers[format]) : NULL;
}

static weir_image_type view_type(const weir_type *image) {
  int64_t dim = image_property(image, DIM);
  if (dim == WEIR_SPIRV_DIM_BUFFER) return WEIR_IMAGE_BUFFER;
  if (!image_property(image, ARRAYED)) return (weir_image_type)dim;
  return dim == WEIR_SPIRV_DIM_CUBE ? WEIR_IMAGE_CUBE_ARRAY
                                    : (weir_image_type)(WEIR_IMAGE_1D_ARRAY + dim);
}

static bool has_view_type(const weir_type *image) {
  int64_t dim = image_property(image, DIM);
  if (dim == WEIR_SPIRV_DIM_BUFFER || dim == WEIR_SPIRV_DIM_DIM3D)
    return !image_property(image, ARRAYED);
  return dim <= WEIR_SPIRV_DIM_CUBE;
}

void weir_declare_image(weir_lowering *lowering, weir_simt_binding *binding,
                        const weir_type *type) {
  enum { INTEGERS = 1 << WEIR_NUMERIC_UINT | 1 << WEIR_NUMERIC_SINT };
  enum { FLOATS = (1 << WEIR_NUMERIC_UINT) - 1 };
  if (weir_type_is(type, &weir_spirv_sampled_image_type_def)) type = first_type_operand(type);
  if (!weir_type_is(type, &weir_spirv_image_type_def) || !has_view_type(type)) return;
  // A format counts as declared only if all the binding's variables agree on it.
  weir_slot *slot = &binding->slot;
  const weir_format *format = declared_format(type);
  weir_image_state *state = &binding->state;
  bool agrees = format && (!slot->image_types || state->format == format->number);
  *state = (weir_image_state){.fixed = agrees ? WEIR_FIXED_FORMAT : 0,
                              .format = agrees ? format->number : 0};
  slot->state = weir_str(weir_image_state_text(lowering->arena, state));
  slot->image_types |= 1 << view_type(type);
  slot->numeric_formats |= weir_is_float(first_type_operand(type)) ? FLOATS : INTEGERS;
  slot->is_multisampled |= image_property(type, MULTISAMPLED) != 0;
}

// ---- Uses

/// The record's address, or that of a null descriptor's if it lacks the `size` bytes.
static weir_value *whole_record(const weir_image_use *use, weir_value *record, size_t size) {
  static const char null_record[sizeof(weir_image)] = {0};
  weir_builder *b = use->b;
  weir_value *is_whole =
      weir_llvm_icmp_imm(b, WEIR_LLVM_UGE, weir_llvm_extract(b, record, 1), (int64_t)size);
  weir_value *null = weir_simt_constant_bytes(b, use->lowering->kernel, "weir.null_record",
                                              (weir_string){null_record, sizeof null_record});
  return weir_llvm_select(b, is_whole, weir_llvm_extract(b, record, 0), null);
}

weir_image_use weir_use_image(weir_builder *b, const weir_match *m) {
  enum { R32_UINT = 98, R32_SFLOAT = 100, R32G32_UINT = 101 };
  weir_lowering *lowering = m->data;
  weir_image_use use = {.b = b, .lowering = lowering, .op = m->op, .known.level_count = 1};
  const weir_value *source = weir_op_operand(m->op, 0);
  const weir_type *type = weir_value_type(source);
  use.record = use.sampler_record = m->operands.at[0];
  if (weir_spirv_pointee(type)) {
    use.record = use.sampler_record = record_at(b, m);
    type = weir_spirv_pointee(type);
  } else if (weir_type_is(type, &weir_spirv_sampled_image_type_def)) {
    use.record = weir_llvm_extract(b, m->operands.at[0], 0);
    use.sampler_record = weir_llvm_extract(b, m->operands.at[0], 1);
    take_state(&use, binding_of(lowering, origin_of(lowering, source, true)), WEIR_FIXED_SAMPLER);
    type = first_type_operand(type);
  }
  if (!weir_type_is(type, &weir_spirv_image_type_def) || !has_view_type(type)) {
    weir_builder_fail(b, "a compute kernel has no images of type %s", weir_type_text(type));
    return use;
  }
  use.record = whole_record(&use, use.record, sizeof(weir_image));
  use.sampler_record = whole_record(&use, use.sampler_record, sizeof(weir_sampler));

  int64_t dim = image_property(type, DIM);
  use.is_cube = dim == WEIR_SPIRV_DIM_CUBE;
  use.dimensions = use.is_cube ? 2 : dim == WEIR_SPIRV_DIM_BUFFER ? 1 : (unsigned)dim + 1;
  use.is_arrayed = image_property(type, ARRAYED);
  use.is_multisampled = image_property(type, MULTISAMPLED);
  use.is_storage = image_property(type, SAMPLED) == IS_STORAGE;
  use.has_floats = weir_is_float(first_type_operand(type));
  use.has_64_bits = !use.has_floats && weir_bit_width(first_type_operand(type)) == 64;

  const weir_op *variable = origin_of(lowering, source, false);
  use.binding = binding_of(lowering, variable);
  use.is_volatile = variable ? weir_has_coherence(weir_spirv_op_decorations(variable))
                             : lowering->has_coherent_memory;
  take_state(&use, use.binding, ~(uint32_t)WEIR_FIXED_SAMPLER);
  const weir_format *format = use.fixed & WEIR_FIXED_FORMAT ? NULL : declared_format(type);
  if (use.has_64_bits) format = weir_format_find(R32G32_UINT);
  if (format) {
    use.known.format = *format;
    use.fixed |= WEIR_FIXED_FORMAT;
  }
  if (lowering->makes_up_states) {
    use.known.format = *weir_format_find(use.has_floats ? R32_SFLOAT : R32_UINT);
    use.fixed = UINT32_MAX;
  }
  return use;
}

static weir_value *load_from(weir_builder *b, weir_value *record, const weir_type *type,
                             weir_value *offset) {
  int64_t known;
  bool is_inside = weir_is_known(offset, &known) && known >= 0 &&
                   known <= (int64_t)sizeof(weir_image) - weir_byte_size(type);
  weir_value *size = is_inside ? NULL : weir_llvm_i64(b, sizeof(weir_image));
  if (is_inside) offset = weir_llvm_i64(b, known);
  weir_value *value = weir_simt_load(b, type, record, offset, size);
  if (!b->status) weir_simt_load_set_invariant(weir_value_op(value), true);
  return value;
}

weir_value *weir_load_from_record(const weir_image_use *use, const weir_type *type,
                                  weir_value *offset) {
  return load_from(use->b, use->record, type, offset);
}

/// The part of the state that a field belongs to, or 0.
static uint32_t part_of(size_t offset) {
  if (offset < offsetof(weir_image, format)) return WEIR_FIXED_SAMPLER;
  if (offset < offsetof(weir_image, data)) return WEIR_FIXED_FORMAT;
  if (offset - offsetof(weir_image, swizzle) < 4) return WEIR_FIXED_SWIZZLE;
  return offset == offsetof(weir_image, level_count) ? WEIR_FIXED_ONE_LEVEL : 0;
}

weir_value *weir_image_field(const weir_image_use *use, size_t offset, size_t size) {
  weir_builder *b = use->b;
  const weir_type *type = weir_int_type(b, size == 8 ? 64 : 32);
  if (use->fixed & part_of(offset)) {
    int64_t bits = 0;
    memcpy(&bits, (const char *)&use->known + offset, size);
    // Only whether there is a function is known: its address is the running program's.
    if (offset == offsetof(weir_image, format.decompress)) bits = bits != 0;
    return weir_llvm_constant_int(b, type, bits);
  }
  // Neighbouring bytes share one load.
  weir_value *record = part_of(offset) == WEIR_FIXED_SAMPLER ? use->sampler_record : use->record;
  weir_value *word = load_from(b, record, type, weir_llvm_i64(b, (int64_t)(offset / 4 * 4)));
  if (size > 1) return word;
  return weir_llvm_and_imm(b, weir_llvm_lshr_imm(b, word, (int64_t)(offset % 4 * 8)), 255);
}
