// Compiles the dialect's definitions, with their verifiers, effects and folders.
#include "hooks.h"
#include <weir/dialect/arith_ops.h>
#include <weir/interfaces.h>

static bool is_ranked(const weir_type *type) {
  weir_ints shape = weir_type_shape(type);
  return weir_type_is(type, &weir_memref_type_def) &&
         (!shape.count || shape.at[0] != WEIR_UNRANKED);
}

static const weir_type *element_of(const weir_type *memref) {
  return weir_memref_spec_of(memref).element;
}

/// Dynamic ones, which are all negative, agree with any.
static bool sizes_agree(int64_t a, int64_t b) { return a == b || a < 0 || b < 0; }

// ---- Memory and accesses

static weir_status verify_allocation(const weir_op *op) {
  weir_ints shape = weir_type_shape(weir_result_type(op));
  size_t dynamic = 0;
  for (size_t i = 0; i < shape.count; i++) dynamic += shape.at[i] == WEIR_DYNAMIC_SIZE;
  if (dynamic == weir_op_operand_field(op, 0).count) return WEIR_OK;
  return weir_op_error(op, "needs one operand for each of the %zu dynamic sizes", dynamic);
}

static weir_status verify_global(const weir_op *op) {
  const weir_type *type = weir_memref_global_type(op);
  weir_ints shape = weir_type_shape(type);
  for (size_t i = 0; i < shape.count; i++)
    if (shape.at[i] < 0) return weir_op_error(op, "must have a static shape");
  const weir_attr *initial = weir_memref_global_initial_value(op);
  if (!initial || weir_attr_is(initial, &weir_unit_attr_def) ||
      weir_attr_type(initial) == weir_memref_content_type(type))
    return WEIR_OK;
  return weir_op_error(op, "initial value must be a %s",
                       weir_type_text(weir_memref_content_type(type)));
}

static weir_status verify_get_global(const weir_op *op) {
  const weir_op *global = weir_symbol_lookup(op, weir_memref_get_global_name(op));
  if (weir_op_is(global, &weir_memref_global_op) &&
      weir_memref_global_type(global) == weir_result_type(op))
    return WEIR_OK;
  return weir_op_error(op, "names %s, which is not a memref.global of its type",
                       weir_attr_text(weir_memref_get_global_name(op)));
}

weir_status weir_memref_check_indices(const weir_op *op, const weir_value *memref,
                                      weir_values indices) {
  size_t rank = weir_type_shape(weir_value_type(memref)).count;
  if (indices.count == rank) return WEIR_OK;
  return weir_op_error(op, "has %zu indices for a memref of rank %zu", indices.count, rank);
}

/// The memref and its indices are the last fields.
static weir_status verify_access(const weir_op *op) {
  size_t last = weir_op_def_of(op)->operands.count - 1;
  return weir_memref_check_indices(op, weir_op_operand(op, last - 1),
                                   weir_op_operand_field(op, last));
}

const weir_op_def *weir_memref_atomic_combiner(weir_memref_atomic_kind kind) {
  static const weir_op_def *const combiners[] = {
      &weir_arith_addf_op,     &weir_arith_addi_op,    &weir_arith_andi_op,  NULL,
      &weir_arith_maximumf_op, &weir_arith_maxnumf_op, &weir_arith_maxsi_op, &weir_arith_maxui_op,
      &weir_arith_minimumf_op, &weir_arith_minnumf_op, &weir_arith_minsi_op, &weir_arith_minui_op,
      &weir_arith_mulf_op,     &weir_arith_muli_op,    &weir_arith_ori_op,   &weir_arith_xori_op};
  return combiners[kind];
}

static weir_status verify_atomic(const weir_op *op) {
  const weir_op_def *combiner = weir_memref_atomic_combiner(weir_memref_atomic_rmw_kind(op));
  const weir_constraint *values = combiner ? combiner->operands.at[0].constraint : NULL;
  if (!values || values->accepts_type(weir_result_type(op))) return verify_access(op);
  return weir_op_error(op, "of this kind works on %s", values->description);
}

static weir_status verify_atomic_body(const weir_op *op) {
  const weir_block *body = weir_op_body(op);
  weir_types element = WEIR_TYPES(weir_result_type(op));
  if (!body || !weir_values_have_types(weir_block_args(body), element) ||
      !weir_op_is(weir_block_last_op(body), &weir_memref_atomic_yield_op) ||
      !weir_values_have_types(weir_op_operands(weir_block_last_op(body)), element))
    return weir_op_error(
        op, "needs a body that takes an element, and gives one to memref.atomic_yield");
  weir_for_each_op (inner, body)
    if (weir_op_effects(inner))
      return weir_op_error(inner, "has an effect, in the body of an atomic");
  return WEIR_OK;
}

