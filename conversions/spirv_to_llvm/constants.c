// Constants. Nested arrays of numbers become one dense tensor, as MLIR needs; other aggregates are
// built member by member.
#include "formula.h"

/// Bounds the work that a short text can ask for by repeating one constituent.
enum { MAX_CONSTANT_PARTS = 1 << 22 };

typedef struct constant_builder {
  weir_builder *b;
  weir_arena *arena;
  size_t part_count;
  weir_int_vector bits;
} constant_builder;

static bool is_array(const weir_type *type) {
  return weir_type_is(type, &weir_llvm_array_type_def);
}

static bool is_blank(const weir_attr *value) {
  return weir_attr_is(value, &weir_spirv_null_attr_def) ||
         weir_attr_is(value, &weir_spirv_undef_attr_def);
}

static bool may_add_part(constant_builder *builder) {
  if (++builder->part_count > MAX_CONSTANT_PARTS)
    weir_builder_fail(builder->b, "a constant may have %d parts at most", MAX_CONSTANT_PARTS);
  return builder->b->status == WEIR_OK;
}

static void append_bits(constant_builder *builder, const weir_attr *value, const weir_type *type) {
  if (!weir_spirv_is_composite(type)) {
    weir_push(builder->arena, &builder->bits, is_blank(value) ? 0 : weir_attr_int(value));
    return;
  }
  for (size_t i = 0; i < weir_spirv_element_count(type) && may_add_part(builder); i++)
    append_bits(builder, weir_spirv_constant_element(value, type, i),
                weir_spirv_element_type(type, i));
}

/// The type of the attribute that holds a whole constant of `type`, or NULL if none can.
static const weir_type *dense_type(weir_arena *arena, const weir_type *type) {
  const weir_type *innermost = type;
  weir_int_vector shape = {0};
  for (; is_array(innermost); innermost = weir_llvm_member_type(innermost, 0))
    weir_push(arena, &shape, (int64_t)weir_llvm_member_count(innermost));
  if (weir_element_width(innermost) == 0) return NULL;
  if (innermost == type) return type;
  // MLIR cannot translate a tensor whose last dimension is a vector.
  if (weir_is_vector(innermost)) return NULL;
  return weir_tensor_type(innermost, WEIR_AS(weir_ints, shape));
}

static weir_value *build(constant_builder *builder, const weir_attr *value, const weir_type *type,
                         const weir_type *converted) {
  weir_builder *b = builder->b;
  if (weir_attr_is(value, &weir_spirv_undef_attr_def)) return weir_llvm_undef(b, converted);
  if (is_blank(value) && weir_element_width(converted) == 0) return weir_llvm_zero(b, converted);

  const weir_type *dense = dense_type(builder->arena, converted);
  if (dense) {
    builder->bits.count = 0;
    append_bits(builder, value, type);
    if (b->status != WEIR_OK) return weir_llvm_poison(b, converted);
    weir_ints bits = WEIR_AS(weir_ints, builder->bits);
    return weir_llvm_constant(b, converted, weir_bits_attr(dense, bits));
  }
  weir_value *aggregate = weir_llvm_poison(b, converted);
  for (size_t i = 0; i < weir_llvm_member_count(converted) && may_add_part(builder); i++) {
    weir_value *member =
        build(builder, weir_spirv_constant_element(value, type, i),
              weir_spirv_element_type(type, i), weir_llvm_member_type(converted, i));
    aggregate = weir_llvm_insert(b, aggregate, member, i);
  }
  return aggregate;
}

weir_value *weir_build_spirv_constant(weir_builder *b, const weir_match *m, const weir_attr *value,
                                      const weir_type *type, const weir_type *converted) {
  if (weir_attr_type(value) == converted) return weir_llvm_constant(b, converted, value);
  return build(&(constant_builder){.b = b, .arena = weir_match_arena(m)}, value, type, converted);
}

enum { REPEATED = 1 };

static weir_value *constant(weir_builder *b, const weir_formula_args *in) {
  const weir_op *op = in->match->op;
  const weir_type *type = type_of(weir_op_result(op, 0));
  const weir_attr *value = weir_op_attr_field(op, 0);
  if (in->variant == REPEATED) value = weir_spirv_replicate_attr(value);
  return weir_build_spirv_constant(b, in->match, value, type, in->type);
}

// clang-format off
const weir_patterns weir_spirv_constants_to_llvm = WEIR_PATTERNS(
    FORMULA(constant, constant),
    FORMULA(constant_composite_replicate_ext, constant, REPEATED),
    BECOMES(undef, undef));
// clang-format on
