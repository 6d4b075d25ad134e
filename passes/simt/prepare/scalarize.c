// scalarize: a 1:N conversion from each vector, array and struct to the scalars in it, in order.
// Most of its patterns only rearrange lists of values.
#include <weir/dialect/simt.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_passes.h>

static const weir_type *result_type(const weir_match *m) {
  return weir_value_type(weir_op_result(m->op, 0));
}

static weir_types scalars_of(const weir_match *m, const weir_type *type) {
  weir_types scalars = WEIR_NO_TYPES;
  weir_convert_type_to_many(m, type, &scalars);
  return scalars;
}

static weir_value **new_values(const weir_match *m, size_t count) {
  return WEIR_NEW(weir_match_arena(m), weir_value *, count);
}

static weir_value **copy_values(const weir_match *m, weir_values values) {
  weir_value **copy = new_values(m, values.count);
  for (size_t i = 0; i < values.count; i++) copy[i] = values.at[i];
  return copy;
}

static weir_status replace(weir_builder *b, const weir_match *m, weir_value *const *scalars,
                           size_t count) {
  return weir_replace_with_many(b, m->op, &(weir_values){scalars, count});
}

/// A scalar operand, such as a select's condition, goes to every copy of the op.
static weir_status split_elementwise(weir_builder *b, const weir_match *m) {
  if (weir_op_results(m->op).count != 1) return weir_no_match(b, "it must have one result");
  weir_types types = scalars_of(m, result_type(m));
  weir_value **results = new_values(m, types.count), **operands = new_values(m, m->operands.count);
  for (size_t i = 0; i < types.count; i++) {
    for (size_t k = 0; k < m->operands.count; k++)
      operands[k] = m->operands.at[k] ? m->operands.at[k] : weir_converted_operand(m, k).at[i];
    weir_op *copy = weir_build_like(b, m->op, (weir_values){operands, m->operands.count},
                                    WEIR_TYPES(types.at[i]));
    results[i] = weir_op_result(copy, 0);
  }
  return replace(b, m, results, types.count);
}

// ---- Constants

static weir_status split_nullary(weir_builder *b, const weir_match *m) {
  weir_types types = scalars_of(m, result_type(m));
  weir_value **results = new_values(m, types.count);
  for (size_t i = 0; i < types.count; i++) {
    const weir_type *type = types.at[i];
    if (i && type == types.at[i - 1]) results[i] = results[i - 1];
    else if (weir_op_is(m->op, &weir_llvm_zero_op) && !weir_llvm_is_ptr(type))
      results[i] = weir_llvm_constant(b, type, weir_bits_attr(type, WEIR_INTS(0)));
    else
      results[i] = weir_op_result(weir_build_like(b, m->op, WEIR_NO_VALUES, WEIR_TYPES(type)), 0);
  }
  return replace(b, m, results, types.count);
}

/// Returns the end of the scalars that it put at `out`.
static weir_value **build_constants(weir_builder *b, const weir_match *m, const weir_type *type,
                                    const weir_attr *value, weir_value **out) {
  weir_types types = scalars_of(m, type);
  if (types.count && weir_attr_is(value, &weir_array_attr_def)) {
    weir_attrs members = weir_attr_elements(value);
    for (size_t i = 0; i < members.count; i++)
      out = build_constants(b, m, weir_llvm_member_type(type, i), members.at[i], out);
    return out;
  }
  for (size_t i = 0; i < types.count; i++) {
    const weir_attr *scalar = weir_bits_attr(types.at[i], WEIR_INTS(weir_attr_int_at(value, i)));
    out[i] = i && weir_value_constant(out[i - 1]) == scalar
                 ? out[i - 1]
                 : weir_llvm_constant(b, types.at[i], scalar);
  }
  return out + types.count;
}

static weir_status split_constant(weir_builder *b, const weir_match *m) {
  size_t count = scalars_of(m, result_type(m)).count;
  weir_value **results = new_values(m, count);
  build_constants(b, m, result_type(m), weir_llvm_constant_value(m->op), results);
  return replace(b, m, results, count);
}

// ---- Members and elements

/// Where the member that an extractvalue or insertvalue names starts among the container's scalars.
static size_t first_scalar(const weir_match *m) {
  const weir_type *type = weir_value_type(weir_op_operand(m->op, 0));
  weir_ints position = weir_attr_ints(weir_op_attr(m->op, "position"));
  size_t first = 0;
  for (size_t depth = 0; depth < position.count; depth++) {
    size_t index = (size_t)position.at[depth];
    const weir_type *member = weir_llvm_member_type(type, index);
    if (weir_type_is(type, &weir_llvm_struct_type_def))
      for (size_t i = 0; i < index; i++)
        first += scalars_of(m, weir_llvm_member_type(type, i)).count;
    else first += index * scalars_of(m, member).count;
    type = member;
  }
  return first;
}

static weir_status split_extractvalue(weir_builder *b, const weir_match *m) {
  size_t count = scalars_of(m, result_type(m)).count;
  return replace(b, m, count ? weir_converted_operand(m, 0).at + first_scalar(m) : NULL, count);
}

