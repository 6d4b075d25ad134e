// Writes the ops of a module other than its functions, in order, or earlier where one is needed.
#include "writer.h"

typedef enum progress { UNWRITTEN, WRITING_NOTES, WRITING_OPERANDS, WRITTEN } progress;

typedef struct symbol {
  uint32_t id;
  progress state;
} symbol;

static symbol *symbol_of(writer *w, const weir_op *op) {
  void **slot = weir_map_slot(w->arena, &w->symbols, WEIR_KEY(op));
  if (!*slot) *slot = weir_arena_copy(w->arena, &(symbol){new_id(w), UNWRITTEN}, 1, sizeof(symbol));
  return *slot;
}

uint32_t weir_writer_function_id(writer *w, const weir_op *function) {
  return symbol_of(w, function)->id;
}

static const weir_op *find_symbol(writer *w, const weir_attr *name) {
  const weir_op *op = weir_symbol_lookup(w->module, name);
  if (!op)
    weir_writer_fail(w, "refers to @%s, which is not in its module", weir_attr_string(name).at);
  return op;
}

static size_t begin_symbol(writer *w, uint32_t opcode, const weir_op *op, uint32_t id) {
  size_t start = weir_writer_begin(w, opcode);
  const weir_type *type = weir_attr_type(weir_op_attr(op, "type"));
  if (type) put(w, weir_writer_type_id(w, type));
  if (id) put(w, id);
  return start;
}

static void put_list(writer *w, const weir_op *op, const char *name) {
  weir_put_operands(w, weir_attr_elements(weir_op_attr(op, name)), (weir_spirv_slots){0});
}

static void put_enum_attr(writer *w, const weir_op *op, const char *name) {
  weir_put_operand(w, weir_op_attr(op, name));
}

// ---- Variables

/// Text may leave Block to be implied, as MLIR's does.
static void complete_buffer(writer *w, const weir_op *variable, const weir_type *pointer) {
  const weir_type *block = weir_spirv_interface_struct(pointer);
  if (!block || weir_op_attr(variable, NOT_BLOCK_ATTR)) return;
  weir_require_layout(w, block);
  if (weir_spirv_is_block(block) || weir_map_get(&w->added_blocks, WEIR_KEY(block))) return;
  weir_map_put(w->arena, &w->added_blocks, WEIR_KEY(block), w);
  write_instruction(w, DECORATIONS, OP(DECORATE), weir_writer_type_id(w, block),
                    WEIR_SPIRV_DECORATION_BLOCK);
}

static size_t begin_variable(writer *w, const weir_op *op, uint32_t id) {
  const weir_type *pointer = weir_attr_type(weir_op_attr(op, "type"));
  const weir_attr *data_type = weir_op_attr(op, "data_type");
  const weir_attr *initializer = weir_op_attr(op, "initializer");
  size_t start = begin_symbol(
      w, weir_spirv_pointee(pointer) ? OP(VARIABLE) : w->recent.untyped_variable, op, id);
  put(w, weir_spirv_pointer_storage_class(pointer));
  if (data_type) weir_put_operand(w, data_type);
  if (initializer) weir_put_operand(w, initializer);
  complete_buffer(w, op, pointer);
  return start;
}

// ---- Other declarations

static uint32_t opcode_of(const weir_op *op) {
  return (uint32_t)weir_attr_int(weir_op_attr(op, "opcode"));
}

static bool is_extended(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_declaration_op) && weir_spirv_is_extended(opcode_of(op));
}

static void put_extended_arguments(writer *w, const weir_op *op, weir_attrs arguments) {
  if (arguments.count < 2 || !weir_attr_is(arguments.at[0], &weir_string_attr_def))
    weir_writer_fail(w, "needs the name of a set and the number of an instruction");
  weir_spirv_set set = weir_spirv_set_find(weir_attr_string(arguments.at[0]));
  bool may_refer_forward = opcode_of(op) != OP(EXT_INST) || set == WEIR_SPIRV_SET_DEBUG_INFO ||
                           set == WEIR_SPIRV_SET_CL_DEBUG_INFO;
  put(w, weir_writer_import_id(w, weir_attr_string(arguments.at[0])));
  for (size_t i = 1; i < arguments.count; i++) {
    bool is_symbol = weir_attr_is(arguments.at[i], &weir_symbol_attr_def);
    const weir_op *target = is_symbol && may_refer_forward ? find_symbol(w, arguments.at[i]) : NULL;
    if (is_extended(target)) put(w, symbol_of(w, target)->id);
    else weir_put_operand(w, arguments.at[i]);
  }
}

