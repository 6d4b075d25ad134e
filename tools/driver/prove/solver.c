// Runs z3, the program, on a script, and reads its answers.
#include "prove.h"
#include <errno.h>
#include <inttypes.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <weir/internal/buffers.h>

/// The script comes from a file and the answers go to one, so neither side can block the other.
static int run_on_files(const weir_prover *prover, FILE *script, FILE *answers) {
  char *limit = (char *)weir_arena_format(prover->arena, "-T:%" PRIu64, prover->seconds);
  char *arguments[] = {"z3", "-in", limit, NULL};
  posix_spawn_file_actions_t actions;
  int error = posix_spawn_file_actions_init(&actions);
  if (error) return error;
  posix_spawn_file_actions_adddup2(&actions, fileno(script), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(answers), STDOUT_FILENO);
  pid_t child;
  error = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  while (!error && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
  return error;
}

static weir_status run_z3(const weir_prover *prover, const char *text, weir_string *output) {
  FILE *script = tmpfile(), *answers = tmpfile();
  bool is_ready =
      script && answers && fputs(text, script) != EOF && fseek(script, 0, SEEK_SET) == 0;
  int error = is_ready ? run_on_files(prover, script, answers) : errno;
  weir_text_buffer all = {.arena = prover->arena};
  weir_append(&all, weir_str(""));
  if (is_ready && !error && fseek(answers, 0, SEEK_SET) == 0) {
    char chunk[4096];
    for (size_t count = sizeof chunk; count == sizeof chunk;) {
      count = fread(chunk, 1, sizeof chunk, answers);
      weir_append(&all, (weir_string){chunk, count});
    }
  }
  *output = WEIR_AS(weir_string, all);
  if (script) (void)fclose(script);
  if (answers) (void)fclose(answers);
  if (!error) return WEIR_OK;
  return weir_tool_error(prover->tool, "cannot run z3, which --prove-rules needs on PATH: %s",
                         strerror(error));
}

static const char *take_answer(const weir_prover *prover, weir_string *output) {
  weir_string line = output->count ? weir_take_line(output) : weir_str("");
  return weir_arena_format(prover->arena, "%.*s", (int)strcspn(line.at, "\r\n"), line.at);
}

/// After a (push), plain (check-sat) would not simplify first, which is how most proofs go. As sums
/// of monomials, equal polynomials cancel without any multiplier being turned into gates.
static void append_query(weir_text_buffer *script, const weir_query *q) {
  weir_append_format(
      script,
      "(push)\n%s(check-sat-using (then (using-params simplify :som true) propagate-values %s))\n",
      q->text.at, q->needs & WEIR_REASSOC ? "qfnra" : "fpa2bv simplify bit-blast smt");
}

weir_status weir_solve(const weir_prover *prover, weir_queries queries, weir_proof *proof,
                       size_t *index) {
  weir_text_buffer script = {.arena = prover->arena};
  weir_append(&script, weir_str(""));
  for (size_t i = 0; i < queries.count; i++) {
    append_query(&script, &queries.at[i]);
    weir_append(&script, weir_str("(pop)\n"));
  }
  weir_string output;
  if (run_z3(prover, script.at, &output)) return WEIR_FAILED;
  *proof = (weir_proof){.outcome = WEIR_PROVED};
  for (*index = 0; *index < queries.count; ++*index) {
    const char *answer = take_answer(prover, &output);
    if (strcmp(answer, "unsat") == 0) continue;
    proof->outcome = strcmp(answer, "sat") == 0 ? WEIR_REFUTED : WEIR_NOT_PROVED;
    proof->detail = weir_arena_format(prover->arena, "z3 answers '%s'", answer);
    break;
  }
  return WEIR_OK;
}

weir_status weir_solution(const weir_prover *prover, const weir_query *q, weir_names terms,
                          const char ***values) {
  weir_text_buffer script = {.arena = prover->arena};
  weir_append(&script,
              weir_str("(set-option :pp.single_line true)(set-option :pp.decimal true)\n"));
  append_query(&script, q);
  for (size_t i = 0; i < terms.count; i++)
    weir_append_format(&script, "(eval %s :completion true)\n", terms.at[i]);
  weir_string output;
  if (run_z3(prover, script.at, &output)) return WEIR_FAILED;
  take_answer(prover, &output);
  *values = WEIR_NEW(prover->arena, const char *, terms.count);
  for (size_t i = 0; i < terms.count; i++) (*values)[i] = take_answer(prover, &output);
  return WEIR_OK;
}

const char *weir_value_text(const weir_prover *prover, const char *value, weir_sort sort) {
  static const char *const specials[][2] = {
      {"+zero", "0"}, {"-zero", "-0"}, {"+oo", "inf"}, {"-oo", "-inf"}, {"NaN", "nan"}};
  for (size_t i = 0; i < WEIR_COUNT_OF(specials); i++)
    if (strstr(value, specials[i][0])) return specials[i][1];
  if (strncmp(value, "(- ", 3) == 0) // A real number.
    return weir_arena_format(prover->arena, "-%.*s", (int)strlen(value) - 4, value + 3);
  if (!strchr(value, '#')) return value;
  // One bit vector, or the three of (fp SIGN EXPONENT FRACTION).
  uint64_t bits = 0;
  for (const char *at = strchr(value, '#'); at && at[1]; at = strchr(at, '#')) {
    unsigned step = at[1] == 'x' ? 4 : 1;
    for (at += 2; weir_hex_value(*at) >= 0; at++)
      bits = bits << step | (uint64_t)weir_hex_value(*at);
  }
  if (sort.width == 1) return bits ? "true" : "false";
  if (!sort.is_float)
    return weir_arena_format(prover->arena, "%" PRId64, weir_sign_extend(bits, sort.width));
  const weir_type *type = weir_type_of_sort(prover->tool->context, sort);
  return weir_arena_format(prover->arena, "%s", weir_format_scalar(type, (const char *)&bits).at);
}
