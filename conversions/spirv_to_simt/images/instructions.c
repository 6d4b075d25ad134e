// The patterns for image instructions: they take the operands apart, and put the result together.
#include "images.h"

enum {
  // What an instruction has after its coordinate.
  HAS_REFERENCE = 1 << 0,
  HAS_VALUE = 1 << 1, // A gather's component, or the texel to write.
  IS_PROJECTED = 1 << 2,
};

// ---- Operands

/// The optional operands, in the order of their bits. Those that are absent are NULL.
typedef struct image_operands {
  weir_value *bias, *lod, *gradients[2], *offset, *offsets, *sample, *min_lod;
} image_operands;

static weir_value *operand_at(weir_builder *b, const weir_match *m, size_t index) {
  if (index < m->operands.count && m->operands.at[index]) return m->operands.at[index];
  return weir_builder_fail(b, "the image instruction lacks operand %zu", index);
}

static image_operands read_operands(weir_image_use *use, const weir_match *m) {
  image_operands found = {0};
  const struct {
    int64_t bit;
    weir_value **place;
  } order[] = {{WEIR_SPIRV_IMAGE_OPERANDS_BIAS, &found.bias},
               {WEIR_SPIRV_IMAGE_OPERANDS_LOD, &found.lod},
               {WEIR_SPIRV_IMAGE_OPERANDS_GRAD, &found.gradients[0]},
               {WEIR_SPIRV_IMAGE_OPERANDS_GRAD, &found.gradients[1]},
               {WEIR_SPIRV_IMAGE_OPERANDS_CONST_OFFSET, &found.offset},
               {WEIR_SPIRV_IMAGE_OPERANDS_OFFSET, &found.offset},
               {WEIR_SPIRV_IMAGE_OPERANDS_CONST_OFFSETS, &found.offsets},
               {WEIR_SPIRV_IMAGE_OPERANDS_SAMPLE, &found.sample},
               {WEIR_SPIRV_IMAGE_OPERANDS_MIN_LOD, &found.min_lod}};
  int64_t mask = weir_attr_int(weir_op_attr(m->op, "image_operands"));
  size_t next = m->pattern->arg & (HAS_REFERENCE | HAS_VALUE) ? 3 : 2;
  for (size_t i = 0; i < WEIR_COUNT_OF(order); i++)
    if (mask & order[i].bit) *order[i].place = operand_at(use->b, m, next++);
  if (mask & WEIR_SPIRV_IMAGE_OPERANDS_OFFSETS)
    found.offsets = operand_at(use->b, m, m->operands.count - 1);
  use->is_volatile |= (mask & (WEIR_SPIRV_IMAGE_OPERANDS_MAKE_TEXEL_AVAILABLE |
                               WEIR_SPIRV_IMAGE_OPERANDS_MAKE_TEXEL_VISIBLE |
                               WEIR_SPIRV_IMAGE_OPERANDS_VOLATILE_TEXEL)) != 0;
  return found;
}

static weir_value *component_of(weir_builder *b, weir_value *value, size_t index) {
  const weir_type *type = weir_value_type(value);
  if (index >= weir_element_count(type))
    return weir_builder_fail(b, "the image needs more than the %zu components of %s",
                             weir_element_count(type), weir_type_text(type));
  return weir_is_vector(type) ? weir_llvm_extract(b, value, index) : value;
}

/// Both give NULL for NULL. An integer of 64 bits is cut down without coming into range.
static weir_value *int_at(weir_builder *b, weir_value *value, size_t index) {
  if (!value) return NULL;
  value = component_of(b, value, index);
  if (weir_bit_width(weir_value_type(value)) > 32)
    value = weir_llvm_clamp_imm(b, value, INT32_MIN, INT32_MAX);
  return weir_llvm_resize(b, weir_int_type(b, 32), value, true);
}

static weir_value *float_at(weir_builder *b, weir_value *value, size_t index) {
  if (!value) return NULL;
  const weir_type *f32 = weir_float_type(b->context, WEIR_F32);
  value = component_of(b, value, index);
  return weir_is_integer(weir_value_type(value)) ? weir_llvm_sitofp(b, f32, value)
                                                 : weir_llvm_resize_float(b, f32, value);
}

