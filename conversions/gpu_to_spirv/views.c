// Memory, and views of it.
//
// A shader has no pointer into the middle of an array. So a view becomes the pointer to the whole
// memory, and each access works out its offset and strides from the original ops that made the
// view.
#include "lowering.h"

enum { MAX_VIEW_DEPTH = 256 };

/// A constant, or else a value. WEIR_DYNAMIC without a value is unknown.
typedef struct term {
  int64_t constant;
  weir_value *value;
} term;

static const term unknown = {.constant = WEIR_DYNAMIC};

typedef struct view {
  term offset, *sizes, *strides;
  size_t rank;
} view;

typedef struct resolver {
  weir_builder *b;
  const weir_match *m;
  weir_value *memory;
  const weir_type *index; // Converted.
  bool wants_sizes;
} resolver;

weir_value *weir_gpu_memory_of(const weir_match *m, size_t index) {
  weir_value *pointer = m->operands.at[index];
  for (const weir_op *cast; weir_op_is(cast = weir_value_op(pointer), &weir_builtin_cast_op) &&
                            weir_op_operands(cast).count == 1 &&
                            weir_spirv_is_pointer(weir_operand_type(cast, 0));)
    pointer = weir_op_operand(cast, 0);
  return pointer;
}

// ---- Terms

static term constant(int64_t value) { return (term){.constant = value}; }
static bool is(term t, int64_t value) { return !t.value && t.constant == value; }

static term term_of(resolver *r, weir_value *index) {
  int64_t known;
  if (weir_value_is_int(index, &known)) return constant(known);
  return (term){.value = weir_gpu_cast(r->b, index, r->index)};
}

static weir_value *value_of(resolver *r, term t) {
  if (is(t, WEIR_DYNAMIC))
    return weir_builder_fail(
        r->b,
        "'%s' op needs a size, stride or offset that neither a type nor a buffer's length gives",
        weir_op_name(r->m->op));
  return t.value ? t.value : weir_spirv_constant_int(r->b, r->index, t.constant);
}

static term combine(resolver *r, const weir_op_def *def, term x, term y) {
  bool adds = def == &weir_spirv_iadd_op;
  if (!adds && (is(x, 0) || is(y, 0))) return constant(0);
  if (is(x, WEIR_DYNAMIC) || is(y, WEIR_DYNAMIC)) return unknown;
  if (is(x, !adds) || is(y, !adds)) return is(x, !adds) ? y : x;
  if (!x.value && !y.value)
    return constant((int64_t)(adds ? (uint64_t)x.constant + (uint64_t)y.constant
                                   : (uint64_t)x.constant * (uint64_t)y.constant));
  weir_value *first = value_of(r, x);
  return (term){.value = weir_gpu_binary(r->b, def, first, value_of(r, y))};
}

static term add(resolver *r, term x, term y) { return combine(r, &weir_spirv_iadd_op, x, y); }
static term multiply(resolver *r, term x, term y) { return combine(r, &weir_spirv_imul_op, x, y); }

/// The mixed list in an attribute field and an operand field.
static term *list_of(resolver *r, const weir_op *op, size_t attr, size_t operands) {
  weir_ints constants = weir_attr_ints(weir_op_attr_field(op, attr));
  weir_value *const *next = weir_op_operand_field(op, operands).at;
  term *terms = WEIR_NEW(weir_match_arena(r->m), term, constants.count);
  for (size_t i = 0; i < constants.count; i++)
    terms[i] = constants.at[i] == WEIR_DYNAMIC ? term_of(r, *next++) : constant(constants.at[i]);
  return terms;
}

// ---- Views

/// What the type says.
static view typed_view(resolver *r, const weir_type *type) {
  weir_memref_spec spec = weir_memref_spec_of(type);
  const int64_t *layout = weir_attr_is(spec.layout, &weir_strided_attr_def)
                              ? weir_attr_params(spec.layout)->ints.at
                              : NULL;
  view v = {.offset = constant(layout ? layout[0] : 0), .rank = spec.shape.count};
  v.sizes = WEIR_NEW(weir_match_arena(r->m), term, 2 * v.rank);
  v.strides = v.sizes + v.rank;
  for (size_t i = 0; i < v.rank; i++) {
    v.sizes[i] = spec.shape.at[i] < 0 ? unknown : constant(spec.shape.at[i]);
    v.strides[i] = layout ? constant(layout[i + 1]) : unknown;
  }
  return v;
}

