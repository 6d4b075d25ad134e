// Reads and writes one texel: finds its block, moves that as up to four words, and converts between
// those and channels as Vulkan's chapter on formats says.
#include "images.h"
#include <math.h>

// ---- Addresses

weir_level weir_level_of(const weir_image_use *use, weir_value *number) {
  weir_builder *b = use->b;
  int64_t known;
  bool is_first = weir_is_known(number, &known) && !known;
  weir_level level;
  for (size_t axis = 0; axis < 3; axis++) {
    weir_value *extent = WEIR_IMAGE_FIELD(use, extent[axis]);
    weir_value *least = weir_llvm_umin_imm(b, extent, 1); // A null descriptor's stays 0.
    level.extent[axis] =
        is_first ? extent : weir_llvm_umax(b, weir_llvm_lshr(b, extent, number), least);
  }
  weir_value *wide = weir_llvm_sext(b, weir_int_type(b, 64), number);
  weir_value *start = weir_llvm_mul_imm(b, wide, sizeof(weir_image_level));
  weir_value **members[] = {&level.offset, &level.row_pitch, &level.slice_pitch};
  for (size_t i = 0; i < WEIR_COUNT_OF(members); i++) {
    weir_value *at = weir_llvm_add_imm(b, start, (int64_t)(offsetof(weir_image, levels) + 4 * i));
    *members[i] = weir_load_from_record(use, weir_int_type(b, 32), at);
  }
  return level;
}

static weir_value *load_pointer(const weir_image_use *use, size_t offset) {
  return weir_load_from_record(use, weir_llvm_ptr_type(use->b->context),
                               weir_llvm_i64(use->b, (int64_t)offset));
}

/// One 32-bit index times the size is what the vectorizer tests and loads best.
weir_address weir_locate_block(const weir_image_use *use, const weir_level *level,
                               weir_texel_position position, weir_value *block_size) {
  weir_builder *b = use->b;
  const weir_type *i64 = weir_int_type(b, 64);
  weir_value *index = level->offset, *pitches[] = {NULL, level->row_pitch, level->slice_pitch};
  for (size_t axis = 2; axis > 0; axis--)
    if (position.at[axis])
      index = weir_llvm_add(b, index, weir_llvm_mul(b, position.at[axis], pitches[axis]));
  index = weir_llvm_and_imm(b, index, INT32_MAX); // Tells the vectorizer that it is not negative.
  weir_value *x = position.at[0];
  if (position.is_inside) // A negative index is out of every memory's range.
    x = weir_llvm_select(b, position.is_inside, x, weir_llvm_i32(b, INT32_MIN));
  index = weir_llvm_add_imm(b, weir_llvm_add(b, index, x), position.further);
  index = weir_llvm_sext(b, i64, index);
  weir_address block = {.base = load_pointer(use, offsetof(weir_image, data))};
  block.size = WEIR_IMAGE_FIELD(use, size);
  block.offset = weir_llvm_mul(b, index, weir_llvm_zext(b, i64, block_size));
  return block;
}

// ---- Blocks

static weir_texel zero_words(weir_builder *b) {
  weir_value *zero = weir_llvm_i32(b, 0);
  return (weir_texel){{zero, zero, zero, zero}};
}

/// Adds `bits` at bit `offset` of the block.
static void deposit(weir_builder *b, weir_texel *words, weir_value *bits, weir_value *offset) {
  weir_value *shifted = weir_llvm_shl(b, bits, weir_llvm_and_imm(b, offset, 31));
  weir_value *word = weir_llvm_lshr_imm(b, offset, 5);
  for (int i = 0; i < 4; i++) {
    weir_value *is_here = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, word, i);
    if (weir_may_hold(is_here))
      words->at[i] =
          weir_llvm_select(b, is_here, weir_llvm_or(b, words->at[i], shifted), words->at[i]);
  }
}

static weir_value *word_at(weir_builder *b, const weir_texel *words, weir_value *offset) {
  return weir_pick(b, weir_llvm_lshr_imm(b, offset, 5), words->at, 4);
}