static void put_arguments(writer *w, uint32_t opcode, weir_attrs arguments) {
  const char *fault = weir_spirv_declaration_fault(opcode);
  if (fault) weir_writer_fail(w, "holds Op%s, which %s", weir_spirv_opcode_name(opcode), fault);
  weir_spirv_slots slots =
      weir_spirv_instruction_slots(weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, opcode));
  if (!weir_spirv_operands_fit(slots, arguments))
    weir_writer_fail(w, "has other arguments than Op%s takes", weir_spirv_opcode_name(opcode));
  weir_put_operands(w, arguments, (weir_spirv_slots){0});
}

static size_t begin_declaration(writer *w, const weir_op *op, uint32_t id) {
  bool has_result = weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, opcode_of(op))->flags &
                    WEIR_SPIRV_HAS_RESULT_ID;
  if (id && !has_result)
    weir_writer_fail(w, "has a name, but Op%s has no result",
                     weir_spirv_opcode_name(opcode_of(op)));
  size_t start = begin_symbol(w, opcode_of(op), op, has_result && !id ? new_id(w) : id);
  weir_attrs arguments = weir_attr_elements(weir_op_attr(op, "arguments"));
  if (is_extended(op)) put_extended_arguments(w, op, arguments);
  else put_arguments(w, opcode_of(op), arguments);
  return start;
}

static section_kind section_of_declaration(const weir_op *op) {
  if (!weir_op_is(op, &weir_spirv_declaration_op)) return GLOBALS;
  switch (opcode_of(op)) {
  case OP(SOURCE):
  case OP(SOURCE_CONTINUED):
  case OP(SOURCE_EXTENSION): return SOURCES;
  case OP(MODULE_PROCESSED): return PROCESSES;
  case OP(SAMPLER_IMAGE_ADDRESSING_MODE_NV): return MEMORY_MODEL;
  default: return GLOBALS;
  }
}

static size_t begin_spec_constant(writer *w, const weir_op *op, uint32_t id) {
  if (weir_op_is(op, &weir_spirv_spec_constant_op)) {
    const weir_attr *value = weir_op_attr(op, "default_value");
    return weir_begin_scalar(w, true, id, value, weir_attr_type(value));
  }
  size_t start = 0;
  if (weir_op_is(op, &weir_spirv_spec_constant_composite_op)) {
    start = begin_symbol(w, OP(SPEC_CONSTANT_COMPOSITE), op, id);
    put_list(w, op, "constituents");
  } else if (weir_op_is(op, &weir_spirv_spec_constant_composite_replicate_ext_op)) {
    start = begin_symbol(w, OP(SPEC_CONSTANT_COMPOSITE_REPLICATE_EXT), op, id);
    weir_put_operand(w, weir_op_attr(op, "constituent"));
  } else if (weir_op_is(op, &weir_spirv_spec_constant_op_op)) {
    start = begin_symbol(w, OP(SPEC_CONSTANT_OP), op, id);
    put(w, opcode_of(op));
    put_list(w, op, "arguments");
  } else weir_writer_fail(w, "cannot be written outside a function in a SPIR-V binary");
  return start;
}

static void write_definition(writer *w, const weir_op *op, uint32_t id, section_kind into) {
  if (weir_op_is(op, &weir_spirv_global_constant_op)) {
    weir_write_distinct_constant(w, id, weir_op_attr(op, "value"), weir_spirv_symbol_type(op));
    return;
  }
  size_t start = weir_op_is(op, &weir_spirv_global_variable_op) ? begin_variable(w, op, id)
                 : weir_op_is(op, &weir_spirv_declaration_op)   ? begin_declaration(w, op, id)
                                                                : begin_spec_constant(w, op, id);
  if (into == GLOBALS) weir_write_line(w, into, weir_op_location(op));
  weir_writer_finish(w, start, into);
}

