// Pointer arithmetic. Offsets are sums of scaled indices and one constant, which is kept apart so
// that neighbouring accesses visibly differ by a constant.
#include "pointer.h"

/// An array of matrices may have an ArrayStride that is tighter than their natural layout, and
/// outside a struct it has no MatrixStride to match.
static weir_spirv_view view_of(const weir_type *pointee) {
  weir_spirv_view view = {.type = pointee};
  uint32_t stride = 0;
  for (; weir_is_spirv_array(pointee); pointee = weir_spirv_element_type(pointee, 0))
    stride = weir_spirv_type_stride(pointee);
  if (stride && weir_type_is(pointee, &weir_spirv_matrix_type_def) &&
      stride < weir_spirv_layout_of((weir_spirv_view){.type = pointee}).size)
    view.matrix_stride = stride / (uint32_t)weir_spirv_element_count(pointee);
  return view;
}

weir_pointer weir_pointer_to(const weir_type *type, weir_value *base, weir_value *size) {
  const weir_type *pointee = weir_spirv_pointee(type);
  return (weir_pointer){
      .base = base,
      .size = size,
      .view = view_of(pointee ? pointee : weir_integer_type(weir_type_context(type), 8)),
      .storage = weir_spirv_pointer_storage_class(type)};
}

weir_pointer weir_pointer_from_parts(weir_lowering *lowering, const weir_type *type,
                                     weir_values parts) {
  weir_value *offset = parts.at[parts.count - 1];
  const weir_pointer *known = weir_map_get(&lowering->pointer_of, weir_value_id(offset));
  if (known) return *known;
  weir_pointer pointer = weir_pointer_to(weir_as_laid_out(lowering, type), parts.at[0],
                                         parts.count == 3 ? parts.at[1] : NULL);
  pointer.varying = offset;
  pointer.wraps = lowering->opencl != NULL;
  pointer.is_volatile = lowering->has_coherent_memory;
  return pointer;
}

weir_pointer weir_pointer_operand(const weir_match *m, size_t index) {
  weir_pointer pointer = weir_pointer_from_parts(m->data, weir_operand_type(m->op, index),
                                                 weir_converted_operand(m, index));
  pointer.user = m->op;
  return pointer;
}

weir_value *weir_pointer_offset(weir_builder *b, const weir_pointer *pointer) {
  if (pointer->varying && !pointer->constant) return pointer->varying;
  weir_value *constant = weir_llvm_i64(b, (int64_t)pointer->constant);
  return pointer->varying ? weir_llvm_add(b, pointer->varying, constant) : constant;
}

weir_value *weir_pointer_address(weir_builder *b, const weir_pointer *pointer) {
  weir_value *base = weir_llvm_ptrtoint(b, weir_int_type(b, 64), pointer->base);
  return weir_llvm_add(b, base, weir_pointer_offset(b, pointer));
}

/// Whether the pointee is laid out otherwise than its type alone says.
static bool inherits_layout(weir_spirv_view view) {
  if (weir_is_vector(view.type)) return view.row_major;
  if (!weir_type_is(weir_without_arrays(view.type), &weir_spirv_matrix_type_def)) return false;
  return view.row_major || view.matrix_stride != view_of(view.type).matrix_stride;
}

/// Whether the use passes the pointer on, with nothing but its type and its values.
static bool escapes(const weir_use *use) {
  const weir_op *user = weir_use_op(use);
  if (weir_op_is(user, &weir_spirv_store_op)) return weir_use_index(use) == 1;
  return weir_op_has_trait(user, WEIR_TERMINATOR) || weir_op_is(user, &weir_spirv_select_op) ||
         weir_op_is(user, &weir_spirv_composite_construct_op) ||
         weir_op_is(user, &weir_spirv_composite_insert_op);
}

weir_status weir_replace_with_pointer(weir_builder *b, const weir_match *m, weir_pointer pointer) {
  weir_lowering *lowering = m->data;
  if (inherits_layout(pointer.view)) {
    weir_for_each_use (use, weir_op_result(m->op, 0)) {
      if (escapes(use)) weir_builder_fail(b, "a variable pointer may not point into a matrix");
    }
  }
  pointer.wraps = lowering->opencl != NULL;
  pointer.user = NULL;
  // The offset is a new value even where nothing is added, since it identifies this pointer.
  weir_value *offset = weir_llvm_i64(b, (int64_t)pointer.constant);
  if (pointer.varying) offset = weir_llvm_add(b, pointer.varying, offset);
  weir_value *base =
      pointer.base ? pointer.base : weir_llvm_zero(b, weir_llvm_ptr_type(b->context));
  if (b->status) return b->status;
  weir_map_put(lowering->arena, &lowering->pointer_of, weir_value_id(offset),
               weir_arena_copy(lowering->arena, &pointer, 1, sizeof pointer));
  weir_values checked = WEIR_VALUES(base, pointer.size, offset), raw = WEIR_VALUES(base, offset);
  return weir_replace_with_many(b, m->op, pointer.size ? &checked : &raw);
}