/// A sparse instruction also gives a residency code. Every texel is resident, so that is just 0.
static weir_status replace_with_texel(weir_builder *b, const weir_match *m, weir_texel texel) {
  const weir_type *whole = weir_converted_result_type(m), *declared = weir_result_type(m->op);
  bool is_sparse = weir_type_is(declared, &weir_spirv_struct_type_def);
  if (is_sparse) declared = weir_spirv_element_type(declared, 1);
  const weir_type *type = declared ? weir_convert_type(m, declared) : NULL;
  if (!type) weir_builder_fail(b, "%s holds no texel", weir_type_text(whole));
  if (b->status) return b->status;
  const weir_type *element = weir_element_type(type);
  size_t count = weir_element_count(type);
  if (count > 4) weir_builder_fail(b, "a texel has no %zu components", count);
  if (b->status) return b->status;
  for (size_t i = 0; i < count; i++)
    texel.at[i] = weir_is_float(element) ? weir_llvm_resize_float(b, element, texel.at[i])
                                         : weir_llvm_resize(b, element, texel.at[i], false);
  weir_value *value = texel.at[0];
  if (weir_is_vector(type)) value = weir_llvm_compose(b, type, (weir_values){texel.at, count});
  if (is_sparse) value = weir_llvm_insert(b, weir_llvm_zero(b, whole), value, 1);
  return weir_replace(b, m->op, value);
}

// ---- Integer coordinates

typedef struct texel_place {
  weir_level level;
  weir_texel_position position;
  weir_value *excess; ///< Not 0 if the row that was asked for lies outside. May be NULL.
} texel_place;

/// Clamps the index, and notes if that changed it. Unlike a comparison, this stays scalar code for
/// an index that is the same along each row of a gang.
static weir_value *confine(weir_builder *b, texel_place *place, weir_value *index,
                           weir_value *count) {
  weir_value *clamped = weir_llvm_umin(b, index, weir_llvm_add_imm(b, count, -1));
  weir_value *excess = weir_llvm_sub(b, index, clamped);
  place->excess = place->excess ? weir_llvm_or(b, place->excess, excess) : excess;
  return clamped;
}

static texel_place find_texel(const weir_image_use *use, weir_value *coordinate,
                              image_operands operands) {
  weir_builder *b = use->b;
  texel_place place = {0};
  weir_value *level = weir_llvm_i32(b, 0), **at = place.position.at;
  if (operands.lod)
    level = confine(b, &place, int_at(b, operands.lod, 0), WEIR_IMAGE_FIELD(use, level_count));
  place.level = weir_level_of(use, use->fixed & WEIR_FIXED_ONE_LEVEL ? weir_llvm_i32(b, 0) : level);
  for (size_t axis = 0; axis < use->dimensions; axis++) {
    at[axis] = int_at(b, coordinate, axis);
    if (operands.offset) at[axis] = weir_llvm_add(b, at[axis], int_at(b, operands.offset, axis));
    if (axis) at[axis] = confine(b, &place, at[axis], place.level.extent[axis]);
  }
  if (use->is_arrayed || use->is_cube)
    at[2] =
        confine(b, &place, int_at(b, coordinate, use->dimensions), WEIR_IMAGE_FIELD(use, layers));
  if (use->is_multisampled && operands.sample) {
    weir_value *samples = WEIR_IMAGE_FIELD(use, samples);
    weir_value *sample = confine(b, &place, int_at(b, operands.sample, 0), samples);
    at[2] = at[2] ? weir_llvm_add(b, weir_llvm_mul(b, at[2], samples), sample) : sample;
  }
  weir_value *width = place.level.extent[0];
  if (place.excess) // A row that lies outside has no texels.
    width =
        weir_llvm_and(b, width, weir_llvm_add_imm(b, weir_llvm_umin_imm(b, place.excess, 1), -1));
  place.position.is_inside = weir_llvm_icmp(b, WEIR_LLVM_ULT, at[0], width);
  return place;
}

static weir_status lower_read(weir_builder *b, const weir_match *m) {
  weir_image_use use = weir_use_image(b, m);
  image_operands operands = read_operands(&use, m);
  if (b->status) return b->status;
  texel_place place = find_texel(&use, m->operands.at[1], operands);
  weir_texel texel = weir_read_texel(&use, &place.level, place.position);
  if (use.has_64_bits) {
    texel.at[0] = weir_llvm_join_words(b, texel.at[0], texel.at[1]);
    texel.at[1] = texel.at[2];
  } else if (!use.is_storage) {
    texel = weir_swizzle_texel(&use, texel);
  }
  return replace_with_texel(b, m, texel);
}

