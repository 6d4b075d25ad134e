// Pointers as data: null, selected, and inside composites, where their parts are one struct.
#include "lowering.h"

static bool gives_pointer(const weir_match *m) { return !weir_converted_result_type(m); }

static bool takes_pointer(const weir_match *m) {
  return weir_converted_operands(m).count != m->operands.count;
}

static weir_value *packed_operand(weir_builder *b, const weir_match *m, size_t index) {
  return weir_pack(b, weir_packed_type(m, weir_operand_type(m->op, index)),
                   weir_converted_operand(m, index));
}

static weir_status replace_with_packed(weir_builder *b, const weir_match *m, weir_value *packed) {
  weir_values parts = weir_unpack(b, m, weir_result_type(m->op), packed);
  return weir_replace_with_many(b, m->op, &parts);
}

/// The path of a CompositeExtract or a CompositeInsert.
static weir_ints position(const weir_match *m) {
  const weir_attr *indices = weir_op_attr(m->op, "indices");
  size_t count = weir_attr_elements(indices).count;
  int64_t *steps = WEIR_NEW(weir_match_arena(m), int64_t, count);
  for (size_t i = 0; i < count; i++) steps[i] = weir_spirv_word_at(indices, i);
  return (weir_ints){steps, count};
}

/// A null pointer has no bytes, so every checked access through it is out of range.
static weir_status lower_null(weir_builder *b, const weir_match *m) {
  if (!gives_pointer(m)) return weir_no_match(b, "it is not a pointer");
  const weir_type *packed = weir_packed_type(m, weir_result_type(m->op));
  return replace_with_packed(b, m, weir_llvm_zero(b, packed));
}

static weir_status lower_select(weir_builder *b, const weir_match *m) {
  if (!gives_pointer(m)) return weir_no_match(b, "it does not select a pointer");
  weir_values if_true = weir_converted_operand(m, 1), if_false = weir_converted_operand(m, 2);
  weir_value *parts[3];
  for (size_t i = 0; i < if_true.count; i++)
    parts[i] = if_true.at[i] == if_false.at[i]
                   ? if_true.at[i]
                   : weir_llvm_select(b, m->operands.at[0], if_true.at[i], if_false.at[i]);
  return weir_replace_with_many(b, m->op, &(weir_values){parts, if_true.count});
}

static weir_status lower_extract(weir_builder *b, const weir_match *m) {
  if (!gives_pointer(m) || takes_pointer(m)) return weir_no_match(b, "it extracts no pointer");
  return replace_with_packed(b, m, weir_llvm_extractvalue(b, m->operands.at[0], position(m)));
}

static weir_status lower_insert(weir_builder *b, const weir_match *m) {
  if (!takes_pointer(m) || gives_pointer(m)) return weir_no_match(b, "it inserts no pointer");
  weir_value *member = packed_operand(b, m, 0);
  return weir_replace(b, m->op, weir_llvm_insertvalue(b, m->operands.at[1], member, position(m)));
}

static weir_status lower_construct(weir_builder *b, const weir_match *m) {
  if (!takes_pointer(m)) return weir_no_match(b, "no constituent is a pointer");
  weir_value **members = WEIR_NEW(weir_match_arena(m), weir_value *, m->operands.count);
  for (size_t i = 0; i < m->operands.count; i++) members[i] = packed_operand(b, m, i);
  weir_values all = {members, m->operands.count};
  return weir_replace(b, m->op, weir_llvm_compose(b, weir_converted_result_type(m), all));
}

const weir_patterns weir_pointer_value_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_constant_op, .rewrite = lower_null},
                  {.root = &weir_spirv_undef_op, .rewrite = lower_null},
                  {.root = &weir_spirv_select_op, .rewrite = lower_select},
                  {.root = &weir_spirv_composite_extract_op, .rewrite = lower_extract},
                  {.root = &weir_spirv_composite_insert_op, .rewrite = lower_insert},
                  {.root = &weir_spirv_composite_construct_op, .rewrite = lower_construct});