/// A buffer's length gives one dynamic size.
static void measure_buffer(resolver *r, view *v, const weir_type *element) {
  const weir_type *block = weir_spirv_pointee(weir_value_type(r->memory));
  const weir_type *array = weir_spirv_element_type(block, 0);
  if (!weir_type_is(array, &weir_spirv_runtime_array_type_def) ||
      weir_spirv_type_stride(array) * 8 != weir_gpu_stored_width(r->m->data, element))
    return;
  term *open = NULL, others = constant(1);
  for (term *size = v->sizes; size < v->sizes + v->rank; size++) {
    if (!open && is(*size, WEIR_DYNAMIC)) open = size;
    else others = multiply(r, others, *size);
  }
  if (!open || is(others, WEIR_DYNAMIC) || is(others, 0) || (open == v->sizes && !r->wants_sizes))
    return;
  weir_value *length =
      weir_spirv_array_length(r->b, weir_integer_type(r->b->context, 32), r->memory, 0);
  length = weir_gpu_resized(r->b, length, weir_bit_width(r->index), false);
  *open =
      (term){.value = is(others, 1) ? length : weir_spirv_udiv(r->b, length, value_of(r, others))};
}

static view whole_view(resolver *r, const weir_type *type) {
  view v = typed_view(r, type);
  if (weir_memref_spec_of(type).layout) return v;
  measure_buffer(r, &v, weir_memref_spec_of(type).element);
  for (size_t i = v.rank; i-- > 0;)
    v.strides[i] = i + 1 < v.rank ? multiply(r, v.strides[i + 1], v.sizes[i + 1]) : constant(1);
  return v;
}

static void take_subview(resolver *r, view *v, view source, const weir_op *op) {
  const term *offsets = list_of(r, op, 0, 1), *sizes = list_of(r, op, 1, 2),
             *steps = list_of(r, op, 2, 3);
  weir_ints listed = weir_memref_subview_static_sizes(op),
            shape = weir_type_shape(weir_result_type(op));
  v->offset = source.offset;
  for (size_t i = 0, kept = 0; i < source.rank; i++) {
    v->offset = add(r, v->offset, multiply(r, offsets[i], source.strides[i]));
    if (kept == v->rank || (listed.at[i] == 1 && shape.at[kept] != 1)) continue;
    v->sizes[kept] = sizes[i];
    v->strides[kept++] = multiply(r, steps[i], source.strides[i]);
  }
}

static void reshape(resolver *r, view *v, view source, const weir_op *op) {
  bool expands = weir_op_is(op, &weir_memref_expand_shape_op);
  weir_attrs groups = weir_attr_elements(weir_op_attr_field(op, 0));
  v->offset = source.offset;
  if (expands) v->sizes = list_of(r, op, 1, 1);
  for (size_t i = 0; !groups.count && i < v->rank; i++) v->strides[i] = constant(0);
  for (size_t group = 0, first = 0; group < groups.count; group++) {
    size_t end = first + weir_attr_elements(groups.at[group]).count;
    term product = constant(1);
    for (size_t i = end; i-- > first;) {
      if (expands) v->strides[i] = multiply(r, source.strides[group], product);
      else if (is(product, 1))
        v->strides[group] = source.strides[i]; // Of the innermost that counts.
      product = multiply(r, product, (expands ? v->sizes : source.sizes)[i]);
    }
    if (!expands) v->sizes[group] = product;
    first = end;
  }
}

static bool is_view(const weir_op *op) {
  return weir_op_has_trait(op, WEIR_PURE) && weir_op_dialect(op) == &weir_memref_dialect &&
         weir_op_operands(op).count;
}