static void move_piece(const weir_image_use *use, weir_address block, int unit, weir_value *start,
                       weir_texel *words, bool is_store) {
  weir_builder *b = use->b;
  weir_value *bit = weir_llvm_mul_imm(b, start, 8);
  weir_value *offset = weir_llvm_add(b, block.offset, weir_llvm_to_width(b, 64, start));
  weir_op *access;
  if (is_store) {
    weir_value *piece = word_at(b, words, bit);
    piece = weir_llvm_lshr(b, piece, weir_llvm_and_imm(b, bit, 31));
    access =
        weir_simt_store(b, weir_llvm_to_width(b, 8 * unit, piece), block.base, offset, block.size);
  } else {
    weir_value *piece =
        weir_simt_load(b, weir_int_type(b, 8 * unit), block.base, offset, block.size);
    access = weir_value_op(piece);
    deposit(b, words, weir_llvm_to_width(b, 32, piece), bit);
  }
  if (b->status) return;
  weir_note_site(b, use->lowering, access,
                 &(weir_pointer){.storage = WEIR_SPIRV_STORAGE_CLASS_IMAGE,
                                 .binding = use->binding,
                                 .user = use->op});
  if (use->is_volatile) weir_op_set_attr(access, "is_volatile", weir_unit_attr(b->context));
  else if (!is_store && use->binding) weir_push(use->lowering->arena, &use->binding->loads, access);
}

/// In the widest pieces that divide the block. Code for any format has only words and bytes.
static void move_block(const weir_image_use *use, const weir_level *level,
                       weir_texel_position position, weir_texel *words, bool is_store) {
  weir_builder *b = use->b;
  weir_value *size = WEIR_IMAGE_FIELD(use, format.block_size);
  weir_address block = weir_locate_block(use, level, position, size);
  weir_value *has_words = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, weir_llvm_and_imm(b, size, 3), 0);
  bool has_halves = use->fixed & WEIR_FIXED_FORMAT && use->known.format.block_size % 2 == 0;
  const int units[] = {4, has_halves ? 2 : 1};
  weir_texel *changed = is_store ? NULL : words;
  for (int i = 0; i < 2; i++) {
    weir_value *applies = i ? weir_llvm_not(b, has_words) : has_words;
    weir_value *count =
        weir_llvm_select(b, applies, weir_llvm_udiv_imm(b, size, units[i]), weir_llvm_i32(b, 0));
    for (weir_stage piece = weir_repeat(b, count, true, changed); weir_stage_runs(&piece);)
      move_piece(use, block, units[i], weir_llvm_mul_imm(b, piece.index, units[i]), words,
                 is_store);
  }
}

// ---- Channels

static weir_value *is_numeric(const weir_image_use *use, weir_numeric_format numeric) {
  return weir_llvm_icmp_imm(use->b, WEIR_LLVM_EQ, WEIR_IMAGE_FIELD(use, format.numeric), numeric);
}

static weir_value *channel_constant(const weir_image_use *use, int number) {
  return use->has_floats ? weir_llvm_f32(use->b, number) : weir_llvm_i32(use->b, number);
}

/// A shader that takes a channel of 64 bits for one of 32 gets its low word.
static weir_value *channel_bits(const weir_image_use *use, size_t channel) {
  return weir_llvm_umin_imm(use->b, WEIR_IMAGE_FIELD(use, format.bits[channel]), 32);
}

/// The low `bits` bits, of 0 to 32.
static weir_value *low_mask(weir_builder *b, weir_value *bits) {
  weir_value *one = weir_llvm_i64(b, 1);
  weir_value *limit = weir_llvm_shl(b, one, weir_llvm_to_width(b, 64, bits));
  return weir_llvm_to_width(b, 32, weir_llvm_sub(b, limit, one));
}

/// The f32 number that stands for 1 in a normalized channel.
static weir_value *normalized_one(weir_builder *b, weir_value *bits, weir_value *is_signed) {
  weir_value *magnitude = weir_llvm_sub(b, bits, weir_llvm_to_width(b, 32, is_signed));
  return weir_llvm_sitofp(b, weir_float_type(b->context, WEIR_F32), low_mask(b, magnitude));
}

