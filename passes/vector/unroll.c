// vector-unroll: a vector that a GPU lacks becomes its elements, in row-major order.
//
// Every op is written once, from its operands' elements to its result's. elements_of() and
// replace_by_elements() hide whether a vector was split or stayed whole.
#include <weir/containers.h>
#include <weir/conversion.h>
#include <weir/dialect/arith_ops.h>
#include <weir/dialect/math_ops.h>
#include <weir/dialect/memref_ops.h>
#include <weir/dialect/scf_ops.h>
#include <weir/dialect/vector_ops.h>
#include <weir/vector_passes.h>

enum { MAX_ELEMENTS = 1024 };

typedef struct element_test {
  bool (*suits)(const weir_type *element, void *data);
  void *data;
} element_test;

static weir_status split_type(weir_type_query *query, const weir_type *type) {
  const element_test *test = weir_type_query_data(query);
  size_t count = weir_element_count(type);
  if (weir_is_vector(type) && count >= 2 && count <= 4 &&
      (!test->suits || test->suits(weir_element_type(type), test->data)))
    return WEIR_NO_MATCH;
  if (count > MAX_ELEMENTS)
    return weir_type_refuse(query, "it has more elements than the limit of %d", MAX_ELEMENTS);
  for (size_t i = 0; i < count; i++) weir_type_becomes(query, weir_element_type(type));
  return WEIR_OK;
}

static weir_value **room(const weir_match *m, size_t count) {
  return WEIR_NEW(weir_match_arena(m), weir_value *, count);
}
static size_t count_of(const weir_value *value) {
  return weir_element_count(weir_value_type(value));
}
static size_t result_count(const weir_match *m) { return count_of(weir_op_result(m->op, 0)); }

/// A scalar is its own one element.
static weir_value **elements_of(weir_builder *b, const weir_match *m, size_t operand) {
  weir_values parts = weir_converted_operand(m, operand);
  size_t count = count_of(weir_op_operand(m->op, operand));
  weir_value **elements = room(m, count);
  for (size_t i = 0; i < count; i++)
    elements[i] = parts.count == count ? parts.at[i] : weir_vector_element(b, parts.at[0], i);
  return elements;
}

/// `elements` has those of each result in turn.
static weir_status replace_by_elements(weir_builder *b, const weir_match *m,
                                       weir_value **elements) {
  weir_values results = weir_op_results(m->op);
  weir_values *replacements = WEIR_NEW(weir_match_arena(m), weir_values, results.count);
  for (size_t i = 0; i < results.count; elements += count_of(results.at[i++])) {
    const weir_type *type = weir_value_type(results.at[i]);
    replacements[i] = (weir_values){elements, weir_element_count(type)};
    if (!weir_is_vector(type) || weir_convert_type(m, type) != type) continue;
    elements[0] = weir_vector_from_elements(b, type, replacements[i]);
    replacements[i].count = 1;
  }
  return weir_replace_with_many(b, m->op, replacements);
}

// ---- Arithmetic

static weir_status unroll_elementwise(weir_builder *b, const weir_match *m) {
  weir_values results = weir_op_results(m->op);
  size_t count = result_count(m), arity = m->operands.count;
  weir_value ***inputs = WEIR_NEW(weir_match_arena(m), weir_value **, arity);
  weir_value **operands = room(m, arity), **outputs = room(m, count * results.count);
  weir_type_vector types = {0};
  for (size_t i = 0; i < results.count; i++)
    weir_push(weir_match_arena(m), &types, weir_element_type(weir_value_type(results.at[i])));
  for (size_t j = 0; j < arity; j++) inputs[j] = elements_of(b, m, j);
  for (size_t i = 0; i < count; i++) {
    for (size_t j = 0; j < arity; j++)
      operands[j] = inputs[j][i % count_of(weir_op_operand(m->op, j))];
    const weir_op *scalar =
        weir_build_like(b, m->op, (weir_values){operands, arity}, WEIR_AS(weir_types, types));
    for (size_t j = 0; j < results.count; j++) outputs[j * count + i] = weir_op_result(scalar, j);
  }
  return replace_by_elements(b, m, outputs);
}

static weir_status lower_fma(weir_builder *b, const weir_match *m) {
  weir_value *const *x = weir_op_operands(m->op).at;
  return weir_replace(b, m->op, weir_math_fma(b, x[0], x[1], x[2]));
}

static weir_status lower_reduction(weir_builder *b, const weir_match *m) {
  const weir_op_def *combiner =
      weir_vector_combiner(weir_vector_reduction_kind(m->op), weir_result_type(m->op));
  weir_value **elements = elements_of(b, m, 0),
             *total = m->operands.count > 1 ? m->operands.at[1] : NULL;
  for (size_t i = 0; i < count_of(weir_op_operand(m->op, 0)); i++)
    total = total ? weir_op_result(weir_build_from_fields(b, combiner, total, elements[i]), 0)
                  : elements[i];
  return weir_replace(b, m->op, total);
}