static view resolve(resolver *r, const weir_value *memref, unsigned depth) {
  const weir_op *op = weir_value_op(memref);
  const weir_type *type = weir_value_type(memref);
  if (depth > MAX_VIEW_DEPTH)
    weir_builder_fail(r->b, "views nest deeper than the limit of %d", MAX_VIEW_DEPTH);
  if (!is_view(op) || r->b->status != WEIR_OK) return whole_view(r, type);
  view v = typed_view(r, type);
  if (weir_op_is(op, &weir_memref_reinterpret_cast_op)) {
    v.offset = list_of(r, op, 0, 1)[0];
    v.sizes = list_of(r, op, 1, 2);
    v.strides = list_of(r, op, 2, 3);
    return v;
  }
  view source = resolve(r, weir_op_operand(op, 0), depth + 1);
  if (weir_op_is(op, &weir_memref_subview_op)) {
    take_subview(r, &v, source, op);
  } else if (weir_op_is(op, &weir_memref_expand_shape_op) ||
             weir_op_is(op, &weir_memref_collapse_shape_op)) {
    reshape(r, &v, source, op);
  } else { // A cast, which may know more.
    if (is(v.offset, WEIR_DYNAMIC)) v.offset = source.offset;
    for (size_t i = 0; i < v.rank; i++) {
      if (is(v.sizes[i], WEIR_DYNAMIC)) v.sizes[i] = source.sizes[i];
      if (is(v.strides[i], WEIR_DYNAMIC)) v.strides[i] = source.strides[i];
    }
  }
  return v;
}

static resolver resolver_for(weir_builder *b, const weir_match *m, size_t index) {
  const weir_gpu_target *target = m->data;
  return (resolver){.b = b,
                    .m = m,
                    .memory = weir_gpu_memory_of(m, index),
                    .index = weir_integer_type(b->context, target->index_width)};
}

weir_value *weir_gpu_element_number(weir_builder *b, const weir_match *m, size_t index) {
  resolver r = resolver_for(b, m, index);
  view v = resolve(&r, weir_op_operand(m->op, index), 0);
  for (size_t i = 0; i < v.rank; i++)
    v.offset =
        add(&r, v.offset, multiply(&r, term_of(&r, m->operands.at[index + 1 + i]), v.strides[i]));
  return value_of(&r, v.offset);
}

static weir_status lower_view(weir_builder *b, const weir_match *m) {
  return weir_replace(b, m->op, weir_gpu_memory_of(m, 0));
}

static weir_status lower_dim(weir_builder *b, const weir_match *m) {
  resolver r = resolver_for(b, m, 0);
  r.wants_sizes = true;
  view v = resolve(&r, weir_op_operand(m->op, 0), 0);
  term which = term_of(&r, m->operands.at[1]);
  if (!which.value || !v.rank)
    return weir_replace(
        b, m->op,
        value_of(&r, (uint64_t)which.constant < v.rank ? v.sizes[which.constant] : constant(0)));
  weir_value *size = value_of(&r, v.sizes[0]);
  for (size_t i = 1; i < v.rank; i++) {
    weir_value *is_asked = weir_spirv_iequal(b, which.value, value_of(&r, constant((int64_t)i)));
    size = weir_spirv_select(b, is_asked, value_of(&r, v.sizes[i]), size);
  }
  return weir_replace(b, m->op, size);
}

static weir_status lower_rank(weir_builder *b, const weir_match *m) {
  int64_t rank = (int64_t)weir_type_shape(weir_operand_type(m->op, 0)).count;
  return weir_replace(b, m->op, weir_spirv_constant_int(b, weir_converted_result_type(m), rank));
}

// ---- Memory. What is not the workgroup's is the invocation's own.

static const weir_type *own_memory_type(weir_builder *b, const weir_match *m,
                                        const weir_type *memref, weir_spirv_storage_class own) {
  weir_spirv_storage_class storage = {0};
  weir_gpu_storage_class(weir_memref_spec_of(memref).memory_space, &storage);
  bool is_shared = storage == CLASS(WORKGROUP) || weir_op_attr(m->op, "gpu.workgroup");
  const char *refusal;
  const weir_type *pointer =
      weir_gpu_pointer_type(m->data, memref, is_shared ? CLASS(WORKGROUP) : own, &refusal);
  if (pointer && weir_type_is(weir_spirv_pointee(pointer), &weir_spirv_array_type_def))
    return pointer;
  weir_no_match(b, "%s", pointer ? "its size is not static" : refusal);
  return NULL;
}

