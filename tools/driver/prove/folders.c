// Checks an op's meaning and its folder against each other, since a proof is worth no more than the
// meanings that it rests on. The op is built on edge values and on unknown ones, and whatever the
// folder makes of it must refine the meaning. That proves the folder's identities too.
#include "prove.h"
#include <math.h>

enum { SAME_UNKNOWN, OWN_UNKNOWN, FIRST_NUMBER, SAMPLE_COUNT = FIRST_NUMBER + 7 };

/// The op at one choice of types.
typedef struct trial {
  const weir_prover *prover;
  const weir_dialect_def *dialect;
  const weir_op_def *def;
  const weir_meaning *meaning;
  size_t operand_count;
  weir_sort sorts[WEIR_MAX_RULE_OPERANDS + 1]; ///< The last is the result's.
  weir_block *block;
  weir_query query;
  WEIR_VECTOR(const char *) violations, descriptions;
} trial;

static uint64_t sample_bits(const weir_type *type, size_t sample) {
  static const double floats[] = {0, -0.0, 1, -2.5, 0.1, INFINITY, NAN};
  uint64_t lowest = UINT64_C(1) << (weir_bit_width(type) - 1);
  uint64_t integers[] = {0, 1, UINT64_MAX, lowest, lowest - 1, 5, (uint64_t)-7};
  if (!weir_is_float(type)) return integers[sample];
  return weir_float_to_bits(weir_float_type_format(type), floats[sample]);
}

/// `samples` has a digit for each operand.
static void try_operands(trial *t, size_t samples) {
  weir_context *ctx = t->prover->tool->context;
  weir_arena *arena = t->prover->arena;
  weir_builder b = weir_builder_at_end(t->block, (weir_location){0});
  weir_value *operands[WEIR_MAX_RULE_OPERANDS];
  const weir_attr *constants[WEIR_MAX_RULE_OPERANDS] = {0};
  for (size_t i = 0; i < t->operand_count; i++, samples /= SAMPLE_COUNT) {
    const weir_type *type = weir_type_of_sort(ctx, t->sorts[i]);
    size_t sample = samples % SAMPLE_COUNT;
    if (sample < FIRST_NUMBER) {
      if (t->sorts[i].is_float) return; // Too slow for z3.
      bool repeats = sample == SAME_UNKNOWN;
      if (repeats && (!i || constants[i - 1] || weir_value_type(operands[i - 1]) != type)) return;
      operands[i] = repeats ? operands[i - 1] : weir_block_add_arg(t->block, type, b.location);
      continue;
    }
    if (t->sorts[i].width == 1 && sample > FIRST_NUMBER + 1) return;
    constants[i] = weir_integer_attr(type, (int64_t)sample_bits(type, sample - FIRST_NUMBER));
    operands[i] = t->dialect->materialize_constant(&b, constants[i], type);
  }
  weir_sort sort = t->sorts[t->operand_count];
  const weir_attr *variant =
      strchr(t->meaning->op, '<') ? weir_rule_variant_attr(ctx, t->def, t->meaning->variant) : NULL;
  weir_op *op = weir_build(&b, &(weir_op_spec){.def = t->def,
                                               .operands = {operands, t->operand_count},
                                               .results = WEIR_TYPES(weir_type_of_sort(ctx, sort)),
                                               .attrs = {&variant, variant != NULL}});
  if (b.status != WEIR_OK) return;
  weir_folded folded = t->def->fold(op, (weir_attrs){constants, t->operand_count});
  if (!folded.value && !weir_attr_is_splat(folded.constant)) return;

  weir_smt_term terms[WEIR_MAX_RULE_OPERANDS];
  weir_smt_term result = weir_smt_number(&t->query, sort, (uint64_t)weir_attr_int(folded.constant));
  const char *outcome = folded.value ? "" : weir_attr_text(folded.constant);
  weir_text_buffer text = {.arena = arena};
  for (size_t i = 0; i < t->operand_count; i++) {
    if (constants[i])
      terms[i] = weir_smt_number(&t->query, t->sorts[i], (uint64_t)weir_attr_int(constants[i]));
    else if (i && operands[i] == operands[i - 1]) terms[i] = terms[i - 1];
    else terms[i] = weir_smt_input(&t->query, t->sorts[i], true);
    const char *name = constants[i] ? weir_attr_text(constants[i]) : terms[i].value;
    weir_append_format(&text, "%s%s", i ? ", " : "", name);
    if (folded.value != operands[i]) continue;
    result = terms[i];
    outcome = name;
  }
  weir_smt_term source = weir_smt_apply(&t->query, t->meaning, terms, sort);
  weir_push(arena, &t->violations, weir_smt_violation(&t->query, source, result));
  weir_push(arena, &t->descriptions,
            weir_arena_format(arena, "it folds (%s) to %s", text.at, outcome));
}