static weir_status check_compatible(const weir_op *op, const weir_type *from, const weir_type *to) {
  weir_ints a = weir_type_shape(from), b = weir_type_shape(to);
  bool are_ranked = is_ranked(from) && is_ranked(to);
  bool agree = element_of(from) == element_of(to) && (!are_ranked || a.count == b.count);
  for (size_t i = 0; agree && are_ranked && i < a.count; i++) agree = sizes_agree(a.at[i], b.at[i]);
  return agree ? WEIR_OK
               : weir_op_error(op, "has %s and %s, whose shapes or elements differ",
                               weir_type_text(from), weir_type_text(to));
}

static weir_status verify_copy(const weir_op *op) {
  return check_compatible(op, weir_operand_type(op, 0), weir_operand_type(op, 1));
}

// ---- Views

static weir_status verify_cast(const weir_op *op) {
  return check_compatible(op, weir_operand_type(op, 0), weir_result_type(op));
}

static weir_status check_same_memory(const weir_op *op) {
  weir_memref_spec from = weir_memref_spec_of(weir_operand_type(op, 0)),
                   to = weir_memref_spec_of(weir_result_type(op));
  if (from.element == to.element && from.memory_space == to.memory_space) return WEIR_OK;
  return weir_op_error(op, "must keep the element type and the memory space");
}

static weir_status verify_window(const weir_op *op) {
  bool is_subview = weir_op_is(op, &weir_memref_subview_op);
  weir_ints shape = weir_type_shape(weir_result_type(op)), lists[3];
  for (size_t i = 0; i < 3; i++) {
    lists[i] = weir_attr_ints(weir_op_attr_field(op, i));
    size_t expected = is_subview ? weir_type_shape(weir_operand_type(op, 0)).count
                      : i        ? shape.count
                                 : 1;
    if (lists[i].count != expected)
      return weir_op_error(op, "expects %zu %s", expected,
                           weir_op_def_of(op)->operands.at[i + 1].name);
    if (weir_check_mixed_list(op, lists[i], weir_op_operand_field(op, i + 1))) return WEIR_FAILED;
  }
  size_t kept = 0;
  bool fits = true;
  for (size_t i = 0; i < lists[1].count; i++) {
    int64_t size = lists[1].at[i] == WEIR_DYNAMIC ? WEIR_DYNAMIC_SIZE : lists[1].at[i];
    if (kept < shape.count &&
        (is_subview ? size == shape.at[kept] : sizes_agree(size, shape.at[kept])))
      kept++;
    else fits &= size == 1;
  }
  if (fits && kept == shape.count) return check_same_memory(op);
  return weir_op_error(op, "has sizes that do not give %s", weir_type_text(weir_result_type(op)));
}

static weir_status verify_reshape(const weir_op *op) {
  bool expands = weir_op_is(op, &weir_memref_expand_shape_op);
  weir_ints fine = weir_type_shape(expands ? weir_result_type(op) : weir_operand_type(op, 0));
  weir_ints coarse = weir_type_shape(expands ? weir_operand_type(op, 0) : weir_result_type(op));
  weir_attrs all = weir_attr_elements(weir_op_attr_field(op, 0));
  size_t next = 0;
  bool fits = all.count == coarse.count;
  for (size_t i = 0; fits && i < all.count; i++) {
    weir_attrs group = weir_attr_is(all.at[i], &weir_array_attr_def) ? weir_attr_elements(all.at[i])
                                                                     : (weir_attrs){0};
    int64_t product = 1;
    for (size_t j = 0; fits && j < group.count; j++, next++) {
      fits = next < fine.count && weir_attr_int(group.at[j]) == (int64_t)next;
      if (fits)
        product = product < 0 || fine.at[next] < 0 ? WEIR_DYNAMIC_SIZE : product * fine.at[next];
    }
    fits &= group.count && sizes_agree(product, coarse.at[i]);
  }
  if (!fits || (coarse.count && next != fine.count))
    return weir_op_error(op, "has groups that do not lead from the one shape to the other");
  if (!expands) return check_same_memory(op);
  weir_ints sizes = weir_memref_expand_shape_static_output_shape(op);
  if (sizes.count != fine.count) return weir_op_error(op, "expects %zu output sizes", fine.count);
  if (weir_check_mixed_list(op, sizes, weir_memref_expand_shape_output_shape(op)))
    return WEIR_FAILED;
  return check_same_memory(op);
}

