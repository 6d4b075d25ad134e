// Writes a module into its sections, and hands them to the sink once all is known to be well.
#include "writer.h"

enum { UNREGISTERED_GENERATOR = 0 };

static void write_preamble(writer *w) {
  const weir_attr *triple = weir_op_attr(w->module, "vce_triple");
  if (!triple)
    weir_writer_fail(w, "must have a 'vce_triple' attribute to be written; add "
                        "`requires #spirv.vce<...>`, or run --spirv-update-vce");
  weir_spirv_vce vce = weir_spirv_vce_of(triple);
  weir_writer_enable(w, vce);
  for (size_t i = 0; i < vce.capabilities.count; i++) {
    weir_require_enumerant(w, &weir_spirv_capability_attr_def, (uint32_t)vce.capabilities.at[i]);
    write_instruction(w, CAPABILITIES, OP(CAPABILITY), (uint32_t)vce.capabilities.at[i]);
  }
  for (size_t i = 0; i < vce.extensions.count; i++) {
    size_t start = weir_writer_begin(w, OP(EXTENSION));
    weir_put_operand(w, vce.extensions.at[i]);
    weir_writer_finish(w, start, EXTENSIONS);
  }
  size_t start = weir_writer_begin(w, OP(MEMORY_MODEL));
  weir_put_operand(w, weir_op_attr(w->module, "addressing_model"));
  weir_put_operand(w, weir_op_attr(w->module, "memory_model"));
  weir_writer_finish(w, start, MEMORY_MODEL);
}

static void write_module(writer *w) {
  weir_id_limits limits = weir_module_id_limits(weir_op_module(w->module));
  w->value_ids = WEIR_NEW(w->arena, uint32_t, limits.values);
  w->plans = WEIR_NEW(w->arena, block_plan *, limits.blocks);
  w->own_file = weir_location_position(w->ctx, weir_op_location(w->module)).file;
  write_preamble(w);
  weir_for_each_op (op, weir_op_body(w->module)) {
    w->op = op;
    if (weir_op_is(op, &weir_spirv_func_op)) weir_write_function(w, op);
    else weir_write_declaration(w, op);
  }
  weir_write_loose_names(w);
  weir_write_line(w, GLOBALS, (weir_location){0});
  weir_write_line(w, PROTOTYPES, (weir_location){0});
}

static bool try_to_write(writer *w) {
  if (setjmp(w->on_fault)) return false;
  write_module(w);
  return true;
}

static bool send_words(weir_sink sink, const uint32_t *words, size_t count) {
  return !count || sink.write(sink.data, (weir_string){(const char *)words, count * sizeof *words});
}

static bool send_section(weir_sink sink, const section *sent) {
  return send_words(sink, sent->words.at, sent->words.count);
}

static weir_status send_module(const writer *w, weir_sink sink) {
  const uint32_t header[HEADER_WORDS] = {MAGIC_NUMBER, w->version, UNREGISTERED_GENERATOR,
                                         w->next_id};
  bool is_sent = send_words(sink, header, HEADER_WORDS);
  for (int i = 0; is_sent && i < FUNCTIONS; i++) is_sent = send_section(sink, &w->sections[i]);
  for (size_t i = 0; is_sent && i < w->code.count; i++)
    is_sent = sink.write(sink.data, w->code.at[i]);
  is_sent = is_sent && send_section(sink, &w->sections[FUNCTIONS]);
  return is_sent ? WEIR_OK : weir_error(w->ctx, (weir_location){0}, "cannot write the output");
}

/// Counts the spirv.modules, and finds the last.
static size_t find_modules(const weir_op *op, const weir_op **found) {
  if (weir_op_is(op, &weir_spirv_module_op)) {
    *found = op;
    return 1;
  }
  size_t count = 0;
  if (!weir_op_is(op, &weir_builtin_module_op) || !weir_op_body(op)) return 0;
  weir_for_each_op (inner, weir_op_body(op)) count += find_modules(inner, found);
  return count;
}

static weir_status carry_out(void *data) {
  const write_request *asked = data;
  weir_context *ctx = weir_op_context(asked->op);
  const weir_op *module = NULL;
  size_t count = find_modules(asked->op, &module);
  if (count != 1)
    return weir_error(ctx, weir_op_location(module ? module : asked->op),
                      "a SPIR-V binary holds exactly one spirv.module, but there are %zu", count);
  writer w = {.ctx = ctx, .recent = weir_spirv_recent_opcodes(), .module = module, .op = module};
  w.next_id = 1;
  w.arena = weir_arena_create(ctx);
  w.function_arena = weir_arena_create(ctx);
  weir_status status = try_to_write(&w) ? send_module(&w, asked->sink) : WEIR_FAILED;
  weir_arena_destroy(w.function_arena);
  weir_arena_destroy(w.arena);
  return status;
}

weir_status weir_spirv_write(const weir_op *op, weir_sink sink) {
  return weir_protect(weir_op_context(op), carry_out, &(write_request){op, sink});
}
