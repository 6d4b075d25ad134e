// spirv-trim-capabilities: stops declaring the capabilities that nothing needs any more.
#include <weir/update_vce.h>

#include "needs.h"

// Only those whose every use shows in the module. Others change what it means by being declared.
static const weir_spirv_capability trimmable[] = {
    CAPABILITY(FLOAT16),
    CAPABILITY(FLOAT64),
    CAPABILITY(INT8),
    CAPABILITY(INT16),
    CAPABILITY(INT64),
    CAPABILITY(DERIVATIVE_CONTROL),
    CAPABILITY(IMAGE_QUERY),
    CAPABILITY(INTERPOLATION_FUNCTION),
    CAPABILITY(GROUP_NON_UNIFORM_ARITHMETIC),
    CAPABILITY(GROUP_NON_UNIFORM_CLUSTERED),
    CAPABILITY(GROUP_NON_UNIFORM_QUAD),
    CAPABILITY(GROUP_NON_UNIFORM_SHUFFLE),
    CAPABILITY(GROUP_NON_UNIFORM_SHUFFLE_RELATIVE),
    CAPABILITY(GROUP_NON_UNIFORM_VOTE),
};

static bool has(weir_ints capabilities, int64_t capability) {
  for (size_t i = 0; i < capabilities.count; i++)
    if (capabilities.at[i] == capability) return true;
  return false;
}

static bool is_needless(const weir_needs *n, weir_ints declared, int64_t capability) {
  size_t row = 0;
  while (row < WEIR_COUNT_OF(trimmable) && trimmable[row] != capability) row++;
  if (row == WEIR_COUNT_OF(trimmable)) return false;
  for (size_t i = 0; i < n->list.count; i++)
    if (has(n->list.at[i].options.capabilities, capability)) return false;
  // Something else may need a capability that only this one implies.
  const weir_spirv_enumerant *own =
      weir_spirv_enumerant_find(&weir_spirv_capability_attr_def, (uint32_t)capability);
  weir_ints implied = weir_spirv_availability_at(own ? own->availability : 0).capabilities;
  for (size_t i = 0; i < implied.count; i++)
    if (!has(declared, implied.at[i])) return false;
  return true;
}

static weir_status run(weir_pass *pass) {
  weir_spirv_vce vce = weir_spirv_vce_of(weir_spirv_module_vce_triple(pass->root));
  bool has_candidates = false;
  for (size_t i = 0; i < WEIR_COUNT_OF(trimmable); i++)
    has_candidates |= has(vce.capabilities, trimmable[i]);
  if (!has_candidates) return WEIR_OK;

  weir_needs needs = {.arena = pass->arena, .module = pass->root, .op = pass->root};
  weir_collect_needs(&needs);
  weir_int_vector kept = {0};
  for (size_t i = 0; i < vce.capabilities.count; i++)
    if (!is_needless(&needs, vce.capabilities, vce.capabilities.at[i]))
      weir_push(pass->arena, &kept, vce.capabilities.at[i]);
  if (kept.count == vce.capabilities.count) return WEIR_OK;
  vce.capabilities = WEIR_AS(weir_ints, kept);
  weir_spirv_module_set_vce_triple(pass->root, weir_spirv_vce_attr(pass->context, vce));
  return WEIR_OK;
}

const weir_pass_def weir_spirv_trim_capabilities_pass = {
    .name = "spirv-trim-capabilities",
    .summary = "Removes declared capabilities that nothing in the module needs.",
    .anchor = &weir_spirv_module_op,
    .run = run,
};
