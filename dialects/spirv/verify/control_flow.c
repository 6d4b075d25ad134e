// The rules of functions, calls, branches and MLIR's region forms.
#include <weir/dialect/spirv_ops.h>

#include "signature.h"
#include "type_classes.h"

static bool have_types(weir_values values, weir_types types) {
  for (size_t i = 0; i < values.count && i < types.count; i++)
    if (weir_value_type(values.at[i]) != types.at[i]) return false;
  return values.count == types.count;
}

weir_status weir_spirv_check_func(const weir_op *op) {
  const weir_type *type = weir_spirv_func_function_type(op);
  if (weir_function_results(type).count > 1) return weir_op_error(op, "has more than one result");
  weir_attrs parameters = weir_attr_elements(weir_spirv_func_arg_attrs(op));
  if (weir_spirv_func_arg_attrs(op) && parameters.count != weir_function_inputs(type).count)
    return weir_op_error(op, "must have as many 'arg_attrs' as parameters");
  for (size_t i = 0; i < parameters.count; i++)
    if (!weir_attr_is(parameters.at[i], &weir_dictionary_attr_def))
      return weir_op_error(op, "'arg_attrs' must hold dictionaries");
  return WEIR_OK;
}

weir_status weir_spirv_check_call(const weir_op *op) {
  const weir_attr *name = weir_spirv_function_call_callee(op);
  const weir_op *callee = weir_symbol_lookup(op, name);
  if (!weir_op_is(callee, &weir_spirv_func_op))
    return weir_op_error(op, "calls %s, which is not a spirv.func", weir_attr_text(name));
  const weir_type *type = weir_spirv_func_function_type(callee);
  if (!weir_type_is(type, &weir_function_type_def) ||
      (have_types(weir_op_operands(op), weir_function_inputs(type)) &&
       have_types(weir_op_results(op), weir_function_results(type))))
    return WEIR_OK;
  return weir_op_error(op, "does not match the type of %s, which is %s", weir_attr_text(name),
                       weir_type_text(type));
}

weir_status weir_spirv_check_return(const weir_op *op) {
  const weir_op *function = weir_op_ancestor(op, WEIR_FUNCTION | WEIR_UNREGISTERED);
  if (!function) return weir_op_error(op, "must be in a function");
  if (!weir_op_is(function, &weir_spirv_func_op)) return WEIR_OK;
  const weir_type *type = weir_spirv_func_function_type(function);
  if (have_types(weir_op_operands(op), weir_function_results(type))) return WEIR_OK;
  return weir_op_error(op, "does not match the result of its function, which is %s",
                       weir_type_text(type));
}

// ---- Branches

weir_status weir_spirv_check_references(const weir_op *op) {
  weir_fields fields = weir_op_def_of(op)->references;
  for (size_t i = 0; i < fields.count; i++) {
    const weir_block *block = weir_op_reference(op, i);
    if (block && block == weir_region_entry(weir_block_region(block)))
      return weir_op_error(op, "cannot have the entry block as its %s block", fields.at[i].name);
  }
  return WEIR_OK;
}

weir_status weir_spirv_check_branch(const weir_op *op) {
  enum { MERGE, CONTINUE };
  bool has_continue = weir_op_reference(op, CONTINUE) != NULL;
  if (has_continue && !weir_op_reference(op, MERGE))
    return weir_op_error(op, "has a continue block but no merge block");
  if (!has_continue && weir_op_reference(op, MERGE) && weir_op_is(op, &weir_spirv_branch_op))
    return weir_op_error(op, "cannot head a selection, so it needs a continue block too");
  return weir_spirv_check_references(op);
}

weir_status weir_spirv_check_branch_conditional(const weir_op *op) {
  const weir_attr *weights = weir_spirv_branch_conditional_branch_weights(op);
  if (weights && weir_attr_elements(weights).count != 2)
    return weir_op_error(op, "must have two branch weights or none");
  return weir_spirv_check_branch(op);
}

weir_status weir_spirv_check_switch(const weir_op *op) {
  const weir_attr *literals = weir_spirv_switch_literals(op);
  size_t targets = weir_op_successor_count(op) - 1;
  if (!literals) return targets ? weir_op_error(op, "has targets but no literals") : WEIR_OK;
  if (!weir_attr_is(literals, &weir_dense_attr_def) ||
      weir_element_count(weir_attr_type(literals)) != targets)
    return weir_op_error(op, "'literals' must be dense, with one element for each of %zu targets",
                         targets);
  return weir_spirv_require_type(op, "each literal", weir_element_type(weir_attr_type(literals)),
                                 weir_spirv_input_type(op, 0));
}

