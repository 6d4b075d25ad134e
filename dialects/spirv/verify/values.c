// Checks a shader's function against the rules on values in semantics/value_rules.c. They depend on
// the module's capabilities, so like those they are checked when a binary is written.
#include "semantics/semantics.h"

static weir_status check_phis(const weir_op *function, const weir_block *block) {
  weir_values args = weir_block_args(block);
  for (size_t i = 0; i < args.count && weir_block_first_edge(block); i++) {
    const weir_type *type = weir_value_type(args.at[i]);
    // An extension may make a handle an ordinary value, and no pass makes a phi of one.
    if (weir_spirv_contents_of(type) & WEIR_SPIRV_HOLDS_OPAQUE) continue;
    if (!weir_spirv_may_be_phi(function, type))
      return weir_op_error(weir_edge_op(weir_block_first_edge(block)),
                           "passes a %s, which may not be a phi with the module's capabilities",
                           weir_type_text(type));
  }
  return WEIR_OK;
}

static weir_status check_undefined(const weir_op *undef) {
  const weir_type *type = weir_result_type(undef);
  weir_for_each_use (use, weir_op_result(undef, 0)) {
    const weir_op *user = weir_use_op(use);
    if (weir_spirv_is_storage_only(undef, type))
      return weir_op_error(user, "uses an undefined %s, which the module may only load and store",
                           weir_type_text(type));
    if (weir_spirv_is_address_use(use) && weir_spirv_holds_logical_pointer(undef, type))
      return weir_op_error(user, "accesses memory through a logical pointer that is undefined");
  }
  return WEIR_OK;
}

static weir_status check_rounded(const weir_op *conversion) {
  weir_for_each_use (use, weir_op_result(conversion, 0)) {
    const weir_op *user = weir_use_op(use);
    if (!weir_op_is(user, &weir_spirv_store_op) && !weir_op_is(user, &weir_spirv_fconvert_op) &&
        weir_spirv_debug_instruction(user) < 0)
      return weir_op_error(user, "uses a conversion with FPRoundingMode, which must be stored");
  }
  return WEIR_OK;
}

weir_status weir_spirv_check_values(const weir_op *function) {
  weir_for_each_block (block, weir_op_region(function, 0)) {
    if (check_phis(function, block) != WEIR_OK) return WEIR_FAILED;
    weir_for_each_op (op, block) {
      if (weir_op_is(op, &weir_spirv_undef_op) && check_undefined(op)) return WEIR_FAILED;
      if (weir_spirv_must_be_stored(op) && check_rounded(op)) return WEIR_FAILED;
    }
  }
  return WEIR_OK;
}
