// The --mlir-print-ir-* flags: dumps of the IR on stderr, before and after passes.
#include "session.h"

typedef struct ir_printer {
  const weir_opt_flags *flags;
  weir_map before, after; ///< Sets of pass definitions.
  bool after_all;
  uint64_t version_before;
} ir_printer;

static weir_status dump(const ir_printer *printer, const char *when, const weir_pass *pass,
                        bool failed) {
  const weir_op *op = pass->root;
  weir_print_options options = printer->flags->print;
  options.generic |= failed || !printer->flags->verify_each; // The IR may not verify.
  fprintf(stderr, "// -----// IR Dump %s %s%s //----- //\n", when, pass->def->name,
          failed ? " Failed" : "");
  if (printer->flags->print_module_scope) op = weir_module_op(weir_op_module(op));
  weir_status status = weir_print(op, weir_stream_sink(stderr), &options);
  fputc('\n', stderr);
  return status;
}

static weir_status before_pass(void *data, const weir_pass *pass) {
  ir_printer *printer = data;
  printer->version_before = weir_module_version(weir_op_module(pass->root));
  bool chosen =
      printer->flags->print_before_all || weir_map_get(&printer->before, WEIR_KEY(pass->def));
  return chosen ? dump(printer, "Before", pass, false) : WEIR_OK;
}

static weir_status after_pass(void *data, const weir_pass *pass, weir_status outcome) {
  const ir_printer *printer = data;
  const weir_opt_flags *flags = printer->flags;
  if (!printer->after_all && !weir_map_get(&printer->after, WEIR_KEY(pass->def))) return WEIR_OK;
  if (outcome != WEIR_OK) return dump(printer, "After", pass, true);
  bool changed = weir_module_version(weir_op_module(pass->root)) != printer->version_before;
  bool wanted = flags->print_after_change ? changed : !flags->print_after_failure;
  return wanted ? dump(printer, "After", pass, false) : WEIR_OK;
}

/// A named pipeline stands for its first pass when `first` is set, and else for its last.
static const weir_pass_def *outermost_pass(const weir_pass_def *pass, bool first) {
  while (!pass->run && pass->pipeline.count)
    pass = pass->pipeline.at[first ? 0 : pass->pipeline.count - 1];
  return pass;
}

static weir_status choose_passes(weir_context *ctx, weir_pass_defs known, weir_setting_vector lists,
                                 bool before, weir_map *chosen) {
  for (size_t i = 0; i < lists.count; i++)
    for (const char *rest = lists.at[i].value; *rest;) {
      weir_string name = {rest, strcspn(rest, ",")};
      const weir_pass_def *pass = weir_find_pass(known, name);
      if (!pass) return weir_unknown_pass(ctx, known, name);
      weir_map_put(weir_context_arena(ctx), chosen, WEIR_KEY(outermost_pass(pass, before)), pass);
      rest += name.count + (rest[name.count] == ',');
    }
  return WEIR_OK;
}

weir_status weir_opt_add_ir_printer(const weir_opt_session *session, weir_context *ctx,
                                    weir_pipeline *pipeline) {
  const weir_opt_flags *flags = &session->flags;
  ir_printer *printer = WEIR_NEW(weir_context_arena(ctx), ir_printer, 1);
  printer->flags = flags;
  bool filtered = flags->print_after_change || flags->print_after_failure;
  printer->after_all = flags->print_after_all || (filtered && !flags->print_after.count);
  if (choose_passes(ctx, session->passes, flags->print_before, true, &printer->before) ||
      choose_passes(ctx, session->passes, flags->print_after, false, &printer->after))
    return WEIR_FAILED;
  weir_pipeline_add_instrument(pipeline, (weir_instrument){before_pass, after_pass, printer});
  return WEIR_OK;
}
