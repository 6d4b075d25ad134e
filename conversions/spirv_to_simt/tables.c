// Tables: variables that only ever hold one constant, and so become bytes in read-only memory.
#include "pointer.h"

// ---- Finding them

/// An initializer is a store like any other, unless it repeats what fresh memory holds.
static void detach_initializer(weir_op *variable) {
  if (!weir_op_operands(variable).count) return;
  weir_value *initial = weir_op_operand(variable, 0);
  weir_op_set_operand_field(variable, 0, WEIR_NO_VALUES);
  if (weir_is_null_or_undef(weir_plain_constant(initial)) &&
      weir_op_block(variable) == weir_op_body(weir_op_parent(variable)))
    return;
  weir_values operands = WEIR_VALUES(weir_op_result(variable, 0), initial);
  weir_op_create(&(weir_op_spec){.def = &weir_spirv_store_op, .operands = operands},
                 weir_op_location(variable), weir_op_block(variable), weir_op_next(variable));
}

static bool derives_pointer(const weir_op *op) {
  return weir_is_any_access_chain(op) || weir_op_is(op, &weir_spirv_ptr_cast_to_generic_op) ||
         (weir_op_is(op, &weir_spirv_bitcast_op) && weir_spirv_is_pointer(weir_result_type(op)));
}

bool weir_is_only_read(weir_arena *arena, weir_value *pointer, weir_op_vector *writes) {
  weir_value_vector pending = {0};
  weir_push(arena, &pending, pointer);
  while (pending.count) {
    weir_value *next = weir_pop(&pending);
    weir_for_each_use (use, next) {
      weir_op *user = weir_use_op(use);
      size_t index = weir_use_index(use);
      bool copies = weir_op_is(user, &weir_spirv_copy_memory_op) ||
                    weir_op_is(user, &weir_spirv_copy_memory_sized_op);
      if (derives_pointer(user)) weir_push(arena, &pending, weir_op_result(user, 0));
      else if ((copies || weir_op_is(user, &weir_spirv_store_op)) && next == pointer && index == 0)
        weir_push(arena, writes, user);
      else if (!weir_op_is(user, &weir_spirv_load_op) && !(copies && index == 1)) return false;
    }
  }
  return true;
}

static bool comes_first(const weir_dominance *dominance, const weir_op *op, const weir_op *other) {
  if (weir_op_block(op) == weir_op_block(other)) return op == other || weir_op_is_before(op, other);
  return weir_block_dominates(dominance, weir_op_block(op), weir_op_block(other));
}

static void find_table(weir_lowering *lowering, const weir_dominance *dominance,
                       weir_op *variable) {
  weir_value *pointer = weir_op_result(variable, 0);
  weir_op_vector stores = {0};
  if (!weir_is_only_read(lowering->arena, pointer, &stores) || !stores.count) return;
  const weir_op *first = stores.at[0];
  const weir_attr *constant = weir_plain_constant(weir_op_operand(first, 1));
  if (!constant || weir_facts_of(lowering, weir_operand_type(first, 1)).has_logical_pointer) return;
  for (size_t i = 1; i < stores.count; i++) {
    if (weir_plain_constant(weir_op_operand(stores.at[i], 1)) != constant) return;
    if (comes_first(dominance, stores.at[i], first)) first = stores.at[i];
  }
  weir_for_each_use (use, pointer) {
    if (!comes_first(dominance, first, weir_use_op(use))) return;
  }
  for (size_t i = 0; i < stores.count; i++) weir_op_erase(stores.at[i]);
  weir_map_put(lowering->arena, &lowering->table_of, weir_op_id(variable), constant);
}

void weir_find_tables(weir_lowering *lowering) {
  weir_op_vector variables = {0};
  weir_for_each_op_within (op, lowering->kernel)
    if (weir_op_is(op, &weir_spirv_variable_op)) weir_push(lowering->arena, &variables, op);
  const weir_dominance *dominance =
      weir_dominance_compute(lowering->arena, weir_op_region(lowering->kernel, 0));
  for (size_t i = 0; i < variables.count; i++) detach_initializer(variables.at[i]);
  for (size_t i = 0; i < variables.count; i++) find_table(lowering, dominance, variables.at[i]);
}

// ---- Laying them out

void weir_write_constant(char *bytes, weir_spirv_view view, const weir_attr *constant) {
  if (weir_is_null_or_undef(constant)) return;
  if (weir_spirv_is_composite(view.type)) {
    for (size_t i = 0; i < weir_spirv_element_count(view.type); i++)
      weir_write_constant(bytes + weir_spirv_element_offset(view, i),
                          weir_spirv_element_view(view, i),
                          weir_spirv_constant_element(constant, view.type, i));
    return;
  }
  uint64_t bits = (uint64_t)weir_attr_int(constant);
  for (unsigned bit = 0; bit < WEIR_MIN(weir_bit_width(view.type), 64); bit += 8)
    *bytes++ = (char)(bits >> bit);
}

char *weir_take_table_bytes(weir_builder *b, weir_lowering *lowering, const weir_type *type) {
  uint64_t size = weir_variable_size(type);
  uint64_t cost = WEIR_MAX(size, weir_facts_of(lowering, weir_spirv_pointee(type)).parts);
  if (!weir_take_bytes(b, &lowering->table_bytes, cost, WEIR_MAX_TABLE_BYTES, "constant tables"))
    return NULL;
  return WEIR_NEW(lowering->arena, char, size + 1);
}

weir_op *weir_define_table(weir_builder *b, const weir_lowering *lowering, weir_string bytes) {
  weir_builder outside = weir_builder_before(lowering->kernel);
  const weir_attr *name = weir_symbol_unique_name(lowering->kernel, weir_str("weir.table"));
  const weir_type *array = weir_llvm_array_type(weir_int_type(b, 8), bytes.count);
  weir_op *global = weir_llvm_global(&outside, weir_attr_string(name), array, WEIR_LLVM_PRIVATE);
  b->status = outside.status;
  if (b->status) return NULL;
  weir_llvm_global_set_constant(global, true);
  weir_llvm_global_set_alignment(global, WEIR_USUAL_ALIGNMENT);
  if (bytes.at) weir_llvm_global_set_value(global, weir_string_attr(b->context, bytes));
  return global;
}

weir_value *weir_table_address(weir_builder *b, const weir_op *table) {
  return weir_llvm_addressof(b, weir_llvm_ptr_type(b->context),
                             weir_symbol_attr(weir_symbol_name(table)));
}

weir_status weir_lower_table(weir_builder *b, const weir_match *m, const weir_attr *constant) {
  weir_lowering *lowering = m->data;
  const weir_type *type = weir_result_type(m->op);
  weir_pointer pointer =
      weir_pointer_to(type, NULL, weir_llvm_i64(b, (int64_t)weir_variable_size(type)));
  pointer.is_table = true;
  if (weir_is_null_or_undef(constant)) return weir_replace_with_pointer(b, m, pointer);

  uint64_t key = (uint64_t)weir_type_id(type) << 32 | weir_attr_id(constant);
  weir_op *global = weir_map_get(&lowering->global_of, key);
  char *bytes = global ? NULL : weir_take_table_bytes(b, lowering, type);
  if (bytes) {
    weir_write_constant(bytes, pointer.view, constant);
    global = weir_define_table(b, lowering, (weir_string){bytes, weir_variable_size(type)});
  }
  if (!global) return b->status;
  weir_map_put(lowering->arena, &lowering->global_of, key, global);
  pointer.base = weir_table_address(b, global);
  return weir_replace_with_pointer(b, m, pointer);
}
