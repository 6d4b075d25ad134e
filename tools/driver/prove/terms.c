// SMT-LIB terms for values and ops. Integers and Booleans are bit vectors, and floats are IEEE's
// or, for a rule that reassociates, real numbers.
#include "prove.h"
#include <inttypes.h>
#include <math.h>

#define TEXT(q, ...) weir_arena_format((q)->text.arena, __VA_ARGS__)

// ---- Sorts

bool weir_next_sort(weir_sort *sort, char kind, const weir_rule_semantics *semantics) {
  weir_sort all[8 + 64];
  size_t count = 0, next = 0;
  weir_ints widths = semantics->integer_widths;
  if (kind == 'b' || (!kind && widths.at[0] != 1)) all[count++] = (weir_sort){false, 1};
  for (size_t i = 0; (!kind || kind == 'i') && i < WEIR_MIN(widths.count, 64); i++)
    all[count++] = (weir_sort){false, (unsigned)widths.at[i]};
  for (unsigned width = 16; (!kind || kind == 'f') && width <= 64; width *= 2)
    all[count++] = (weir_sort){true, width};
  for (size_t i = 0; i < count; i++)
    if (all[i].is_float == sort->is_float && all[i].width == sort->width) next = i + 1;
  *sort = all[next < count ? next : 0];
  return next < count;
}

static weir_float_format format_of(weir_sort sort) {
  return sort.width == 16 ? WEIR_F16 : sort.width == 32 ? WEIR_F32 : WEIR_F64;
}

const weir_type *weir_type_of_sort(weir_context *ctx, weir_sort sort) {
  return sort.is_float ? weir_float_type(ctx, format_of(sort)) : weir_integer_type(ctx, sort.width);
}

static bool is_real(const weir_query *q, weir_sort sort) {
  return sort.is_float && q->needs & WEIR_REASSOC;
}

/// The bits of the exponent and of the significand.
static const char *float_fields(weir_sort sort) {
  return sort.width == 16 ? "5 11" : sort.width == 32 ? "8 24" : "11 53";
}

static const char *sort_text(weir_query *q, weir_sort sort) {
  if (is_real(q, sort)) return "Real";
  return sort.is_float ? TEXT(q, "(_ FloatingPoint %s)", float_fields(sort))
                       : TEXT(q, "(_ BitVec %u)", sort.width);
}

// ---- Values

static const char *bit_vector(weir_query *q, uint64_t bits, unsigned width) {
  return TEXT(q, "(_ bv%" PRIu64 " %u)", weir_zero_extend(bits, width), width);
}

static const char *number(weir_query *q, weir_sort sort, uint64_t bits) {
  if (!sort.is_float) return bit_vector(q, bits, sort.width);
  if (!is_real(q, sort))
    return TEXT(q, "((_ to_fp %s) %s)", float_fields(sort), bit_vector(q, bits, sort.width));
  double value = weir_float_from_bits(format_of(sort), bits);
  return TEXT(q, value < 0 ? "(- %.60f)" : "%.60f", fabs(value));
}

weir_smt_term weir_smt_number(weir_query *q, weir_sort sort, uint64_t bits) {
  return (weir_smt_term){sort, number(q, sort, bits), "true", "true", "true"};
}

static const char *declare(weir_query *q, const char *sort) {
  const char *name = TEXT(q, "t%u", q->name_count++);
  weir_append_format(&q->text, "(declare-const %s %s)\n", name, sort);
  return name;
}

weir_smt_term weir_smt_input(weir_query *q, weir_sort sort, bool may_be_poison) {
  const char *value = declare(q, sort_text(q, sort));
  return (weir_smt_term){sort, value, may_be_poison ? declare(q, "Bool") : "true", "true", "true"};
}

// ---- Meanings

static const char *resized(weir_query *q, const char *how, const weir_smt_term *x, unsigned width) {
  if (width >= x->sort.width)
    return TEXT(q, "((_ %s %u) %s)", how, width - x->sort.width, x->value);
  return TEXT(q, "((_ extract %u 0) %s)", width - 1, x->value);
}

static const char *logarithm(weir_query *q, const weir_smt_term *x) {
  unsigned width = x->sort.width;
  const char *term = bit_vector(q, 0, width);
  for (unsigned bit = 1; bit < width; bit++)
    term = TEXT(q, "(ite (bvuge %s %s) %s %s)", x->value, bit_vector(q, UINT64_C(1) << bit, width),
                bit_vector(q, bit, width), term);
  return term;
}

static const char *is_moderate(weir_query *q, const weir_smt_term *x) {
  if (is_real(q, x->sort)) return TEXT(q, "(distinct %s 0.0)", x->value);
  unsigned shift = x->sort.width - 4;
  return TEXT(q, "(and (fp.leq %s (fp.abs %s)) (fp.lt (fp.abs %s) %s))",
              number(q, x->sort, UINT64_C(3) << shift), x->value, x->value,
              number(q, x->sort, UINT64_C(5) << shift));
}