static weir_status split_insertvalue(weir_builder *b, const weir_match *m) {
  weir_values container = weir_converted_operand(m, 0), member = weir_converted_operand(m, 1);
  weir_value **results = copy_values(m, container);
  size_t first = first_scalar(m);
  for (size_t i = 0; i < member.count; i++) results[first + i] = member.at[i];
  return replace(b, m, results, container.count);
}

/// `chosen` if `position` is `index`, and else `otherwise`.
static weir_value *choose(weir_builder *b, weir_value *position, size_t index, weir_value *chosen,
                          weir_value *otherwise) {
  const weir_type *type = weir_value_type(position);
  unsigned width = weir_bit_width(type);
  const weir_attr *known = weir_value_constant(position);
  if (weir_zero_extend(index, width) != index) return otherwise;
  if (known)
    return weir_zero_extend((uint64_t)weir_attr_int(known), width) == index ? chosen : otherwise;
  weir_value *number = weir_llvm_constant_int(b, type, (int64_t)index);
  weir_value *matches = weir_llvm_icmp(b, WEIR_LLVM_EQ, position, number);
  return weir_llvm_select(b, matches, chosen, otherwise);
}

/// Out of range, where LLVM has poison, it gives the first element.
static weir_status split_extractelement(weir_builder *b, const weir_match *m) {
  weir_values vector = weir_converted_operand(m, 0);
  weir_value *result = vector.at[0];
  for (size_t i = 1; i < vector.count; i++)
    result = choose(b, m->operands.at[1], i, vector.at[i], result);
  return weir_replace(b, m->op, result);
}

static weir_status split_insertelement(weir_builder *b, const weir_match *m) {
  weir_values vector = weir_converted_operand(m, 0);
  weir_value **results = new_values(m, vector.count);
  for (size_t i = 0; i < vector.count; i++)
    results[i] = choose(b, m->operands.at[2], i, m->operands.at[1], vector.at[i]);
  return replace(b, m, results, vector.count);
}

static weir_status split_shufflevector(weir_builder *b, const weir_match *m) {
  weir_values both = weir_converted_operands(m);
  weir_ints mask = weir_llvm_shufflevector_mask(m->op);
  weir_value **results = new_values(m, mask.count);
  for (size_t i = 0; i < mask.count; i++)
    results[i] =
        mask.at[i] < 0 ? weir_llvm_poison(b, weir_value_type(both.at[0])) : both.at[mask.at[i]];
  return replace(b, m, results, mask.count);
}

/// `arg_pointer` is the op that combines two elements. A start value comes before the vector.
static weir_status split_reduction(weir_builder *b, const weir_match *m) {
  weir_values terms = weir_converted_operands(m);
  weir_value *result = terms.at[0];
  for (size_t i = 1; i < terms.count; i++) {
    weir_op *step = weir_build(b, &(weir_op_spec){.def = m->pattern->arg_pointer,
                                                  .operands = WEIR_VALUES(result, terms.at[i])});
    if (weir_llvm_fastmath(m->op) && !b->status)
      weir_op_set_attr(step, "fastmathFlags", weir_op_attr(m->op, "fastmathFlags"));
    result = weir_op_result(step, 0);
  }
  return weir_replace(b, m->op, result);
}

// ---- Bitcasts. Earlier elements are the lower bits.

/// The `width` bits from bit `first` on, of integers of one width that are laid end to end.
static weir_value *take_bits(weir_builder *b, weir_value *const *words, size_t first,
                             unsigned width) {
  const weir_type *word_type = weir_value_type(words[0]);
  const weir_type *type = weir_int_type(b, width);
  size_t word_width = weir_bit_width(word_type);
  weir_value *result = NULL;
  for (size_t bit = first; bit < first + width; bit += word_width - bit % word_width) {
    weir_value *piece = words[bit / word_width];
    if (bit % word_width)
      piece = weir_llvm_lshr(b, piece,
                             weir_llvm_constant_int(b, word_type, (int64_t)(bit % word_width)));
    piece = weir_llvm_resize(b, type, piece, false);
    if (bit != first)
      piece = weir_llvm_shl(b, piece, weir_llvm_constant_int(b, type, (int64_t)(bit - first)));
    result = result ? weir_llvm_or(b, result, piece) : piece;
  }
  return result;
}

static weir_status split_bitcast(weir_builder *b, const weir_match *m) {
  weir_values sources = weir_converted_operand(m, 0);
  weir_types types = scalars_of(m, result_type(m));
  bool is_same_shape = sources.count == types.count;
  weir_value **words = copy_values(m, sources), **results = new_values(m, types.count);
  for (size_t i = 0; i < sources.count && !is_same_shape; i++)
    words[i] = weir_llvm_bits_of(b, words[i]);
  for (size_t i = 0; i < types.count; i++) {
    unsigned width = weir_bit_width(types.at[i]);
    weir_value *bits = is_same_shape ? words[i] : take_bits(b, words, i * width, width);
    results[i] = weir_llvm_reinterpret(b, types.at[i], bits);
  }
  return replace(b, m, results, types.count);
}

