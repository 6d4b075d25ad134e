// Compiles the dialect's definitions, with their verifiers, syntax and folders.
#include <weir/dialect/arith_ops.h>
#include <weir/dialect/vector_ops.h>

// ---- Types

static const weir_type *doubled(const weir_type *type) {
  return weir_is_vector(type)
             ? weir_vector_type(weir_element_type(type), 2 * weir_element_count(type))
             : NULL;
}

static const weir_type *halved(const weir_type *type) {
  size_t count = weir_element_count(type);
  return count % 2 ? NULL : weir_vector_type(weir_element_type(type), count / 2);
}

static const weir_type *infer_shuffle(weir_context *ctx, const weir_op_spec *spec) {
  (void)ctx;
  const weir_attr *mask = spec->attrs.count ? spec->attrs.at[0] : NULL;
  if (!weir_attr_is(mask, &weir_int_array_attr_def) || !weir_attr_ints(mask).count) return NULL;
  return weir_vector_type(weir_element_type(weir_value_type(spec->operands.at[0])),
                          weir_attr_ints(mask).count);
}

static bool is_one_number(const weir_attr *attr) {
  return weir_attr_is(attr, &weir_array_attr_def) && weir_attr_elements(attr).count == 1 &&
         weir_attr_is(weir_attr_elements(attr).at[0], &weir_integer_attr_def);
}

const weir_op_def *weir_vector_combiner(weir_vector_kind kind, const weir_type *type) {
  static const weir_op_def *const combiners[][2] = {{&weir_arith_addi_op, &weir_arith_addf_op},
                                                    {&weir_arith_muli_op, &weir_arith_mulf_op},
                                                    {&weir_arith_minui_op, NULL},
                                                    {&weir_arith_minsi_op, NULL},
                                                    {NULL, &weir_arith_minnumf_op},
                                                    {&weir_arith_maxui_op, NULL},
                                                    {&weir_arith_maxsi_op, NULL},
                                                    {NULL, &weir_arith_maxnumf_op},
                                                    {&weir_arith_andi_op, NULL},
                                                    {&weir_arith_ori_op, NULL},
                                                    {&weir_arith_xori_op, NULL},
                                                    {NULL, &weir_arith_minimumf_op},
                                                    {NULL, &weir_arith_maximumf_op}};
  const weir_type *element = weir_element_type(type);
  if (kind >= WEIR_COUNT_OF(combiners) ||
      !(weir_is_float(element) || weir_arith_is_integer(element)))
    return NULL;
  return combiners[kind][weir_is_float(element)];
}

// ---- Verifiers

static weir_status check(const weir_op *op, bool holds, const char *complaint) {
  return holds ? WEIR_OK : weir_op_error(op, "%s", complaint);
}

static bool keeps_element(const weir_op *op) {
  return weir_element_type(weir_operand_type(op, 0)) == weir_element_type(weir_result_type(op));
}

static weir_status verify_position(const weir_op *op) {
  bool inserts = weir_op_is(op, &weir_vector_insert_op);
  weir_ints position = weir_attr_ints(weir_op_attr_field(op, 0));
  weir_ints whole = weir_type_shape(weir_operand_type(op, inserts));
  weir_ints part = weir_type_shape(inserts ? weir_operand_type(op, 0) : weir_result_type(op));
  bool fits = keeps_element(op) && position.count + part.count == whole.count;
  for (size_t i = 0; fits && i < part.count; i++) fits = part.at[i] == whole.at[position.count + i];
  if (!fits) return weir_op_error(op, "has a part whose type does not follow from its position");
  for (size_t i = 0; i < position.count; i++)
    if (position.at[i] >= whole.at[i] || (position.at[i] < -1 && position.at[i] != WEIR_DYNAMIC))
      return weir_op_error(op, "position #%zu is outside the vector", i);
  return weir_check_mixed_list(op, position, weir_op_operand_field(op, 1 + inserts));
}

static weir_status verify_elements(const weir_op *op) {
  bool gathers = weir_op_is(op, &weir_vector_from_elements_op);
  size_t count = weir_element_count(gathers ? weir_result_type(op) : weir_operand_type(op, 0));
  return check(op, (gathers ? weir_op_operands(op) : weir_op_results(op)).count == count,
               "needs one value for each element");
}

static weir_status verify_broadcast(const weir_op *op) {
  weir_ints from = weir_type_shape(weir_operand_type(op, 0)),
            to = weir_type_shape(weir_result_type(op));
  bool fits = keeps_element(op) && from.count <= to.count;
  for (size_t i = 0; fits && i < from.count; i++)
    fits = from.at[i] == 1 || from.at[i] == to.at[to.count - from.count + i];
  return check(op, fits, "cannot stretch its operand to the result's type");
}

