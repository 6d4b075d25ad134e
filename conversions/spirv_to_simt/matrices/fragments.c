// Turns each matrix into the vector that is one invocation's fragment of it.
#include "matrices.h"
#include <weir/internal/spirv_substitution.h>

enum { COMPONENT, SCOPE, ROWS, COLUMNS, USE };

typedef struct fragmenter {
  weir_lowering *lowering;
  weir_spirv_substitution substitution;
} fragmenter;

weir_matrix_shape weir_shape_of_matrix(const weir_type *type) {

  const weir_attr *const *operands = weir_spirv_type_operands(type).at;
  return (weir_matrix_shape){weir_attr_int(operands[SCOPE]), weir_attr_int(operands[ROWS]),
                             weir_attr_int(operands[COLUMNS])};
}

static weir_status check_shape(const weir_op *op, const weir_type *type) {
  weir_matrix_shape shape = weir_shape_of_matrix(type);
  if (shape.scope != WEIR_SPIRV_SCOPE_SUBGROUP)
    return weir_op_error(op, "has the type %s, but on the CPU only subgroups share matrices",
                         weir_type_text(type));
  if (WEIR_MIN(shape.rows, shape.columns) < 1 ||
      WEIR_MAX(shape.rows, shape.columns) > WEIR_MAX_MATRIX_SIDE)
    return weir_op_error(op, "has the type %s, but a matrix needs sides of 1 to %d elements",
                         weir_type_text(type), WEIR_MAX_MATRIX_SIDE);
  return WEIR_OK;
}

static size_t length_of(const fragmenter *f, const weir_type *type) {
  weir_matrix_shape shape = weir_shape_of_matrix(type);
  return (size_t)weir_fragment_length(shape.rows, shape.columns, f->lowering->subgroup_size);
}

// ---- Ops that a vector would take in another sense

static const weir_attr *respell(const fragmenter *f, const weir_attr *value,
                                const weir_type *type) {
  if (weir_is_null_or_undef(value) || !weir_facts_of(f->lowering, type).has_cooperative_matrix)
    return value;
  if (weir_is_cooperative(type) || !weir_attr_is(value, &weir_array_attr_def))
    return weir_spirv_replicate_attr(
        respell(f, weir_spirv_constant_element(value, type, 0), weir_spirv_element_type(type, 0)));
  weir_attrs members = weir_attr_elements(value);
  const weir_attr **respelled = WEIR_NEW(f->lowering->arena, const weir_attr *, members.count);
  for (size_t i = 0; i < members.count; i++)
    respelled[i] = respell(f, members.at[i], weir_spirv_element_type(type, i));
  return weir_array_attr(weir_type_context(type), (weir_attrs){respelled, members.count});
}

static weir_value *compose(weir_op *like, weir_values elements) {
  return weir_op_result(weir_create_before(like, &weir_spirv_composite_construct_op, elements,
                                           weir_result_type(like)),
                        0);
}

static weir_value *fill(const fragmenter *f, weir_op *like, weir_value *scalar) {
  size_t length = length_of(f, weir_result_type(like));
  weir_value **copies = WEIR_NEW(f->lowering->arena, weir_value *, length);
  for (size_t i = 0; i < length; i++) copies[i] = scalar;
  return compose(like, (weir_values){copies, length});
}

static weir_value *scale(const fragmenter *f, weir_op *op) {
  weir_value *factor = weir_op_operand(op, 1);
  const weir_op_def *def =
      weir_is_float(weir_value_type(factor)) ? &weir_spirv_fmul_op : &weir_spirv_imul_op;
  weir_values operands = WEIR_VALUES(weir_op_operand(op, 0), fill(f, op, factor));
  weir_op *product = weir_create_before(op, def, operands, weir_result_type(op));
  weir_op_set_extra_attrs(product, weir_op_extra_attrs(op));
  return weir_op_result(product, 0);
}