/// What a meaning calls `a.NAME`, or NULL. docs/rules.md lists them.
static const char *property(weir_query *q, weir_string name, const weir_smt_term *x,
                            weir_sort result) {
#define IS(word) weir_string_equal(name, weir_str(word))
  weir_sort sort = x->sort;
  if (IS("defined")) return x->defined;
  if (IS("zero")) return number(q, sort, 0);
  if (IS("one")) return number(q, sort, sort.is_float ? weir_float_to_bits(format_of(sort), 1) : 1);
  if (IS("lowest")) return number(q, sort, UINT64_C(1) << (sort.width - 1));
  if (IS("width")) return bit_vector(q, sort.width, 64);
  if (IS("bits")) return bit_vector(q, sort.width, result.width);
  if (IS("wide")) return resized(q, "zero_extend", x, 64);
  if (IS("zext")) return resized(q, "zero_extend", x, result.width);
  if (IS("sext")) return resized(q, "sign_extend", x, result.width);
  if (IS("rounded") && (sort.width == result.width || is_real(q, sort))) return x->value;
  if (IS("rounded")) return TEXT(q, "((_ to_fp %s) RNE %s)", float_fields(result), x->value);
  if (IS("log2")) return logarithm(q, x);
  return IS("moderate") ? is_moderate(q, x) : NULL;
#undef IS
}

static const char *over_the_reals(weir_string word) {
  static const char *const words[][2] = {{"fp.add", "+"}, {"fp.sub", "-"}, {"fp.mul", "*"},
                                         {"fp.div", "/"}, {"fp.neg", "-"}, {"RNE", ""}};
  for (size_t i = 0; i < WEIR_COUNT_OF(words); i++)
    if (weir_string_equal(word, weir_str(words[i][0]))) return words[i][1];
  return NULL;
}

/// One of a meaning's terms, with the operands in place of their names.
static const char *instantiate(weir_query *q, const char *term, const char *signature,
                               const weir_smt_term *operands, weir_sort sort) {
  weir_text_buffer text = {.arena = q->text.arena};
  size_t count = strcspn(signature, ">");
  for (const char *at = term ? term : "true"; *at;) {
    weir_string word = {at, WEIR_MAX(strcspn(at, "() "), 1)};
    size_t index = (size_t)(*at - 'a');
    const char *replacement = q->needs & WEIR_REASSOC ? over_the_reals(word) : NULL;
    if (weir_string_equal(word, weir_str("width"))) replacement = bit_vector(q, sort.width, 64);
    else if (index < count && word.count == 1)
      replacement = TEXT(q, signature[index] == 'b' ? "(= %s #b1)" : "%s", operands[index].value);
    else if (index < count && at[1] == '.')
      replacement = property(q, (weir_string){at + 2, word.count - 2}, &operands[index], sort);
    weir_append(&text, replacement ? weir_str(replacement) : word);
    at += word.count;
  }
  return text.count ? text.at : "";
}

static const char *both(weir_query *q, const char *a, const char *b) {
  if (strcmp(a, "true") == 0) return b;
  return strcmp(b, "true") == 0 ? a : TEXT(q, "(and %s %s)", a, b);
}

/// What the relaxations let an op assume of a value.
static const char *is_ordinary(weir_query *q, const weir_smt_term *x) {
  if (!x->sort.is_float || is_real(q, x->sort)) return "true";
  return both(q, q->needs & WEIR_NNAN ? TEXT(q, "(not (fp.isNaN %s))", x->value) : "true",
              q->needs & WEIR_NINF ? TEXT(q, "(not (fp.isInfinite %s))", x->value) : "true");
}

weir_smt_term weir_smt_apply(weir_query *q, const weir_meaning *meaning,
                             const weir_smt_term *operands, weir_sort sort) {
  const char *signature = meaning->signature;
  size_t count = strcspn(signature, ">");
  const char *value = instantiate(q, meaning->value, signature, operands, sort);
  if (signature[count + 1] == 'b') value = TEXT(q, "(ite %s #b1 #b0)", value);
  weir_smt_term term = {sort, value, instantiate(q, meaning->defined, signature, operands, sort),
                        instantiate(q, meaning->safe, signature, operands, sort),
                        instantiate(q, meaning->valid, signature, operands, sort)};
  bool spreads_poison = !meaning->defined || !strstr(meaning->defined, ".defined");
  for (size_t i = 0; i < count; i++) {
    if (spreads_poison)
      term.defined =
          both(q, term.defined, both(q, operands[i].defined, is_ordinary(q, &operands[i])));
    term.safe = both(q, term.safe, operands[i].safe);
    term.valid = both(q, term.valid, operands[i].valid);
  }
  term.defined = both(q, term.defined, is_ordinary(q, &term));
  return term;
}

const char *weir_smt_violation(weir_query *q, weir_smt_term source, weir_smt_term result) {
  const char *agrees = TEXT(q, "(= %s %s)", source.value, result.value);
  if (q->needs & WEIR_NSZ && source.sort.is_float && !is_real(q, source.sort))
    agrees = TEXT(q, "(or %s (fp.eq %s %s))", agrees, source.value, result.value);
  return TEXT(q, "(and %s (not (and %s (=> %s (and %s (=> %s (and %s %s)))))))", source.valid,
              result.valid, source.safe, result.safe, source.defined, result.defined, agrees);
}