/// The ops that make a vector from no other.
static weir_status lower_generator(weir_builder *b, const weir_match *m) {
  const weir_type *element = weir_element_type(weir_result_type(m->op));
  const weir_attr *dense = weir_value_constant(weir_op_result(m->op, 0));
  if (dense && !weir_attr_is(dense, &weir_dense_attr_def))
    return weir_no_match(b, "its elements are unknown");
  weir_value **elements = room(m, result_count(m));
  for (int64_t i = 0; i < (int64_t)result_count(m); i++) {
    if (dense)
      elements[i] = weir_arith_constant(
          b, weir_bits_attr(element, WEIR_INTS(weir_attr_int_at(dense, (size_t)i))));
    else if (m->operands.count)
      elements[i] = weir_arith_cmpi(b, weir_arith_index(b, i), m->operands.at[0], WEIR_ARITH_SLT);
    else if (weir_is_bool(element))
      elements[i] =
          weir_arith_int(b, element, i < weir_vector_constant_mask_mask_dim_sizes(m->op).at[0]);
    else elements[i] = weir_arith_index(b, i);
  }
  return replace_by_elements(b, m, elements);
}

static weir_value *reinterpret(weir_builder *b, weir_value *x, const weir_type *type) {
  return weir_value_type(x) == type ? x : weir_arith_bitcast(b, type, x);
}

static weir_status lower_bitcast(weir_builder *b, const weir_match *m) {
  const weir_type *from = weir_element_type(weir_operand_type(m->op, 0)),
                  *to = weir_element_type(weir_result_type(m->op));
  unsigned from_width = weir_bit_width(from), to_width = weir_bit_width(to);
  if (from_width % to_width && to_width % from_width)
    return weir_no_match(b, "neither width divides the other");
  if (!weir_is_integer(from) + !weir_is_integer(to) != weir_is_float(from) + weir_is_float(to))
    return weir_no_match(b, "the width of index is unknown");
  const weir_type *from_bits = weir_integer_type(b->context, from_width),
                  *to_bits = weir_integer_type(b->context, to_width);
  weir_value **inputs = elements_of(b, m, 0), **outputs = room(m, result_count(m));
  for (size_t i = 0; i < result_count(m); i++) {
    size_t first = i * to_width / from_width;
    weir_value *bits = reinterpret(b, inputs[first], from_bits);
    if (to_width < from_width)
      bits = weir_arith_trunci(
          b, to_bits,
          weir_arith_shrui(b, bits,
                           weir_arith_int(b, from_bits, (int64_t)(i * to_width % from_width))));
    if (to_width > from_width) bits = weir_arith_extui(b, to_bits, bits);
    for (size_t j = 1; j < to_width / from_width; j++) {
      weir_value *part = weir_arith_extui(b, to_bits, reinterpret(b, inputs[first + j], from_bits));
      bits = weir_arith_ori(
          b, bits, weir_arith_shli(b, part, weir_arith_int(b, to_bits, (int64_t)(j * from_width))));
    }
    outputs[i] = reinterpret(b, bits, to);
  }
  return replace_by_elements(b, m, outputs);
}

// ---- Moving elements

static size_t slice_offset(const weir_op *op) {
  return (size_t)weir_attr_int(weir_attr_elements(weir_op_attr(op, "offsets")).at[0]);
}

static size_t broadcast_source(const weir_op *op, size_t index) {
  weir_ints from = weir_type_shape(weir_operand_type(op, 0)),
            to = weir_type_shape(weir_result_type(op));
  size_t source = 0, stride = 1;
  for (size_t i = 1; i <= from.count; i++) {
    source += index % (size_t)from.at[from.count - i] * stride;
    stride *= (size_t)from.at[from.count - i];
    index /= (size_t)to.at[to.count - i];
  }
  return source;
}

/// Which of all the operands' elements becomes this one of all the results'.
static size_t source_of(const weir_op *op, size_t index) {
  size_t first = count_of(weir_op_operand(op, 0));
  if (weir_op_is(op, &weir_vector_broadcast_op)) return broadcast_source(op, index);
  if (weir_op_is(op, &weir_vector_interleave_op)) return index % 2 * first + index / 2;
  if (weir_op_is(op, &weir_vector_deinterleave_op)) return 2 * index % first + 2 * index / first;
  if (weir_op_is(op, &weir_vector_extract_strided_slice_op)) return slice_offset(op) + index;
  if (weir_op_is(op, &weir_vector_insert_strided_slice_op))
    return index - slice_offset(op) < first ? index - slice_offset(op) : first + index;
  if (!weir_op_is(op, &weir_vector_shuffle_op)) return index;
  int64_t picked = weir_vector_shuffle_mask(op).at[index];
  return picked < 0 ? 0 : (size_t)picked;
}

