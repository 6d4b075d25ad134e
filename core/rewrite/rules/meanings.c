// The meanings that most dialects share, under LLVM's names, and what else a dialect may leave out
// of its weir_rule_semantics.
#include "rules.h"

const weir_interface weir_rule_semantics_interface = {.name = "rule semantics"};

#define ROW(name, types, term) {.op = (name), .signature = (types), .value = (term)}
#define SHIFT(name, term) {(name), "ii>i", (term), .defined = "(bvult b.wide a.width)"}
#define DIVISION(name, term, condition) {(name), "ii>i", (term), .safe = (condition)}

#define HAS_DIVISOR "(and b.defined (distinct b b.zero))"
#define HAS_QUOTIENT                                                                               \
  "(and " HAS_DIVISOR " (or (distinct (bvneg b) b.one) (and a.defined (distinct a a.lowest))))"
#define WIDENS "(bvult a.width width)"
#define NARROWS "(bvugt a.width width)"

static const weir_meaning common[] = {
    ROW("add", "ii>i", "(bvadd a b)"),
    ROW("sub", "ii>i", "(bvsub a b)"),
    ROW("mul", "ii>i", "(bvmul a b)"),
    ROW("and", "ii>i", "(bvand a b)"),
    ROW("or", "ii>i", "(bvor a b)"),
    ROW("xor", "ii>i", "(bvxor a b)"),
    ROW("smin", "ii>i", "(ite (bvslt a b) a b)"),
    ROW("smax", "ii>i", "(ite (bvsgt a b) a b)"),
    ROW("umin", "ii>i", "(ite (bvult a b) a b)"),
    ROW("umax", "ii>i", "(ite (bvugt a b) a b)"),
    SHIFT("shl", "(bvshl a b.zext)"),
    SHIFT("lshr", "(bvlshr a b.zext)"),
    SHIFT("ashr", "(bvashr a b.zext)"),
    DIVISION("udiv", "(bvudiv a b)", HAS_DIVISOR),
    DIVISION("urem", "(bvurem a b)", HAS_DIVISOR),
    DIVISION("sdiv", "(bvsdiv a b)", HAS_QUOTIENT),
    DIVISION("srem", "(bvsrem a b)", HAS_QUOTIENT),
    ROW("eq", "ii>b", "(= a b)"),
    ROW("ne", "ii>b", "(distinct a b)"),
    ROW("slt", "ii>b", "(bvslt a b)"),
    ROW("sle", "ii>b", "(bvsle a b)"),
    ROW("sgt", "ii>b", "(bvsgt a b)"),
    ROW("sge", "ii>b", "(bvsge a b)"),
    ROW("ult", "ii>b", "(bvult a b)"),
    ROW("ule", "ii>b", "(bvule a b)"),
    ROW("ugt", "ii>b", "(bvugt a b)"),
    ROW("uge", "ii>b", "(bvuge a b)"),
    {"select", "btt>t", "(ite a b c)", .defined = "(and a.defined (ite a b.defined c.defined))"},
    {"trunc", "i>j", "a.zext", .valid = NARROWS},
    {"zext", "i>j", "a.zext", .valid = WIDENS},
    {"sext", "i>j", "a.sext", .valid = WIDENS},
    {"fptrunc", "f>g", "a.rounded", .valid = NARROWS},
    {"fpext", "f>g", "a.rounded", .valid = WIDENS},
    ROW("fneg", "f>f", "(fp.neg a)"),
    ROW("fadd", "ff>f", "(fp.add RNE a b)"),
    ROW("fsub", "ff>f", "(fp.sub RNE a b)"),
    ROW("fmul", "ff>f", "(fp.mul RNE a b)"),
    ROW("fdiv", "ff>f", "(fp.div RNE a b)"),
};

static void inherit_from_common(weir_meaning *meaning) {
  for (const weir_meaning *like = common; like < common + WEIR_COUNT_OF(common); like++) {
    if (strcmp(like->op, meaning->like) != 0) continue;
    if (!meaning->signature) meaning->signature = like->signature;
    if (!meaning->value) meaning->value = like->value;
    if (!meaning->defined) meaning->defined = like->defined;
    if (!meaning->safe) meaning->safe = like->safe;
    if (!meaning->valid) meaning->valid = like->valid;
    return;
  }
}

static bool is_well_formed(const weir_meaning *meaning) {
  const char *signature = meaning->signature ? meaning->signature : "";
  size_t count = strspn(signature, "ijfgbt");
  return meaning->value && count && count <= WEIR_MAX_RULE_OPERANDS && signature[count] == '>' &&
         strspn(signature + count + 1, "ijfgbt") == 1 && !signature[count + 2];
}

const weir_rule_semantics *weir_rule_semantics_of(weir_context *ctx,
                                                  const weir_dialect_def *dialect) {
  static const weir_rule_semantics nothing;
  static const int64_t widths[] = {1, 8, 16, 32, 64};
  const weir_rule_semantics *offered =
      weir_dialect_interface(dialect, &weir_rule_semantics_interface);
  if (!offered) offered = &nothing;
  void **slot = weir_context_slot(ctx, offered);
  if (*slot) return *slot;

  weir_arena *arena = weir_context_arena(ctx);
  weir_rule_semantics *filled = weir_arena_copy(arena, offered, 1, sizeof *offered);
  if (!filled->integer_widths.count)
    filled->integer_widths = (weir_ints){widths, WEIR_COUNT_OF(widths)};
  weir_meaning *meanings = WEIR_NEW(arena, weir_meaning, offered->meanings.count);
  filled->meanings = (weir_meanings){meanings, 0};
  for (size_t i = 0; i < offered->meanings.count; i++) {
    weir_meaning meaning = offered->meanings.at[i];
    if (meaning.like) inherit_from_common(&meaning);
    if (is_well_formed(&meaning)) meanings[filled->meanings.count++] = meaning;
    else
      weir_error(ctx, (weir_location){0},
                 "the meaning of '%s.%s' needs a value and a signature such as \"ii>i\", or a "
                 "known 'like'",
                 dialect->name, meaning.op);
  }
  return *slot = filled;
}
