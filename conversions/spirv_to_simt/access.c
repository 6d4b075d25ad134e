// Loads, stores and copies, split into scalars. In memory a bool is a byte, and a raw or OpenCL
// pointer its address.
//
// A logical pointer carries its own bounds, so no wild index may overwrite one. A variable that
// holds any keeps them in an allocation of their own, as three planes of the variable's size: for
// bases, sizes and offsets.
#include "pointer.h"

static bool is_private(weir_spirv_storage_class storage) {
  return storage == WEIR_SPIRV_STORAGE_CLASS_FUNCTION ||
         storage == WEIR_SPIRV_STORAGE_CLASS_PRIVATE;
}

static bool is_buffer(weir_spirv_storage_class storage) {
  return !is_private(storage) && storage != WEIR_SPIRV_STORAGE_CLASS_WORKGROUP;
}

weir_address weir_address_of(weir_builder *b, weir_lowering *lowering,
                             const weir_pointer *pointer) {
  if (++lowering->access_count > WEIR_MAX_ACCESSES)
    weir_builder_fail(b, "the kernel passes the limit of %d scalar memory accesses",
                      WEIR_MAX_ACCESSES);
  bool is_checked = !lowering->unchecked || pointer->storage == WEIR_SPIRV_STORAGE_CLASS_IMAGE;
  return (weir_address){pointer->base, weir_pointer_offset(b, pointer),
                        is_checked ? pointer->size : NULL};
}

void weir_note_write(weir_lowering *lowering, const weir_pointer *pointer) {
  if (pointer->binding) pointer->binding->slot.written = true;
  else if (is_buffer(pointer->storage)) lowering->writes_anywhere = true;
}

static weir_value *load_scalar(weir_builder *b, weir_lowering *lowering,
                               const weir_pointer *pointer, const weir_type *type) {
  weir_value *held = pointer->scalars ? weir_map_get(pointer->scalars, pointer->constant) : NULL;
  if (held && weir_value_type(held) == type) return held;
  if (!pointer->base || b->status) return weir_llvm_zero(b, type);
  weir_address at = weir_address_of(b, lowering, pointer);
  weir_value *value = weir_simt_load(b, type, at.base, at.offset, at.size);
  weir_op *load = weir_value_op(value);
  if (b->status) return value;
  weir_note_site(b, lowering, load, pointer);
  if (pointer->is_table) weir_simt_load_set_invariant(load, true);
  else if (pointer->is_volatile) weir_simt_load_set_is_volatile(load, true);
  else if (pointer->binding) weir_push(lowering->arena, &pointer->binding->loads, load);
  return value;
}

static void store_scalar(weir_builder *b, weir_lowering *lowering, const weir_pointer *pointer,
                         weir_value *value) {
  if (pointer->scalars) weir_map_put(lowering->arena, pointer->scalars, pointer->constant, value);
  if (pointer->scalars || b->status) return;
  weir_address at = weir_address_of(b, lowering, pointer);
  weir_op *store = weir_simt_store(b, value, at.base, at.offset, at.size);
  if (pointer->is_volatile && !b->status) weir_simt_store_set_is_volatile(store, true);
  weir_note_site(b, lowering, store, pointer);
  weir_note_write(lowering, pointer);
}

/// Where the three parts of the logical pointer at `pointer` are kept. A wild index gives those of
/// the variable's first pointer, never a mixture.
static void find_planes(weir_builder *b, const weir_pointer *pointer, weir_pointer planes[3]) {
  if (!pointer->planes)
    weir_builder_fail(b, "a variable pointer may not point to a logical pointer");
  weir_value *offset = weir_pointer_offset(b, pointer);
  weir_value *aligned = weir_llvm_and_imm(b, offset, -8);
  weir_value *is_inside = weir_llvm_icmp(b, WEIR_LLVM_ULT, aligned, pointer->size);
  weir_value *place = weir_llvm_select(b, is_inside, aligned, weir_llvm_i64(b, 0));
  weir_value *all = weir_llvm_mul(b, pointer->size, weir_llvm_i64(b, WEIR_POINTER_PLANES));
  for (size_t i = 0; i < 3; i++) {
    if (i) place = weir_llvm_add(b, place, pointer->size);
    planes[i] = (weir_pointer){
        .base = pointer->planes, .size = all, .varying = place, .storage = pointer->storage};
  }
}

