// Extension points. A context keeps a list of extensions in a slot for each.
#include <weir/internal/ir.h>
#include <weir/pass.h>
#include <weir/rewrite.h>

typedef WEIR_VECTOR(weir_extension) extension_list;

typedef struct addition {
  weir_context *context;
  weir_extension extension;
} addition;

static weir_status add(void *data) {
  addition *added = data;
  weir_arena *arena = weir_context_arena(added->context);
  void **slot = weir_context_slot(added->context, added->extension.point);
  if (!*slot) *slot = WEIR_NEW(arena, extension_list, 1);
  weir_push(arena, (extension_list *)*slot, added->extension);
  return WEIR_OK;
}

weir_status weir_context_extend(weir_context *ctx, weir_extension extension) {
  if (!extension.point || extension.point->run != weir_run_extensions)
    return weir_error(ctx, (weir_location){0}, "an extension's `point` must be an extension point");
  return weir_protect(ctx, add, &(addition){ctx, extension});
}

weir_status weir_run_extensions(weir_pass *pass) {
  const extension_list *list = *weir_context_slot(pass->context, pass->def);
  for (size_t i = 0; list && i < list->count; i++) {
    weir_extension each = list->at[i];
    if (each.patterns && weir_apply_patterns(pass->root, each.patterns, NULL)) return WEIR_FAILED;
    if (each.pass && weir_run_pass(pass->root, each.pass, each.options)) return WEIR_FAILED;
  }
  return WEIR_OK;
}
