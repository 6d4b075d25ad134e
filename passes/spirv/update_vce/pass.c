// spirv-update-vce: within a target from nothing, and otherwise from what the module declares.
#include <weir/internal/spirv_calls.h>
#include <weir/internal/spirv_semantics.h>
#include <weir/update_vce.h>

#include "needs.h"

static weir_spirv_vce find_target(const weir_op *op) {
  for (; op; op = weir_op_parent(op)) {
    const weir_attr *target = weir_op_attr(op, "spirv.target_env");
    weir_attrs parts = target ? weir_attr_params(target)->attrs : (weir_attrs){0};
    if (parts.count) return weir_spirv_vce_of(parts.at[0]);
  }
  return (weir_spirv_vce){0};
}

static weir_status run(weir_pass *pass) {
  weir_op *module = pass->root;
  weir_spirv_vce target = find_target(module);
  weir_needs needs = {.arena = pass->arena, .module = module, .op = module};
  if (!target.version) needs.declared = weir_spirv_vce_of(weir_spirv_module_vce_triple(module));
  weir_collect_needs(&needs);
  needs.op = module;
  if (!target.version && !weir_spirv_has_entry_point(module))
    weir_need_capability(&needs, CAPABILITY(LINKAGE));
  const weir_attr *triple = weir_meet_needs(&needs, target);
  if (!triple) return WEIR_FAILED;
  weir_spirv_module_set_vce_triple(module, triple);
  uint32_t version = weir_spirv_vce_of(triple).version;
  if (version >= VERSION(4) && needs.declared.version < VERSION(4)) {
    weir_spirv_calls calls = weir_spirv_find_calls(pass->arena, module);
    weir_spirv_complete_interfaces(&calls, module, version);
  }
  return WEIR_OK;
}

const weir_pass_def weir_spirv_update_vce_pass = {
    .name = "spirv-update-vce",
    .summary = "Deduces the version, capabilities and extensions that a module needs.",
    .anchor = &weir_spirv_module_op,
    .run = run,
};