static bool is_opencl(const weir_match *m) { return ((const weir_lowering *)m->data)->opencl; }

static weir_value *load_pointer(weir_builder *b, const weir_match *m, const weir_pointer *pointer,
                                const weir_type *packed) {
  const weir_type *i64 = weir_int_type(b, 64), *ptr = weir_llvm_ptr_type(b->context);
  if (!pointer->base) return weir_llvm_zero(b, packed);
  if (weir_is_raw_pointer(pointer->view.type)) {
    weir_value *base = weir_llvm_inttoptr(b, ptr, load_scalar(b, m->data, pointer, i64));
    return weir_pack(b, packed, WEIR_VALUES(base, weir_llvm_i64(b, 0)));
  }
  if (is_opencl(m)) {
    weir_value *address = load_scalar(b, m->data, pointer, i64);
    return weir_pack(b, packed, weir_parts_of_address(b, weir_match_arena(m), address));
  }
  weir_pointer planes[3];
  weir_value *parts[3];
  find_planes(b, pointer, planes);
  for (size_t i = 0; i < 3; i++) parts[i] = load_scalar(b, m->data, &planes[i], i64);
  parts[0] = weir_llvm_inttoptr(b, ptr, parts[0]);
  return weir_pack(b, packed, (weir_values){parts, 3});
}

static void store_pointer(weir_builder *b, const weir_match *m, const weir_pointer *pointer,
                          weir_value *packed) {
  weir_values parts = weir_unpack(b, m, pointer->view.type, packed);
  weir_value *base = weir_llvm_ptrtoint(b, weir_int_type(b, 64), parts.at[0]);
  if (weir_is_raw_pointer(pointer->view.type) || is_opencl(m)) {
    store_scalar(b, m->data, pointer, weir_llvm_add(b, base, parts.at[parts.count - 1]));
    return;
  }
  weir_pointer planes[3];
  find_planes(b, pointer, planes);
  for (size_t i = 0; i < 3; i++) store_scalar(b, m->data, &planes[i], i ? parts.at[i] : base);
}

weir_value *weir_load_pointee(weir_builder *b, const weir_match *m, weir_pointer pointer) {
  const weir_type *type = pointer.view.type, *packed = weir_packed_type(m, type);
  if (weir_spirv_is_pointer(type)) return load_pointer(b, m, &pointer, packed);
  if (weir_is_bool(type)) {
    const weir_type *byte = weir_int_type(b, 8);
    weir_value *stored = load_scalar(b, m->data, &pointer, byte);
    return weir_llvm_icmp(b, WEIR_LLVM_NE, stored, weir_llvm_constant_int(b, byte, 0));
  }
  if (!weir_spirv_is_composite(type)) return load_scalar(b, m->data, &pointer, packed);
  weir_value *value = weir_llvm_poison(b, packed);
  for (size_t i = 0; i < weir_spirv_element_count(type) && !b->status; i++)
    value = weir_llvm_insert(b, value, weir_load_pointee(b, m, weir_pointer_member(pointer, i)), i);
  return value;
}

void weir_store_pointee(weir_builder *b, const weir_match *m, weir_pointer pointer,
                        weir_value *value) {
  const weir_type *type = pointer.view.type;
  if (weir_spirv_is_pointer(type)) store_pointer(b, m, &pointer, value);
  else if (weir_is_bool(type))
    store_scalar(b, m->data, &pointer, weir_llvm_zext(b, weir_int_type(b, 8), value));
  else if (!weir_spirv_is_composite(type)) store_scalar(b, m->data, &pointer, value);
  else
    for (size_t i = 0; i < weir_spirv_element_count(type) && !b->status; i++)
      weir_store_pointee(b, m, weir_pointer_member(pointer, i), weir_llvm_extract(b, value, i));
}

// ---- Patterns

/// One thread runs a workgroup, so only buffers need more than plain accesses to be coherent.
weir_pointer weir_accessed_operand(const weir_match *m, size_t index, size_t set) {
  uint32_t access = weir_spirv_memory_operands_of(m->op, set).access;
  weir_pointer pointer = weir_pointer_operand(m, index);
  pointer.is_volatile |= (access & (WEIR_SPIRV_MEMORY_ACCESS_VOLATILE |
                                    WEIR_SPIRV_MEMORY_ACCESS_MAKE_POINTER_AVAILABLE |
                                    WEIR_SPIRV_MEMORY_ACCESS_MAKE_POINTER_VISIBLE)) != 0;
  pointer.is_volatile &= is_buffer(pointer.storage);
  return pointer;
}