static weir_status lower_write(weir_builder *b, const weir_match *m) {
  weir_image_use use = weir_use_image(b, m);
  image_operands operands = read_operands(&use, m);
  if (b->status) return b->status;
  texel_place place = find_texel(&use, m->operands.at[1], operands);
  weir_value *value = m->operands.at[2];
  weir_texel texel;
  for (size_t i = 0; i < 4; i++) {
    if (use.has_64_bits) {
      weir_value *whole = weir_llvm_to_width(b, 64, component_of(b, value, 0));
      texel.at[i] = weir_llvm_to_width(b, 32, weir_llvm_lshr_imm(b, whole, i ? 32 : 0));
    } else if (i < weir_element_count(weir_value_type(value))) {
      texel.at[i] = (use.has_floats ? float_at : int_at)(b, value, i);
    } else {
      texel.at[i] = use.has_floats ? weir_llvm_f32(b, 0) : weir_llvm_i32(b, 0);
    }
  }
  weir_write_texel(&use, &place.level, place.position, texel);
  return b->status ? b->status : weir_erase(b, m->op);
}

static weir_status lower_texel_pointer(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_result_type(m->op), *pointee = weir_spirv_pointee(type);
  if (!pointee || weir_bit_width(pointee) < 8 || weir_is_raw_pointer(type) ||
      !weir_spirv_pointee(weir_operand_type(m->op, 0)))
    return weir_no_match(b, "it must point to a number in an image");
  weir_image_use use = weir_use_image(b, m);
  if (b->status) return b->status;
  texel_place place =
      find_texel(&use, m->operands.at[1], (image_operands){.sample = m->operands.at[2]});
  weir_address block = weir_locate_block(&use, &place.level, place.position,
                                         weir_llvm_i32(b, weir_byte_size(pointee)));
  weir_pointer pointer = weir_pointer_to(type, block.base, block.size);
  pointer.varying = block.offset;
  pointer.binding = use.binding;
  return weir_replace_with_pointer(b, m, pointer);
}

// ---- Sampling

static weir_sampling read_sampling(weir_image_use *use, const weir_match *m) {
  weir_builder *b = use->b;
  image_operands given = read_operands(use, m);
  weir_value *coordinate = m->operands.at[1];
  size_t axes = use->is_cube ? 3 : use->dimensions;
  weir_sampling s = {.lod = float_at(b, given.lod, 0)};
  s.bias = float_at(b, given.bias, 0);
  s.min_lod = float_at(b, given.min_lod, 0);
  if (m->pattern->arg & HAS_REFERENCE) s.reference = float_at(b, operand_at(b, m, 2), 0);
  if (use->is_arrayed && !weir_op_is(m->op, &weir_spirv_image_query_lod_op))
    s.layer = float_at(b, coordinate, axes);
  weir_value *divisor = m->pattern->arg & IS_PROJECTED ? float_at(b, coordinate, axes) : NULL;
  if (divisor && s.reference) s.reference = weir_llvm_fdiv(b, s.reference, divisor);
  for (size_t axis = 0; axis < axes; axis++) {
    s.coordinate[axis] = float_at(b, coordinate, axis);
    if (divisor) s.coordinate[axis] = weir_llvm_fdiv(b, s.coordinate[axis], divisor);
    for (size_t i = 0; i < 2; i++) s.gradients[i][axis] = float_at(b, given.gradients[i], axis);
    s.offsets[0][axis] = float_at(b, given.offset, axis);
    for (size_t i = 0; given.offsets && i < 4; i++)
      s.offsets[i][axis] = float_at(b, weir_llvm_extract(b, given.offsets, i), axis);
  }
  return s;
}

/// With no level and no gradients, they are the derivatives across the invocation's quad.
static weir_sampling with_gradients(weir_builder *b, weir_sampling s) {
  if (s.lod || s.gradients[0][0]) return s;
  for (size_t axis = 0; axis < 3 && s.coordinate[axis]; axis++) {
    s.gradients[0][axis] = weir_spirv_dpdx(b, s.coordinate[axis]);
    s.gradients[1][axis] = weir_spirv_dpdy(b, s.coordinate[axis]);
  }
  return s;
}

static weir_status lower_sample(weir_builder *b, const weir_match *m) {
  weir_image_use use = weir_use_image(b, m);
  weir_sampling operands = with_gradients(b, read_sampling(&use, m));
  if (use.has_64_bits) weir_builder_fail(b, "images of 64-bit integers cannot be sampled");
  if (b->status) return b->status;
  bool is_query = weir_op_is(m->op, &weir_spirv_image_query_lod_op);
  return replace_with_texel(b, m, (is_query ? weir_query_lod : weir_sample)(&use, operands));
}

