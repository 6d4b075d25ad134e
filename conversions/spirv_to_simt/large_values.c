// Keeps large composites out of SSA values, where each scalar would cost code.
//
// A member of a large load is loaded by itself, a large struct is stored member by member, and what
// goes from a load or a constant to a store is copied. The ops made here are lowered next, and are
// not verified: the two sides of a copy may differ in layout.
#include "lowering.h"

typedef struct keeper {
  weir_lowering *lowering;
  weir_op_vector stores;
  weir_map snapshots; ///< From a load's id to a variable that holds its result.
} keeper;

static bool is_large(const keeper *k, const weir_type *type) {
  return weir_facts_of(k->lowering, type).parts > WEIR_LARGE_COPY;
}

weir_op *weir_create_before(weir_op *before, const weir_op_def *def, weir_values operands,
                            const weir_type *type) {
  weir_op_spec spec = {.def = def, .operands = operands, .results = {&type, type != NULL}};
  return weir_op_create(&spec, weir_op_location(before), weir_op_block(before), before);
}

static weir_op *with_memory_operands(weir_op *access, const weir_op *original) {
  weir_spirv_memory_operands operands = weir_spirv_memory_operands_of(original, 0);
  if (operands.access) weir_spirv_set_memory_operands(access, 0, &operands);
  return access;
}

weir_value *weir_create_variable(weir_op *before, const weir_type *content) {
  const weir_type *type = weir_spirv_pointer_type(content, WEIR_SPIRV_STORAGE_CLASS_FUNCTION);
  return weir_op_result(weir_create_before(before, &weir_spirv_variable_op, WEIR_NO_VALUES, type),
                        0);
}

static weir_value *create_member_pointer(weir_op *before, weir_value *pointer, uint32_t index) {
  const weir_type *whole = weir_value_type(pointer);
  const weir_type *type =
      weir_spirv_pointer_type(weir_spirv_element_type(weir_spirv_pointee(whole), index),
                              weir_spirv_pointer_storage_class(whole));
  weir_builder b = weir_builder_before(before);
  weir_value *number = weir_spirv_constant_int(&b, weir_integer_type(b.context, 64), index);
  return weir_op_result(
      weir_create_before(before, &weir_spirv_access_chain_op, WEIR_VALUES(pointer, number), type),
      0);
}

/// The op that made the value, in whichever layout; NULL for a block argument.
static weir_op *origin_of(const weir_value *value) {
  weir_op *op = weir_value_op(value);
  for (int remaining = 16; remaining && (weir_op_is(op, &weir_spirv_copy_logical_op) ||
                                         weir_op_is(op, &weir_spirv_copy_object_op));
       remaining--)
    op = weir_value_op(weir_op_operand(op, 0));
  return op;
}

static bool constructs_from_members(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_composite_construct_op) &&
         !weir_is_vector(weir_result_type(op));
}

static bool is_large_load(const keeper *k, const weir_op *op) {
  return weir_op_is(op, &weir_spirv_load_op) && is_large(k, weir_result_type(op)) &&
         !weir_is_table_pointer(weir_operand_type(op, 0));
}

static weir_value *load_member(weir_op *load, const weir_attr *indices, size_t depth) {
  weir_value *pointer = weir_op_operand(load, 0);
  for (; depth < weir_attr_elements(indices).count; depth++)
    pointer = create_member_pointer(load, pointer, weir_spirv_word_at(indices, depth));
  weir_op *member = weir_create_before(load, &weir_spirv_load_op, WEIR_VALUES(pointer),
                                       weir_spirv_pointee(weir_value_type(pointer)));
  return weir_op_result(with_memory_operands(member, load), 0);
}

/// Takes the member from where the composite got it.
static void bypass_composite(const keeper *k, weir_op *extract) {
  const weir_attr *indices = weir_op_attr(extract, "indices");
  size_t depth = 0, count = weir_attr_elements(indices).count;
  weir_value *value = weir_op_operand(extract, 0);
  if (!is_large(k, weir_value_type(value))) return;
  for (; depth < count && constructs_from_members(origin_of(value)); depth++)
    value = weir_op_operand(origin_of(value), weir_spirv_word_at(indices, depth));
  if (depth < count && !is_large_load(k, origin_of(value))) return;
  if (depth < count) value = load_member(origin_of(value), indices, depth);
  if (weir_value_type(value) != weir_result_type(extract))
    value = weir_op_result(weir_create_before(extract, &weir_spirv_copy_logical_op,
                                              WEIR_VALUES(value), weir_result_type(extract)),
                           0);
  weir_value_replace_uses(weir_op_result(extract, 0), value);
  weir_op_erase(extract);
}

static void store_members(keeper *k, weir_op *store, weir_values members) {
  for (size_t i = 0; i < members.count; i++) {
    weir_value *pointer = create_member_pointer(store, weir_op_operand(store, 0), (uint32_t)i);
    weir_op *part =
        weir_create_before(store, &weir_spirv_store_op, WEIR_VALUES(pointer, members.at[i]), NULL);
    weir_push(k->lowering->arena, &k->stores, with_memory_operands(part, store));
  }
}