// ---- Steps

weir_pointer weir_pointer_member(weir_pointer pointer, size_t index) {
  if (weir_type_is(pointer.view.type, &weir_spirv_struct_type_def))
    pointer.is_volatile |=
        weir_has_coherence(weir_spirv_struct_member(pointer.view.type, index).decorations);
  pointer.constant += weir_spirv_element_offset(pointer.view, index);
  pointer.view = weir_spirv_element_view(pointer.view, index);
  return pointer;
}

/// No memory is this large, and sums of such offsets do not wrap round into range.
#define FAR_AWAY (INT64_C(1) << 55)

static weir_pointer advance(weir_builder *b, weir_pointer pointer, weir_value *index,
                            uint64_t stride) {
  const weir_type *i64 = weir_int_type(b, 64);
  unsigned width = weir_bit_width(weir_value_type(index));
  bool saturates = pointer.size && !pointer.wraps;
  int64_t limit = saturates ? (int64_t)(FAR_AWAY / WEIR_MAX(stride, 1)) + 1 : INT64_MAX;
  const weir_attr *known = weir_value_constant(index);
  if (known) {
    int64_t number = weir_sign_extend((uint64_t)weir_attr_int(known), width);
    pointer.constant += (uint64_t)WEIR_MAX(-limit, WEIR_MIN(number, limit)) * stride;
    return pointer;
  }
  weir_value *wide = weir_llvm_resize(b, i64, index, true);
  if (saturates && (width > 32 || limit <= INT32_MAX)) {
    wide = weir_llvm_smin_imm(b, wide, limit);
    wide = weir_llvm_smax_imm(b, wide, -limit);
  }
  weir_value *bytes = weir_llvm_mul(b, wide, weir_llvm_i64(b, (int64_t)stride));
  pointer.varying = pointer.varying ? weir_llvm_add(b, pointer.varying, bytes) : bytes;
  return pointer;
}

weir_pointer weir_pointer_element(weir_builder *b, weir_pointer pointer, weir_value *index) {
  pointer = advance(b, pointer, index, weir_spirv_element_stride(pointer.view));
  pointer.view = weir_spirv_element_view(pointer.view, 0);
  return pointer;
}

weir_pointer weir_follow_descriptor(weir_builder *b, const weir_match *m, weir_pointer pointer) {
  const weir_type *types[] = {weir_llvm_ptr_type(b->context), weir_int_type(b, 64)};
  weir_value *fields[2];
  for (size_t i = 0; i < 2; i++, pointer.constant += 8) {
    weir_address at = weir_address_of(b, m->data, &pointer);
    // An image that is not bound is a null descriptor even where buffers are trusted.
    if (pointer.storage == WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT) at.size = pointer.size;
    fields[i] = weir_simt_load(b, types[i], at.base, at.offset, at.size);
    weir_simt_load_set_invariant(weir_value_op(fields[i]), true);
  }
  pointer.base = fields[0];
  pointer.size = fields[1];
  pointer.varying = NULL;
  pointer.constant = 0;
  return pointer;
}

static weir_pointer step_in_table(weir_builder *b, const weir_match *m, weir_pointer pointer,
                                  weir_value *index) {
  pointer.view.type = weir_spirv_element_type(pointer.view.type, 0);
  uint64_t stride = WEIR_DESCRIPTOR_SIZE;
  const weir_type *inner = pointer.view.type;
  for (; weir_is_spirv_array(inner); inner = weir_spirv_element_type(inner, 0))
    stride = WEIR_MIN(stride, UINT32_MAX - 15) * weir_spirv_element_count(inner);
  pointer = advance(b, pointer, index, stride);
  return inner == pointer.view.type ? weir_follow_descriptor(b, m, pointer) : pointer;
}

static weir_pointer step(weir_builder *b, weir_pointer pointer, weir_value *index) {
  const weir_type *type = pointer.view.type;
  if (weir_spirv_is_composite(type) && !weir_type_is(type, &weir_spirv_struct_type_def))
    return weir_pointer_element(b, pointer, index);
  const weir_attr *known = weir_value_constant(index);
  size_t member = (size_t)weir_attr_int(known);
  if (known && weir_spirv_element_type(type, member)) return weir_pointer_member(pointer, member);
  weir_builder_fail(b, "an index into %s must be the constant number of a member",
                    weir_type_text(type));
  return pointer;
}

