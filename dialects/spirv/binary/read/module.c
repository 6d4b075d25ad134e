// Reads a module from its first instruction to its last.
#include "reader.h"

enum { GROWTH_FACTOR = 4, GROWTH_ALLOWANCE = 1 << 20 };

typedef struct preamble {
  weir_int_vector capabilities;
  weir_attr_vector extensions;
  weir_map seen;
  const weir_attr *addressing_model, *memory_model;
  word_vector entry_points; ///< With execution modes. They follow the functions, as in MLIR.
} preamble;

static bool is_new(reader *r, preamble *p, const weir_attr *attr) {
  void **seen = weir_map_slot(r->arena, &p->seen, WEIR_KEY(attr));
  bool was_absent = !*seen;
  *seen = p;
  return was_absent;
}

static void read_capability(reader *r, cursor *c, preamble *p) {
  const weir_attr *capability = weir_read_enumerant(r, c, &weir_spirv_capability_attr_def);
  r->is_kernel |= weir_attr_int(capability) == WEIR_SPIRV_CAPABILITY_KERNEL;
  if (is_new(r, p, capability)) weir_push(r->arena, &p->capabilities, weir_attr_int(capability));
}

static void read_extension(reader *r, cursor *c, preamble *p) {
  const weir_attr *extension = weir_string_attr(r->ctx, weir_read_string(r, c));
  if (is_new(r, p, extension)) weir_push(r->arena, &p->extensions, extension);
}

static void read_memory_model(reader *r, cursor *c, preamble *p) {
  if (p->memory_model) weir_reader_refuse(r, c, "appears a second time");
  p->addressing_model = weir_read_enumerant(r, c, &weir_spirv_addressing_model_attr_def);
  p->memory_model = weir_read_enumerant(r, c, &weir_spirv_memory_model_attr_def);
}

static void read_forward_pointer(reader *r, cursor *c) {
  uint32_t id = read_id(r, c);
  weir_read_enumerant(r, c, &weir_spirv_storage_class_attr_def);
  if (!(definition_of(r, id).grammar->flags & WEIR_SPIRV_DECLARES_TYPE))
    weir_reader_refuse(r, c, "takes %s for a pointer type, which it is not",
                       weir_reader_id_text(r, id));
  global_of(r, c, id)->is_forward_pointer = true;
}

static bool read_preamble(reader *r, cursor *c, preamble *p) {
  switch (c->opcode) {
  case OP(CAPABILITY): read_capability(r, c, p); break;
  case OP(EXTENSION): read_extension(r, c, p); break;
  case OP(MEMORY_MODEL): read_memory_model(r, c, p); break;
  case OP(TYPE_FORWARD_POINTER): read_forward_pointer(r, c); break;
  case OP(DECORATION_GROUP): break;
  case OP(ENTRY_POINT):
  case OP(EXECUTION_MODE):
  case OP(EXECUTION_MODE_ID): weir_push(r->arena, &p->entry_points, c->start); return true;
  default: return weir_reader_is_annotation(r, c->opcode);
  }
  expect_end(r, c);
  return true;
}

WEIR_OUT_OF_LINE static void read_line(reader *r, cursor *c) {
  uint32_t file = read_id(r, c), line = read_word(r, c), column = read_word(r, c);
  if (defining_opcode(r, file) != OP(STRING))
    weir_reader_refuse(r, c, "takes %s for a file name, which is no OpString",
                       weir_reader_id_text(r, file));
  weir_string name = weir_attr_params(weir_reader_operand_attr(r, c, file))->text;
  r->line = weir_file_location(r->ctx, name, line, column);
}

bool weir_read_marker(reader *r, cursor *c) {
  if (c->opcode == OP(LINE)) read_line(r, c);
  else if (c->opcode == OP(NO_LINE)) r->line = (weir_location){0};
  else if (c->opcode != OP(NOP)) return false;
  expect_end(r, c);
  return true;
}

