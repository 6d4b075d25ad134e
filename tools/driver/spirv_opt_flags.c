// spirv-opt's flags, as one table that both translates a command line and is its page in the
// manual.
//
// Weir's passes are fewer and each does more, so several flags share one. The output is valid and
// has what the flag asks for, but is not instruction for instruction spirv-opt's.
#include "session.h"

typedef enum action {
  SAME,         ///< It is one of the tool's own flags.
  RUN,          ///< `text` is a pipeline.
  RENAME,       ///< `text` is one of the tool's own flags.
  IGNORE,       ///< `text` says why nothing is needed.
  REFUSE,       ///< `text` is the nearest flag, or NULL.
  READ_FILE,    ///< -Oconfig
  SET_DEFAULTS, ///< --set-spec-const-default-value
  CHECK_TARGET, ///< --target-env
} action;

typedef struct row {
  const char *names; ///< With a space between them.
  action action;
  const char *text;
} row;

#define KEEP_INTERFACE "preserve-interface preserve-spec-constants"

// clang-format off
static const row rows[] = {
    {"O Os legalize-hlsl", SAME, "The same"},
    {"preserve-bindings preserve-interface preserve-spec-constants", SAME, "The same, for every pass that has the option"},
    {"Oconfig", READ_FILE, "The same: flags from a file, in which `#` starts a comment"},
    {"set-spec-const-default-value", SET_DEFAULTS, "`spirv-set-spec-defaults`"},
    {"target-env", CHECK_TARGET, "The name is checked. No pass changes a module's version"},
    {"strip-debug", RUN, "spirv-strip-debug"},
    {"strip-nonsemantic strip-reflect", RUN, "spirv-strip-non-semantic"},
    {"freeze-spec-const", RUN, "spirv-specialize"},
    {"fold-spec-const-op-composite", RUN, "spirv-specialize{freeze=false}"},
    {"inline-entry-points-exhaustive", RUN, "inline"},
    {"private-to-local", RUN, "spirv-localize-private"},
    {"scalar-replacement convert-local-access-chains", RUN, "sroa"},
    {"ssa-rewrite eliminate-local-multi-store eliminate-local-single-block eliminate-local-single-store", RUN, "mem2reg"},
    {"copy-propagate-arrays", RUN, "spirv-coalesce-variables,spirv-forward-copies,adce"},
    {"ccp", RUN, "sccp"},
    {"simplify-instructions reduce-load-size", RUN, "spirv-simplify"},
    {"combine-access-chains eliminate-insert-extract", RUN, "canonicalize"},
    {"redundancy-elimination local-redundancy-elimination", RUN, "gvn"},
    {"eliminate-dead-branches cfg-cleanup merge-blocks", RUN, "spirv-flatten-regions,canonicalize,spirv-simplify-cfg"},
    {"if-conversion", RUN, "if-convert"},
    {"loop-invariant-code-motion", RUN, "licm"},
    {"loop-unroll", RUN, "spirv-unroll"},
    {"vector-dce eliminate-dead-inserts", RUN, "spirv-trim-components,adce"},
    {"eliminate-dead-members", RUN, "spirv-trim-members"},
    {"eliminate-dead-code-aggressive remove-unused-interface-variables", RUN, "adce,spirv-remove-unused"},
    {"eliminate-dead-variables", RUN, "spirv-remove-unused{" KEEP_INTERFACE "}"},
    {"eliminate-dead-functions eliminate-dead-const", RUN, "spirv-remove-unused{preserve-bindings " KEEP_INTERFACE "}"},
    {"trim-capabilities", RUN, "spirv-trim-capabilities"},
    {"upgrade-memory-model", RUN, "spirv-upgrade-memory-model"},
    {"print-all", RENAME, "mlir-print-ir-after-all"},
    {"time-report", RENAME, "mlir-timing"},
    {"validate-after-all", RENAME, "verify-each"},
    {"compact-ids flatten-decorations remove-duplicates unify-const", IGNORE, "the writer always does this"},
    {"merge-return", IGNORE, "inlining merges the returns that it has to"},
    {"skip-validation before-hlsl-legalization max-id-bound relax-logical-pointer relax-struct-store", IGNORE,
     "Weir has its own verifier and limits, which these do not change"},
    {"relax-block-layout scalar-block-layout workgroup-scalar-block-layout skip-block-layout uniform-buffer-standard-layout", IGNORE,
     "any explicit layout is accepted, and kept"},
    {"loop-unroll-partial loop-peeling loop-peeling-threshold", REFUSE, "loop-unroll"},
    {"loop-unswitch loop-fission loop-fusion", REFUSE, "loop-invariant-code-motion"},
    {"strength-reduction", REFUSE, "simplify-instructions"},
    {"canonicalize-ids", REFUSE, "compact-ids"},
    {"eliminate-dead-input-components", REFUSE, "remove-unused-interface-variables"},
    {"descriptor-scalar-replacement descriptor-array-scalar-replacement descriptor-composite-scalar-replacement "
     "fix-func-call-param legalize-multidim-array replace-desc-array-access-using-var-index", REFUSE, "legalize-hlsl"},
    {"resolve-binding-conflicts", REFUSE, "spirv-unify-aliased-resource"},
    {"spread-volatile-semantics", REFUSE, "upgrade-memory-model"},
    {"amd-ext-to-khr convert-relaxed-to-half convert-to-sampled-image graphics-robust-access modify-maximal-reconvergence "
     "relax-float-ops replace-invalid-opcode split-combined-image-sampler struct-packing switch-descriptorset "
     "workaround-1209 wrap-opkill", REFUSE, NULL},
};
// clang-format on

