// Reads a function into flat blocks, in the file's order. Branches are made last, when every block
// exists and every phi's values are known.
#include "reader.h"

typedef struct pending_phi {
  uint32_t position;
  weir_value *arg;
} pending_phi;

typedef struct body_reader {
  reader *r;
  uint32_t label, merge; ///< The current block's id, and the position of its merge instruction.
  weir_types inputs;
  word_vector parameters, early_markers;
  WEIR_VECTOR(pending_phi) phis;
  WEIR_VECTOR(pending_branch) branches;
} body_reader;

static void read_parameter(body_reader *b, const cursor *c) {
  reader *r = b->r;
  size_t index = b->parameters.count;
  if (weir_region_entry(r->function.body)) weir_reader_refuse(r, c, "follows an OpLabel");
  if (index >= b->inputs.count || weir_reader_type(r, c, c->type_id) != b->inputs.at[index])
    weir_reader_refuse(r, c, "does not match the function's type");
  expect_end(r, c);
  weir_push(r->function_arena, &b->parameters, c->result_id);
}

static void read_label(body_reader *b, const cursor *c) {
  reader *r = b->r;
  if (r->function.block) weir_reader_refuse(r, c, "follows a block that has no terminator");
  expect_end(r, c);
  bool is_entry = !weir_region_entry(r->function.body);
  r->function.block = *local_slot(r, c->result_id) = weir_block_create(r->function.body, NULL);
  b->label = c->result_id;
  for (size_t i = 0; is_entry && i < b->parameters.count; i++) {
    uint32_t id = b->parameters.at[i];
    weir_location location = weir_reader_offset(r, position_of(r, id));
    weir_reader_define(r, id, weir_block_add_arg(r->function.block, b->inputs.at[i], location));
  }
  for (size_t i = 0; i < b->early_markers.count; i++) {
    cursor marker = weir_read_instruction_at(r, b->early_markers.at[i]);
    weir_read_instruction(r, &marker);
  }
  b->early_markers.count = 0;
}

/// Debug scopes and lines may lie between blocks. They speak of the block that follows, if any.
static void read_between_blocks(body_reader *b, cursor *c) {
  reader *r = b->r;
  if (c->opcode != OP(EXT_INST) ||
      !strstr(weir_read_extended_instruction(r, c).set_name.at, "DebugInfo"))
    weir_reader_refuse(r, c, "is outside any block");
  weir_push(r->function_arena, &b->early_markers, c->start);
}

/// A block argument has no attributes, so a copy of it carries the phi's name and decorations.
static weir_value *annotated_copy(reader *r, const cursor *c, weir_value *arg) {
  weir_op_spec spec = {.def = &weir_spirv_copy_object_op,
                       .operands = WEIR_VALUES(arg),
                       .results = WEIR_TYPES(weir_value_type(arg))};
  weir_op *copy = weir_op_create(&spec, weir_reader_location(r, c), r->function.block, NULL);
  weir_op_set_attr(copy, "phi", weir_unit_attr(r->ctx));
  weir_reader_annotate(r, copy, c->result_id);
  return weir_op_result(copy, 0);
}

static void read_phi(body_reader *b, const cursor *c) {
  reader *r = b->r;
  if (r->function.block == weir_region_entry(r->function.body))
    weir_reader_refuse(r, c, "is in the first block of its function");
  weir_value *arg = weir_block_add_arg(r->function.block, weir_reader_value_type(r, c, c->type_id),
                                       weir_reader_location(r, c));
  weir_push(r->function_arena, &b->phis, (pending_phi){c->start, arg});
  weir_reader_define(r, c->result_id,
                     r->ids[c->result_id].is_annotated ? annotated_copy(r, c, arg) : arg);
}

static void end_block(body_reader *b) {
  b->r->function.block = NULL;
  b->r->line = (weir_location){0};
  b->merge = 0;
}

/// LLVM's translator repeats merge instructions and puts them early. In a kernel they are only
/// hints.
static void drop_misplaced_merge(body_reader *b, const cursor *c) {
  reader *r = b->r;
  if (!r->is_kernel) weir_reader_refuse(r, c, "follows a merge instruction, as only a branch may");
  weir_report(r->ctx, WEIR_WARNING, weir_reader_offset(r, b->merge),
              "this merge instruction is not followed by a branch, and is dropped");
  b->merge = 0;
}