// What later rewrites narrow floats makes valid ops, which a vector this long cannot have.
static bool needs_scalars(const weir_op *op) {
  if (!weir_op_has_trait(op, WEIR_ELEMENTWISE) || weir_op_is(op, &weir_spirv_select_op))
    return false;
  const weir_type *from = weir_spirv_element_type(weir_operand_type(op, 0), 0);
  const weir_type *to = weir_spirv_element_type(weir_result_type(op), 0);
  const weir_type *f32 = weir_float_type(weir_op_context(op), WEIR_F32);
  return from && (weir_is_narrow_float(from) || weir_is_narrow_float(to)) && from != f32 &&
         to != f32;
}

static weir_value *by_elements(const fragmenter *f, weir_builder *b, weir_op *op) {
  const weir_type *type = weir_result_type(op);
  size_t length = length_of(f, type), count = weir_op_operands(op).count;
  weir_value **elements = WEIR_NEW(f->lowering->arena, weir_value *, length);
  weir_value **operands = WEIR_NEW(f->lowering->arena, weir_value *, count);
  for (size_t i = 0; i < length && !b->status; i++) {
    const weir_attr *index = weir_spirv_words_attr(b->context, WEIR_INTS((int64_t)i));
    for (size_t j = 0; j < count; j++)
      operands[j] = weir_spirv_composite_extract(b, weir_op_operand(op, j), index);
    elements[i] = weir_op_result(weir_build_like(b, op, (weir_values){operands, count},
                                                 WEIR_TYPES(weir_spirv_element_type(type, 0))),
                                 0);
  }
  return b->status ? NULL : compose(op, (weir_values){elements, length});
}

// A module cannot know how long a fragment is, so a literal index past its end is valid.
static void confine_index(const fragmenter *f, weir_op *op, const weir_type *type) {
  weir_attrs indices = weir_attr_elements(weir_op_attr(op, "indices"));
  size_t last = indices.count - 1;
  for (size_t i = 0; i < last; i++)
    type = weir_spirv_element_type(type, (size_t)weir_attr_int(indices.at[i]));
  if (!weir_is_cooperative(type) || (size_t)weir_attr_int(indices.at[last]) < length_of(f, type))
    return;
  const weir_attr **confined = weir_arena_copy(f->lowering->arena, (const void *)indices.at,
                                               indices.count, sizeof(weir_attr *));
  confined[last] =
      weir_integer_attr(weir_attr_type(confined[last]), (int64_t)length_of(f, type) - 1);
  weir_op_set_attr(op, "indices",
                   weir_array_attr(weir_op_context(op), (weir_attrs){confined, indices.count}));
}

static const weir_type *with_f32(const weir_type *matrix) {
  weir_context *ctx = weir_type_context(matrix);
  const weir_attr *const *old = weir_spirv_type_operands(matrix).at;
  return weir_spirv_instruction_type(ctx, weir_spirv_type_opcode(matrix),
                                     WEIR_ATTRS(weir_type_attr(weir_float_type(ctx, WEIR_F32)),
                                                old[SCOPE], old[ROWS], old[COLUMNS], old[USE]),
                                     (weir_attrs){0});
}

static bool needs_f32(const weir_type *matrix, size_t tile) {
  const weir_type *element = weir_spirv_element_type(matrix, 0);
  return weir_is_float(element) && !weir_is_tile_element(element, tile);
}

// The formats that a product cannot read or round to are converted around it.
static void widen_narrow_floats(weir_op *product) {
  for (size_t i = 0; i < 3; i++) {
    weir_value *matrix = weir_op_operand(product, i);
    if (!needs_f32(weir_value_type(matrix), WEIR_TILE_A + i)) continue;
    weir_op *wide = weir_create_before(product, &weir_spirv_fconvert_op, WEIR_VALUES(matrix),
                                       with_f32(weir_value_type(matrix)));
    weir_op_set_operand(product, i, weir_op_result(wide, 0));
  }
  weir_value *result = weir_op_result(product, 0);
  const weir_type *type = weir_value_type(result);
  if (!needs_f32(type, WEIR_TILE_D)) return;
  weir_op *narrow =
      weir_create_before(weir_op_next(product), &weir_spirv_fconvert_op, WEIR_VALUES(result), type);
  weir_value_replace_uses(result, weir_op_result(narrow, 0));
  weir_op_set_operand(narrow, 0, result);
  weir_value_set_type(result, with_f32(type));
}