/// A float of 10 or 11 bits is a half without its sign and its last bits. This is how many.
static weir_value *bits_short_of_half(weir_builder *b, weir_value *bits) {
  return weir_llvm_usub_sat(b, weir_llvm_i32(b, 15), bits);
}

static weir_value *decode_float(const weir_image_use *use, weir_value *raw, weir_value *bits) {
  weir_builder *b = use->b;
  const weir_type *f32 = weir_float_type(b->context, WEIR_F32);
  if (use->leaves_unscaled) return weir_llvm_sitofp(b, f32, raw);
  weir_value *is_signed = is_numeric(use, WEIR_NUMERIC_SNORM);
  weir_value *one = normalized_one(b, bits, is_signed);
  weir_value *step = weir_llvm_fdiv(b, weir_llvm_f32(b, 1), one);
  weir_value *x = weir_llvm_fmul(b, weir_llvm_sitofp(b, f32, raw), step);
  if (weir_may_hold(is_signed)) x = weir_llvm_at_least(b, x, weir_llvm_f32(b, -1));
  weir_value *is_float = is_numeric(use, WEIR_NUMERIC_FLOAT);
  if (!weir_may_hold(is_float)) return x;
  weir_value *half = weir_llvm_to_width(b, 16, weir_llvm_shl(b, raw, bits_short_of_half(b, bits)));
  half = weir_llvm_fpext(b, f32, weir_llvm_bitcast(b, weir_float_type(b->context, WEIR_F16), half));
  weir_value *is_whole = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, bits, 32);
  return weir_llvm_select(b, is_float,
                          weir_llvm_select(b, is_whole, weir_llvm_bitcast(b, f32, raw), half), x);
}

static weir_value *encode_float(const weir_image_use *use, weir_value *x, weir_value *bits) {
  weir_builder *b = use->b;
  weir_value *is_signed = is_numeric(use, WEIR_NUMERIC_SNORM), *zero = weir_llvm_f32(b, 0);
  weir_value *clamped = weir_llvm_at_least(b, x, zero); // A NaN becomes 0.
  if (weir_may_hold(is_signed)) {
    weir_value *stays_negative =
        weir_llvm_and(b, is_signed, weir_llvm_fcmp(b, WEIR_LLVM_FCMP_OLT, x, zero));
    clamped = weir_llvm_select(b, stays_negative, weir_llvm_at_least(b, x, weir_llvm_f32(b, -1)),
                               clamped);
  }
  clamped = weir_llvm_at_most(b, clamped, weir_llvm_f32(b, 1));
  // This sum has the nearest integer in its low bits.
  weir_value *scaled = weir_llvm_fmul(b, clamped, normalized_one(b, bits, is_signed));
  weir_value *raw = weir_llvm_bits_of(b, weir_llvm_fadd_imm(b, scaled, 0x1.8p23));
  weir_value *is_float = is_numeric(use, WEIR_NUMERIC_FLOAT);
  if (!weir_may_hold(is_float)) return raw;

  weir_value *narrow = x, *is_unsigned = weir_llvm_icmp_imm(b, WEIR_LLVM_ULT, bits, 16);
  if (weir_may_hold(is_unsigned)) {
    weir_value *finite = weir_llvm_fclamp_imm(b, x, 0, 65504);
    weir_value *is_number = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, x, INFINITY);
    narrow = weir_llvm_select(b, weir_llvm_and(b, is_unsigned, is_number), finite, x);
  }
  narrow =
      weir_llvm_to_width(b, 32, weir_llvm_bits_of(b, weir_llvm_to_format(b, WEIR_F16, narrow)));
  narrow = weir_llvm_lshr(b, narrow, bits_short_of_half(b, bits));
  weir_value *is_whole = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, bits, 32);
  return weir_llvm_select(b, is_float,
                          weir_llvm_select(b, is_whole, weir_llvm_bits_of(b, x), narrow), raw);
}

