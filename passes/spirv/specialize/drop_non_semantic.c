// The spirv-drop-non-semantic pass. Debug information that names a variable would keep it in
// memory.
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/specialize.h>

static bool is_non_semantic(const weir_op *op) {
  static const char *const prefixes[] = {"NonSemantic.", "OpenCL.DebugInfo.", "DebugInfo"};
  if (!weir_op_is(op, &weir_spirv_ext_inst_op)) return false;
  const char *set = weir_attr_string(weir_op_attr(op, "set")).at;
  for (size_t i = 0; i < WEIR_COUNT_OF(prefixes); i++)
    if (strncmp(set, prefixes[i], strlen(prefixes[i])) == 0) return true;
  return false;
}

bool weir_is_debug_printf(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_ext_inst_op) &&
         weir_attr_int(weir_op_attr(op, "instruction")) == 1 &&
         weir_string_equal(weir_attr_string(weir_op_attr(op, "set")),
                           weir_str("NonSemantic.DebugPrintf"));
}

static bool names_a_symbol(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_operand_op) || weir_op_is(op, &weir_spirv_referenceof_op) ||
         weir_op_is(op, &weir_spirv_addressof_op);
}

weir_status weir_drop_non_semantic(weir_arena *arena, weir_op *root, bool keeps_printf) {
  weir_op_vector dropped = {0};
  weir_for_each_op_within (op, root) {
    if (!is_non_semantic(op) || (keeps_printf && weir_is_debug_printf(op))) continue;
    weir_op_set_operand_field(op, 0, WEIR_NO_VALUES); // They may refer to each other in any order.
    weir_push(arena, &dropped, op);
  }
  for (size_t i = 0; i < dropped.count; i++)
    if (weir_op_erase(dropped.at[i])) return WEIR_FAILED;
  weir_for_each_op_within (op, root) {
    if (names_a_symbol(op) && weir_op_is_dead(op)) weir_op_erase(op);
  }
  return WEIR_OK;
}

/// In OpenCL they only carry hints, and need not describe the loop that they are in.
static void drop_merge_instructions(weir_op *module) {
  weir_for_each_op_within (op, module) {
    size_t count = weir_op_def_of(op)->references.count;
    for (size_t i = 0; i < count; i++) weir_op_set_reference(op, i, NULL);
    if (!count) continue;
    weir_op_set_attr(op, "selection_control", NULL);
    weir_op_set_attr(op, "loop_control", NULL);
    weir_op_set_attr(op, "loop_parameters", NULL);
  }
}

static weir_status run(weir_pass *pass) {
  if (weir_attr_int(weir_op_attr(pass->root, "memory_model")) == WEIR_SPIRV_MEMORY_MODEL_OPEN_CL)
    drop_merge_instructions(pass->root);
  return weir_drop_non_semantic(pass->arena, pass->root, weir_pass_bool(pass, "printf"));
}

const weir_pass_def weir_spirv_drop_non_semantic_pass = {
    .name = "spirv-drop-non-semantic",
    .summary = "Erases the NonSemantic instructions in functions, and OpenCL's merge instructions.",
    .options = WEIR_OPTIONS(WEIR_PRINTF_OPTION(NULL)),
    .anchor = &weir_spirv_module_op,
    .run = run,
};