static char letter_at(const trial *t, size_t place) {
  return t->meaning->signature[place + (place == t->operand_count)];
}

/// With sorts that are {0}, gives the first choice.
static bool next_sorts(trial *t, const weir_rule_semantics *semantics) {
  bool is_first = !t->sorts[0].width, has_moved = false;
  for (size_t place = 0; place <= t->operand_count; place++) {
    char letter = letter_at(t, place);
    size_t first = 0;
    while (letter_at(t, first) != letter) first++;
    if (first < place) t->sorts[place] = t->sorts[first];
    else if (is_first || !has_moved)
      has_moved = weir_next_sort(&t->sorts[place], weir_sort_of_letter(letter), semantics);
  }
  return has_moved;
}

static void ignore(void *data, const weir_diagnostic *diagnostic) { (void)data, (void)diagnostic; }

weir_status weir_prove_folder(const weir_prover *prover, const weir_dialect_def *dialect,
                              const weir_op_def *def, const weir_meaning *meaning,
                              weir_proof *proof) {
  weir_context *ctx = prover->tool->context;
  weir_module *module = weir_module_create(ctx, (weir_location){0});
  if (!module) return WEIR_FAILED;
  trial t = {prover,
             dialect,
             def,
             meaning,
             strcspn(meaning->signature, ">"),
             .block = weir_op_body(weir_module_op(module)),
             .query.text.arena = prover->arena};
  size_t combinations = 1;
  for (size_t i = 0; i < t.operand_count; i++) combinations *= SAMPLE_COUNT;
  // Not every choice of types makes a valid op.
  weir_diagnostic_handler handler =
      weir_context_set_handler(ctx, (weir_diagnostic_handler){.handle = ignore});
  for (const weir_rule_semantics *semantics = weir_rule_semantics_of(ctx, dialect);
       next_sorts(&t, semantics);)
    for (size_t samples = 0; samples < combinations; samples++) try_operands(&t, samples);
  weir_context_set_handler(ctx, handler);
  weir_module_destroy(module);
  *proof = (weir_proof){WEIR_NOT_PROVED, "it folds nothing"};
  if (!t.violations.count) return WEIR_OK;

  weir_append(&t.query.text, weir_str("(assert (or"));
  for (size_t i = 0; i < t.violations.count; i++)
    weir_append_format(&t.query.text, "\n%s", t.violations.at[i]);
  weir_append(&t.query.text, weir_str("))\n"));
  size_t index;
  if (weir_solve(prover, (weir_queries){&t.query, 1, 1}, proof, &index)) return WEIR_FAILED;
  if (proof->outcome != WEIR_REFUTED) return WEIR_OK;
  const char **holds;
  if (weir_solution(prover, &t.query, WEIR_AS(weir_names, t.violations), &holds))
    return WEIR_FAILED;
  for (size_t i = t.violations.count; i-- > 0;)
    if (strcmp(holds[i], "true") == 0) proof->detail = t.descriptions.at[i];
  return WEIR_OK;
}
