// The functions of GLSL.std.450 that treat a vector as a whole. A scalar is a vector of one.
#include "formula.h"

static weir_value *length_of(weir_builder *b, weir_value *x) {
  if (!weir_is_vector(type_of(x))) return weir_llvm_fabs(b, x);
  weir_value *square = weir_dot(b, x, x);
  return weir_llvm_sqrt(b, square);
}

static weir_value *length(weir_builder *b, const weir_formula_args *in) {
  return length_of(b, in->x);
}

static weir_value *distance(weir_builder *b, const weir_formula_args *in) {
  weir_value *difference = weir_llvm_fsub(b, in->x, in->y);
  return length_of(b, difference);
}

static weir_value *normalize(weir_builder *b, const weir_formula_args *in) {
  weir_value *size = length_of(b, in->x);
  if (!weir_is_vector(in->type)) return weir_llvm_fdiv(b, in->x, size);
  weir_value *one = weir_llvm_float_like(b, size, 1);
  weir_value *reciprocal = weir_llvm_fdiv(b, one, size);
  return weir_scale(b, in->x, reciprocal);
}

/// x.yzx * y.zxy
static weir_value *half_of_cross(weir_builder *b, weir_value *x, weir_value *y) {
  weir_value *next = weir_llvm_shufflevector(b, x, x, WEIR_INTS(1, 2, 0));
  weir_value *previous = weir_llvm_shufflevector(b, y, y, WEIR_INTS(2, 0, 1));
  return weir_llvm_fmul(b, next, previous);
}

weir_value *weir_cross(weir_builder *b, weir_value *x, weir_value *y) {
  weir_value *forwards = half_of_cross(b, x, y);
  weir_value *backwards = half_of_cross(b, y, x);
  return weir_llvm_fsub(b, forwards, backwards);
}

static weir_value *cross(weir_builder *b, const weir_formula_args *in) {
  if (weir_element_count(in->type) != 3)
    return weir_builder_fail(b, "a cross product needs vectors of three components, not %s",
                             weir_type_text(in->type));
  return weir_cross(b, in->x, in->y);
}

static weir_value *face_forward(weir_builder *b, const weir_formula_args *in) {
  weir_value *cosine = weir_dot(b, in->z, in->y);
  weir_value *faces = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, cosine, 0);
  weir_value *flipped = weir_llvm_fneg(b, in->x);
  return weir_llvm_select(b, faces, in->x, flipped);
}

static weir_value *reflect(weir_builder *b, const weir_formula_args *in) {
  weir_value *cosine = weir_dot(b, in->y, in->x);
  weir_value *twice = weir_llvm_fmul_imm(b, cosine, 2);
  weir_value *push = weir_scale(b, in->y, twice);
  return weir_llvm_fsub(b, in->x, push);
}

static weir_value *one_minus_product(weir_builder *b, weir_value *x, weir_value *y) {
  weir_value *one = weir_llvm_float_like(b, x, 1);
  weir_value *product = weir_llvm_fmul(b, x, y);
  return weir_llvm_fsub(b, one, product);
}

/// eta * x - (eta * cosine + sqrt(k)) * y, or zero if k = 1 - eta^2 * (1 - cosine^2) is negative.
static weir_value *refract(weir_builder *b, const weir_formula_args *in) {
  weir_value *eta = weir_llvm_resize_float(b, weir_element_type(in->type), in->z);
  weir_value *cosine = weir_dot(b, in->y, in->x);
  weir_value *sine_squared = one_minus_product(b, cosine, cosine);
  weir_value *eta_squared = weir_llvm_fmul(b, eta, eta);
  weir_value *k = one_minus_product(b, eta_squared, sine_squared);
  weir_value *root = weir_llvm_sqrt(b, k);
  weir_value *bent_cosine = weir_llvm_fmul(b, eta, cosine);
  weir_value *depth = weir_llvm_fadd(b, bent_cosine, root);
  weir_value *along = weir_scale(b, in->x, eta);
  weir_value *against = weir_scale(b, in->y, depth);
  weir_value *ray = weir_llvm_fsub(b, along, against);
  weir_value *is_reflected = weir_llvm_fcmp_imm(b, WEIR_LLVM_FCMP_OLT, k, 0);
  weir_value *zero = weir_llvm_float_like(b, ray, 0);
  return weir_llvm_select(b, is_reflected, zero, ray);
}

// clang-format off
const weir_patterns weir_spirv_geometry_to_llvm = WEIR_PATTERNS(
    CONTRACTING(gl_length, length),
    CONTRACTING(gl_distance, distance),
    CONTRACTING(gl_normalize, normalize),
    FORMULA(gl_cross, cross), // Fused, the cross product of parallel vectors would not be zero.
    CONTRACTING(gl_face_forward, face_forward),
    CONTRACTING(gl_reflect, reflect),
    CONTRACTING(gl_refract, refract));
// clang-format on
