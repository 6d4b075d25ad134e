// Casts between pointers, and between pointers and integers.
#include "opencl/opencl.h"

// ---- Pointers of which only the address is known. Their size means nothing, so every access that
// may go through one loses its check.

weir_values weir_parts_of_address(weir_builder *b, weir_arena *arena, weir_value *address) {
  weir_value **parts = WEIR_NEW(arena, weir_value *, 3);
  parts[0] = weir_llvm_inttoptr(b, weir_llvm_ptr_type(b->context), address);
  parts[1] = parts[2] = weir_llvm_i64(b, 0);
  return (weir_values){parts, 3};
}

typedef struct tracer {
  weir_arena *arena;
  weir_map receivers; ///< From a value's id to the block arguments that it is passed for.
  weir_map reached;
  weir_value_vector pending;
} tracer;

static bool may_hold_base(const weir_value *value) {
  return !weir_bit_width(weir_element_type(weir_value_type(value)));
}

static void reach(tracer *t, weir_value *value) {
  if (!may_hold_base(value) || weir_map_get(&t->reached, weir_value_id(value))) return;
  weir_map_put(t->arena, &t->reached, weir_value_id(value), value);
  weir_push(t->arena, &t->pending, value);
}

static void note_edge(tracer *t, weir_successor edge) {
  for (size_t i = 0; i < edge.args.count; i++) {
    if (!may_hold_base(edge.args.at[i])) continue;
    weir_value_vector **list = (weir_value_vector **)weir_map_slot(t->arena, &t->receivers,
                                                                   weir_value_id(edge.args.at[i]));
    if (!*list) *list = WEIR_NEW(t->arena, weir_value_vector, 1);
    weir_push(t->arena, *list, weir_block_arg(edge.block, i));
  }
}

static void follow(tracer *t, const weir_value *value, weir_op_vector *accesses) {
  const weir_value_vector *receivers = weir_map_get(&t->receivers, weir_value_id(value));
  for (size_t i = 0; receivers && i < receivers->count; i++) reach(t, receivers->at[i]);
  weir_for_each_use (use, value) {
    weir_op *user = weir_use_op(use);
    if (weir_op_dialect(user) == &weir_simt_dialect) weir_push(t->arena, accesses, user);
    else if (weir_op_results(user).count) reach(t, weir_op_result(user, 0));
  }
}

void weir_uncheck_addresses(const weir_lowering *lowering) {
  tracer t = {.arena = lowering->arena};
  weir_for_each_op_within (op, lowering->kernel) {
    if (weir_op_is(op, &weir_llvm_inttoptr_op)) reach(&t, weir_op_result(op, 0));
    for (size_t i = 0; i < weir_op_successor_count(op); i++)
      note_edge(&t, weir_op_successor(op, i));
  }
  weir_op_vector accesses = {0};
  while (t.pending.count) follow(&t, weir_pop(&t.pending), &accesses);
  for (size_t i = 0; i < accesses.count; i++) {
    size_t size_field = weir_op_def_of(accesses.at[i])->operands.count - 1;
    weir_op_set_operand_field(accesses.at[i], size_field, WEIR_NO_VALUES);
  }
}

// ---- Casts

static bool is_generic(weir_spirv_storage_class storage) {
  return storage == WEIR_SPIRV_STORAGE_CLASS_GENERIC;
}

/// A generic pointer remembers the space that it came from.
static weir_status replace_with_cast(weir_builder *b, const weir_match *m, weir_pointer pointer) {
  weir_pointer plain = weir_pointer_to(weir_result_type(m->op), NULL, NULL);
  pointer.view = plain.view;
  if (is_generic(pointer.storage)) pointer.storage = plain.storage;
  return weir_replace_with_pointer(b, m, pointer);
}

static weir_status lower_cast(weir_builder *b, const weir_match *m) {
  const weir_type *from = weir_operand_type(m->op, 0), *to = weir_result_type(m->op);
  if (!weir_spirv_is_pointer(from) && !weir_spirv_is_pointer(to))
    return weir_no_match(b, "it casts no pointer");
  if (weir_is_raw_pointer(from) || weir_is_raw_pointer(to))
    return weir_no_match(b, "PhysicalStorageBuffer pointers belong to shaders");
  if (!weir_spirv_is_pointer(from)) {
    weir_values parts = weir_parts_of_address(b, weir_match_arena(m), weir_address_operand(b, m));
    return weir_replace_with_many(b, m->op, &parts);
  }
  weir_pointer pointer = weir_pointer_operand(m, 0);
  return weir_spirv_is_pointer(to) ? replace_with_cast(b, m, pointer)
                                   : weir_replace_with_address(b, m, &pointer);
}

// ---- Which space a generic pointer is in

static weir_value *ask(weir_builder *b, weir_lowering *lowering, const weir_pointer *pointer,
                       weir_simt_space space) {
  weir_value *address = weir_pointer_address(b, pointer);
  weir_value *no = weir_llvm_bool(b, false);
  weir_value *answer = weir_llvm_or(b, no, no);
  if (!b->status)
    weir_push(lowering->arena, &lowering->opencl->questions,
              (weir_space_question){weir_value_op(answer), address, space});
  return answer;
}