static weir_status verify_bitcast(const weir_op *op) {
  const weir_type *from = weir_operand_type(op, 0), *to = weir_result_type(op);
  return check(op,
               weir_type_shape(from).count == weir_type_shape(to).count &&
                   weir_element_width(from) &&
                   weir_element_count(from) * weir_element_width(from) ==
                       weir_element_count(to) * weir_element_width(to),
               "must keep the rank and the number of bits");
}

static weir_status verify_shape_cast(const weir_op *op) {
  return check(op,
               keeps_element(op) && weir_element_count(weir_operand_type(op, 0)) ==
                                        weir_element_count(weir_result_type(op)),
               "must keep the type and the number of elements");
}

static weir_status verify_shuffle(const weir_op *op) {
  const weir_type *first = weir_operand_type(op, 0), *second = weir_operand_type(op, 1);
  weir_ints mask = weir_vector_shuffle_mask(op);
  for (size_t i = 0; i < mask.count; i++)
    if (mask.at[i] != -1 &&
        (uint64_t)mask.at[i] >= weir_element_count(first) + weir_element_count(second))
      return weir_op_error(op, "mask index #%zu is out of range", i);
  return check(op,
               keeps_element(op) && weir_element_type(first) == weir_element_type(second) &&
                   mask.count == weir_element_count(weir_result_type(op)),
               "has types that do not fit each other and the mask");
}

static int64_t only_number(const weir_op *op, const char *name) {
  return weir_attr_int(weir_attr_elements(weir_op_attr(op, name)).at[0]);
}

static weir_status verify_slice(const weir_op *op) {
  bool inserts = weir_op_is(op, &weir_vector_insert_strided_slice_op);
  size_t whole = weir_element_count(weir_operand_type(op, inserts));
  size_t part = weir_element_count(inserts ? weir_operand_type(op, 0) : weir_result_type(op));
  return check(
      op,
      keeps_element(op) && part <= whole && (uint64_t)only_number(op, "offsets") <= whole - part &&
          only_number(op, "strides") == 1 && (inserts || (size_t)only_number(op, "sizes") == part),
      "needs a slice of stride 1 that lies within the vector and has the size of its type");
}

static weir_status verify_reduction(const weir_op *op) {
  return check(op, weir_vector_combiner(weir_vector_reduction_kind(op), weir_result_type(op)),
               "has a kind that does not apply to its elements");
}

static weir_status verify_generator(const weir_op *op) {
  const weir_type *element = weir_element_type(weir_result_type(op));
  if (weir_op_is(op, &weir_vector_step_op))
    return check(op, weir_type_is(element, &weir_index_type_def), "must give a vector of index");
  if (weir_op_is(op, &weir_vector_constant_mask_op) &&
      weir_vector_constant_mask_mask_dim_sizes(op).count != 1)
    return weir_op_error(op, "needs one size");
  return check(op, weir_is_bool(element), "must give a vector of i1");
}

static weir_status verify_access(const weir_op *op) {
  size_t base = weir_op_is(op, &weir_vector_store_op);
  weir_values operands = weir_op_operands(op);
  const weir_type *vector = weir_op_results(op).count
                                ? weir_result_type(op)
                                : weir_operand_type(op, base ? 0 : operands.count - 1);
  const weir_type *element = weir_memref_spec_of(weir_operand_type(op, base)).element;
  bool is_plain = base || weir_op_is(op, &weir_vector_load_op);
  if (element != weir_element_type(vector) && !(is_plain && element == vector))
    return weir_op_error(op, "has a vector and a memref with different elements");
  if ((weir_op_is(op, &weir_vector_gather_op) || weir_op_is(op, &weir_vector_scatter_op)) &&
      !weir_arith_same_shape(weir_operand_type(op, operands.count - 3), vector))
    return weir_op_error(op, "needs one distance for each element");
  return weir_memref_check_indices(op, operands.at[base], weir_op_operand_field(op, base + 1));
}

// ---- vector.extract %v[%i, 2] : f32 from vector<4x4xf32>
//      vector.insert %x, %v [%i, 2] : f32 into vector<4x4xf32>

static weir_status parse_positioned(weir_parser *p) {
  bool inserts = weir_parser_op_def(p) == &weir_vector_insert_op;
  weir_operand_names operands = weir_accept_operands(p);
  weir_operand_names position = weir_expect_mixed_list(p, "static_position");
  weir_accept_attr_dict(p, NULL);
  weir_expect(p, ":");
  const weir_type *types[2] = {weir_expect_type(p)};
  weir_expect(p, inserts ? "into" : "from");
  types[1] = weir_expect_type(p);
  weir_parser_add_operands(p, operands, (weir_types){types + !inserts, 1 + (size_t)inserts});
  for (size_t i = 0; i < position.count; i++)
    weir_parser_add_operand(p, position.at[i], weir_index_type(weir_parser_context(p)));
  weir_parser_add_result(p, types[inserts]);
  return weir_parser_status(p);
}

