// Finds the integer in a coordinate such as vec2(position) + 0.5. Sampling then reads that texel,
// so that a gang loads a row and gathers nothing.
#include "images.h"
#include <math.h>

// With a few short steps of half a texel, every sum near an image is exact.
enum { MOST_STEPS = 4, LONGEST_STEP = 1 << 12, MOST_MOVES = 8, FAR_OUTSIDE = 1 << 30 };

/// Of a vector, or a scalar with index 0.
typedef struct element {
  weir_value *value;
  uint64_t index;
} element;

/// Looks through the ops that put an element into a vector or take it out.
static element origin_of(element e) {
  for (int moves = 0; moves < MOST_MOVES; moves++) {
    const weir_op *op = weir_value_op(e.value);
    bool inserts = weir_op_is(op, &weir_llvm_insertelement_op);
    uint64_t position;
    if (!(inserts || weir_op_is(op, &weir_llvm_extractelement_op)) ||
        !weir_value_is_uint(weir_op_operand(op, inserts ? 2 : 1), &position) ||
        position >= weir_element_count(weir_operand_type(op, 0)))
      break;
    if (inserts && position == e.index) e = (element){weir_op_operand(op, 1), 0};
    else e = (element){weir_op_operand(op, 0), inserts ? e.index : position};
  }
  return e;
}

/// Adds to `*distance` the constant that the op adds to the element.
static bool takes_step(const weir_op *op, uint64_t index, double *distance) {
  bool subtracts = weir_op_is(op, &weir_llvm_fsub_op);
  if (!subtracts && !weir_op_is(op, &weir_llvm_fadd_op)) return false;
  element added = origin_of((element){weir_op_operand(op, 1), index});
  if (!weir_value_constant(added.value)) return false;
  double step = weir_attr_float_at(weir_value_constant(added.value), added.index);
  *distance += subtracts ? -step : step;
  return fabs(step) <= LONGEST_STEP && fmod(step, 0.5) == 0;
}

static weir_value *integer_of(weir_builder *b, const weir_op *conversion, uint64_t index) {
  weir_value *integer = weir_op_operand(conversion, 0);
  if (weir_element_width(weir_value_type(integer)) != 32) return NULL;
  if (weir_is_vector(weir_value_type(integer))) integer = weir_llvm_extract(b, integer, index);
  bool is_signed = weir_op_is(conversion, &weir_llvm_sitofp_op);
  return is_signed ? integer : weir_llvm_umin_imm(b, integer, FAR_OUTSIDE);
}

/// The i32 to which `*distance` is added to give the coordinate, or NULL.
static weir_value *find_integer(weir_builder *b, weir_value *coordinate, double *distance) {
  element e = {coordinate, 0};
  for (int steps = 0; steps <= MOST_STEPS; steps++) {
    e = origin_of(e);
    const weir_op *op = weir_value_op(e.value);
    if (weir_op_is(op, &weir_llvm_sitofp_op) || weir_op_is(op, &weir_llvm_uitofp_op))
      return integer_of(b, op, e.index);
    if (!takes_step(op, e.index, distance)) break;
    e.value = weir_op_operand(op, 0);
  }
  return NULL;
}

weir_value *weir_whole_coordinate(const weir_image_use *use, const weir_sampling *operands,
                                  size_t axis) {
  weir_builder *b = use->b;
  const weir_sampler *sampler = &use->known.sampler;
  if (!(use->fixed & WEIR_FIXED_SAMPLER) || !sampler->unnormalized || use->is_cube ||
      sampler->mag_filter != sampler->min_filter || operands->offsets[0][axis] ||
      (sampler->address[axis] != WEIR_ADDRESS_CLAMP_TO_EDGE &&
       sampler->address[axis] != WEIR_ADDRESS_CLAMP_TO_BORDER))
    return NULL;
  double distance = 0;
  weir_value *integer = find_integer(b, operands->coordinate[axis], &distance);
  bool is_between = sampler->mag_filter == WEIR_FILTER_LINEAR && distance == floor(distance);
  if (!integer || is_between) return NULL;
  int64_t texels = (int64_t)floor(distance);
  // The sum must not wrap round to the other edge.
  if (texels > 0) integer = weir_llvm_smin_imm(b, integer, FAR_OUTSIDE);
  if (texels < 0) integer = weir_llvm_smax_imm(b, integer, -FAR_OUTSIDE);
  return weir_llvm_add_imm(b, integer, texels);
}