/// Vulkan leaves open what an integer that does not fit becomes. WebGPU and Direct3D saturate.
static weir_value *encode_integer(const weir_image_use *use, weir_value *x, weir_value *bits) {
  weir_builder *b = use->b;
  weir_value *mask = low_mask(b, bits), *most = weir_llvm_lshr_imm(b, mask, 1);
  weir_value *least = weir_llvm_xor_imm(b, most, -1);
  return weir_llvm_select(b, is_numeric(use, WEIR_NUMERIC_SINT),
                          weir_llvm_smin(b, weir_llvm_smax(b, x, least), most),
                          weir_llvm_umin(b, x, mask));
}

/// sRGB channels have 8 bits, so a table is exact, and quicker than a power.
static void convert_from_srgb(const weir_image_use *use, const weir_texel *raw, weir_texel *texel) {
  weir_builder *b = use->b;
  float table[256];
  for (int i = 0; i < 256; i++) {
    double x = i / 255.0;
    table[i] = (float)(x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4));
  }
  weir_value *base = weir_simt_constant_bytes(b, use->lowering->kernel, "weir.srgb",
                                              (weir_string){(const char *)table, sizeof table});
  for (size_t i = 0; i < 3; i++) {
    weir_value *index = weir_llvm_to_width(b, 64, weir_llvm_and_imm(b, raw->at[i], 255));
    texel->at[i] = weir_simt_load(b, weir_float_type(b->context, WEIR_F32), base,
                                  weir_llvm_mul_imm(b, index, 4), NULL);
    if (!b->status) weir_simt_load_set_invariant(weir_value_op(texel->at[i]), true);
  }
}

static weir_texel decode(const weir_image_use *use, weir_texel words) {
  weir_builder *b = use->b;
  weir_value *is_signed = is_numeric(use, use->has_floats ? WEIR_NUMERIC_SNORM : WEIR_NUMERIC_SINT);
  // The format of 64-bit texels is only assumed, and a null descriptor has none.
  weir_value *number =
      use->has_64_bits
          ? weir_load_from_record(use, weir_int_type(b, 32),
                                  weir_llvm_i64(b, offsetof(weir_image, format.number)))
          : WEIR_IMAGE_FIELD(use, format.number);
  weir_value *is_null = weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, number, 0);
  weir_texel raw, texel;
  for (size_t i = 0; i < 4; i++) {
    weir_value *offset = WEIR_IMAGE_FIELD(use, format.offsets[i]);
    weir_value *bits = channel_bits(use, i);
    weir_value *is_present = weir_llvm_icmp_imm(b, WEIR_LLVM_NE, bits, 0);
    raw.at[i] = weir_llvm_i32(b, 0);
    texel.at[i] = channel_constant(use, 0);
    if (i == 3) texel.at[i] = weir_llvm_select(b, is_null, texel.at[i], channel_constant(use, 1));
    if (!weir_may_hold(is_present)) continue;

    weir_value *word = word_at(b, &words, offset);
    word = weir_llvm_lshr(b, word, weir_llvm_and_imm(b, offset, 31));
    raw.at[i] = weir_llvm_and(b, word, low_mask(b, bits));
    if (weir_may_hold(is_signed)) {
      weir_value *spare = weir_llvm_sub(b, weir_llvm_i32(b, 32), bits);
      weir_value *extended = weir_llvm_ashr(b, weir_llvm_shl(b, word, spare), spare);
      raw.at[i] = weir_llvm_select(b, is_signed, extended, raw.at[i]);
    }
    weir_value *value = use->has_floats ? decode_float(use, raw.at[i], bits) : raw.at[i];
    texel.at[i] = weir_llvm_select(b, is_present, value, texel.at[i]);
  }
  if (!use->has_floats || use->is_storage) return texel;
  for (weir_stage s = weir_when(b, is_numeric(use, WEIR_NUMERIC_SRGB), &texel);
       weir_stage_runs(&s);)
    convert_from_srgb(use, &raw, &texel);
  return texel;
}

// ---- Texels

