// Modules, functions, and what else a module declares.
#include "lowering.h"

void weir_move_to_top(weir_builder *b, const weir_op *op) {
  const weir_op *table = weir_op_ancestor(op, WEIR_SYMBOL_TABLE);
  weir_builder_move_before(b, weir_block_first_op(weir_op_body(table)));
}

void weir_start_initializer(weir_builder *b, weir_op *global) {
  weir_builder_move_to_end(b, weir_block_create(weir_op_region(global, 0), NULL));
}

int64_t weir_linkage_type_of(const weir_op *symbol) {
  const weir_attr *decoration =
      weir_spirv_op_decoration(symbol, WEIR_SPIRV_DECORATION_LINKAGE_ATTRIBUTES);
  if (!decoration) return -1;
  weir_attrs name_and_type = weir_spirv_decoration_parameters(decoration);
  return name_and_type.count == 2 ? weir_attr_int(name_and_type.at[1]) : -1;
}

weir_llvm_linkage weir_llvm_linkage_for(const weir_op *symbol) {
  return weir_linkage_type_of(symbol) == WEIR_SPIRV_LINKAGE_TYPE_LINK_ONCE_ODR
             ? WEIR_LLVM_LINKONCE_ODR
             : WEIR_LLVM_EXTERNAL;
}

static weir_status lower_module(weir_builder *b, const weir_match *m) {
  weir_op *module = weir_build(b, &(weir_op_spec){.def = &weir_builtin_module_op});
  if (b->status != WEIR_OK) return b->status;
  weir_op_set_attr(module, "sym_name", weir_symbol_name(m->op));
  weir_region_move_blocks(weir_op_region(m->op, 0), weir_op_region(module, 0), NULL);
  return weir_erase(b, m->op);
}

// ---- Functions

static void apply_function_control(weir_op *function, int64_t control) {
  weir_context *ctx = weir_op_context(function);
  if (control & WEIR_SPIRV_FUNCTION_CONTROL_DONT_INLINE)
    weir_llvm_func_set_no_inline(function, true);
  else if (control & WEIR_SPIRV_FUNCTION_CONTROL_INLINE)
    weir_llvm_func_set_always_inline(function, true);
  if (!(control & (WEIR_SPIRV_FUNCTION_CONTROL_CONST | WEIR_SPIRV_FUNCTION_CONTROL_PURE))) return;
  weir_llvm_access access =
      control & WEIR_SPIRV_FUNCTION_CONTROL_CONST ? WEIR_LLVM_NO_ACCESS : WEIR_LLVM_READ;
  weir_llvm_func_set_memory_effects(function, weir_llvm_memory_effects_attr(ctx, access, access));
}

static weir_status lower_function(weir_builder *b, const weir_match *m) {
  const weir_type *signature = weir_convert_signature(m, weir_spirv_symbol_type(m->op));
  weir_region *body = weir_op_region(m->op, 0);
  if (!signature || !weir_can_convert_region(m, body)) return WEIR_NO_MATCH;
  weir_op *function = weir_llvm_func(b, weir_attr_string(weir_symbol_name(m->op)), signature);
  if (b->status != WEIR_OK) return b->status;
  apply_function_control(function, weir_attr_int(weir_op_attr(m->op, "function_control")));
  weir_llvm_linkage linkage = weir_llvm_linkage_for(m->op);
  if (linkage != WEIR_LLVM_EXTERNAL && weir_region_entry(body))
    weir_llvm_func_set_linkage(function, linkage);
  weir_region_move_blocks(body, weir_op_region(function, 0), NULL);
  weir_convert_region(b, weir_op_region(function, 0));
  return weir_erase(b, m->op);
}

// ---- Execution modes, each a constant global of its number and its values

static const weir_attr *mode_global_name(const weir_match *m, int64_t mode) {
  const weir_attr *module = weir_symbol_name(weir_op_parent(m->op));
  const char *name =
      weir_arena_format(weir_match_arena(m), "__spv_%s%s_%s_execution_mode_info_%lld",
                        module ? "_" : "", module ? weir_attr_string(module).at : "",
                        weir_attr_string(weir_op_attr(m->op, "fn")).at, (long long)mode);
  return weir_symbol_unique_name(m->op, weir_str(name));
}

