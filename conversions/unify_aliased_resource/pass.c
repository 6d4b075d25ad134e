// --spirv-unify-aliased-resource, from start to end. unify.h explains the plan.
#include "unify.h"
#include <inttypes.h>
#include <weir/unify_aliased_resource.h>

/// Each round splits one more level of calls. Beyond this a binding is left as it is.
enum { MAX_ROUNDS = 64 };

static void analyze(weir_unifier *unifier) {
  const weir_unifier blank = *unifier;
  size_t copied_ops = 0;
  for (int round = 1;; round++) {
    weir_find_bindings(unifier);
    if (!unifier->bindings.count) return;
    weir_trace_pointers(unifier);
    if (round == MAX_ROUNDS || copied_ops > WEIR_MAX_COPIED_OPS ||
        !weir_split_callees(unifier, &copied_ops))
      break;
    weir_arena_reset(unifier->arena);
    *unifier = blank;
  }
  weir_check_merges(unifier);
}

static void warn(const weir_alias_group *binding) {
  const weir_op *variable = binding->aliases.at[1]->op;
  weir_report(weir_op_context(variable), WEIR_WARNING, weir_op_location(variable),
              "the %zu variables of set %" PRId64 ", binding %" PRId64 " are not unified: %s",
              binding->aliases.count, binding->set, binding->number, binding->obstacle.reason);
  const weir_op *culprit = binding->obstacle.op;
  if (culprit && culprit != variable)
    weir_report(weir_op_context(variable), WEIR_NOTE, weir_op_location(culprit), "see this '%s'",
                weir_op_name(culprit));
}

static weir_status unify(weir_unifier *unifier) {
  analyze(unifier);
  bool has_work = false;
  for (size_t i = 0; i < unifier->bindings.count; i++) {
    weir_alias_group *binding = unifier->bindings.at[i];
    weir_choose_survivor(unifier, binding);
    if (binding->survivor) weir_merge_qualifiers(unifier, binding);
    else warn(binding);
    has_work |= binding->survivor != NULL;
  }
  if (!has_work) return WEIR_OK;
  if (weir_retype_merges(unifier) != WEIR_OK || weir_rewrite_accesses(unifier) != WEIR_OK)
    return WEIR_FAILED;
  weir_require_capabilities(unifier);
  return weir_erase_aliases(unifier);
}

static weir_status run(weir_pass *pass) {
  weir_unifier unifier = {.arena = weir_arena_create(pass->context), .module = pass->root};
  weir_status status = unify(&unifier);
  weir_arena_destroy(unifier.arena);
  return status;
}

const weir_pass_def weir_spirv_unify_aliased_resource_pass = {
    .name = "spirv-unify-aliased-resource",
    .summary = "Leaves one variable on each descriptor binding.",
    .anchor = &weir_spirv_module_op,
    .run = run,
};