static const char spaces[] = " \t\r\n";

/// Empty at the end.
static weir_string next_word(const char **text) {
  *text += strspn(*text, spaces);
  weir_string word = {*text, strcspn(*text, spaces)};
  *text += word.count;
  return word;
}

static char *copy_of(weir_arena *arena, weir_string word) {
  return (char *)weir_arena_format(arena, "%.*s", (int)word.count, word.at);
}

static const row *find_row(weir_string name) {
  for (const row *r = rows; r < rows + WEIR_COUNT_OF(rows); r++)
    for (const char *names = r->names; *names;)
      if (weir_string_equal(next_word(&names), name)) return r;
  return NULL;
}

void weir_suggest_spirv_opt_flag(weir_arena *arena, weir_suggestion *suggestion) {
  for (const row *r = rows; r < rows + WEIR_COUNT_OF(rows); r++)
    for (const char *names = r->names; *names && r->action != REFUSE;)
      weir_suggestion_offer(suggestion, copy_of(arena, next_word(&names)));
}

// ---- Translating

typedef struct translation {
  weir_opt_session *session;
  WEIR_VECTOR(char *) arguments;
  bool in_file;
} translation;

static weir_status translate(translation *t, char **next, char **end);

static void add(translation *t, const char *prefix, const char *text) {
  weir_arena *arena = t->session->tool.arena;
  weir_push(arena, &t->arguments, (char *)weir_arena_format(arena, "%s%s", prefix, text));
}

