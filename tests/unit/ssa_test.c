// SSA construction and CFG clean-up on random control flow, reducible or not. Each read must give
// what running the same reads and writes on real variables gives, along random paths.
#include "runner.h"
#include <flow_ops.h>
#include <weir/internal/cfg.h>
#include <weir/internal/ir.h>
#include <weir/internal/ssa.h>

enum { BLOCKS = 12, STEPS = 4, VARIABLES = 4, MAX_VALUES = 4096, SEEDS = 2000 };

typedef enum action { READ, WRITE, COPY, NOTHING } action;

typedef struct step {
  action action;
  size_t variable, source;
  weir_op *op; // What uses a read, or makes a written value.
} step;

typedef struct program {
  weir_context *ctx;
  weir_op *function;
  weir_block *blocks[BLOCKS];
  step steps[BLOCKS][STEPS];
  uint64_t random;
  size_t idleness; // Leaves a variable to a few blocks, which the entry is not always among.
} program;

static size_t below(program *p, size_t limit) {
  p->random = weir_hash_mix(p->random, 1);
  return p->random % limit;
}

static weir_value *build_undef(weir_builder *b, const weir_type *type, void *data) {
  (void)data;
  return flow_undef(b, type);
}

static void fill_block(program *p, weir_ssa *ssa, weir_variable **variables, size_t index) {
  weir_builder b = weir_builder_at_end(p->blocks[index], (weir_location){0});
  for (step *s = p->steps[index]; s < p->steps[index] + STEPS; s++) {
    s->action = below(p, 1 + p->idleness) ? NOTHING : (action)below(p, 3);
    if (s->action == NOTHING) continue;
    s->variable = below(p, VARIABLES);
    s->source = below(p, VARIABLES);
    weir_value *value =
        s->action == WRITE ? flow_vote(&b) : weir_ssa_read(ssa, variables[s->source], b.block);
    s->op = s->action == READ ? flow_use(&b, WEIR_VALUES(value)) : weir_value_op(value);
    if (s->action != READ) weir_ssa_write(ssa, variables[s->variable], b.block, value);
  }
  weir_successor targets[3] = {0};
  size_t count = 1 + below(p, 3);
  for (size_t i = 0; i < count; i++) targets[i].block = p->blocks[1 + below(p, BLOCKS - 1)];
  weir_build(&b, &(weir_op_spec){.def = &flow_br_op, .successors = {targets, count}});
  ck_assert_int_eq(b.status, WEIR_OK);
}

static void build_program(program *p) {
  weir_module *module = weir_module_create(p->ctx, (weir_location){0});
  weir_builder b = weir_builder_at_end(weir_op_body(weir_module_op(module)), (weir_location){0});
  p->function =
      flow_func(&b, weir_str("f"), weir_function_type(p->ctx, WEIR_NO_TYPES, WEIR_NO_TYPES));
  weir_region *body = weir_op_region(p->function, 0);
  weir_ssa *ssa = weir_ssa_create(weir_arena_create(p->ctx), body, build_undef, NULL);
  weir_variable *variables[VARIABLES];
  for (size_t i = 0; i < VARIABLES; i++)
    variables[i] = weir_ssa_variable(ssa, weir_integer_type(p->ctx, 32), b.location);
  for (size_t i = 0; i < BLOCKS; i++) p->blocks[i] = weir_block_create(body, NULL);
  for (size_t i = 0; i < BLOCKS; i++) fill_block(p, ssa, variables, i);
  ck_assert_int_eq(weir_ssa_finish(ssa), WEIR_OK);
}

static size_t take_branch(program *p, size_t from, int *values) {
  const weir_op *branch = weir_block_last_op(p->blocks[from]);
  weir_successor taken = weir_op_successor(branch, below(p, weir_op_successor_count(branch)));
  int passed[VARIABLES];
  ck_assert_uint_le(taken.args.count, VARIABLES);
  for (size_t i = 0; i < taken.args.count; i++) passed[i] = values[weir_value_id(taken.args.at[i])];
  for (size_t i = 0; i < taken.args.count; i++)
    values[weir_value_id(weir_block_arg(taken.block, i))] = passed[i];
  size_t next = 0;
  while (p->blocks[next] != taken.block) next++;
  return next;
}

static bool agrees_on_a_path(program *p) {
  int variables[VARIABLES] = {0}, values[MAX_VALUES] = {0}, last = 0;
  for (size_t block = 0, length = 0; length < 40; length++) {
    for (const step *s = p->steps[block]; s < p->steps[block] + STEPS; s++) {
      if (s->action == NOTHING) continue;
      if (s->action == COPY) variables[s->variable] = variables[s->source];
      else if (s->action == WRITE)
        variables[s->variable] = values[weir_value_id(weir_op_result(s->op, 0))] = ++last;
      else if (values[weir_value_id(weir_op_operand(s->op, 0))] != variables[s->source])
        return false;
    }
    block = take_branch(p, block, values);
  }
  return true;
}

static size_t count_args(const weir_op *function) {
  size_t count = 0;
  weir_for_each_block (block, weir_op_region(function, 0)) count += weir_block_args(block).count;
  return count;
}

START_TEST(reads_see_the_last_write_through_no_needless_argument) {
  for (uint64_t seed = 2; seed < 2 + SEEDS; seed++) {
    program p = {.ctx = weir_context_create(NULL), .random = seed, .idleness = seed % 4};
    weir_context_add_dialect(p.ctx, &flow_dialect);
    build_program(&p);
    ck_assert_int_eq(weir_verify(p.function), WEIR_OK);
    for (int i = 0; i < 20; i++) ck_assert_msg(agrees_on_a_path(&p), "seed %d", (int)seed);

    size_t placed = count_args(p.function);
    weir_simplify_region(weir_op_region(p.function, 0));
    ck_assert_int_eq(weir_verify(p.function), WEIR_OK);
    ck_assert_uint_eq(count_args(p.function), placed);
    weir_context_destroy(p.ctx);
  }
}
END_TEST

int main(void) {
  TCase *cases = tcase_create("random");
  tcase_add_test(cases, reads_see_the_last_write_through_no_needless_argument);
  return run_test_case(cases);
}
