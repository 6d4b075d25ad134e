// Finds how a dialect's ops differ in the generic form.
#include "format.h"
#include "kinds.h"

const weir_interface weir_generic_form_interface = {.name = "generic form"};
const weir_interface weir_splat_form_interface = {.name = "splat form"};

static const weir_generic_form *find_form(weir_implementations listed) {
  for (size_t i = 0; i < listed.count; i++)
    if (listed.at[i].interface == &weir_generic_form_interface) return listed.at[i].methods;
  return NULL;
}

const weir_generic_form *weir_generic_form_of(weir_context *ctx, const weir_op_def *def) {
  if (def->traits & WEIR_UNREGISTERED) return NULL;
  weir_string prefix = {def->name, strcspn(def->name, ".")};
  const weir_dialect_def *dialect = weir_context_find_dialect(ctx, prefix);
  const weir_generic_form *own = find_form(def->interfaces);
  return own || !dialect ? own : find_form(dialect->interfaces);
}

bool weir_attr_is_text(const weir_attr *attr) { return weir_attr_is(attr, &weir_opaque_attr_def); }

const weir_attr *weir_text_attr(weir_string text, const weir_type *type) {
  weir_params params = {.types = WEIR_TYPES(type), .text = text};
  return weir_attr_get(weir_type_context(type), &weir_opaque_attr_def, &params);
}