// ---- Region forms

weir_status weir_spirv_check_merge(const weir_op *op) {
  const weir_op *parent = weir_op_parent(op);
  if (!weir_op_is(parent, &weir_spirv_selection_op) && !weir_op_is(parent, &weir_spirv_loop_op))
    return weir_op_error(op, "must be in a spirv.mlir.selection or spirv.mlir.loop");
  if (weir_block_next(weir_op_block(op)))
    return weir_op_error(op, "must be in its construct's last block");
  weir_values operands = weir_op_operands(op), results = weir_op_results(parent);
  bool matches = operands.count == results.count;
  for (size_t i = 0; matches && i < results.count; i++)
    matches = weir_value_type(operands.at[i]) == weir_value_type(results.at[i]);
  return matches ? WEIR_OK : weir_op_error(op, "does not match the results of its construct");
}

static weir_status check_construct(const weir_op *op) {
  const weir_block *entry = weir_op_body(op);
  if (!entry)
    return weir_op_results(op).count ? weir_op_error(op, "has results but no blocks") : WEIR_OK;
  if (weir_block_args(entry).count) return weir_op_error(op, "entry block cannot have arguments");
  const weir_block *merge = weir_region_last_block(weir_op_region(op, 0));
  if (!weir_op_is(weir_block_first_op(merge), &weir_spirv_merge_op))
    return weir_op_error(op, "last block must hold a spirv.mlir.merge and nothing else");
  return entry == merge ? weir_op_error(op, "must have a header block") : WEIR_OK;
}

weir_status weir_spirv_check_selection(const weir_op *op) { return check_construct(op); }

weir_status weir_spirv_check_loop(const weir_op *op) {
  const weir_block *entry = weir_op_body(op);
  if (check_construct(op) != WEIR_OK) return WEIR_FAILED;
  if (!entry) return WEIR_OK;
  const weir_block *header = weir_block_next(entry);
  const weir_block *merge = weir_region_last_block(weir_op_region(op, 0));
  if (header == merge || weir_block_next(header) == merge)
    return weir_op_error(op, "must have an entry, a header, a continue and a merge block");
  const weir_op *first = weir_block_first_op(entry);
  if (!weir_op_is(first, &weir_spirv_branch_op) || weir_op_successor_count(first) != 1 ||
      weir_spirv_branch_target(first).block != header)
    return weir_op_error(op, "entry block must hold a branch to the second block and nothing else");

  bool has_back_edge = false;
  weir_for_each_edge (edge, header) {
    const weir_block *from = weir_op_block(weir_edge_op(edge));
    if (from != entry && weir_block_next(from) != merge)
      return weir_op_error(op, "only the entry and the continue block may branch to the header");
    has_back_edge |= from != entry;
  }
  if (has_back_edge) return WEIR_OK;
  return weir_op_error(op, "second to last block must branch back to the header");
}

weir_status weir_spirv_check_yield(const weir_op *op) {
  const weir_op *parent = weir_op_parent(op);
  if (!weir_op_is(parent, &weir_spirv_spec_constant_operation_op))
    return weir_op_error(op, "must be in a spirv.SpecConstantOperation");
  return weir_spirv_require_type(op, "operand", weir_spirv_input_type(op, 0),
                                 weir_spirv_output_type(parent));
}

static bool is_constant(const weir_value *value) {
  const weir_op *source = weir_value_op(value);
  return weir_op_is(source, &weir_spirv_constant_op) ||
         weir_op_is(source, &weir_spirv_referenceof_op) ||
         weir_op_is(source, &weir_spirv_spec_constant_operation_op);
}

weir_status weir_spirv_check_spec_constant_operation(const weir_op *op) {
  const weir_op *wrapped = weir_op_body(op) ? weir_block_first_op(weir_op_body(op)) : NULL;
  const weir_op *yield = weir_op_next(wrapped);
  if (!weir_op_has_trait(wrapped, WEIR_PURE) || !weir_op_is(yield, &weir_spirv_yield_op) ||
      weir_block_args(weir_op_body(op)).count || weir_op_operands(yield).count != 1 ||
      weir_value_op(weir_op_operand(yield, 0)) != wrapped)
    return weir_op_error(op, "must hold one pure op, and a spirv.mlir.yield of its result");
  weir_values operands = weir_op_operands(wrapped);
  for (size_t i = 0; i < operands.count; i++)
    if (!is_constant(operands.at[i])) return weir_op_error(op, "operand %zu is not a constant", i);
  return WEIR_OK;
}
