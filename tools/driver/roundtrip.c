// --verify-roundtrip: the IR's text, custom and generic, must read back as the same IR.
#include "session.h"

/// The generic form hides nothing, so equal text is equal IR.
static weir_string print_all(weir_arena *arena, const weir_module *module, bool generic) {
  weir_text_buffer text = {.arena = arena};
  weir_print(weir_module_op(module), weir_buffer_sink(&text),
             &(weir_print_options){.generic = generic});
  return WEIR_AS(weir_string, text);
}

static weir_status compare(const weir_tool *tool, const char *form, weir_string before,
                           weir_string after) {
  while (before.count || after.count) {
    weir_string was = weir_take_line(&before), is = weir_take_line(&after);
    if (!weir_string_equal(was, is))
      return weir_tool_error(
          tool, "the %s form does not read back the same. This line:\n%.*sbecomes:\n%.*s", form,
          (int)was.count, was.at, (int)is.count - (is.count > 0), is.at);
  }
  return WEIR_OK;
}

static weir_status read_back(weir_opt_session *session, weir_arena *arena,
                             const weir_module *module, bool generic) {
  const char *form = generic ? "generic" : "custom";
  // In a context of its own, the names of its types are free.
  weir_context *ctx = weir_opt_create_context(session);
  if (!ctx) return WEIR_FAILED;
  weir_string name = weir_str(weir_arena_format(arena, "<the %s form>", form)),
              text = print_all(arena, module, generic);
  weir_module *copy = weir_context_add_source(ctx, name, text) ? NULL : weir_parse(ctx, name, text);
  weir_status status =
      copy ? compare(&session->tool, form, print_all(arena, module, true),
                     print_all(arena, copy, true))
           : weir_tool_error(&session->tool, "the %s form does not read back", form);
  weir_context_destroy(ctx);
  return status;
}

weir_status weir_opt_verify_roundtrip(weir_opt_session *session, const weir_module *module) {
  if (!session->flags.verify_roundtrip) return WEIR_OK;
  weir_arena *arena = weir_arena_create(weir_module_context(module));
  bool fails = read_back(session, arena, module, false) || read_back(session, arena, module, true);
  weir_arena_destroy(arena);
  return fails ? WEIR_FAILED : WEIR_OK;
}
