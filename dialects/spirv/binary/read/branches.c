// Reads branches, with their merge instructions, and turns phis into the arguments that they pass.
#include "reader.h"
#include <weir/internal/spirv_constructs.h>

static uint64_t edge_key(const weir_block *target, uint32_t source_label) {
  return (uint64_t)weir_block_id(target) << 32 | source_label;
}

void weir_read_phi_sources(reader *r, cursor phi, size_t arg_index, weir_map *edge_args) {
  while (has_more(&phi)) {
    weir_value *value = weir_reader_value(r, &phi, read_word(r, &phi));
    uint32_t source = read_word(r, &phi);
    weir_reader_block(r, &phi, source);
    void **slot = weir_map_slot(r->function_arena, edge_args, edge_key(r->function.block, source));
    if (!*slot) *slot = WEIR_NEW(r->function_arena, weir_value_vector, 1);
    weir_value_vector *args = *slot;
    // A translator may repeat a pair for each of a switch's edges.
    if (args->count == arg_index + 1 && args->at[arg_index] == value) continue;
    if (args->count != arg_index)
      weir_reader_refuse(r, &phi, "and the other phis of its block need one value each for %s",
                         weir_reader_id_text(r, source));
    weir_push(r->function_arena, args, value);
  }
}

typedef struct branch_reader {
  reader *r;
  cursor c;
  uint32_t label;
  const weir_map *edge_args;
  WEIR_VECTOR(weir_successor) successors;
} branch_reader;

static void read_successor(branch_reader *b) {
  uint32_t target = read_word(b->r, &b->c);
  weir_block *block = weir_reader_block(b->r, &b->c, target);
  if (block == weir_region_entry(b->r->function.body))
    weir_reader_refuse(b->r, &b->c, "branches to the first block of its function");
  const weir_value_vector *args = weir_map_get(b->edge_args, edge_key(block, b->label));
  weir_successor successor = {block, args ? WEIR_AS(weir_values, *args) : WEIR_NO_VALUES};
  if (successor.args.count != weir_block_args(block).count)
    weir_reader_refuse(b->r, &b->c, "goes to %s, where an OpPhi has no value for %s",
                       weir_reader_id_text(b->r, target), weir_reader_id_text(b->r, b->label));
  weir_reader_grow(b->r, &b->c, successor.args.count, "passing phis on each edge");
  weir_push(b->r->function_arena, &b->successors, successor);
}

/// NULL if it has only a default.
static const weir_attr *read_cases(branch_reader *b, const weir_type *type) {
  if (!weir_is_integer(type) || weir_is_bool(type))
    weir_reader_refuse(b->r, &b->c, "needs an integer selector, not %s", weir_type_text(type));
  weir_int_vector literals = {0};
  while (has_more(&b->c)) {
    weir_push(b->r->function_arena, &literals, weir_read_number(b->r, &b->c, type));
    read_successor(b);
  }
  if (!literals.count) return NULL;
  return weir_bits_attr(weir_vector_type(type, literals.count), WEIR_AS(weir_ints, literals));
}

static void read_merge(reader *r, cursor c, uint32_t branch_opcode, weir_op *op) {
  bool is_loop = c.opcode == OP(LOOP_MERGE);
  if (branch_opcode == (is_loop ? OP(SWITCH) : OP(BRANCH)))
    weir_reader_refuse(r, &c, "cannot precede Op%s", weir_spirv_opcode_name(branch_opcode));
  weir_op_set_reference(op, WEIR_MERGE_FIELD, weir_reader_block(r, &c, read_word(r, &c)));
  if (is_loop)
    weir_op_set_reference(op, WEIR_CONTINUE_FIELD, weir_reader_block(r, &c, read_word(r, &c)));
  const weir_attr *control = weir_read_enumerant(
      r, &c, is_loop ? &weir_spirv_loop_control_attr_def : &weir_spirv_selection_control_attr_def);
  if (weir_attr_int(control))
    weir_op_set_attr(op, is_loop ? "loop_control" : "selection_control", control);
  if (is_loop && has_more(&c))
    weir_op_set_attr(op, "loop_parameters", weir_read_remaining_words(r, &c));
  expect_end(r, &c);
}

static const weir_op_def *branch_def(uint32_t opcode) {
  if (opcode == OP(BRANCH)) return &weir_spirv_branch_op;
  return opcode == OP(SWITCH) ? &weir_spirv_switch_op : &weir_spirv_branch_conditional_op;
}

weir_op *weir_read_branch(reader *r, const pending_branch *pending, const weir_map *edge_args) {
  branch_reader b = {
      r, weir_read_instruction_at(r, pending->branch), pending->label, edge_args, {0}};
  uint32_t opcode = b.c.opcode;
  weir_value *chooser =
      opcode == OP(BRANCH) ? NULL : weir_reader_value(r, &b.c, read_word(r, &b.c));
  read_successor(&b);
  if (opcode == OP(BRANCH_CONDITIONAL)) read_successor(&b);
  const weir_attr *literals =
      opcode == OP(SWITCH) ? read_cases(&b, weir_value_type(chooser)) : NULL;
  weir_op_spec spec = {.def = branch_def(opcode),
                       .operands = {&chooser, chooser != NULL},
                       .successors = WEIR_AS(weir_successors, b.successors)};
  weir_op *op = weir_op_create(&spec, pending->location, *local_slot(r, pending->label), NULL);
  if (literals) weir_op_set_attr(op, "literals", literals);
  if (opcode == OP(BRANCH_CONDITIONAL) && has_more(&b.c))
    weir_op_set_attr(op, "branch_weights", weir_read_remaining_words(r, &b.c));
  expect_end(r, &b.c);
  if (pending->merge) read_merge(r, weir_read_instruction_at(r, pending->merge), opcode, op);
  return op;
}