#define REDUCTION(name, step)                                                                      \
  {.root = &weir_llvm_reduce_##name##_op,                                                          \
   .rewrite = split_reduction,                                                                     \
   .arg_pointer = &weir_llvm_##step##_op}

static const weir_patterns patterns = WEIR_PATTERNS(
    {.root_traits = WEIR_ELEMENTWISE, .rewrite = split_elementwise},
    {.root_traits = WEIR_TERMINATOR, .rewrite = weir_convert_op_types},
    {.root = &weir_llvm_constant_op, .rewrite = split_constant},
    {.root = &weir_llvm_zero_op, .rewrite = split_nullary},
    {.root = &weir_llvm_undef_op, .rewrite = split_nullary},
    {.root = &weir_llvm_poison_op, .rewrite = split_nullary},
    {.root = &weir_llvm_extractvalue_op, .rewrite = split_extractvalue},
    {.root = &weir_llvm_insertvalue_op, .rewrite = split_insertvalue},
    {.root = &weir_llvm_extractelement_op, .rewrite = split_extractelement},
    {.root = &weir_llvm_insertelement_op, .rewrite = split_insertelement},
    {.root = &weir_llvm_shufflevector_op, .rewrite = split_shufflevector},
    {.root = &weir_llvm_bitcast_op, .rewrite = split_bitcast}, REDUCTION(add, add),
    REDUCTION(mul, mul), REDUCTION(and, and), REDUCTION(or, or), REDUCTION(xor, xor),
    REDUCTION(smin, smin), REDUCTION(smax, smax), REDUCTION(umin, umin), REDUCTION(umax, umax),
    REDUCTION(fmin, minnum), REDUCTION(fmax, maxnum), REDUCTION(fadd, fadd), REDUCTION(fmul, fmul));

// ---- Types, and the pass

/// The scalars in all the composite values of a kernel, which is what the pass takes time for.
enum { MAX_SCALARS = 1 << 21 };

static bool is_composite(const weir_type *type) {
  return weir_is_vector(type) || weir_llvm_is_aggregate(type);
}

/// How many members have a type of their own: the elements of an array share one.
static uint64_t distinct_members(const weir_type *type) {
  return weir_type_is(type, &weir_llvm_struct_type_def) ? weir_llvm_member_count(type) : 1;
}

static uint64_t repetitions(const weir_type *type) {
  return weir_type_is(type, &weir_llvm_struct_type_def) ? 1 : weir_llvm_member_count(type);
}

typedef struct counter {
  weir_arena *arena;
  weir_map counts;
  uint64_t total;
} counter;

static weir_status count_values(counter *c, weir_values values) {
  for (size_t i = 0; i < values.count; i++) {
    const weir_type *type = weir_value_type(values.at[i]);
    if (is_composite(type)) c->total += weir_llvm_scalar_count(c->arena, &c->counts, type);
    if (c->total > MAX_SCALARS)
      return weir_error(weir_type_context(type), weir_value_location(values.at[i]),
                        "the kernel's vectors, arrays and structs pass the limit of %d scalars in "
                        "values; keep large ones in variables",
                        MAX_SCALARS);
  }
  return WEIR_OK;
}

static weir_status check_growth(const weir_pass *pass) {
  counter c = {.arena = pass->arena};
  weir_for_each_block (block, weir_op_region(pass->root, 0)) {
    if (count_values(&c, weir_block_args(block))) return WEIR_FAILED;
    weir_for_each_op (op, block) {
      if (count_values(&c, weir_op_results(op))) return WEIR_FAILED;
      if (weir_op_successor_count(op) && count_values(&c, weir_op_all_operands(op)))
        return WEIR_FAILED;
    }
  }
  return WEIR_OK;
}

static weir_status split_type(weir_type_query *query, const weir_type *type) {
  if (!is_composite(type)) return WEIR_NO_MATCH;
  for (uint64_t i = 0; repetitions(type) && i < distinct_members(type); i++) {
    weir_types scalars;
    if (weir_type_query_nested(query, weir_llvm_member_type(type, i), &scalars)) return WEIR_FAILED;
    for (uint64_t n = 0; n < repetitions(type) * scalars.count; n++)
      weir_type_becomes(query, scalars.at[n % scalars.count]);
  }
  return WEIR_OK;
}

static const weir_type_converter converter = {.rules = WEIR_TYPE_RULES({.convert = split_type})};

static const weir_conversion conversion = {
    .target = {.rules = WEIR_RULES({.if_types_are_legal = true})},
    .types = &converter,
    .patterns = WEIR_PATTERNS({.include = &patterns}),
    .convert_root_blocks = true,
};

static weir_status run(weir_pass *pass) {
  if (check_growth(pass)) return WEIR_FAILED;
  return weir_convert_full(pass->root, &conversion);
}

const weir_pass_def weir_scalarize_pass = {
    .name = "scalarize",
    .summary = "Splits the vectors, arrays and structs in kernels into scalars.",
    .anchor = &weir_simt_kernel_op,
    .dialects = WEIR_DIALECTS(&weir_llvm_dialect),
    .run = run,
};