const char *weir_write_refusal(const weir_type *type) {
  switch (weir_spirv_pointer_storage_class(type)) {
  case WEIR_SPIRV_STORAGE_CLASS_INPUT: return "built-ins are read-only";
  case WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT: return "push constants are read-only";
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT: return "constant memory is read-only";
  default: return NULL;
  }
}

const char *weir_access_refusal(const weir_match *m, const weir_type *type, bool writes) {
  const weir_type *pointee = weir_spirv_pointee(type);
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(type);
  if (writes && weir_write_refusal(type)) return weir_write_refusal(type);
  if (weir_is_table_pointer(type)) return "an array of descriptors is not a value";
  if (!pointee || !weir_packed_type(m, pointee) ||
      !weir_spirv_layout_of((weir_spirv_view){.type = pointee}).is_known)
    return "the pointee has no known size";
  weir_type_facts facts = weir_facts_of(m->data, pointee);
  if (facts.has_table_pointer) return "a pointer to descriptors cannot be kept in memory";
  if (facts.has_logical_pointer && !is_private(storage))
    return "only Function and Private variables may hold logical pointers";
  return NULL;
}

static const char *value_refusal(const weir_match *m, bool writes) {
  const weir_type *type = weir_operand_type(m->op, 0);
  const char *refusal = weir_access_refusal(m, type, writes);
  if (refusal || weir_facts_of(m->data, weir_spirv_pointee(type)).parts <= WEIR_MAX_VALUE_PARTS)
    return refusal;
  return weir_arena_format(weir_match_arena(m), "the value passes the limit of %d scalars",
                           WEIR_MAX_VALUE_PARTS);
}

static weir_status lower_load(weir_builder *b, const weir_match *m) {
  const char *refusal = value_refusal(m, false);
  if (refusal) return weir_no_match(b, "%s", refusal);
  weir_value *packed = weir_load_pointee(b, m, weir_accessed_operand(m, 0, 0));
  weir_values parts = weir_unpack(b, m, weir_result_type(m->op), packed);
  return weir_replace_with_many(b, m->op, &parts);
}

static weir_status lower_store(weir_builder *b, const weir_match *m) {
  const char *refusal = value_refusal(m, true);
  if (refusal) return weir_no_match(b, "%s", refusal);
  const weir_type *packed = weir_packed_type(m, weir_operand_type(m->op, 1));
  weir_value *value = weir_pack(b, packed, weir_converted_operand(m, 1));
  weir_store_pointee(b, m, weir_accessed_operand(m, 0, 0), value);
  return weir_erase(b, m->op);
}

// ---- Copies, between pointees of one shape and any two layouts. Large arrays take loops.

static void copy(weir_builder *b, const weir_match *m, weir_pointer target, weir_pointer source) {
  const weir_type *type = target.view.type;
  size_t count = weir_spirv_element_count(type);
  if (weir_facts_of(m->data, type).parts <= WEIR_LARGE_COPY) {
    weir_store_pointee(b, m, target, weir_load_pointee(b, m, source));
  } else if (weir_is_spirv_array(type)) {
    weir_op *after = b->before;
    weir_value *index = weir_enter_loop(b, weir_llvm_i32(b, (int64_t)count));
    target = weir_pointer_element(b, target, index);
    source = weir_pointer_element(b, source, index);
    if (!b->status) copy(b, m, target, source);
    weir_builder_move_before(b, after);
  } else {
    for (size_t i = 0; i < count && !b->status; i++)
      copy(b, m, weir_pointer_member(target, i), weir_pointer_member(source, i));
  }
}

static weir_status lower_copy(weir_builder *b, const weir_match *m) {
  const weir_type *target = weir_operand_type(m->op, 0), *source = weir_operand_type(m->op, 1);
  const char *refusal = weir_access_refusal(m, target, true);
  if (!refusal) refusal = weir_access_refusal(m, source, false);
  if (refusal) return weir_no_match(b, "%s", refusal);
  if (weir_packed_type(m, weir_spirv_pointee(target)) !=
      weir_packed_type(m, weir_spirv_pointee(source)))
    return weir_no_match(b, "the two pointees differ in shape");

  // A single set of memory operands applies to both pointers.
  size_t source_set = weir_op_attr(m->op, "source_memory_access") ? 1 : 0;
  copy(b, m, weir_accessed_operand(m, 0, 0), weir_accessed_operand(m, 1, source_set));
  return weir_erase(b, m->op);
}