bool weir_nothing_is_written_between(const weir_op *first, const weir_op *last) {
  const weir_op *op = weir_op_next(first);
  for (int remaining = 256;
       remaining && op != last &&
       (weir_op_has_trait(op, WEIR_PURE | WEIR_REMOVABLE) || weir_op_is(op, &weir_spirv_load_op));
       remaining--)
    op = weir_op_next(op);
  return op == last;
}

/// A pointer to memory that still holds what `load` read when `store` runs.
static weir_value *memory_of_load(keeper *k, weir_op *load, const weir_op *store) {
  weir_value *source = weir_op_operand(load, 0);
  if (!weir_spirv_memory_operands_of(load, 0).access &&
      weir_nothing_is_written_between(load, store))
    return source;
  weir_value *snapshot = weir_map_get(&k->snapshots, weir_op_id(load));
  if (snapshot) return snapshot;
  snapshot = weir_create_variable(load, weir_result_type(load));
  with_memory_operands(
      weir_create_before(load, &weir_spirv_copy_memory_op, WEIR_VALUES(snapshot, source), NULL),
      load);
  weir_map_put(k->lowering->arena, &k->snapshots, weir_op_id(load), snapshot);
  return snapshot;
}

static weir_value *memory_of_constant(const keeper *k, const weir_op *constant, weir_op *store) {
  const weir_attr *value = weir_op_is(constant, &weir_spirv_undef_op)
                               ? weir_spirv_null_attr(weir_op_context(store))
                               : weir_plain_constant(weir_op_result(constant, 0));
  if (!value || weir_facts_of(k->lowering, weir_result_type(constant)).has_logical_pointer)
    return NULL;
  weir_value *table = weir_create_variable(store, weir_result_type(constant));
  weir_map_put(k->lowering->arena, &k->lowering->table_of, weir_op_id(weir_value_op(table)), value);
  return table;
}

static void store_from_memory(keeper *k, weir_op *store) {
  weir_op *origin = origin_of(weir_op_operand(store, 1));
  if (!origin || !is_large(k, weir_operand_type(store, 1)) ||
      !weir_spirv_pointee(weir_operand_type(store, 0)) ||
      weir_is_table_pointer(weir_operand_type(store, 0)))
    return;
  if (constructs_from_members(origin) && k->lowering->access_count < WEIR_MAX_ACCESSES) {
    k->lowering->access_count += weir_op_operands(origin).count;
    store_members(k, store, weir_op_operands(origin));
  } else {
    weir_value *source = weir_op_is(origin, &weir_spirv_load_op)
                             ? memory_of_load(k, origin, store)
                             : memory_of_constant(k, origin, store);
    if (!source) return;
    weir_values operands = WEIR_VALUES(weir_op_operand(store, 0), source);
    with_memory_operands(weir_create_before(store, &weir_spirv_copy_memory_op, operands, NULL),
                         store);
  }
  weir_op_erase(store);
}

static void erase_unused(const keeper *k) {
  weir_op_vector ops = {0};
  weir_for_each_op_within (op, k->lowering->kernel) {
    bool may_go = weir_op_has_trait(op, WEIR_PURE) || weir_op_is(op, &weir_spirv_load_op);
    if (may_go && weir_op_results(op).count == 1 && weir_spirv_is_composite(weir_result_type(op)))
      weir_push(k->lowering->arena, &ops, op);
  }
  while (ops.count) {
    weir_op *op = weir_pop(&ops);
    if (!weir_value_first_use(weir_op_result(op, 0))) weir_op_erase(op);
  }
}

void weir_end_block_at(weir_op *op) {
  if (weir_simt_heads_a_loop(weir_op_block(op))) weir_simt_empty_header(weir_op_block(op));
  weir_block *rest = weir_block_split(weir_op_block(op), weir_op_next(op));
  weir_builder b = weir_builder_after(op);
  weir_llvm_br(&b, (weir_successor){.block = rest});
}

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

/// From the last copy to the first, so that no op moves twice.
static void end_blocks_at_copies(const keeper *k) {
  weir_op_vector copies = {0};
  weir_for_each_op_within (op, k->lowering->kernel) {
    const weir_type *content = weir_op_is(op, &weir_spirv_copy_memory_op)
                                   ? weir_spirv_pointee(weir_operand_type(op, 0))
                                   : NULL;
    if ((content && is_large(k, content)) || weir_op_is(op, &weir_spirv_copy_memory_sized_op) ||
        weir_op_is(op, &weir_spirv_group_async_copy_op))
      weir_push(k->lowering->arena, &copies, op);
  }
  while (copies.count) weir_end_block_at(weir_pop(&copies));
}

void weir_keep_large_values_in_memory(weir_lowering *lowering) {
  keeper k = {.lowering = lowering};
  weir_for_each_op_within (op, lowering->kernel) {
    if (weir_op_is(op, &weir_spirv_store_op)) weir_push(lowering->arena, &k.stores, op);
    else if (weir_op_is(op, &weir_spirv_composite_extract_op)) bypass_composite(&k, op);
  }
  while (k.stores.count) store_from_memory(&k, weir_pop(&k.stores));
  erase_unused(&k);
  end_blocks_at_copies(&k);
}