static weir_status lower_permutation(weir_builder *b, const weir_match *m) {
  weir_value_vector inputs = {0};
  for (size_t j = 0; j < m->operands.count; j++) {
    weir_value **elements = elements_of(b, m, j);
    for (size_t i = 0; i < count_of(weir_op_operand(m->op, j)); i++)
      weir_push(weir_match_arena(m), &inputs, elements[i]);
  }
  size_t count = result_count(m) * weir_op_results(m->op).count;
  weir_value **outputs = room(m, count);
  for (size_t i = 0; i < count; i++) outputs[i] = inputs.at[source_of(m->op, i)];
  return replace_by_elements(b, m, outputs);
}

/// Whether part number `part` is the one at the op's position. If only a run can tell, it is when
/// `*condition` holds.
static bool is_at_position(weir_builder *b, const weir_op *op, size_t whole, size_t part,
                           weir_value **condition) {
  weir_ints position = weir_attr_ints(weir_op_attr_field(op, 0)),
            shape = weir_type_shape(weir_operand_type(op, whole));
  size_t dynamic = weir_op_operands(op).count;
  *condition = NULL;
  for (size_t i = position.count; i-- > 0; part /= (size_t)shape.at[i]) {
    int64_t index = (int64_t)part % shape.at[i];
    if (position.at[i] != WEIR_DYNAMIC) {
      if (position.at[i] != index && position.at[i] >= 0) return false;
      continue;
    }
    weir_value *is_here = weir_arith_cmpi(b, weir_op_operand(op, --dynamic),
                                          weir_arith_index(b, index), WEIR_ARITH_EQ);
    *condition = *condition ? weir_arith_andi(b, *condition, is_here) : is_here;
  }
  return true;
}

/// Either way, a part goes where the position matches: `arg` is 0 to extract and 1 to insert.
static weir_status lower_positioned(weir_builder *b, const weir_match *m) {
  size_t inserts = (size_t)m->pattern->arg;
  size_t size = inserts ? count_of(weir_op_operand(m->op, 0)) : result_count(m);
  weir_value **part = inserts ? elements_of(b, m, 0) : room(m, size),
             **whole = elements_of(b, m, inserts), *condition;
  for (size_t at = 0; at < count_of(weir_op_operand(m->op, inserts)); at += size) {
    if (!is_at_position(b, m->op, inserts, at / size, &condition)) continue;
    weir_value **from = inserts ? part : whole + at, **to = inserts ? whole + at : part;
    for (size_t i = 0; i < size; i++)
      to[i] = condition && to[i] ? weir_arith_select(b, condition, from[i], to[i]) : from[i];
  }
  return replace_by_elements(b, m, inserts ? whole : part);
}

// ---- Memory

static weir_value **elements_named(weir_builder *b, const weir_match *m, const char *name) {
  weir_fields fields = weir_op_def_of(m->op)->operands;
  for (size_t field = 0, operand = 0; field < fields.count;
       operand += weir_op_operand_field(m->op, field++).count)
    if (!strcmp(fields.at[field].name, name)) return elements_of(b, m, operand);
  return NULL;
}

/// Stores `value`, or with NULL loads. With a `mask`, does so only if that holds, and a load then
/// gives `otherwise`.
static weir_value *access(weir_builder *b, weir_value *memref, weir_values indices,
                          weir_value *value, weir_value *mask, weir_value *otherwise) {
  if (!mask && !value) return weir_memref_load(b, memref, indices);
  if (!mask) {
    weir_memref_store(b, value, memref, indices);
    return NULL;
  }
  size_t count = value ? 0 : 1;
  weir_op *guard = weir_scf_if(
      b, (weir_types){WEIR_TYPES(weir_memref_spec_of(weir_value_type(memref)).element).at, count},
      mask);
  weir_builder then = weir_scf_enter(b, guard, 0, WEIR_NO_VALUES);
  weir_value *loaded = access(&then, memref, indices, value, NULL, NULL);
  weir_scf_leave(b, &then, (weir_values){&loaded, count});
  if (value) return NULL;
  weir_builder masked = weir_scf_enter(b, guard, 1, WEIR_NO_VALUES);
  weir_scf_leave(b, &masked, WEIR_VALUES(otherwise));
  return weir_op_result(guard, 0);
}

