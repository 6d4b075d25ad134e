// Writes a function: its header, its variables and its blocks.
#include "writer.h"
#include <weir/internal/spirv_semantics.h>

static void write_parameters(writer *w, const weir_op *function, section_kind into) {
  weir_types inputs = weir_function_inputs(weir_spirv_symbol_type(function));
  weir_attrs all_attrs = weir_attr_elements(weir_op_attr(function, "arg_attrs"));
  const weir_block *entry = weir_op_body(function);
  for (size_t i = 0; i < inputs.count; i++) {
    uint32_t type = weir_writer_type_id(w, inputs.at[i]);
    uint32_t id = entry ? weir_writer_define(w, weir_block_arg(entry, i)) : new_id(w);
    write_instruction(w, into, OP(FUNCTION_PARAMETER), type, id);
    if (i < all_attrs.count)
      weir_write_notes(w, id, WHOLE, weir_spirv_parameter_name(all_attrs.at[i]),
                       weir_spirv_parameter_decorations(all_attrs.at[i]));
  }
}

static void write_header(writer *w, const weir_op *function, section_kind into) {
  const weir_type *type = weir_spirv_symbol_type(function);
  weir_types results = weir_function_results(type);
  uint32_t id = weir_writer_function_id(w, function), type_id = weir_writer_type_id(w, type);
  weir_write_op_notes(w, id, function);
  weir_write_line(w, into, weir_op_location(function));
  size_t start = weir_writer_begin(w, OP(FUNCTION));
  put(w, weir_writer_type_id(w, results.count ? results.at[0] : weir_none_type(w->ctx)));
  put(w, id);
  weir_put_operand(w, weir_op_attr(function, "function_control"));
  put(w, type_id);
  weir_writer_finish(w, start, into);
  write_parameters(w, function, into);
}

static bool is_branch(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_branch_op) || weir_op_is(op, &weir_spirv_switch_op) ||
         weir_op_is(op, &weir_spirv_branch_conditional_op);
}

static void write_block(writer *w, const weir_block *block, section_kind label_section) {
  uint32_t label = plan_of(w, block)->label;
  const weir_op *terminator = w->op = weir_block_last_op(block);
  write_instruction(w, label_section, OP(LABEL), label);
  if (weir_op_extra_attrs(terminator))
    weir_write_notes(w, label, WHOLE, weir_attr_string(weir_op_attr(terminator, "block_name")),
                     weir_spirv_op_decorations(terminator));
  weir_write_phis(w, block);
  weir_for_each_op (op, block) {
    w->op = op;
    if (op == terminator && is_branch(op)) weir_write_branch(w, op);
    else weir_write_op(w, op);
  }
  w->sections[BODY].line = (weir_location){0};
}

static void move_to_code(writer *w, section_kind from) {
  word_vector *words = &w->sections[from].words;
  if (!words->count) return;
  weir_push(w->arena, &w->code,
            (weir_string){weir_arena_copy(w->arena, words->at, words->count, sizeof(uint32_t)),
                          words->count * sizeof(uint32_t)});
  words->count = 0;
}

static void add_to_order(writer *w, weir_block *block) {
  w->plans[weir_block_id(block)] = WEIR_NEW(w->function_arena, block_plan, 1);
  weir_push(w->function_arena, &w->order, block);
}

static bool is_branched_to_so_far(const writer *w, const weir_block *block) {
  weir_for_each_edge (edge, block) {
    const block_plan *source = plan_of(w, weir_op_block(weir_edge_op(edge)));
    if (source && source->may_run) return true;
  }
  return false;
}

static bool uses_later_value(const writer *w, const weir_block *block) {
  weir_for_each_op (op, block) {
    weir_values operands = weir_op_operands(op);
    for (size_t i = 0; i < operands.count; i++) {
      const weir_block *home = weir_value_block(operands.at[i]);
      if (home != block && !plan_of(w, home)) return true;
    }
  }
  return false;
}

/// Blocks come in their structured order, and those that nothing reaches come last, as they stand.
/// Dominance does not hold in a merge block or continue target that never runs, so one that uses a
/// value from further on is among the last too.
static void order_blocks(writer *w, const weir_op *function, weir_block_vector structured) {
  w->order = (weir_block_vector){0};
  for (size_t i = 0; i < structured.count; i++) {
    bool may_run = i == 0 || is_branched_to_so_far(w, structured.at[i]);
    if (!may_run && uses_later_value(w, structured.at[i])) continue;
    add_to_order(w, structured.at[i]);
    plan_of(w, structured.at[i])->may_run = may_run;
  }
  weir_for_each_block (block, weir_op_region(function, 0)) {
    if (!plan_of(w, block)) add_to_order(w, block);
  }
}

static void write_body(writer *w, const weir_op *function) {
  // Values come first: that walk goes through memory in order, and so fills the cache quickest.
  bool is_shader = weir_writer_has_capability(w, WEIR_SPIRV_CAPABILITY_SHADER);
  if (is_shader && weir_spirv_check_values(function)) longjmp(w->on_fault, 1);
  weir_constructs structure = weir_spirv_find_structure(w->function_arena, function);
  if (is_shader && weir_spirv_check_structure(w->function_arena, &structure))
    longjmp(w->on_fault, 1);
  order_blocks(w, function, structure.blocks);
  weir_plan_blocks(w);
  // The function's OpLine reaches into its first block.
  weir_location line = w->sections[FUNCTIONS].line;
  w->sections[VARIABLES].line = w->sections[BODY].line = line;
  for (size_t i = 0; i < w->order.count; i++) write_block(w, w->order.at[i], i ? BODY : FUNCTIONS);
  weir_write_line(w, VARIABLES, line);
  move_to_code(w, FUNCTIONS);
  move_to_code(w, VARIABLES);
  move_to_code(w, BODY);
  w->sections[FUNCTIONS].line = (weir_location){0};
  weir_arena_reset(w->function_arena);
}

void weir_write_function(writer *w, const weir_op *function) {
  if (weir_op_attr(function, "spirv.entry_point_abi"))
    weir_writer_fail(w, "is not yet an entry point; run --spirv-lower-abi-attrs");
  section_kind into = weir_op_body(function) ? FUNCTIONS : PROTOTYPES;
  write_header(w, function, into);
  if (into == FUNCTIONS) write_body(w, function);
  weir_write_words(w, into, OP(FUNCTION_END), NULL, 0);
}
