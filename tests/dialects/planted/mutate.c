// test-mutate: one wrong rewrite, of a kind and at a place that a seed chooses.
#include "planted_faults.h"
#include <weir/containers.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/rewrite.h>

#define OP(name) &weir_spirv_##name##_op

static const weir_op_def *const neighbours[][2] = {
    {OP(iadd), OP(isub)},
    {OP(imul), OP(iadd)},
    {OP(udiv), OP(umod)},
    {OP(sdiv), OP(smod)},
    {OP(fadd), OP(fsub)},
    {OP(fmul), OP(fdiv)},
    {OP(bitwise_and), OP(bitwise_or)},
    {OP(bitwise_xor), OP(bitwise_or)},
    {OP(shift_left_logical), OP(shift_right_logical)},
    {OP(shift_right_arithmetic), OP(shift_right_logical)},
    {OP(uless_than), OP(uless_than_equal)},
    {OP(ugreater_than), OP(ugreater_than_equal)},
    {OP(sless_than), OP(sless_than_equal)},
    {OP(sgreater_than), OP(sgreater_than_equal)},
    {OP(ford_less_than), OP(ford_less_than_equal)},
    {OP(ford_greater_than), OP(ford_greater_than_equal)},
    {OP(iequal), OP(inot_equal)},
    {OP(logical_and), OP(logical_or)},
    {OP(gl_fmin), OP(gl_fmax)},
    {OP(gl_umin), OP(gl_umax)},
    {OP(gl_smin), OP(gl_smax)}};

static const weir_op_def *neighbour_of(const weir_op *op) {
  for (size_t i = 0; i < WEIR_COUNT_OF(neighbours); i++)
    for (size_t side = 0; side < 2; side++)
      if (weir_op_is(op, neighbours[i][side])) return neighbours[i][!side];
  return NULL;
}

static bool has_neighbour(const weir_op *op) { return neighbour_of(op); }

static weir_status take_neighbour(weir_builder *b, weir_op *op) {
  return weir_replace_with_op(
      b, op,
      weir_build(b, &(weir_op_spec){.def = neighbour_of(op),
                                    .operands = weir_op_operands(op),
                                    .results = WEIR_TYPES(weir_result_type(op))}));
}

static bool has_order(const weir_op *op) {
  return neighbour_of(op) && !weir_op_has_trait(op, WEIR_COMMUTATIVE) &&
         weir_operand_type(op, 0) == weir_operand_type(op, 1) &&
         weir_op_operand(op, 0) != weir_op_operand(op, 1);
}

static weir_status swap_operands(weir_builder *b, weir_op *op) {
  weir_values swapped = WEIR_VALUES(weir_op_operand(op, 1), weir_op_operand(op, 0));
  return weir_replace_with_op(b, op,
                              weir_build_like(b, op, swapped, WEIR_TYPES(weir_result_type(op))));
}

static bool has_constant(const weir_op *op) {
  int64_t integer;
  double real;
  return neighbour_of(op) && weir_bit_width(weir_operand_type(op, 1)) > 1 &&
         (weir_value_is_int(weir_op_operand(op, 1), &integer) ||
          weir_value_is_float(weir_op_operand(op, 1), &real));
}

static weir_status change_constant(weir_builder *b, weir_op *op) {
  const weir_type *type = weir_operand_type(op, 1);
  const weir_attr *old = weir_value_constant(weir_op_operand(op, 1));
  weir_op_set_operand(
      op, 1,
      weir_is_float(type)
          ? weir_spirv_constant_float(b, type, weir_attr_float(old) * 1.25 + 0.5)
          : weir_spirv_constant_int(b, type, (int64_t)((uint64_t)weir_attr_int(old) + 1)));
  return b->status;
}

static bool is_barrier(const weir_op *op) { return weir_op_is(op, OP(control_barrier)); }
static bool is_store(const weir_op *op) {
  return weir_op_is(op, OP(store)) || weir_op_is(op, OP(image_write));
}

static const struct {
  const char *name;
  bool (*suits)(const weir_op *op);
  weir_status (*apply)(weir_builder *b, weir_op *op);
} kinds[] = {{"swap", has_order, swap_operands},
             {"neighbour", has_neighbour, take_neighbour},
             {"constant", has_constant, change_constant},
             {"barrier", is_barrier, weir_erase},
             {"store", is_store, weir_erase}};

static weir_status run(weir_pass *pass) {
  for (size_t k = 0; k < WEIR_COUNT_OF(kinds); k++) {
    if (strcmp(kinds[k].name, weir_pass_string(pass, "kind")) != 0) continue;
    weir_op_vector ops = {0};
    weir_for_each_op_within (op, pass->root)
      if (kinds[k].suits(op)) weir_push(pass->arena, &ops, op);
    if (!ops.count) return WEIR_OK;
    weir_op *chosen = ops.at[(uint64_t)weir_pass_int(pass, "seed") % ops.count];
    weir_op_note(chosen, "mutating %s", weir_op_name(chosen));
    weir_pass_count(pass, "candidates", ops.count);
    weir_builder b = weir_builder_before(chosen);
    return kinds[k].apply(&b, chosen);
  }
  return weir_op_error(pass->root, "needs a kind of mutation");
}

const weir_pass_def test_mutate_pass = {
    .name = "test-mutate",
    .summary = "Makes one wrong rewrite.",
    .options =
        WEIR_OPTIONS({.name = "kind", .summary = "swap, neighbour, constant, barrier or store."},
                     {.name = "seed", .kind = WEIR_OPTION_INT}),
    .run = run,
};