static void print_positioned(weir_printer *p, const weir_op *op) {
  bool inserts = weir_op_is(op, &weir_vector_insert_op);
  weir_print_text(p, " ");
  weir_print_values(p, (weir_values){weir_op_operands(op).at, 1 + (size_t)inserts});
  if (inserts) weir_print_text(p, " ");
  weir_print_mixed_list(p, weir_attr_ints(weir_op_attr_field(op, 0)),
                        weir_op_operand_field(op, 1 + inserts));
  weir_print_attr_dict(p, op, NULL, "static_position");
  weir_print_text(p, " : ");
  weir_print_type(p, inserts ? weir_operand_type(op, 0) : weir_result_type(op));
  weir_print_text(p, inserts ? " into " : " from ");
  weir_print_type(p, weir_operand_type(op, inserts));
}

// ---- vector.to_elements %v : vector<4xf32>

static weir_status parse_to_elements(weir_parser *p) {
  enum { MAX_RESULTS = 1 << 16 };
  weir_operand_name source = weir_expect_operand(p);
  weir_accept_attr_dict(p, NULL);
  weir_expect(p, ":");
  const weir_type *type = weir_expect_type(p);
  weir_parser_add_operand(p, source, type);
  if (weir_element_count(type) > MAX_RESULTS)
    return weir_parser_error(p, "the vector has more elements than the limit of %d", MAX_RESULTS);
  for (size_t i = 0; i < weir_element_count(type); i++)
    weir_parser_add_result(p, weir_element_type(type));
  return weir_parser_status(p);
}

static void print_to_elements(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  weir_print_value(p, weir_op_operand(op, 0));
  weir_print_attr_dict(p, op, NULL, NULL);
  weir_print_text(p, " : ");
  weir_print_type(p, weir_operand_type(op, 0));
}

// ---- Folders

static weir_folded known_element(const weir_value *vector, size_t index) {
  const weir_type *element = weir_element_type(weir_value_type(vector));
  const weir_attr *constant = weir_value_constant(vector);
  const weir_op *source = weir_value_op(vector);
  if (weir_attr_is(constant, &weir_dense_attr_def))
    return (weir_folded){.constant =
                             weir_bits_attr(element, WEIR_INTS(weir_attr_int_at(constant, index)))};
  if (weir_op_is(source, &weir_vector_from_elements_op))
    return (weir_folded){.value = weir_op_operand(source, index)};
  bool is_there = weir_op_is(source, &weir_vector_broadcast_op) ||
                  (weir_op_is(source, &weir_vector_insert_op) &&
                   weir_vector_insert_static_position(source).count &&
                   weir_vector_insert_static_position(source).at[0] == (int64_t)index);
  return (weir_folded){.value = is_there && weir_operand_type(source, 0) == element
                                    ? weir_op_operand(source, 0)
                                    : NULL};
}

weir_value *weir_vector_element(weir_builder *b, weir_value *vector, size_t index) {
  weir_folded known = known_element(vector, index);
  if (known.value) return known.value;
  if (known.constant) return weir_arith_constant(b, known.constant);
  return weir_vector_extract(b, weir_element_type(weir_value_type(vector)), vector, WEIR_NO_VALUES,
                             WEIR_INTS((int64_t)index));
}

static weir_folded fold_extract(const weir_op *op, weir_attrs constants) {
  const weir_type *type = weir_operand_type(op, 0);
  weir_ints position = weir_vector_extract_static_position(op);
  if (!weir_is_vector(type) || position.count != 1) return (weir_folded){0};
  int64_t index =
      constants.count > 1 && constants.at[1] ? weir_attr_int(constants.at[1]) : position.at[0];
  if ((uint64_t)index >= weir_element_count(type)) return (weir_folded){0};
  return known_element(weir_op_operand(op, 0), (size_t)index);
}

static weir_folded fold_from_elements(const weir_op *op, weir_attrs constants) {
  int64_t bits[64];
  if (constants.count > WEIR_COUNT_OF(bits)) return (weir_folded){0};
  for (size_t i = 0; i < constants.count; i++) {
    if (!weir_attr_is_splat(constants.at[i])) return (weir_folded){0};
    bits[i] = weir_attr_int(constants.at[i]);
  }
  return (weir_folded){
      .constant = weir_bits_attr(weir_result_type(op), (weir_ints){bits, constants.count})};
}

static weir_folded fold_cast(const weir_op *op, weir_attrs constants) {
  const weir_type *type = weir_result_type(op);
  if (weir_operand_type(op, 0) == type) return (weir_folded){.value = weir_op_operand(op, 0)};
  if (!keeps_element(op) || !weir_attr_is_splat(constants.at[0])) return (weir_folded){0};
  return (weir_folded){.constant =
                           weir_bits_attr(type, WEIR_INTS(weir_attr_int_at(constants.at[0], 0)))};
}

#include "vector_ops.def"