/// Ids among its decorations come first, as SPIR-V wants them ahead of their target.
static uint32_t define_symbol(writer *w, const weir_op *op, section_kind into) {
  symbol *defined = symbol_of(w, op);
  if (defined->state == WRITING_OPERANDS) weir_writer_fail(w, "is defined in terms of itself");
  if (defined->state != UNWRITTEN) return defined->id;
  const weir_op *user = w->op;
  weir_writer_descend(w);
  w->op = op;
  defined->state = WRITING_NOTES;
  weir_write_op_notes(w, defined->id, op);
  defined->state = WRITING_OPERANDS;
  write_definition(w, op, defined->id, into);
  defined->state = WRITTEN;
  w->op = user;
  ascend(w);
  return defined->id;
}

uint32_t weir_writer_symbol_id(writer *w, const weir_attr *name) {
  const weir_op *op = find_symbol(w, name);
  return weir_op_is(op, &weir_spirv_func_op) ? symbol_of(w, op)->id : define_symbol(w, op, GLOBALS);
}

// ---- Entry points

static void write_entry_point(writer *w, const weir_op *op) {
  const weir_attr *function = weir_op_attr(op, "fn"), *name = weir_op_attr(op, "name");
  size_t start = weir_writer_begin(w, OP(ENTRY_POINT));
  put_enum_attr(w, op, "execution_model");
  weir_put_operand(w, function);
  weir_put_string(w, weir_attr_string(name ? name : function));
  put_list(w, op, "interface");
  weir_writer_finish(w, start, ENTRY_POINTS);
}

/// The verifier accepts any numbers, as MLIR's does.
static void check_mode_values(writer *w, const weir_op *op) {
  const weir_attr *values = weir_op_attr(op, "values");
  size_t count = weir_attr_elements(values).count;
  const weir_attr **words = WEIR_NEW(w->arena, const weir_attr *, count);
  for (size_t i = 0; i < count; i++)
    words[i] = weir_spirv_literal_attr(w->ctx, weir_spirv_word_at(values, i));
  const weir_spirv_enumerant *mode = weir_spirv_enumerant_find(
      &weir_spirv_execution_mode_attr_def, weir_spirv_execution_mode_execution_mode(op));
  if (!mode ||
      !weir_spirv_operands_fit(weir_spirv_enumerant_parameters(mode), (weir_attrs){words, count}))
    weir_writer_fail(w, "has other values than its mode takes");
}

static void write_execution_mode(writer *w, const weir_op *op, bool takes_ids) {
  if (!takes_ids) check_mode_values(w, op);
  size_t start = weir_writer_begin(w, takes_ids ? OP(EXECUTION_MODE_ID) : OP(EXECUTION_MODE));
  weir_put_operand(w, weir_op_attr(op, "fn"));
  put_enum_attr(w, op, "execution_mode");
  if (takes_ids) put_list(w, op, "values");
  else weir_put_word_list(w, weir_op_attr(op, "values"));
  weir_writer_finish(w, start, EXECUTION_MODES);
}

void weir_write_declaration(writer *w, const weir_op *op) {
  // An extended instruction may name the functions before it, so it stays after them.
  bool follows_function = is_extended(op) && w->code.count;
  if (weir_op_is(op, &weir_spirv_entry_point_op)) write_entry_point(w, op);
  else if (weir_op_is(op, &weir_spirv_execution_mode_op)) write_execution_mode(w, op, false);
  else if (weir_op_is(op, &weir_spirv_execution_mode_id_op)) write_execution_mode(w, op, true);
  else if (weir_symbol_name(op)) define_symbol(w, op, follows_function ? FUNCTIONS : GLOBALS);
  else write_definition(w, op, 0, section_of_declaration(op));
}