static weir_status read_config(translation *t, const char *path) {
  const weir_tool *tool = &t->session->tool;
  if (t->in_file) return weir_tool_error(tool, "a file for -Oconfig cannot name another");
  weir_string text;
  if (weir_read_file(tool, path, &text)) return WEIR_FAILED;
  if (strlen(text.at) != text.count)
    return weir_tool_error(tool, "cannot read '%s': it is UTF-16 or binary; save it as UTF-8",
                           path);
  WEIR_VECTOR(char *) words = {0};
  const char *at = text.at + (strncmp(text.at, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
  for (at += strspn(at, spaces); *at; at += strspn(at, spaces)) {
    if (*at == '#') {
      at += strcspn(at, "\r\n");
      continue;
    }
    weir_text_buffer word = {.arena = tool->arena};
    weir_append(&word, weir_str(""));
    for (bool in_quotes = false; *at && (in_quotes || !strchr(spaces, *at)); at++) {
      if (*at == '"') in_quotes = !in_quotes;
      else weir_append(&word, (weir_string){at, 1});
    }
    weir_push(tool->arena, &words, word.at);
  }
  t->in_file = true;
  weir_status status = words.count ? translate(t, words.at, words.at + words.count) : WEIR_OK;
  t->in_file = false;
  return status;
}

/// "1:100 2:0.5"
static weir_status set_defaults(translation *t, const char *pairs) {
  weir_text_buffer option = {.arena = t->session->tool.arena};
  weir_append(&option, weir_str("spec="));
  for (weir_string pair = next_word(&pairs); pair.count; pair = next_word(&pairs)) {
    char *text = copy_of(option.arena, pair), *colon = strchr(text, ':');
    if (!colon || strpbrk(text, ",={}'\""))
      return weir_tool_error(
          &t->session->tool,
          "--set-spec-const-default-value takes ID:VALUE pairs with spaces between them, not '%s'",
          text);
    *colon = '=';
    weir_append_format(&option, "%s,", text);
  }
  add(t, "--spirv-set-spec-defaults=", option.at);
  return WEIR_OK;
}

static weir_status check_target(const weir_tool *tool, const char *name) {
  static const char *const families[] = {"vulkan1.", "spv1.", "opencl1.", "opencl2.", "opengl4."};
  for (size_t i = 0; i < WEIR_COUNT_OF(families); i++) {
    size_t length = strlen(families[i]);
    if (strncmp(name, families[i], length) == 0 && strspn(name + length, "0123456789") == 1)
      return WEIR_OK;
  }
  return weir_tool_error(
      tool, "--target-env takes a name such as vulkan1.3, spv1.6, opencl2.2 or opengl4.5, not '%s'",
      name);
}

/// Those that take a value, after `=` or as the next argument.
static weir_status act_on_value(translation *t, action what, const char *value) {
  if (what == READ_FILE) return read_config(t, value);
  return what == SET_DEFAULTS ? set_defaults(t, value) : check_target(&t->session->tool, value);
}

static weir_status translate(translation *t, char **next, char **end) {
  const weir_tool *tool = &t->session->tool;
  for (bool flags_ended = false; next < end;) {
    char *argument = *next++;
    flags_ended |= strcmp(argument, "--") == 0;
    const char *start = argument + strspn(argument, "-");
    weir_string name = {start, strcspn(start, "=")};
    const row *r = start != argument && !flags_ended ? find_row(name) : NULL;
    // A pass of a plugin or of someone's own tool keeps its name.
    if (r && r->action != SAME && weir_find_pass(t->session->passes, name)) r = NULL;
    t->session->acts_as_spirv_opt |= r != NULL;
    switch (r ? r->action : SAME) {
    case SAME: add(t, "", argument); break;
    case RUN: add(t, "--pass-pipeline=", r->text); break;
    case RENAME: add(t, "--", r->text); break;
    case IGNORE: break;
    case REFUSE:
      return weir_tool_error(tool, "spirv-opt's --%.*s has no equivalent here%s%s", (int)name.count,
                             name.at, r->text ? "; the nearest is --" : "", r->text ? r->text : "");
    default:
      if (!start[name.count] && next == end)
        return weir_tool_error(tool, "%s needs a value", argument);
      if (act_on_value(t, r->action, start[name.count] ? start + name.count + 1 : *next++))
        return WEIR_FAILED;
    }
  }
  return WEIR_OK;
}

weir_status weir_translate_spirv_opt_flags(weir_opt_session *session, int *argc, char ***argv) {
  translation t = {.session = session};
  add(&t, "", session->tool.name);
  if (*argc > 1 && translate(&t, *argv + 1, *argv + *argc)) return WEIR_FAILED;
  *argc = (int)t.arguments.count;
  *argv = t.arguments.at;
  return WEIR_OK;
}

// ---- The manual's page

void weir_print_spirv_opt_flags(void) {
  printf(
      "\n`spv-opt` takes these flags of `spirv-opt`. After any of them, a file that `-o` names is "
      "a "
      "SPIR-V binary\nunless its extension or `--emit` says otherwise, or the input is a `.mlir` "
      "file. The numbers that\n`--scalar-replacement` and `--reduce-load-size` take are "
      "ignored.\n\n"
      "| spirv-opt | In spv-opt |\n| --- | --- |\n");
  for (const row *r = rows; r < rows + WEIR_COUNT_OF(rows); r++) {
    const char *separator = "| ";
    for (const char *names = r->names; *names; separator = ", ") {
      weir_string name = next_word(&names);
      printf("%s`%s%.*s`", separator, *name.at == 'O' ? "-" : "--", (int)name.count, name.at);
    }
    if (r->action == RUN) printf(" | `%s` |\n", r->text);
    else if (r->action == RENAME) printf(" | `--%s` |\n", r->text);
    else if (r->action == IGNORE) printf(" | Nothing: %s |\n", r->text);
    else if (r->action != REFUSE) printf(" | %s |\n", r->text);
    else if (r->text) printf(" | An error. The nearest is `--%s` |\n", r->text);
    else printf(" | An error |\n");
  }
}