// ---- Effects

static void list_on(weir_values values, weir_effects effects, weir_effect_fn *found, void *data) {
  for (size_t i = 0; i < values.count; i++)
    if (weir_type_is(weir_value_type(values.at[i]), &weir_memref_type_def))
      found(effects, values.at[i], data);
}

#define DEFINE_EFFECTS(linkage, name, values, effects)                                             \
  static void list_##name(const weir_op *op, weir_effect_fn *found, void *data) {                  \
    list_on(values(op), effects, found, data);                                                     \
  }                                                                                                \
  linkage weir_memory_effects name = {.list = list_##name};

// NOLINTBEGIN(bugprone-macro-parentheses): `linkage` is part of a declaration.
DEFINE_EFFECTS(const, weir_memref_reads, weir_op_operands, WEIR_EFFECT_READ)
DEFINE_EFFECTS(const, weir_memref_writes, weir_op_operands, WEIR_EFFECT_WRITE)
DEFINE_EFFECTS(static const, updates, weir_op_operands, WEIR_EFFECT_READ | WEIR_EFFECT_WRITE)
DEFINE_EFFECTS(static const, frees, weir_op_operands, WEIR_EFFECT_FREE)
DEFINE_EFFECTS(static const, allocates, weir_op_results, WEIR_EFFECT_ALLOCATE)
// NOLINTEND(bugprone-macro-parentheses)

static weir_read_kind read_kind(const weir_op *op) {
  (void)op;
  return WEIR_READ_PLAIN;
}

static const weir_memory_read plain_read = {.kind = read_kind};

// ---- Folders and canonical patterns

static weir_folded fold_dim(const weir_op *op, weir_attrs constants) {
  weir_ints shape = weir_type_shape(weir_operand_type(op, 0));
  size_t index = (size_t)weir_attr_int(constants.at[1]), dynamic = 0;
  if (!constants.at[1] || index >= shape.count) return (weir_folded){0};
  if (shape.at[index] >= 0)
    return (weir_folded){.constant = weir_integer_attr(weir_result_type(op), shape.at[index])};
  const weir_op *source = weir_value_op(weir_op_operand(op, 0));
  if (!weir_op_is(source, &weir_memref_alloc_op) && !weir_op_is(source, &weir_memref_alloca_op))
    return (weir_folded){0};
  for (size_t i = 0; i < index; i++) dynamic += shape.at[i] < 0;
  return (weir_folded){.value = weir_op_operand(source, dynamic)};
}

static weir_folded fold_rank(const weir_op *op, weir_attrs constants) {
  (void)constants;
  const weir_type *type = weir_operand_type(op, 0);
  if (!is_ranked(type)) return (weir_folded){0};
  return (weir_folded){
      .constant = weir_integer_attr(weir_result_type(op), (int64_t)weir_type_shape(type).count)};
}

static weir_folded fold_cast(const weir_op *op, weir_attrs constants) {
  (void)constants;
  weir_value *source = weir_op_operand(op, 0);
  if (weir_value_type(source) != weir_result_type(op) &&
      weir_op_is(weir_value_op(source), weir_op_def_of(op)))
    source = weir_op_operand(weir_value_op(source), 0);
  return (weir_folded){.value = weir_value_type(source) == weir_result_type(op) ? source : NULL};
}

/// Operand number `arg` needs no cast that only forgets.
static weir_status skip_cast(weir_builder *b, const weir_match *m) {
  (void)b;
  const weir_op *cast = weir_value_op(m->operands.at[m->pattern->arg]);
  if (!weir_op_is(cast, &weir_memref_cast_op) || !is_ranked(weir_operand_type(cast, 0)))
    return WEIR_NO_MATCH;
  weir_ints from = weir_type_shape(weir_operand_type(cast, 0)),
            to = weir_type_shape(weir_result_type(cast));
  for (size_t i = 0; i < from.count && i < to.count; i++)
    if (from.at[i] < 0 && to.at[i] >= 0) return WEIR_NO_MATCH;
  weir_op_set_operand(m->op, (size_t)m->pattern->arg, weir_op_operand(cast, 0));
  return WEIR_OK;
}

static const weir_patterns canonical_patterns =
    WEIR_PATTERNS({.root = &weir_memref_load_op, .rewrite = skip_cast},
                  {.root = &weir_memref_store_op, .rewrite = skip_cast, .arg = 1},
                  {.root = &weir_memref_dim_op, .rewrite = skip_cast},
                  {.root = &weir_memref_dealloc_op, .rewrite = skip_cast});

#include "memref_ops.def"