// ---- Copies of a number of bytes

weir_status weir_check_copy(weir_builder *b, const weir_match *m) {
  const weir_type *target = weir_operand_type(m->op, 0), *source = weir_operand_type(m->op, 1);
  if (!weir_spirv_pointee(target) || !weir_spirv_pointee(source) || weir_is_table_pointer(target) ||
      weir_is_table_pointer(source))
    return weir_no_match(b, "it needs two pointers to memory");
  const char *refusal = weir_write_refusal(target);
  return refusal ? weir_no_match(b, "%s", refusal) : WEIR_OK;
}

weir_pointer weir_as_array_of(weir_pointer pointer, const weir_type *element) {
  pointer.view = (weir_spirv_view){.type = weir_spirv_runtime_array_type(element, 0)};
  return pointer;
}

void weir_copy_element(weir_builder *b, const weir_match *m, weir_pointer target,
                       weir_value *target_index, weir_pointer source, weir_value *source_index) {
  weir_value *value = weir_load_pointee(b, m, weir_pointer_element(b, source, source_index));
  weir_store_pointee(b, m, weir_pointer_element(b, target, target_index), value);
}

/// The first scalar of what the pointer pointed to before it was cast to bytes.
static const weir_type *original_scalar(const weir_value *pointer) {
  const weir_op *cast = weir_value_op(pointer);
  if (weir_op_is(cast, &weir_spirv_bitcast_op)) pointer = weir_op_operand(cast, 0);
  const weir_type *type = weir_spirv_pointee(weir_value_type(pointer));
  while (type && weir_spirv_is_composite(type)) type = weir_spirv_element_type(type, 0);
  return type;
}

/// What to copy at a time. Private memory stays in registers only if its accesses agree in type.
static const weir_type *unit_of(const weir_match *m, const weir_attr *size) {
  uint64_t bytes = size ? (uint64_t)weir_attr_int(size) : 1;
  const weir_type *scalar = original_scalar(weir_op_operand(m->op, 0));
  unsigned width = scalar ? weir_bit_width(scalar) : 0;
  if ((width == 32 || width == 64) && bytes % (width / 8) == 0) return scalar;
  return weir_integer_type(weir_op_context(m->op), bytes % 2 ? 8 : bytes % 4 ? 16 : 32);
}

static weir_status lower_sized_copy(weir_builder *b, const weir_match *m) {
  if (weir_check_copy(b, m)) return WEIR_NO_MATCH;
  const weir_attr *size = weir_value_constant(m->operands.at[2]);
  const weir_type *element = unit_of(m, size);
  uint64_t unit = weir_bit_width(element) / 8;
  uint64_t count =
      weir_zero_extend((uint64_t)weir_attr_int(size), weir_bit_width(weir_operand_type(m->op, 2))) /
      unit;
  weir_pointer target = weir_as_array_of(weir_accessed_operand(m, 0, 0), element);
  weir_pointer source = weir_as_array_of(weir_accessed_operand(m, 1, 0), element);
  if (size && count <= WEIR_LARGE_COPY) {
    for (uint64_t i = 0; i < count; i++) {
      weir_value *index = weir_llvm_i64(b, (int64_t)i);
      weir_copy_element(b, m, target, index, source, index);
    }
  } else {
    weir_value *index = weir_enter_loop(b, size ? weir_llvm_i64(b, (int64_t)count)
                                                : weir_llvm_to_width(b, 64, m->operands.at[2]));
    weir_copy_element(b, m, target, index, source, index);
  }
  return weir_erase(b, m->op);
}

const weir_patterns weir_access_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_load_op, .rewrite = lower_load},
                  {.root = &weir_spirv_store_op, .rewrite = lower_store},
                  {.root = &weir_spirv_copy_memory_op, .rewrite = lower_copy},
                  {.root = &weir_spirv_copy_memory_sized_op, .rewrite = lower_sized_copy});
