// Gathers the passes and dialects of a tool: Weir's, its own and those of its plugins. That comes
// ahead of reading the flags, since each pass is one.
#include "session.h"

typedef struct loader {
  weir_opt_session *session;
  const weir_tool *tool;
  const char *path;
  WEIR_VECTOR(const weir_pass_def *) passes;
  WEIR_VECTOR(const weir_dialect_def *) dialects;
} loader;

static bool is_plugin_flag(weir_string flag) {
  if (flag.at[0] != '-') return false;
  size_t dashes = flag.at[1] == '-' ? 2 : 1;
  weir_string name = {flag.at + dashes, flag.count - dashes};
  return weir_string_equal(name, weir_str("load-pass-plugin")) ||
         weir_string_equal(name, weir_str("load-dialect-plugin"));
}

static weir_status refuse(const loader *load, const char *reason) {
  return weir_tool_error(load->tool, "cannot load the plugin '%s': %s", load->path, reason);
}

static weir_status refuse_name(const loader *load, const char *kind, const char *name) {
  return refuse(
      load, weir_arena_format(load->tool->arena, "there is already a %s called '%s'", kind, name));
}

static weir_status add_pass(loader *load, const weir_pass_def *pass) {
  if (!pass || !pass->name) return refuse(load, "one of its passes has no name");
  const weir_pass_def *known =
      weir_find_pass(WEIR_AS(weir_pass_defs, load->passes), weir_str(pass->name));
  if (known) return known == pass ? WEIR_OK : refuse_name(load, "pass", pass->name);
  if (weir_opt_is_flag(pass->name)) return refuse_name(load, "flag", pass->name);
  weir_push(load->tool->arena, &load->passes, pass);
  return WEIR_OK;
}

static weir_status add_dialect(loader *load, const weir_dialect_def *dialect) {
  if (!dialect || !dialect->name) return refuse(load, "one of its dialects has no name");
  for (size_t i = 0; i < load->dialects.count; i++)
    if (strcmp(load->dialects.at[i]->name, dialect->name) == 0)
      return load->dialects.at[i] == dialect ? WEIR_OK
                                             : refuse_name(load, "dialect", dialect->name);
  weir_push(load->tool->arena, &load->dialects, dialect);
  return WEIR_OK;
}

static weir_status add_definitions(loader *load, weir_pass_defs passes,
                                   weir_dialect_defs dialects) {
  for (size_t i = 0; i < passes.count; i++)
    if (add_pass(load, passes.at[i])) return WEIR_FAILED;
  for (size_t i = 0; i < dialects.count; i++)
    if (add_dialect(load, dialects.at[i])) return WEIR_FAILED;
  return WEIR_OK;
}

static weir_status load_plugin(loader *load, const char *path) {
  load->path = path;
  const weir_plugin *plugin = weir_plugin_load(load->tool->context, path);
  if (!plugin) return WEIR_FAILED;
  weir_push(load->tool->arena, &load->session->plugins, plugin);
  return add_definitions(load, plugin->passes, plugin->dialects);
}

static void gather_definitions(weir_opt_session *session, const weir_opt_tool *own) {
  weir_arena *arena = session->tool.arena;
  WEIR_VECTOR(const weir_pass_def *) passes = {0};
  for (size_t i = 0; i < own->passes.count; i++) weir_push(arena, &passes, own->passes.at[i]);
  for (size_t i = 0; i < weir_registered_passes.count; i++)
    if (!weir_find_pass(own->passes, weir_str(weir_registered_passes.at[i]->name)))
      weir_push(arena, &passes, weir_registered_passes.at[i]);
  session->passes = WEIR_AS(weir_pass_defs, passes);

  WEIR_VECTOR(const weir_dialect_def *) dialects = {0};
  for (size_t i = 0; i < weir_registered_dialects.count; i++)
    weir_push(arena, &dialects, weir_registered_dialects.at[i]);
  for (size_t i = 0; i < own->dialects.count; i++) weir_push(arena, &dialects, own->dialects.at[i]);
  session->dialects = WEIR_AS(weir_dialect_defs, dialects);
}

weir_status weir_opt_gather(weir_opt_session *session, const weir_opt_tool *own, int argc,
                            char **argv) {
  gather_definitions(session, own);
  loader load = {session, .tool = &session->tool};
  for (size_t i = 0; i < session->passes.count; i++)
    weir_push(load.tool->arena, &load.passes, session->passes.at[i]);
  for (size_t i = 0; i < session->dialects.count; i++)
    weir_push(load.tool->arena, &load.dialects, session->dialects.at[i]);

  for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
    weir_string flag = {argv[i], strcspn(argv[i], "=")};
    if (!is_plugin_flag(flag)) continue;
    bool has_value = flag.at[flag.count] == '=';
    if (!has_value && ++i == argc) break; // Reported when the flags are read.
    if (load_plugin(&load, has_value ? flag.at + flag.count + 1 : argv[i])) return WEIR_FAILED;
  }
  session->passes = WEIR_AS(weir_pass_defs, load.passes);
  session->dialects = WEIR_AS(weir_dialect_defs, load.dialects);
  return WEIR_OK;
}

weir_context *weir_opt_create_context(weir_opt_session *session) {
  weir_context_options options = {.allow_unregistered_dialects =
                                      session->flags.allow_unregistered_dialects};
  weir_context *ctx = weir_context_create(&options);
  if (!ctx) {
    weir_tool_error(&session->tool, "out of memory");
    return NULL;
  }
  weir_context_set_handler(ctx, weir_tool_handler(&session->tool));
  weir_status status = WEIR_OK;
  for (size_t i = 0; i < session->dialects.count && !status; i++)
    status = weir_context_add_dialect(ctx, session->dialects.at[i]);
  for (size_t i = 0; i < session->plugins.count && !status; i++)
    status = weir_context_add_plugin(ctx, session->plugins.at[i]);
  if (status) weir_context_destroy(ctx);
  return status ? NULL : ctx;
}