static weir_value *is_in(weir_builder *b, weir_lowering *lowering, const weir_pointer *pointer,
                         weir_spirv_storage_class storage) {
  if (!is_generic(pointer->storage)) return weir_llvm_bool(b, pointer->storage == storage);
  if (storage == WEIR_SPIRV_STORAGE_CLASS_WORKGROUP)
    return ask(b, lowering, pointer, WEIR_SIMT_WORKGROUP);
  weir_value *is_private = ask(b, lowering, pointer, WEIR_SIMT_PRIVATE);
  if (storage == WEIR_SPIRV_STORAGE_CLASS_FUNCTION) return is_private;
  weir_value *is_local = ask(b, lowering, pointer, WEIR_SIMT_WORKGROUP);
  return weir_llvm_not(b, weir_llvm_or(b, is_private, is_local));
}

/// The address just past an allocation counts as within it.
static weir_status answer(weir_space_question question, weir_op_vector allocations) {
  weir_builder b = weir_builder_before(question.answer);
  weir_value *found = weir_op_operand(question.answer, 0);
  for (size_t i = 0; i < allocations.count; i++) {
    const weir_op *allocation = allocations.at[i];
    if (weir_simt_allocate_space(allocation) != question.space) continue;
    weir_value *start =
        weir_llvm_ptrtoint(&b, weir_value_type(question.address), weir_op_result(allocation, 0));
    weir_value *offset = weir_llvm_sub(&b, question.address, start);
    weir_value *size = weir_llvm_i64(&b, weir_simt_allocate_size(allocation));
    found = weir_llvm_or(&b, found, weir_llvm_icmp(&b, WEIR_LLVM_ULE, offset, size));
  }
  if (!b.status) weir_op_set_operand(question.answer, 0, found);
  return b.status;
}

weir_status weir_answer_space_questions(weir_lowering *lowering) {
  weir_op_vector allocations = {0};
  weir_for_each_op (op, weir_op_body(lowering->kernel))
    if (weir_op_is(op, &weir_simt_allocate_op)) weir_push(lowering->arena, &allocations, op);
  size_t count = lowering->opencl->questions.count;
  if (count * allocations.count > WEIR_MAX_ACCESSES)
    return weir_op_error(lowering->kernel,
                         "passes the limit of %d comparisons of generic pointers with variables",
                         WEIR_MAX_ACCESSES);
  for (size_t i = 0; i < count; i++)
    if (answer(lowering->opencl->questions.at[i], allocations)) return WEIR_FAILED;
  return WEIR_OK;
}

/// Gives a null pointer for one into another space.
static weir_status lower_tested_cast(weir_builder *b, const weir_match *m) {
  weir_pointer pointer = weir_pointer_operand(m, 0);
  weir_spirv_storage_class wanted = weir_spirv_pointer_storage_class(weir_result_type(m->op));
  if (pointer.storage == wanted) return replace_with_cast(b, m, pointer);
  weir_value *is_wanted = is_in(b, m->data, &pointer, wanted);
  weir_values given = weir_converted_operand(m, 0);
  weir_value *parts[3];
  for (size_t i = 0; i < given.count; i++) {
    weir_value *zero = weir_llvm_zero(b, weir_value_type(given.at[i]));
    parts[i] = weir_llvm_select(b, is_wanted, given.at[i], zero);
  }
  return weir_replace_with_many(b, m->op, &(weir_values){parts, given.count});
}

static weir_status lower_memory_semantics(weir_builder *b, const weir_match *m) {
  weir_pointer pointer = weir_pointer_operand(m, 0);
  const weir_type *type = weir_converted_result_type(m);
  weir_value *is_local = is_in(b, m->data, &pointer, WEIR_SPIRV_STORAGE_CLASS_WORKGROUP);
  weir_value *local = weir_llvm_constant_int(b, type, WEIR_SPIRV_MEMORY_SEMANTICS_WORKGROUP_MEMORY);
  weir_value *global =
      weir_llvm_constant_int(b, type, WEIR_SPIRV_MEMORY_SEMANTICS_CROSS_WORKGROUP_MEMORY);
  return weir_replace(b, m->op, weir_llvm_select(b, is_local, local, global));
}

static weir_status lower_size_of(weir_builder *b, const weir_match *m) {
  weir_spirv_view view = {.type = weir_spirv_pointee(weir_operand_type(m->op, 0))};
  if (!view.type) return weir_no_match(b, "its operand must be a typed pointer");
  weir_spirv_layout layout = weir_spirv_layout_of(view);
  if (!layout.is_known) return weir_no_match(b, "the pointee has no known size");
  return weir_replace(
      b, m->op, weir_llvm_constant_int(b, weir_converted_result_type(m), (int64_t)layout.size));
}

const weir_patterns weir_opencl_cast_patterns = WEIR_PATTERNS(
    {.root = &weir_spirv_bitcast_op, .rewrite = lower_cast},
    {.root = &weir_spirv_convert_ptr_to_u_op, .rewrite = lower_cast},
    {.root = &weir_spirv_convert_u_to_ptr_op, .rewrite = lower_cast},
    {.root = &weir_spirv_ptr_cast_to_generic_op, .rewrite = lower_cast},
    {.root = &weir_spirv_generic_cast_to_ptr_op, .rewrite = lower_cast},
    {.root = &weir_spirv_generic_cast_to_ptr_explicit_op, .rewrite = lower_tested_cast},
    {.root = &weir_spirv_generic_ptr_mem_semantics_op, .rewrite = lower_memory_semantics},
    {.root = &weir_spirv_size_of_op, .rewrite = lower_size_of});