static void read_instructions(reader *r, preamble *p) {
  for (uint32_t position = HEADER_WORDS; position < r->word_count;) {
    cursor c = weir_read_instruction_at(r, position);
    position = c.end;
    if (c.opcode == OP(FUNCTION)) position = weir_read_function(r, &c);
    else if (!read_preamble(r, &c, p) && !weir_read_marker(r, &c)) weir_read_declaration(r, &c);
  }
  r->line = (weir_location){0};
  for (size_t i = 0; i < p->entry_points.count; i++) {
    cursor c = weir_read_instruction_at(r, p->entry_points.at[i]);
    weir_read_declaration(r, &c);
  }
}

static void read_module(reader *r) {
  weir_reader_index(r);
  r->growth_budget = (uint64_t)r->word_count * GROWTH_FACTOR + GROWTH_ALLOWANCE;
  weir_location start = weir_reader_offset(r, 0);
  r->module = weir_module_create(r->ctx, start);
  if (!r->module) longjmp(r->on_fault, 1);
  weir_op *op = weir_op_create(&(weir_op_spec){.def = &weir_spirv_module_op, .region_count = 1},
                               start, weir_op_body(weir_module_op(r->module)), NULL);
  r->module_body = weir_block_create(weir_op_region(op, 0), NULL);

  preamble p = {0};
  read_instructions(r, &p);
  if (!p.memory_model)
    weir_reader_fail(r, r->word_count, "the file is truncated, or has no OpMemoryModel");
  weir_spirv_vce vce = {r->words[VERSION_WORD], WEIR_AS(weir_ints, p.capabilities),
                        WEIR_AS(weir_attrs, p.extensions)};
  weir_op_set_attr(op, "addressing_model", p.addressing_model);
  weir_op_set_attr(op, "memory_model", p.memory_model);
  weir_op_set_attr(op, "vce_triple", weir_spirv_vce_attr(r->ctx, vce));
  weir_op_set_attr(op, NAMES_ATTR, weir_read_loose_names(r));
}

static bool try_to_read(reader *r) {
  if (setjmp(r->on_fault)) return false;
  read_module(r);
  return true;
}

static weir_location source_line(const reader *r, weir_location location) {
  const weir_location *line = weir_map_get(&r->deferred_lines, location.bits);
  return line ? *line : location;
}

static void apply_deferred_lines(const reader *r) {
  weir_for_each_op_within (op, weir_module_op(r->module)) {
    weir_op_set_location(op, source_line(r, weir_op_location(op)));
    if (!weir_op_has_trait(op, WEIR_TERMINATOR)) continue;
    weir_values phis = weir_block_args(weir_op_block(op));
    for (size_t i = 0; i < phis.count; i++)
      weir_block_arg_set_location(phis.at[i], source_line(r, weir_value_location(phis.at[i])));
  }
}

static weir_status read_and_verify(void *data) {
  reader *r = data;
  if (weir_context_add_dialect(r->ctx, &weir_spirv_dialect)) return WEIR_FAILED;
  if (!r->origin) r->file_start = weir_binary_location(r->ctx, r->name, 0);
  r->arena = weir_arena_create(r->ctx);
  r->function_arena = weir_arena_create(r->ctx);
  bool is_read = try_to_read(r);
  weir_arena_destroy(r->function_arena);
  bool is_valid = is_read && weir_verify(weir_module_op(r->module)) == WEIR_OK;
  if (is_valid && r->deferred_lines.count) apply_deferred_lines(r);
  weir_arena_destroy(r->arena);
  if (is_valid) return WEIR_OK;
  weir_module_destroy(r->module);
  return WEIR_FAILED;
}

weir_module *weir_spirv_read_words(weir_context *ctx, weir_string name, weir_string bytes,
                                   const assembly_origin *origin) {
  reader r = {.ctx = ctx,
              .name = name,
              .bytes = bytes,
              .origin = origin,
              .recent = weir_spirv_recent_opcodes()};
  return weir_protect(ctx, read_and_verify, &r) == WEIR_OK ? r.module : NULL;
}

weir_module *weir_spirv_read(weir_context *ctx, weir_string name, weir_string bytes) {
  return weir_spirv_read_words(ctx, name, bytes, NULL);
}