static weir_status lower_access(weir_builder *b, const weir_match *m) {
  size_t base = weir_op_is(m->op, &weir_vector_store_op);
  bool loads = weir_op_results(m->op).count;
  weir_value *memref = weir_op_operand(m->op, base);
  weir_values first = weir_op_operand_field(m->op, base + 1);
  size_t count =
      loads ? result_count(m) : count_of(weir_op_operand(m->op, base ? 0 : m->operands.count - 1));
  if (weir_is_vector(weir_memref_spec_of(weir_value_type(memref)).element)) {
    weir_value *loaded =
        access(b, memref, first, loads ? NULL : weir_op_operand(m->op, 0), NULL, NULL);
    return loads ? weir_replace(b, m->op, loaded) : weir_erase(b, m->op);
  }
  if (!first.count && count > 1) return weir_no_match(b, "the memref has only one element");

  weir_value **values = elements_named(b, m, "value"), **mask = elements_named(b, m, "mask");
  weir_value **distances = elements_named(b, m, "distances"),
             **others = elements_named(b, m, "pass_thru");
  weir_value **indices = room(m, first.count), **outputs = room(m, count);
  for (size_t i = 0; i < first.count; i++) indices[i] = first.at[i];
  for (size_t i = 0; i < count; i++) {
    weir_value *distance = distances ? distances[i] : i ? weir_arith_index(b, (int64_t)i) : NULL;
    if (distance && weir_is_integer(weir_value_type(distance)))
      distance = weir_arith_index_cast(b, weir_index_type(b->context), distance);
    if (distance && first.count)
      indices[first.count - 1] = weir_arith_addi(b, first.at[first.count - 1], distance);
    outputs[i] = access(b, memref, (weir_values){indices, first.count}, values ? values[i] : NULL,
                        mask ? mask[i] : NULL, others ? others[i] : NULL);
  }
  return loads ? replace_by_elements(b, m, outputs) : weir_erase(b, m->op);
}

// ---- The conversion

static weir_status retype(weir_builder *b, const weir_match *m) {
  if (weir_op_has_trait(m->op, WEIR_FUNCTION | WEIR_CALL | WEIR_TERMINATOR) ||
      weir_op_dialect(m->op) == &weir_scf_dialect)
    return weir_convert_op_types(b, m);
  return weir_no_match(b, "it takes only vectors of 2 to 4 elements that the target has");
}

#define ROW(op, function, ...)                                                                     \
  {.root = &weir_vector_##op##_op, .rewrite = function, .name = #function, __VA_ARGS__}
#define KEPT(name) {.op = &weir_vector_##name##_op, .if_types_are_legal = true}

static const weir_conversion unrolling = {
    .target = {.illegal = WEIR_DIALECTS(&weir_vector_dialect),
               .rules = WEIR_RULES(KEPT(extract), KEPT(insert), KEPT(from_elements), KEPT(shuffle),
                                   {.if_types_are_legal = true})},
    .types = &(const weir_type_converter){.rules = WEIR_TYPE_RULES({.root = &weir_vector_type_def,
                                                                    .convert = split_type})},
    .patterns = WEIR_PATTERNS(
        ROW(fma, lower_fma), ROW(reduction, lower_reduction), ROW(bitcast, lower_bitcast),
        ROW(step, lower_generator), ROW(constant_mask, lower_generator),
        ROW(create_mask, lower_generator), ROW(extract, lower_positioned),
        ROW(insert, lower_positioned, .arg = 1), ROW(from_elements, lower_permutation),
        ROW(to_elements, lower_permutation), ROW(broadcast, lower_permutation),
        ROW(shape_cast, lower_permutation), ROW(shuffle, lower_permutation),
        ROW(interleave, lower_permutation), ROW(deinterleave, lower_permutation),
        ROW(extract_strided_slice, lower_permutation), ROW(insert_strided_slice, lower_permutation),
        ROW(load, lower_access), ROW(store, lower_access), ROW(maskedload, lower_access),
        ROW(maskedstore, lower_access), ROW(gather, lower_access), ROW(scatter, lower_access),
        {.root = &weir_arith_constant_op, .rewrite = lower_generator},
        {.root_traits = WEIR_ELEMENTWISE, .rewrite = unroll_elementwise}, {.rewrite = retype}),
};

weir_status weir_unroll_vectors(weir_op *root, bool (*suits)(const weir_type *element, void *data),
                                void *data) {
  weir_conversion conversion = unrolling;
  conversion.data = &(element_test){suits, data};
  return weir_convert_full(root, &conversion);
}

static weir_status run(weir_pass *pass) { return weir_unroll_vectors(pass->root, NULL, NULL); }

const weir_pass_def weir_vector_unroll_pass = {
    .name = "vector-unroll",
    .summary = "Leaves only vectors of 2 to 4 elements, and the ops that take them apart and put "
               "them together.",
    .dialects = WEIR_DIALECTS(&weir_vector_dialect, &weir_scf_dialect, &weir_math_dialect),
    .run = run,
};
