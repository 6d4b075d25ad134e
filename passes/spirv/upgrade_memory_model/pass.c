// spirv-upgrade-memory-model: the grammar says which ops touch or order memory.
#include <weir/upgrade_memory_model.h>

#include "upgrade.h"

static bool is_image_access(const weir_spirv_instruction *instruction) {
  return instruction->opcode == WEIR_SPIRV_OPCODE_IMAGE_READ ||
         instruction->opcode == WEIR_SPIRV_OPCODE_IMAGE_SPARSE_READ ||
         instruction->opcode == WEIR_SPIRV_OPCODE_IMAGE_WRITE;
}

static bool is_id_of(weir_spirv_slot slot, const weir_attr_def *enumeration) {
  return slot.encoding == WEIR_SPIRV_ENCODE_ID_ENUM && weir_spirv_slot_enum(slot) == enumeration;
}

/// The first slot with memory operands, or with the semantics that follow a memory scope.
static size_t find_memory_slot(weir_spirv_slots slots) {
  size_t i = 1;
  while (i < slots.count && slots.at[i].encoding != WEIR_SPIRV_ENCODE_MEMORY_ACCESS &&
         !(is_id_of(slots.at[i], &weir_spirv_memory_semantics_attr_def) &&
           is_id_of(slots.at[i - 1], &weir_spirv_scope_attr_def)))
    i++;
  return i;
}

static weir_status upgrade_op(weir_upgrade *u, weir_op *op) {
  if (weir_op_has_trait(op, WEIR_PURE)) return WEIR_OK;
  if (weir_op_is(op, &weir_spirv_gl_modf_op) || weir_op_is(op, &weir_spirv_gl_frexp_op))
    return weir_upgrade_hidden_store(u, op);
  bool is_raw = weir_op_is(op, &weir_spirv_raw_instruction_op);
  const weir_spirv_instruction *instruction =
      is_raw
          ? weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, weir_spirv_raw_instruction_opcode(op))
          : weir_spirv_instruction_of(weir_op_def_of(op));
  if (!instruction || instruction->set != WEIR_SPIRV_SET_CORE) return WEIR_OK;
  weir_spirv_slots slots = weir_spirv_instruction_slots(instruction);
  size_t slot = find_memory_slot(slots);
  if (slot >= slots.count && !is_image_access(instruction)) return WEIR_OK;
  if (is_raw)
    return weir_op_error(op, "cannot be upgraded: its scope or semantics is computed at run time, "
                             "which the Vulkan memory model does not allow");
  if (is_image_access(instruction)) return weir_upgrade_image_access(u, op, slots);
  if (slots.at[slot].encoding != WEIR_SPIRV_ENCODE_MEMORY_ACCESS)
    return weir_upgrade_synchronization(u, op, slots, slot);
  weir_upgrade_pointer_access(u, op);
  return WEIR_OK;
}

// ---- Tessellation control, whose barriers ordered outputs without saying so

static bool uses_output(const weir_op *function) {
  weir_for_each_op_within (op, function) {
    weir_values operands = weir_op_all_operands(op);
    for (size_t i = 0; i < operands.count; i++) {
      const weir_type *type = weir_value_type(operands.at[i]);
      if (weir_spirv_points_into(type, STORAGE(OUTPUT))) return true;
    }
  }
  return false;
}

static weir_spirv_functions find_output_orderers(const weir_spirv_calls *calls, weir_op *module) {
  weir_op_vector entries = {0};
  weir_for_each_op (op, weir_op_body(module))
    if (weir_op_is(op, &weir_spirv_entry_point_op) &&
        weir_spirv_entry_point_execution_model(op) ==
            WEIR_SPIRV_EXECUTION_MODEL_TESSELLATION_CONTROL)
      weir_push(calls->arena, &entries, weir_symbol_lookup(module, weir_spirv_entry_point_fn(op)));
  weir_spirv_functions users = {0}, orderers = {0};
  if (!entries.count) return orderers;
  weir_for_each_op (op, weir_op_body(module))
    if (uses_output(op)) weir_spirv_add_callers(calls, op, &users);
  for (size_t i = 0; i < entries.count; i++)
    if (weir_map_get(&users.members, WEIR_KEY(entries.at[i])))
      weir_spirv_add_callees(calls, entries.at[i], &orderers);
  return orderers;
}

// ---- The module

static void declare_vulkan_model(weir_op *module, weir_spirv_vce vce) {
  weir_spirv_module_set_memory_model(module, WEIR_SPIRV_MEMORY_MODEL_VULKAN);
  if (!vce.version) return;
  vce.version = WEIR_MAX(vce.version, WEIR_SPIRV_VERSION(1, 3));
  weir_spirv_module_set_vce_triple(module, weir_spirv_vce_attr(weir_op_context(module), vce));
  weir_spirv_require_capability(module, WEIR_SPIRV_CAPABILITY_VULKAN_MEMORY_MODEL);
  if (vce.version < WEIR_SPIRV_VERSION(1, 5))
    weir_spirv_require_extension(module, "SPV_KHR_vulkan_memory_model");
}

static weir_status run(weir_pass *pass) {
  weir_op *module = pass->root;
  if (weir_spirv_module_memory_model(module) != WEIR_SPIRV_MEMORY_MODEL_GLSL450) return WEIR_OK;
  weir_spirv_addressing_model addressing = weir_spirv_module_addressing_model(module);
  if (addressing != WEIR_SPIRV_ADDRESSING_MODEL_LOGICAL &&
      addressing != WEIR_SPIRV_ADDRESSING_MODEL_PHYSICAL_STORAGE_BUFFER64)
    return weir_op_error(module, "cannot be upgraded: the Vulkan memory model needs Logical or "
                                 "PhysicalStorageBuffer64 addressing");
  weir_spirv_vce vce = weir_spirv_vce_of(weir_spirv_module_vce_triple(module));
  weir_spirv_calls calls = weir_spirv_find_calls(pass->arena, module);
  weir_spirv_functions orderers = find_output_orderers(&calls, module);
  weir_upgrade u = {.arena = pass->arena,
                    .module = module,
                    .origins = weir_trace_origins(&calls, module),
                    .has_two_copy_masks = vce.version >= WEIR_SPIRV_VERSION(1, 4)};
  weir_for_each_op (function, weir_op_body(module)) {
    if (!weir_op_is(function, &weir_spirv_func_op)) continue;
    u.orders_outputs = weir_map_get(&orderers.members, WEIR_KEY(function));
    weir_for_each_op_within (op, function)
      if (upgrade_op(&u, op)) return WEIR_FAILED;
  }
  declare_vulkan_model(module, vce);
  return weir_remove_qualifiers(pass->arena, module);
}

const weir_pass_def weir_spirv_upgrade_memory_model_pass = {
    .name = "spirv-upgrade-memory-model",
    .summary = "Moves Coherent and Volatile from objects to accesses: GLSL450 becomes Vulkan.",
    .anchor = &weir_spirv_module_op,
    .dialects = WEIR_DIALECTS(&weir_spirv_dialect),
    .run = run,
};