/// The distance between the neighbours of what operand 0 points to.
static uint64_t neighbour_stride(const weir_match *m, const weir_pointer *pointer) {
  const weir_type *type = weir_as_laid_out(m->data, weir_operand_type(m->op, 0));
  if (!weir_spirv_pointee(type)) return 1;
  uint32_t stride = weir_spirv_type_stride(type);
  return stride ? stride : weir_spirv_layout_of(pointer->view).size;
}

// ---- Patterns

enum { FROM_POINTEE, FROM_NEIGHBOUR };

static weir_status lower_access_chain(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_operand_type(m->op, 0);
  bool is_in_table = weir_is_table_pointer(type);
  if (!is_in_table && weir_is_table_pointer(weir_result_type(m->op)))
    return weir_no_match(b, "a buffer may not hold an array of blocks");
  weir_pointer pointer = weir_pointer_operand(m, 0);
  if (!is_in_table && !weir_spirv_layout_of(pointer.view).is_known)
    return weir_no_match(b, "the layout of %s is not known", weir_type_text(pointer.view.type));

  size_t next = 1;
  if (m->pattern->arg == FROM_NEIGHBOUR) {
    if (is_in_table) return weir_no_match(b, "an array of descriptors has no neighbours");
    pointer = advance(b, pointer, m->operands.at[next++], neighbour_stride(m, &pointer));
  }
  for (; next < m->operands.count; next++) {
    weir_value *index = m->operands.at[next];
    pointer = is_in_table ? step_in_table(b, m, pointer, index) : step(b, pointer, index);
    is_in_table &= weir_is_spirv_array(pointer.view.type);
  }
  if (is_in_table && !weir_is_table_pointer(weir_result_type(m->op)))
    weir_builder_fail(b, "an untyped pointer may not point to an array of descriptors");
  return weir_replace_with_pointer(b, m, pointer);
}

static weir_status lower_array_length(weir_builder *b, const weir_match *m) {
  weir_pointer block = weir_pointer_operand(m, 0);
  size_t member = (size_t)weir_attr_int(weir_op_attr(m->op, "array_member"));
  if (!block.size) return weir_no_match(b, "a raw address has no length");
  if (!weir_type_is(block.view.type, &weir_spirv_struct_type_def) ||
      !weir_is_spirv_array(weir_spirv_element_type(block.view.type, member)))
    return weir_no_match(b, "member %zu is not an array", member);

  weir_pointer array = weir_pointer_member(block, member);
  weir_value *bytes = weir_llvm_usub_sat(b, array.size, weir_pointer_offset(b, &array));
  weir_value *length = weir_llvm_udiv_imm(b, bytes, (int64_t)weir_spirv_element_stride(array.view));
  const weir_type *type = weir_converted_result_type(m);
  uint64_t largest = weir_zero_extend(UINT64_MAX, weir_bit_width(type));
  length = weir_llvm_umin_imm(b, length, (int64_t)largest);
  return weir_replace(b, m->op, weir_llvm_resize(b, type, length, false));
}

/// The bytes from the second operand to the first.
static weir_value *distance(weir_builder *b, const weir_match *m) {
  weir_pointer lhs = weir_pointer_operand(m, 0), rhs = weir_pointer_operand(m, 1);
  weir_value *(*position)(weir_builder *, const weir_pointer *) =
      lhs.base == rhs.base ? weir_pointer_offset : weir_pointer_address;
  weir_value *to = position(b, &lhs);
  weir_value *from = position(b, &rhs);
  return weir_llvm_sub(b, to, from);
}

static weir_status lower_comparison(weir_builder *b, const weir_match *m) {
  weir_value *bytes = distance(b, m);
  weir_llvm_predicate predicate = (weir_llvm_predicate)m->pattern->arg;
  return weir_replace(b, m->op, weir_llvm_icmp_imm(b, predicate, bytes, 0));
}

static weir_status lower_difference(weir_builder *b, const weir_match *m) {
  weir_value *bytes = distance(b, m);
  weir_pointer pointer = weir_pointer_operand(m, 0);
  weir_value *count = weir_llvm_sdiv_imm(b, bytes, (int64_t)neighbour_stride(m, &pointer));
  return weir_replace(b, m->op, weir_llvm_resize(b, weir_converted_result_type(m), count, true));
}