static void read_in_block(body_reader *b, cursor *c) {
  reader *r = b->r;
  if (c->opcode == OP(BRANCH) || c->opcode == OP(BRANCH_CONDITIONAL) || c->opcode == OP(SWITCH)) {
    weir_push(r->function_arena, &b->branches,
              (pending_branch){b->label, c->start, b->merge, weir_reader_location(r, c)});
    end_block(b);
    return;
  }
  if (b->merge) drop_misplaced_merge(b, c);
  if (c->opcode == OP(LOOP_MERGE) || c->opcode == OP(SELECTION_MERGE)) b->merge = c->start;
  else if (c->opcode == OP(PHI)) read_phi(b, c);
  else {
    weir_op *op = weir_read_instruction(r, c);
    if (!weir_op_has_trait(op, WEIR_TERMINATOR)) return;
    weir_reader_annotate(r, op, b->label);
    end_block(b);
  }
}

static void read_body(body_reader *b, uint32_t position) {
  reader *r = b->r;
  for (;;) {
    cursor c = weir_read_instruction_at(r, position);
    position = c.end;
    if (c.opcode == OP(FUNCTION_END)) {
      if (r->function.block) weir_reader_refuse(r, &c, "follows a block that has no terminator");
      expect_end(r, &c);
      return;
    }
    if (c.opcode == OP(LABEL)) read_label(b, &c);
    else if (c.opcode == OP(FUNCTION_PARAMETER)) read_parameter(b, &c);
    else if (weir_read_marker(r, &c)) continue;
    else if (r->function.block) read_in_block(b, &c);
    else read_between_blocks(b, &c);
  }
}

static void connect_blocks(body_reader *b) {
  reader *r = b->r;
  weir_map edge_args = {0};
  for (size_t i = 0; i < b->phis.count; i++) {
    r->function.block = weir_value_block(b->phis.at[i].arg);
    weir_read_phi_sources(r, weir_read_instruction_at(r, b->phis.at[i].position),
                          weir_value_index(b->phis.at[i].arg), &edge_args);
  }
  for (size_t i = 0; i < b->branches.count; i++)
    weir_reader_annotate(r, weir_read_branch(r, &b->branches.at[i], &edge_args),
                         b->branches.at[i].label);
}

static void annotate_parameters(body_reader *b, weir_op *function) {
  reader *r = b->r;
  size_t count = b->parameters.count;
  const weir_attr **attrs = WEIR_NEW(r->function_arena, const weir_attr *, count);
  bool has_any = false;
  for (size_t i = 0; i < count; i++) {
    notes found = weir_read_notes(r, b->parameters.at[i]);
    bool has_notes = found.name.count || found.decorations.count;
    has_any |= has_notes;
    attrs[i] = has_notes ? weir_spirv_parameter_attrs(r->ctx, found.name,
                                                      WEIR_AS(weir_attrs, found.decorations))
                         : weir_dictionary_attr(r->ctx, NULL, 0);
  }
  if (has_any)
    weir_op_set_attr(function, "arg_attrs", weir_array_attr(r->ctx, (weir_attrs){attrs, count}));
}

static const weir_type *read_signature(reader *r, cursor *c) {
  const weir_type *type = weir_reader_type(r, c, read_id(r, c));
  expect_end(r, c);
  if (!weir_type_is(type, &weir_function_type_def))
    weir_reader_refuse(r, c, "needs a function type");
  weir_types results = weir_function_results(type);
  if (weir_reader_type(r, c, c->type_id) !=
      (results.count ? results.at[0] : weir_none_type(r->ctx)))
    weir_reader_refuse(r, c, "has a result type that its function type does not return");
  return type;
}

uint32_t weir_read_function(reader *r, cursor *c) {
  const weir_attr *control = weir_read_enumerant(r, c, &weir_spirv_function_control_attr_def);
  const weir_type *type = read_signature(r, c);
  weir_op *function =
      weir_reader_declare(r, c, &weir_spirv_func_op,
                          WEIR_ATTRS(weir_type_attr(type), weir_reader_symbol_name(r, c), control));
  uint32_t end = r->function_ends.at[r->functions_read++];
  r->function =
      (function_reader){.start = c->start, .end = end, .body = weir_op_region(function, 0)};
  r->function.locals = WEIR_NEW(r->function_arena, void *, (end - c->start) / 2);
  body_reader b = {.r = r, .inputs = weir_function_inputs(type)};
  read_body(&b, c->end);
  if (b.parameters.count != b.inputs.count)
    weir_reader_refuse(r, c, "has %zu parameters, but its type has %zu", b.parameters.count,
                       b.inputs.count);
  connect_blocks(&b);
  annotate_parameters(&b, function);
  r->function = (function_reader){0};
  r->line = (weir_location){0};
  weir_arena_reset(r->function_arena);
  return end;
}
