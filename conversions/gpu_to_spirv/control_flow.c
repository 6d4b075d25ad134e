// Functions, calls and branches. The scf ops only have their types converted here: they become
// branches afterwards, once the plain branches around them have been given structure.
#include "lowering.h"
#include <weir/conversion/scf_to_cf.h>
#include <weir/dialect/cf_ops.h>
#include <weir/dialect/func.h>

static weir_status lower_function(weir_builder *b, const weir_match *m) {
  const weir_type *type =
      weir_convert_signature(m, weir_attr_type(weir_op_attr(m->op, "function_type")));
  if (!type || !weir_can_convert_region(m, weir_op_region(m->op, 0))) return WEIR_NO_MATCH;
  if (weir_function_results(type).count > 1) return weir_no_match(b, "it has several results");
  weir_op *function = weir_spirv_func(b, type, weir_attr_string(weir_symbol_name(m->op)),
                                      WEIR_SPIRV_FUNCTION_CONTROL_NONE);
  if (b->status != WEIR_OK) return b->status;
  weir_op_set_attr(function, "arg_attrs", weir_op_attr(m->op, "arg_attrs"));
  weir_op_set_attr(function, "spirv.entry_point_abi", weir_op_attr(m->op, "spirv.entry_point_abi"));
  weir_region_move_blocks(weir_op_region(m->op, 0), weir_op_region(function, 0), NULL);
  weir_convert_region(b, weir_op_region(function, 0));
  return weir_erase(b, m->op);
}

static weir_status lower_return(weir_builder *b, const weir_match *m) {
  if (!weir_op_is(weir_op_parent(m->op), &weir_spirv_func_op))
    return weir_no_match(b, "its function was not converted");
  if (m->operands.count) weir_spirv_return_value(b, m->operands.at[0]);
  else weir_spirv_return(b);
  return weir_erase(b, m->op);
}

static weir_status lower_call(weir_builder *b, const weir_match *m) {
  if (weir_op_results(m->op).count > 1) return weir_no_match(b, "it has several results");
  return weir_replace_with_op(b, m->op,
                              weir_spirv_function_call(b, weir_converted_result_type(m),
                                                       m->operands, weir_op_attr(m->op, "callee")));
}

const weir_patterns weir_gpu_function_patterns =
    WEIR_PATTERNS({.root = &weir_func_func_op, .rewrite = lower_function},
                  {.root = &weir_gpu_func_op, .rewrite = lower_function},
                  {.root = &weir_func_return_op, .rewrite = lower_return},
                  {.root = &weir_gpu_return_op, .rewrite = lower_return},
                  {.root = &weir_func_call_op, .rewrite = lower_call});

// ---- Branches

static bool carries_memref(weir_values values) {
  for (size_t i = 0; i < values.count; i++)
    if (weir_type_is(weir_value_type(values.at[i]), &weir_memref_type_def)) return true;
  return false;
}

static weir_status check_carried(weir_builder *b, const weir_op *op) {
  if (!carries_memref(weir_op_all_operands(op)) && !carries_memref(weir_op_results(op)))
    return WEIR_OK;
  return weir_no_match(b, "a shader cannot choose between memrefs");
}

static weir_status lower_branch(weir_builder *b, const weir_match *m) {
  if (check_carried(b, m->op) != WEIR_OK) return WEIR_NO_MATCH;
  size_t count = weir_op_successor_count(m->op);
  weir_successor *targets = WEIR_NEW(weir_match_arena(m), weir_successor, count);
  for (size_t i = 0; i < count; i++) {
    targets[i] = weir_converted_successor(m, i);
    weir_convert_block(b, targets[i].block);
  }
  if (count == 1) {
    weir_spirv_branch(b, targets[0]);
  } else if (weir_op_is(m->op, &weir_cf_cond_br_op)) {
    weir_spirv_branch_conditional(b, m->operands.at[0], targets[0], targets[1]);
  } else {
    weir_value *selector = weir_gpu_as_number(b, m->operands.at[0]);
    int64_t *cases = WEIR_NEW(weir_match_arena(m), int64_t, count - 1);
    for (size_t i = 1; i < count; i++)
      cases[i - 1] =
          weir_sign_extend((uint64_t)weir_attr_int_at(weir_cf_switch_case_values(m->op), i - 1),
                           weir_bit_width(weir_operand_type(m->op, 0)));
    const weir_attr *literals = weir_bits_attr(
        weir_vector_type(weir_value_type(selector), count - 1), (weir_ints){cases, count - 1});
    weir_build(b, &(weir_op_spec){.def = &weir_spirv_switch_op,
                                  .operands = {&selector, 1},
                                  .attrs = {&literals, 1},
                                  .successors = {targets, count}});
  }
  return weir_erase(b, m->op);
}

const weir_patterns weir_gpu_branch_patterns =
    WEIR_PATTERNS({.root = &weir_cf_br_op, .rewrite = lower_branch},
                  {.root = &weir_cf_cond_br_op, .rewrite = lower_branch},
                  {.root = &weir_cf_switch_op, .rewrite = lower_branch});

static weir_status convert_types(weir_builder *b, const weir_match *m) {
  return check_carried(b, m->op) == WEIR_OK ? weir_convert_op_types(b, m) : WEIR_NO_MATCH;
}

#define RETYPE(name) {.root = &weir_scf_##name##_op, .rewrite = convert_types, .recursive = true}

const weir_patterns weir_gpu_scf_patterns =
    WEIR_PATTERNS(RETYPE(if), RETYPE(for), RETYPE(while), RETYPE(execute_region), RETYPE(yield), RETYPE(condition),
                  {.root = &weir_scf_index_switch_op, .rewrite = weir_scf_switch_to_region});
