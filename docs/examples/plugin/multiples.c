// multiples.c: a dataflow analysis of how many low bits of each integer are zero. It goes by what
// ops say that they compute, so it serves spirv, llvm and arith alike.
#include <weir/dataflow.h>
#include <weir/plugin.h>

enum { MOST = 30 };

static unsigned least(unsigned a, unsigned b) { return a < b ? a : b; }

static unsigned zeros_in(const weir_dataflow *flow, const weir_op *op, size_t operand) {
  return *(const unsigned *)weir_dataflow_state(flow, weir_op_operand(op, operand));
}

static void set_unknown(void *state, const weir_type *type) {
  (void)type;
  *(unsigned *)state = 0;
}

static void transfer(const weir_dataflow *flow, const weir_value *value, void *state) {
  unsigned *zeros = state;
  uint64_t constant;
  if (weir_value_is_uint(value, &constant))
    *zeros = (unsigned)__builtin_ctzll(constant | 1U << MOST);
  const weir_op *op = weir_value_op(value);
  const weir_integer_semantics *semantics =
      op ? weir_op_interface(op, &weir_integer_semantics_interface) : NULL;
  switch (semantics && semantics->operator_of ? semantics->operator_of(op) : WEIR_INT_OTHER) {
  case WEIR_INT_ADD:
  case WEIR_INT_SUB: *zeros = least(zeros_in(flow, op, 0), zeros_in(flow, op, 1)); break;
  case WEIR_INT_MUL: *zeros = least(zeros_in(flow, op, 0) + zeros_in(flow, op, 1), MOST); break;
  default: break;
  }
}

static bool join(void *state, const void *other) {
  unsigned *zeros = state, before = *zeros;
  *zeros = least(before, *(const unsigned *)other);
  return *zeros != before;
}

static const weir_dataflow_def low_zeros = {
    .state_size = sizeof(unsigned), .set_unknown = set_unknown, .transfer = transfer, .join = join};

static weir_status run(weir_pass *pass) {
  const weir_dataflow *flow = weir_dataflow_solve(pass->arena, pass->root, &low_zeros, NULL);
  weir_for_each_op_within (op, pass->root) {
    if (!weir_op_results(op).count || weir_op_has_trait(op, WEIR_CONSTANT)) continue;
    const unsigned *zeros = weir_dataflow_state(flow, weir_op_result(op, 0));
    if (zeros && *zeros)
      weir_report(pass->context, WEIR_REMARK, weir_op_location(op), "a multiple of %u",
                  1U << *zeros);
  }
  return WEIR_OK;
}

static const weir_pass_def pass = {
    .name = "find-multiples", .summary = "Says what each integer is a multiple of.", .run = run};

WEIR_PLUGIN(.passes = WEIR_PASSES(&pass));