static weir_status lower_allocation(weir_builder *b, const weir_match *m) {
  const weir_type *type = own_memory_type(b, m, weir_result_type(m->op), CLASS(FUNCTION));
  weir_op *function = weir_op_ancestor(m->op, WEIR_FUNCTION);
  if (!type || !function) return WEIR_NO_MATCH;
  if (weir_spirv_pointer_storage_class(type) == CLASS(FUNCTION)) {
    weir_builder_move_before(b, weir_block_first_op(weir_op_body(function)));
    return weir_replace(b, m->op, weir_spirv_variable(b, type, NULL, CLASS(FUNCTION)));
  }
  const weir_attr *name = weir_symbol_unique_name(m->op, weir_str("__workgroup_mem__"));
  weir_builder_move_before(b, function);
  weir_spirv_global_variable(b, type, weir_attr_string(name));
  weir_builder_move_before(b, weir_block_first_op(weir_op_body(function)));
  return weir_replace(b, m->op, weir_spirv_addressof(b, type, name));
}

static weir_status lower_dealloc(weir_builder *b, const weir_match *m) {
  return weir_erase(b, m->op);
}

static weir_status lower_global(weir_builder *b, const weir_match *m) {
  const weir_type *memref = weir_memref_global_type(m->op),
                  *type = own_memory_type(b, m, memref, CLASS(PRIVATE));
  if (!type) return WEIR_NO_MATCH;
  const weir_attr *initial = weir_memref_global_initial_value(m->op), *content = NULL;
  weir_spirv_storage_class storage = {0};
  weir_gpu_storage_class(weir_memref_spec_of(memref).memory_space, &storage);
  if (!initial || (weir_gpu_is_explicit(storage) && !weir_memref_global_constant(m->op)))
    return weir_no_match(b, "a shader gets the device's memory only through its parameters");
  if (!weir_attr_is(initial, &weir_unit_attr_def)) {
    weir_memref_spec spec = weir_memref_spec_of(memref);
    if (storage == CLASS(WORKGROUP) || spec.layout ||
        !weir_attr_is(initial, &weir_dense_attr_def) || !weir_bit_width(spec.element))
      return weir_no_match(b, "only private scalars in row-major order can have initial values");
    weir_attr_vector elements = {0};
    for (size_t i = 0; i < weir_spirv_element_count(weir_spirv_pointee(type)); i++) {
      const weir_attr *element = weir_convert_attr(
          m, weir_bits_attr(spec.element, WEIR_INTS(weir_attr_int_at(initial, i))));
      if (!element) return WEIR_NO_MATCH;
      weir_push(weir_match_arena(m), &elements, element);
    }
    content = weir_spirv_typed_attr(weir_array_attr(b->context, WEIR_AS(weir_attrs, elements)),
                                    weir_spirv_pointee(type));
  }
  weir_op *variable = weir_spirv_global_variable(b, type, weir_memref_global_sym_name(m->op));
  if (b->status == WEIR_OK) weir_op_set_attr(variable, "initializer", content);
  return weir_erase(b, m->op);
}

static weir_status lower_get_global(weir_builder *b, const weir_match *m) {
  const weir_type *type = own_memory_type(b, m, weir_result_type(m->op), CLASS(PRIVATE));
  weir_op *function = weir_op_ancestor(m->op, WEIR_FUNCTION);
  if (!type || !function) return WEIR_NO_MATCH;
  weir_builder_move_before(b, weir_block_first_op(weir_op_body(function)));
  return weir_replace(b, m->op, weir_spirv_addressof(b, type, weir_memref_get_global_name(m->op)));
}

#define ROW(op, function) {.root = &weir_memref_##op##_op, .rewrite = (function), .name = #function}

const weir_patterns weir_gpu_view_patterns = WEIR_PATTERNS(
    ROW(alloc, lower_allocation), ROW(alloca, lower_allocation), ROW(dealloc, lower_dealloc),
    ROW(global, lower_global), ROW(get_global, lower_get_global), ROW(dim, lower_dim),
    ROW(rank, lower_rank), ROW(cast, lower_view), ROW(memory_space_cast, lower_view),
    ROW(assume_alignment, lower_view), ROW(subview, lower_view), ROW(reinterpret_cast, lower_view),
    ROW(collapse_shape, lower_view), ROW(expand_shape, lower_view));