static void return_mode(weir_builder *b, const weir_type *type, int64_t mode, weir_attrs values) {
  const weir_type *i32 = weir_llvm_member_type(type, 0);
  weir_value *record = weir_llvm_poison(b, type);
  weir_value *number = weir_llvm_constant_int(b, i32, mode);
  record = weir_llvm_insert(b, record, number, 0);
  for (size_t i = 0; i < values.count; i++) {
    weir_value *value = weir_llvm_constant_int(b, i32, weir_attr_int(values.at[i]));
    record = weir_llvm_insertvalue(b, record, value, WEIR_INTS(1, (int64_t)i));
  }
  weir_llvm_return(b, record);
}

static weir_status lower_execution_mode(weir_builder *b, const weir_match *m) {
  weir_attrs values = weir_attr_elements(weir_op_attr(m->op, "values"));
  for (size_t i = 0; i < values.count; i++)
    if (!weir_attr_is(values.at[i], &weir_integer_attr_def))
      return weir_refuse_spec_constant(b, values.at[i]);
  int64_t mode = weir_attr_int(weir_op_attr(m->op, "execution_mode"));
  const weir_type *i32 = weir_integer_type(b->context, 32);
  const weir_type *members[] = {i32, weir_llvm_array_type(i32, values.count)};
  const weir_type *type =
      weir_llvm_struct_type(b->context, (weir_types){members, values.count ? 2 : 1}, false);

  weir_move_to_top(b, m->op);
  weir_op *global =
      weir_llvm_global(b, weir_attr_string(mode_global_name(m, mode)), type, WEIR_LLVM_EXTERNAL);
  if (b->status != WEIR_OK) return b->status;
  weir_llvm_global_set_constant(global, true);
  weir_llvm_global_set_addr_space(global, 0);
  weir_start_initializer(b, global);
  return_mode(b, type, mode, values);
  return weir_erase(b, m->op);
}

// ---- Constants that are symbols, and debug information

weir_status weir_refuse_spec_constant(weir_builder *b, const weir_attr *symbol) {
  return weir_no_match(b, "%s has no value until --spirv-specialize has run",
                       weir_attr_text(symbol));
}

static weir_status lower_reference(weir_builder *b, const weir_match *m) {
  const weir_attr *symbol = weir_op_attr(m->op, "spec_const");
  const weir_op *source = weir_symbol_lookup(m->op, symbol);
  const weir_type *type = type_of(weir_op_result(m->op, 0));
  if (type == weir_none_type(b->context)) return weir_replace_with_many(b, m->op, &WEIR_NO_VALUES);
  if (!weir_op_is(source, &weir_spirv_global_constant_op))
    return weir_refuse_spec_constant(b, symbol);
  weir_value *value = weir_build_spirv_constant(b, m, weir_op_attr(source, "value"), type,
                                                weir_converted_result_type(m));
  return weir_replace(b, m->op, value);
}

static weir_status drop_without_value(weir_builder *b, const weir_match *m) {
  if (weir_op_results(m->op).count == 0) return weir_erase(b, m->op);
  return weir_replace_with_many(b, m->op, &WEIR_NO_VALUES);
}

static weir_status drop_non_semantic(weir_builder *b, const weir_match *m) {
  const char *set = weir_attr_string(weir_op_attr(m->op, "set")).at;
  if (strncmp(set, "NonSemantic.", strlen("NonSemantic.")) != 0 && !strstr(set, "DebugInfo"))
    return weir_no_match(b, "nothing is known of the instruction set \"%s\"", set);
  return drop_without_value(b, m);
}

// clang-format off
const weir_patterns weir_spirv_modules_to_llvm = WEIR_PATTERNS(
    REWRITE(module, lower_module),
    REWRITE(func, lower_function),
    BECOMES(function_call, call),
    BECOMES(return, return),
    BECOMES(return_value, return),
    REWRITE(entry_point, weir_drop_op),
    REWRITE(execution_mode, lower_execution_mode),
    REWRITE(execution_mode_id, lower_execution_mode),
    REWRITE(referenceof, lower_reference),
    REWRITE(operand, drop_without_value),
    REWRITE(ext_inst, drop_non_semantic));
// clang-format on
