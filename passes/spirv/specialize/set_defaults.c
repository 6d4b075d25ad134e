// spirv-set-spec-defaults: unlike spirv-specialize, it leaves the constants open.
#include "specializer.h"
#include <weir/internal/specialize.h>

static weir_status run(weir_pass *pass) {
  weir_map settings = {0};
  if (weir_read_spec_settings(pass, &settings)) return WEIR_FAILED;
  weir_for_each_op (op, weir_op_body(pass->root)) {
    if (!weir_op_is(op, &weir_spirv_spec_constant_op)) continue;
    const weir_attr *id = weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_SPEC_ID);
    uint32_t number = (uint32_t)weir_spirv_decoration_word(id, 0);
    const char *text = id ? weir_map_get(&settings, number) : NULL;
    if (!text) continue;
    const weir_attr *value = weir_read_spec_value(op, weir_spirv_symbol_type(op), number, text);
    if (!value) return WEIR_FAILED;
    weir_op_set_attr(op, "default_value", value);
  }
  return WEIR_OK;
}

const weir_pass_def weir_spirv_set_spec_defaults_pass = {
    .name = "spirv-set-spec-defaults",
    .summary = "Changes the default values of specialization constants.",
    .options = WEIR_OPTIONS(
        {.name = "spec", .kind = WEIR_OPTION_LIST, .summary = "As for spirv-specialize."}),
    .anchor = &weir_spirv_module_op,
    .run = run,
};