static weir_status lower_gather(weir_builder *b, const weir_match *m) {
  weir_image_use use = weir_use_image(b, m);
  weir_sampling operands = read_sampling(&use, m);
  weir_value *component =
      operands.reference ? weir_llvm_i32(b, 0) : int_at(b, operand_at(b, m, 2), 0);
  if (use.has_64_bits) weir_builder_fail(b, "images of 64-bit integers cannot be sampled");
  if (operands.lod || operands.bias) weir_builder_fail(b, "a gather cannot choose its level");
  return b->status ? b->status : replace_with_texel(b, m, weir_gather(&use, operands, component));
}

// ---- Queries

static weir_status lower_query_size(weir_builder *b, const weir_match *m) {
  weir_image_use use = weir_use_image(b, m);
  if (b->status) return b->status;
  weir_value *zero = weir_llvm_i32(b, 0);
  weir_level level =
      weir_level_of(&use, m->operands.count > 1 ? int_at(b, m->operands.at[1], 0) : zero);
  weir_texel size = {{level.extent[0], level.extent[1], level.extent[2], zero}};
  if (use.is_arrayed)
    size.at[use.dimensions] =
        weir_llvm_udiv_imm(b, WEIR_IMAGE_FIELD(&use, layers), use.is_cube ? 6 : 1);
  return replace_with_texel(b, m, size);
}

/// The pattern's argument is the field's offset.
static weir_status lower_query_count(weir_builder *b, const weir_match *m) {
  weir_image_use use = weir_use_image(b, m);
  use.fixed = 0; // A null descriptor has no level, whatever is fixed.
  weir_value *count = weir_image_field(&use, (size_t)m->pattern->arg, 4);
  return replace_with_texel(b, m, (weir_texel){{count, count, count, count}});
}

static weir_status lower_is_resident(weir_builder *b, const weir_match *m) {
  return weir_replace(b, m->op, weir_llvm_bool(b, true));
}

#define IMAGE(name, lower, flags)                                                                  \
  {.root = &weir_spirv_image_##name##_op, .rewrite = (lower), .arg = (flags)}
#define OR_SPARSE(name, lower, flags) IMAGE(name, lower, flags), IMAGE(sparse_##name, lower, flags)
#define SAMPLE(name, flags)                                                                        \
  OR_SPARSE(name##_explicit_lod, lower_sample, flags),                                             \
      OR_SPARSE(name##_implicit_lod, lower_sample, flags)

/// These may build branches and loops.
static const weir_patterns texel_patterns = WEIR_PATTERNS(
    OR_SPARSE(read, lower_read, 0), OR_SPARSE(fetch, lower_read, 0),
    IMAGE(write, lower_write, HAS_VALUE), SAMPLE(sample, 0), SAMPLE(sample_dref, HAS_REFERENCE),
    SAMPLE(sample_proj, IS_PROJECTED), SAMPLE(sample_proj_dref, IS_PROJECTED | HAS_REFERENCE),
    OR_SPARSE(gather, lower_gather, HAS_VALUE),
    OR_SPARSE(dref_gather, lower_gather, HAS_REFERENCE));

const weir_patterns weir_image_patterns = WEIR_PATTERNS(
    {.include = &weir_descriptor_patterns}, {.include = &texel_patterns},
    IMAGE(texel_pointer, lower_texel_pointer, 0), IMAGE(query_lod, lower_sample, 0),
    IMAGE(sparse_texels_resident, lower_is_resident, 0), IMAGE(query_size, lower_query_size, 0),
    IMAGE(query_size_lod, lower_query_size, 0),
    IMAGE(query_levels, lower_query_count, offsetof(weir_image, level_count)),
    IMAGE(query_samples, lower_query_count, offsetof(weir_image, samples)));

/// From the last instruction to the first, so that no op moves twice.
void weir_end_blocks_at_images(const weir_lowering *lowering) {
  weir_op_vector found = {0};
  weir_for_each_op_within (op, lowering->kernel) {
    if (!weir_op_operands(op).count || !weir_is_descriptor(weir_operand_type(op, 0))) continue;
    for (size_t i = 0; i < texel_patterns.count; i++)
      if (weir_op_is(op, texel_patterns.at[i].root)) weir_push(lowering->arena, &found, op);
  }
  while (found.count) weir_end_block_at(weir_pop(&found));
}
