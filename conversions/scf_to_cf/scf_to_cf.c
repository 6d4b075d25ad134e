// convert-scf-to-cf. Each op is one of the builders of <weir/control_flow.h> with its regions moved
// in, so the same patterns serve any dialect's branches. That dialect is the conversion's data.
#include <weir/containers.h>
#include <weir/conversion/scf_to_cf.h>
#include <weir/dialect/arith_ops.h>
#include <weir/dialect/cf_ops.h>
#include <weir/dialect/scf_ops.h>

static weir_block *block_of(const weir_op *op, size_t region) {
  return weir_region_entry(weir_op_region(op, region));
}

static weir_types result_types(const weir_match *m) {
  weir_values results = weir_op_results(m->op);
  const weir_type **types = WEIR_NEW(weir_match_arena(m), const weir_type *, results.count);
  for (size_t i = 0; i < results.count; i++) types[i] = weir_value_type(results.at[i]);
  return (weir_types){types, results.count};
}

static weir_status lower_if(weir_builder *b, const weir_match *m) {
  weir_structure selection = weir_if_begin(b, m->data, m->operands.at[0], result_types(m));
  weir_values yielded = weir_inline_block(b, block_of(m->op, 0), WEIR_NO_VALUES);
  if (block_of(m->op, 1)) {
    weir_if_else(b, &selection, yielded);
    yielded = weir_inline_block(b, block_of(m->op, 1), WEIR_NO_VALUES);
  }
  return weir_replace_all(b, m->op, weir_if_end(b, &selection, yielded));
}

static weir_status lower_for(weir_builder *b, const weir_match *m) {
  const weir_loop_like *methods = weir_op_interface(m->op, &weir_loop_like_interface);
  weir_structure loop =
      weir_for_begin(b, m->data, methods->bounds(m->op), weir_scf_for_init_args(m->op));
  if (b->status != WEIR_OK) return b->status;
  weir_values next = weir_inline_block(b, block_of(m->op, 0), weir_block_args(loop.header));
  return weir_replace_all(b, m->op, weir_loop_end(b, &loop, next));
}

static weir_status lower_while(weir_builder *b, const weir_match *m) {
  weir_structure loop = weir_while_begin(b, m->data, m->operands);
  weir_value *condition = weir_inline_block(b, block_of(m->op, 0), loop.carried).at[0];
  weir_values passed = weir_scf_condition_args(weir_block_last_op(block_of(m->op, 0)));
  weir_while_do(b, &loop, condition);
  weir_loop_end(b, &loop, weir_inline_block(b, block_of(m->op, 1), passed));
  return weir_replace_all(b, m->op, passed);
}

static weir_status lower_region(weir_builder *b, const weir_match *m) {
  const weir_branching *methods = weir_dialect_interface(m->data, &weir_branching_interface);
  weir_block *rest = weir_split_at(b, m->data);
  if (b->status != WEIR_OK) return b->status;
  weir_types types = result_types(m);
  for (size_t i = 0; i < types.count; i++) weir_block_add_arg(rest, types.at[i], b->location);
  weir_op_set_successor(b->before, 0, (weir_successor){.block = block_of(m->op, 0)});
  weir_for_each_block (block, weir_op_region(m->op, 0)) {
    weir_block_move(block, weir_block_region(rest), rest);
    weir_op *last = weir_block_last_op(block);
    if (!weir_op_is(last, &weir_scf_yield_op)) continue;
    weir_builder_move_before(b, last);
    methods->build_branch(b, (weir_successor){rest, weir_op_operands(last)});
    weir_erase(b, last);
  }
  return weir_replace_all(b, m->op, weir_block_args(rest));
}

weir_status weir_scf_switch_to_region(weir_builder *b, const weir_match *m) {
  const weir_type *converted = weir_value_type(m->operands.at[0]);
  const weir_type *type = weir_integer_type(b->context, weir_bit_width(converted));
  weir_op *whole = weir_scf_execute_region(b, result_types(m));
  weir_builder in = weir_scf_enter(b, whole, 0, WEIR_NO_VALUES);
  if (b->status != WEIR_OK) return b->status;
  weir_ints cases = weir_scf_index_switch_cases(m->op);
  weir_int_vector values = {0};
  WEIR_VECTOR(weir_successor) targets = {0};
  for (size_t i = 0; i < cases.count; i++) {
    // No index of a narrower target equals such a case.
    if (weir_sign_extend((uint64_t)cases.at[i], weir_bit_width(type)) != cases.at[i]) continue;
    weir_push(weir_match_arena(m), &values, cases.at[i]);
    weir_push(weir_match_arena(m), &targets, (weir_successor){.block = block_of(m->op, i + 1)});
  }
  weir_successor otherwise = {.block = block_of(m->op, 0)};
  for (size_t i = 0; i <= cases.count; i++)
    weir_region_move_blocks(weir_op_region(m->op, i), weir_op_region(whole, 0), NULL);
  weir_cf_switch_on(&in, weir_arith_index_cast(&in, type, weir_op_operand(m->op, 0)), otherwise,
                    WEIR_AS(weir_ints, values), WEIR_AS(weir_successors, targets));
  return in.status == WEIR_OK ? weir_replace_with_op(b, m->op, whole) : in.status;
}

static const weir_conversion to_branches = {
    .target = {.illegal_ops = WEIR_OPS(&weir_scf_if_op, &weir_scf_for_op, &weir_scf_while_op,
                                       &weir_scf_execute_region_op, &weir_scf_index_switch_op)},
    .patterns =
        WEIR_PATTERNS({.root = &weir_scf_if_op, .rewrite = lower_if},
                      {.root = &weir_scf_for_op, .rewrite = lower_for},
                      {.root = &weir_scf_while_op, .rewrite = lower_while},
                      {.root = &weir_scf_execute_region_op, .rewrite = lower_region},
                      {.root = &weir_scf_index_switch_op, .rewrite = weir_scf_switch_to_region}),
    .order = WEIR_LAST_TO_FIRST,
};

weir_status weir_scf_to_branches(weir_op *root, const weir_dialect_def *dialect) {
  weir_conversion conversion = to_branches;
  conversion.data = (void *)dialect;
  return weir_convert_partial(root, &conversion);
}

static weir_status run(weir_pass *pass) {
  return weir_scf_to_branches(pass->root, &weir_cf_dialect);
}

const weir_pass_def weir_scf_to_cf_pass = {
    .name = "convert-scf-to-cf",
    .summary = "Turns structured control flow into branches.",
    .dialects = WEIR_DIALECTS(&weir_cf_dialect, &weir_scf_dialect),
    .run = run,
};
