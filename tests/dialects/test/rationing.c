// See rationing.h.
#include "rationing.h"
#include <weir/internal/rewrite.h>

typedef struct ration {
  weir_context *context;
  int64_t left;
} ration;

static bool has_some_left(void *data, const weir_rewrite_event *event) {
  (void)event;
  return ((const ration *)data)->left > 0;
}

static void use_one(void *data, const weir_rewrite_event *event, bool applied) {
  ration *allowed = data;
  if (!applied) return;
  allowed->left--;
  weir_report(allowed->context, WEIR_REMARK, event->location, "'%s' applied to '%s'",
              event->pattern, event->op_name);
}

weir_status test_run_rationed(weir_pass *pass, weir_status (*run)(weir_pass *pass)) {
  ration allowed = {pass->context, weir_pass_int(pass, "allow")};
  if (allowed.left < 0) return run(pass);
  weir_rewrite_observer observer = {.before = has_some_left, .after = use_one, .data = &allowed};
  weir_rewrite_observer outer = weir_context_set_rewrite_observer(pass->context, observer);
  weir_status status = run(pass);
  weir_context_set_rewrite_observer(pass->context, outer);
  return status;
}