weir_value *weir_address_operand(weir_builder *b, const weir_match *m) {
  const weir_type *i64 = weir_int_type(b, 64);
  weir_value *bits = m->operands.at[0];
  return weir_is_integer(weir_value_type(bits)) ? weir_llvm_resize(b, i64, bits, false)
                                                : weir_llvm_bitcast(b, i64, bits);
}

weir_status weir_replace_with_address(weir_builder *b, const weir_match *m,
                                      const weir_pointer *pointer) {
  const weir_type *type = weir_converted_result_type(m);
  weir_value *address = weir_pointer_address(b, pointer);
  return weir_replace(b, m->op,
                      weir_is_integer(type) ? weir_llvm_resize(b, type, address, false)
                                            : weir_llvm_bitcast(b, type, address));
}

/// The same type again keeps the layout that a matrix has from the struct around it.
static weir_status lower_pointer_cast(weir_builder *b, const weir_match *m) {
  const weir_type *from = weir_operand_type(m->op, 0), *to = weir_result_type(m->op);
  if (weir_spirv_pointer_storage_class(from) != weir_spirv_pointer_storage_class(to))
    return weir_no_match(b, "a cast cannot change a pointer's storage class");
  if (weir_is_table_pointer(from) || weir_is_table_pointer(to))
    return weir_no_match(b, "an array of descriptors is not memory");
  weir_pointer pointer = weir_pointer_operand(m, 0);
  const weir_type *pointee = weir_spirv_pointee(weir_as_laid_out(m->data, to));
  if (pointee && pointee != pointer.view.type) pointer.view = view_of(pointee);
  return weir_replace_with_pointer(b, m, pointer);
}

/// Between pointers, and between raw ones and integers or vectors of 64 bits.
static weir_status lower_cast(weir_builder *b, const weir_match *m) {
  const weir_type *from = weir_operand_type(m->op, 0), *to = weir_result_type(m->op);
  if (!weir_spirv_is_pointer(from) && !weir_spirv_is_pointer(to))
    return weir_no_match(b, "it casts no pointer");
  if (weir_spirv_is_pointer(from) && weir_spirv_is_pointer(to)) return lower_pointer_cast(b, m);
  if (!weir_is_raw_pointer(from) && !weir_is_raw_pointer(to))
    return weir_no_match(b, "only PhysicalStorageBuffer pointers have addresses");
  if (weir_spirv_is_pointer(from)) {
    weir_pointer pointer = weir_pointer_operand(m, 0);
    return weir_replace_with_address(b, m, &pointer);
  }
  weir_value *bits = weir_address_operand(b, m);
  weir_value *base = weir_llvm_inttoptr(b, weir_llvm_ptr_type(b->context), bits);
  return weir_replace_with_pointer(b, m, weir_pointer_to(to, base, NULL));
}

static weir_status lower_copy_object(weir_builder *b, const weir_match *m) {
  if (m->operands.at[0]) return weir_replace(b, m->op, m->operands.at[0]);
  return weir_replace_with_pointer(b, m, weir_pointer_operand(m, 0));
}

const weir_patterns weir_pointer_patterns = WEIR_PATTERNS(
    {.root = &weir_spirv_access_chain_op, .rewrite = lower_access_chain},
    {.root = &weir_spirv_in_bounds_access_chain_op, .rewrite = lower_access_chain},
    {.root = &weir_spirv_ptr_access_chain_op, .rewrite = lower_access_chain, .arg = FROM_NEIGHBOUR},
    {.root = &weir_spirv_in_bounds_ptr_access_chain_op,
     .rewrite = lower_access_chain,
     .arg = FROM_NEIGHBOUR},
    {.root = &weir_spirv_array_length_op, .rewrite = lower_array_length},
    {.root = &weir_spirv_ptr_equal_op, .rewrite = lower_comparison, .arg = WEIR_LLVM_EQ},
    {.root = &weir_spirv_ptr_not_equal_op, .rewrite = lower_comparison, .arg = WEIR_LLVM_NE},
    {.root = &weir_spirv_ptr_diff_op, .rewrite = lower_difference},
    {.root = &weir_spirv_convert_ptr_to_u_op, .rewrite = lower_cast},
    {.root = &weir_spirv_convert_u_to_ptr_op, .rewrite = lower_cast},
    {.root = &weir_spirv_bitcast_op, .rewrite = lower_cast},
    {.root = &weir_spirv_copy_object_op, .rewrite = lower_copy_object},
    {.root = &weir_spirv_copy_logical_op, .rewrite = lower_copy_object});
