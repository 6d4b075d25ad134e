// Copies between pointees of one shape and any two layouts. Large arrays are copied in loops.
#include "pointer.h"

weir_value *weir_enter_loop(weir_builder *b, weir_value *count) {
  const weir_type *type = weir_value_type(count);
  weir_block *start = weir_op_block(b->before), *done = weir_block_split(start, b->before);
  weir_region *region = weir_block_region(start);
  weir_block *header = weir_block_create(region, done), *body = weir_block_create(region, done);
  weir_block *latch = weir_block_create(region, done);
  weir_value *index = weir_block_add_arg(header, type, b->location);

  weir_builder_move_to_end(b, start);
  weir_llvm_br(b, (weir_successor){header, WEIR_VALUES(weir_llvm_constant_int(b, type, 0))});
  weir_builder_move_to_end(b, header);
  weir_value *more = weir_llvm_icmp(b, WEIR_LLVM_ULT, index, count);
  weir_op *test =
      weir_llvm_cond_br(b, more, (weir_successor){.block = body}, (weir_successor){.block = done});
  weir_builder_move_to_end(b, latch);
  weir_value *next = weir_llvm_add(b, index, weir_llvm_constant_int(b, type, 1));
  weir_llvm_br(b, (weir_successor){header, WEIR_VALUES(next)});
  weir_builder_move_to_end(b, body);
  weir_op *last = weir_llvm_br(b, (weir_successor){.block = latch});
  if (b->status) return index;
  weir_op_set_reference(test, WEIR_LLVM_MERGE, done);
  weir_op_set_reference(test, WEIR_LLVM_CONTINUE, latch);
  weir_builder_move_before(b, last);
  return index;
}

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
  bool is_built_in = weir_is_input_pointer(source);
  const char *refusal = weir_access_refusal(m, target, true);
  if (!refusal && !is_built_in) refusal = weir_access_refusal(m, source, false);
  if (refusal) return weir_no_match(b, "%s", refusal);
  if (weir_packed_type(m, weir_spirv_pointee(target)) !=
      weir_packed_type(m, weir_spirv_pointee(source)))
    return weir_no_match(b, "the two pointees differ in shape");

  // A single set of memory operands applies to both pointers.
  size_t source_set = weir_op_attr(m->op, "source_memory_access") ? 1 : 0;
  weir_pointer to = weir_accessed_operand(m, 0, 0);
  if (is_built_in) weir_store_pointee(b, m, to, m->operands.at[1]);
  else copy(b, m, to, weir_accessed_operand(m, 1, source_set));
  return weir_erase(b, m->op);
}

const weir_patterns weir_copy_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_copy_memory_op, .rewrite = lower_copy});
