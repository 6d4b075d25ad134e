// SPIR-V's structured control flow, as the optimising passes ask about it.
#include "semantics.h"

static bool find_headers(weir_arena *arena, const weir_op *function, weir_id_map *headers) {
  weir_constructs all = weir_spirv_find_constructs(arena, function);
  for (size_t i = 0; i < all.blocks.count; i++)
    weir_id_map_put(arena, headers, weir_block_id(all.blocks.at[i]),
                    weir_spirv_construct_of(&all, all.blocks.at[i])->header);
  return all.is_structured;
}

static bool heads_loop(const weir_op *terminator) { return weir_spirv_continue_of(terminator); }

// Before this version, a condition has as many components as what it selects.
static bool selects_any_type(const weir_op *op) {
  const weir_op *module = weir_op_ancestor(op, WEIR_SYMBOL_TABLE);
  return module &&
         weir_spirv_vce_of(weir_op_attr(module, "vce_triple")).version >= WEIR_SPIRV_VERSION(1, 4);
}

static bool may_flatten(const weir_op *branch, const weir_block *join) {
  const weir_block *merge = weir_spirv_merge_of(branch);
  if (!weir_op_is(branch, &weir_spirv_branch_conditional_op) || heads_loop(branch) ||
      (merge && merge != join) ||
      weir_attr_int(weir_op_attr(branch, "selection_control")) &
          WEIR_SPIRV_SELECTION_CONTROL_DONT_FLATTEN)
    return false;
  weir_values args = weir_block_args(join);
  for (size_t i = 0; i < args.count; i++) {
    const weir_type *type = weir_value_type(args.at[i]);
    if (weir_bit_width(weir_element_type(type))) continue;
    if (!selects_any_type(branch) || weir_spirv_is_pointer(type) ||
        weir_type_is(type, &weir_spirv_cooperative_matrix_type_def) ||
        !weir_spirv_may_be_phi(branch, type) || !weir_spirv_fits_in_value(type))
      return false;
  }
  return true;
}

static weir_value *build_select(weir_builder *b, const weir_op *branch, weir_value *first,
                                weir_value *second) {
  if (weir_op_is(weir_value_op(first), &weir_spirv_undef_op)) return second;
  if (weir_op_is(weir_value_op(second), &weir_spirv_undef_op)) return first;
  weir_value *condition = weir_op_operand(branch, 0);
  const weir_type *type = weir_value_type(first);
  if (weir_is_vector(type) && !selects_any_type(branch)) {
    weir_value *copies[WEIR_SPIRV_MAX_COMPONENTS];
    size_t count = WEIR_MIN(weir_element_count(type), WEIR_COUNT_OF(copies));
    for (size_t i = 0; i < count; i++) copies[i] = condition;
    condition = weir_spirv_composite_construct(b, weir_bool_shaped_like(type),
                                               (weir_values){copies, count});
  }
  return weir_spirv_select(b, condition, first, second);
}

const weir_nesting weir_spirv_nesting = {.find_headers = find_headers,
                                         .heads_loop = heads_loop,
                                         .may_flatten = may_flatten,
                                         .build_select = build_select};