static weir_status adapt(const fragmenter *f, weir_op *op) {
  if (!weir_op_results(op).count) return WEIR_OK;
  weir_builder b = weir_builder_before(op);
  const weir_type *type = weir_result_type(op);
  if (weir_op_is(op, &weir_spirv_cooperative_matrix_length_khr_op)) {
    const weir_type *matrix = weir_spirv_cooperative_matrix_length_khr_cooperative_matrix_type(op);
    if (check_shape(op, matrix)) return WEIR_FAILED;
    return weir_replace(&b, op, weir_spirv_constant_int(&b, type, (int64_t)length_of(f, matrix)));
  }
  if (weir_is_cooperative(type) && check_shape(op, type)) return WEIR_FAILED;
  if (weir_op_is(op, &weir_spirv_constant_op))
    weir_op_set_attr(op, "value", respell(f, weir_op_attr(op, "value"), type));
  if (weir_op_is(op, &weir_spirv_composite_extract_op))
    confine_index(f, op, weir_operand_type(op, 0));
  if (weir_op_is(op, &weir_spirv_composite_insert_op)) confine_index(f, op, type);
  if (!weir_is_cooperative(type)) return WEIR_OK;
  if (weir_op_is(op, &weir_spirv_cooperative_matrix_mul_add_khr_op)) widen_narrow_floats(op);
  if (weir_op_is(op, &weir_spirv_composite_construct_op))
    return weir_replace(&b, op, fill(f, op, weir_op_operand(op, 0)));
  if (weir_op_is(op, &weir_spirv_matrix_times_scalar_op)) {
    weir_value *product = scale(f, op);
    return weir_replace(&b, op, product) ? WEIR_FAILED : adapt(f, weir_value_op(product));
  }
  return needs_scalars(op) ? weir_replace(&b, op, by_elements(f, &b, op)) : WEIR_OK;
}

// ---- Types

static const weir_type *replace_type(const weir_type *type, void *data) {
  fragmenter *f = data;
  if (!weir_is_cooperative(type)) return weir_spirv_substitute_struct(&f->substitution, type);
  if (!f->substitution.status) f->substitution.status = check_shape(f->substitution.current, type);
  if (f->substitution.status) return type;
  return weir_vector_type(weir_spirv_element_type(type, 0), length_of(f, type));
}

static bool has_matrices(weir_lowering *lowering) {
  weir_for_each_op_within (op, lowering->kernel) {
    if (weir_op_is(op, &weir_spirv_cooperative_matrix_length_khr_op)) return true;
    if (!weir_op_results(op).count) continue;
    const weir_type *type = weir_result_type(op), *pointee = weir_spirv_pointee(type);
    if (weir_facts_of(lowering, pointee ? pointee : type).has_cooperative_matrix) return true;
  }
  return false;
}

weir_status weir_prepare_matrices(weir_lowering *lowering) {
  if (!has_matrices(lowering)) return WEIR_OK;
  fragmenter f = {lowering,
                  {.core = {.arena = lowering->arena, .type = replace_type, .data = &f},
                   .changes_type = weir_is_cooperative,
                   .current = lowering->kernel}};
  weir_for_each_op_within (op, lowering->kernel)
    if (adapt(&f, op)) return WEIR_FAILED;
  if (weir_move_matrices_to_tiles(lowering)) return WEIR_FAILED;
  weir_substitute_within(&f.substitution.core, lowering->kernel);
  return f.substitution.status;
}