static weir_texel read_compressed(const weir_image_use *use, const weir_level *level,
                                  weir_texel_position position) {
  weir_builder *b = use->b;
  weir_value *shift = weir_llvm_lshr_imm(b, WEIR_IMAGE_FIELD(use, format.block_extent), 1);
  weir_value *within = weir_llvm_i32(b, 0);
  for (int axis = 0; axis < 2 && position.at[axis]; axis++) {
    weir_value *low = weir_llvm_and_imm(b, position.at[axis], 3);
    within = weir_llvm_or(b, within, weir_llvm_shl_imm(b, low, (int64_t)2 * axis));
    position.at[axis] = weir_llvm_ashr(b, position.at[axis], shift);
  }
  weir_texel words = zero_words(b);
  move_block(use, level, position, &words, false);

  // The record's own function is tested, whatever is fixed: a null descriptor has none.
  weir_value *function = load_pointer(use, offsetof(weir_image, format.decompress));
  weir_value *address = weir_llvm_ptrtoint(b, weir_int_type(b, 64), function);
  weir_value *decodes = weir_llvm_icmp_imm(b, WEIR_LLVM_NE, address, 0);
  decodes = weir_llvm_both(b, decodes, position.is_inside);
  for (weir_stage s = weir_when(b, decodes, &words); weir_stage_runs(&s);) {
    weir_value *low = weir_llvm_join_words(b, words.at[0], words.at[1]);
    weir_value *high = weir_llvm_join_words(b, words.at[2], words.at[3]);
    weir_value *channels = weir_simt_call(b, function, WEIR_VALUES(low, high, within));
    words.at[0] = weir_llvm_to_width(b, 32, channels);
    words.at[1] = weir_llvm_to_width(b, 32, weir_llvm_lshr_imm(b, channels, 32));
  }
  return words;
}

weir_texel weir_read_texel(const weir_image_use *use, const weir_level *level,
                           weir_texel_position position) {
  weir_builder *b = use->b;
  weir_texel words = zero_words(b);
  weir_value *function = WEIR_IMAGE_FIELD(use, format.decompress);
  if (use->has_floats && !use->is_storage &&
      weir_may_hold(weir_llvm_icmp_imm(b, WEIR_LLVM_NE, function, 0)))
    words = read_compressed(use, level, position);
  else move_block(use, level, position, &words, false);
  return decode(use, words);
}

void weir_write_texel(const weir_image_use *use, const weir_level *level,
                      weir_texel_position position, weir_texel texel) {
  weir_builder *b = use->b;
  weir_texel words = zero_words(b);
  for (size_t i = 0; i < 4; i++) {
    weir_value *bits = channel_bits(use, i);
    if (!weir_may_hold(weir_llvm_icmp_imm(b, WEIR_LLVM_NE, bits, 0))) continue;
    weir_value *raw = (use->has_floats ? encode_float : encode_integer)(use, texel.at[i], bits);
    raw = weir_llvm_and(b, raw, low_mask(b, bits));
    deposit(b, &words, raw, WEIR_IMAGE_FIELD(use, format.offsets[i]));
  }
  move_block(use, level, position, &words, true);
  weir_note_write(use->lowering, &(weir_pointer){.binding = use->binding,
                                                 .storage = WEIR_SPIRV_STORAGE_CLASS_IMAGE});
}

weir_texel weir_scale_texel(const weir_image_use *use, weir_texel texel) {
  for (size_t i = 0; use->leaves_unscaled && i < 4; i++)
    if (use->known.format.bits[i])
      texel.at[i] =
          weir_llvm_fmul_imm(use->b, texel.at[i], 1 / (ldexp(1, use->known.format.bits[i]) - 1));
  return texel;
}

weir_texel weir_swizzle_texel(const weir_image_use *use, weir_texel texel) {
  weir_value *sources[] = {[WEIR_SWIZZLE_R] = texel.at[0], texel.at[1], texel.at[2], texel.at[3]};
  sources[WEIR_SWIZZLE_ZERO] = channel_constant(use, 0);
  sources[WEIR_SWIZZLE_ONE] = channel_constant(use, 1);
  for (size_t i = 0; i < 4; i++) {
    sources[WEIR_SWIZZLE_IDENTITY] = texel.at[i];
    texel.at[i] =
        weir_pick(use->b, WEIR_IMAGE_FIELD(use, swizzle[i]), sources, WEIR_COUNT_OF(sources));
  }
  return texel;
}
