// Compiles the dialect's definitions, with their syntax, interfaces and canonical patterns.
#include <weir/containers.h>
#include <weir/dialect/arith_ops.h>
#include <weir/dialect/cf_ops.h>
#include <weir/interfaces.h>
#include <weir/syntax.h>

// ---- cf.switch %flag : i32, [default: ^a, 4: ^b(%x : f32)]

static const weir_attr *cases_attr(const weir_type *type, weir_ints values) {
  return values.count ? weir_bits_attr(weir_vector_type(type, values.count), values) : NULL;
}

weir_op *weir_cf_switch_on(weir_builder *b, weir_value *flag, weir_successor otherwise,
                           weir_ints values, weir_successors targets) {
  weir_arena *arena = weir_arena_create(b->context);
  weir_successor *all = WEIR_NEW(arena, weir_successor, targets.count + 1);
  all[0] = otherwise;
  for (size_t i = 0; i < targets.count; i++) all[i + 1] = targets.at[i];
  weir_op *op =
      weir_build(b, &(weir_op_spec){.def = &weir_cf_switch_op,
                                    .operands = {&flag, 1},
                                    .attrs = WEIR_ATTRS(cases_attr(weir_value_type(flag), values)),
                                    .successors = {all, targets.count + 1}});
  weir_arena_destroy(arena);
  return op;
}

static weir_status parse_switch(weir_parser *p) {
  weir_operand_name flag = weir_expect_operand(p);
  weir_expect(p, ":");
  const weir_type *type = weir_expect_type(p);
  weir_parser_add_operand(p, flag, type);
  weir_expect(p, ",");
  weir_expect(p, "[");
  weir_expect(p, "default");
  weir_int_vector values = {0};
  for (;;) {
    weir_expect(p, ":");
    weir_expect_successor(p);
    if (!weir_accept(p, ",")) break;
    weir_push(weir_parser_arena(p), &values, weir_attr_int(weir_expect_attr(p, type)));
  }
  weir_expect(p, "]");
  if (weir_is_integer(type) && weir_bit_width(type) <= 64)
    weir_parser_set_attr(p, "case_values", cases_attr(type, WEIR_AS(weir_ints, values)));
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

static void print_switch(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  weir_print_value(p, weir_cf_switch_flag(op));
  weir_print_text(p, " : ");
  weir_print_type(p, weir_operand_type(op, 0));
  for (size_t i = 0; i < weir_op_successor_count(op); i++) {
    weir_print_text(p, i ? "," : ", [");
    weir_print_newline(p);
    weir_print_text(p, i ? "  " : "  default");
    if (i) weir_print_int(p, weir_attr_int_at(weir_cf_switch_case_values(op), i - 1));
    weir_print_text(p, ": ");
    weir_print_successor(p, op, i);
  }
  weir_print_newline(p);
  weir_print_text(p, "]");
  weir_print_attr_dict(p, op, NULL, "case_values");
}

static weir_status verify_switch(const weir_op *op) {
  const weir_attr *values = weir_cf_switch_case_values(op);
  size_t count = weir_op_successor_count(op) - 1;
  if (count ? weir_attr_is(values, &weir_dense_attr_def) &&
                  weir_attr_type(values) == weir_vector_type(weir_operand_type(op, 0), count)
            : !values)
    return WEIR_OK;
  return weir_op_error(op, "needs one value of the flag's type for each of its %zu cases", count);
}

// ---- Interfaces

static weir_value *build_less(weir_builder *b, weir_value *lhs, weir_value *rhs, bool is_unsigned) {
  return weir_arith_cmpi(b, lhs, rhs, is_unsigned ? WEIR_ARITH_ULT : WEIR_ARITH_SLT);
}

static const weir_branching branching = {.build_branch = weir_cf_br,
                                         .build_conditional = weir_cf_cond_br,
                                         .build_less = build_less,
                                         .build_add = weir_arith_addi};

static int64_t way_taken(const weir_op *op, weir_attrs constants) {
  if (!constants.count || !weir_attr_is(constants.at[0], &weir_integer_attr_def)) return -1;
  int64_t flag = weir_attr_int(constants.at[0]);
  if (weir_op_is(op, &weir_cf_cond_br_op)) return !flag;
  for (size_t i = 1; i < weir_op_successor_count(op); i++)
    if (weir_attr_int_at(weir_cf_switch_case_values(op), i - 1) == flag) return (int64_t)i;
  return 0;
}

static const weir_conditional conditional = {.taken = way_taken};

static void build_branch(weir_builder *b, weir_successor target) { weir_cf_br(b, target); }

static weir_status refuse_marked_calls(weir_op *caller, weir_arena *arena, weir_call_site *sites,
                                       size_t count) {
  (void)caller, (void)arena;
  for (weir_call_site *site = sites; site < sites + count; site++)
    if (!site->is_required &&
        (weir_op_attr(site->callee, "no_inline") || weir_op_attr(site->call, "no_inline")))
      site->refusal = "it is marked no_inline";
  return WEIR_OK;
}

static const weir_inlining inlining = {.build_branch = build_branch,
                                       .prepare_caller = refuse_marked_calls};

// ---- Canonical patterns

static weir_status decide_branch(weir_builder *b, const weir_match *m) {
  int64_t taken = weir_op_successor_count(m->op) == 1
                      ? 0
                      : way_taken(m->op, WEIR_ATTRS(weir_value_constant(m->operands.at[0])));
  if (taken < 0) return WEIR_NO_MATCH;
  weir_cf_br(b, weir_op_successor(m->op, (size_t)taken));
  return weir_erase(b, m->op);
}

static weir_status erase_true_assertion(weir_builder *b, const weir_match *m) {
  int64_t holds;
  return weir_value_is_int(m->operands.at[0], &holds) && holds ? weir_erase(b, m->op)
                                                               : WEIR_NO_MATCH;
}

static const weir_patterns canonical_patterns =
    WEIR_PATTERNS({.root = &weir_cf_cond_br_op, .rewrite = decide_branch},
                  {.root = &weir_cf_switch_op, .rewrite = decide_branch},
                  {.root = &weir_cf_assert_op, .rewrite = erase_true_assertion});

#include "cf_ops.def"
