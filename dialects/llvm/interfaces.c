// What cse, mem2reg and inline need to know about llvm ops.
#include "hooks.h"

static weir_read_kind read_kind(const weir_op *load) {
  if (!is_plain_access(load)) return WEIR_READ_VOLATILE;
  return weir_llvm_load_invariant(load) ? WEIR_READ_INVARIANT : WEIR_READ_PLAIN;
}

const weir_memory_read weir_llvm_load_read = {.kind = read_kind};

// ---- mem2reg

static bool accesses_whole(const weir_use *use, const weir_type *type) {
  const weir_op *op = weir_use_op(use);
  if (weir_op_is(op, &weir_llvm_load_op)) return is_plain_access(op) && result_type(op) == type;
  return weir_op_is(op, &weir_llvm_store_op) && weir_use_index(use) == 1 && is_plain_access(op) &&
         operand_type(op, 0) == type;
}

static const weir_type *prepare_slot(weir_builder *b, weir_op *slot) {
  (void)b;
  const weir_type *type = weir_llvm_alloca_elem_type(slot);
  weir_for_each_use (use, weir_op_result(slot, 0))
    if (!accesses_whole(use, type)) return NULL;
  return type;
}

static weir_value *stored_value(const weir_op *user) {
  return weir_op_is(user, &weir_llvm_store_op) ? weir_llvm_store_value(user) : NULL;
}

const weir_memory_slot weir_llvm_alloca_slot = {
    .prepare = prepare_slot, .stored_value = stored_value, .build_unwritten = weir_llvm_undef};

// ---- inline

static void build_branch(weir_builder *b, weir_successor target) { weir_llvm_br(b, target); }

static const char *reason_to_keep(const weir_op *callee) {
  weir_for_each_op_within (op, callee) {
    if (weir_op_is(op, &weir_llvm_alloca_op)) return "its stack memory would outlive the call";
    if (weir_op_def_of(op)->references.count && weir_op_reference(op, WEIR_LLVM_MERGE))
      return "it has structured control flow";
  }
  weir_llvm_linkage linkage = weir_llvm_func_linkage(callee);
  bool may_be_replaced = linkage == WEIR_LLVM_WEAK || linkage == WEIR_LLVM_LINKONCE;
  return may_be_replaced ? "the linker may replace it" : NULL;
}

static weir_status prepare_callee(weir_op *callee, weir_arena *arena, const void **facts) {
  (void)arena;
  *facts = reason_to_keep(callee);
  return WEIR_OK;
}

static weir_status prepare_caller(weir_op *caller, weir_arena *arena, weir_call_site *sites,
                                  size_t count) {
  (void)caller, (void)arena;
  for (weir_call_site *site = sites; site < sites + count; site++) {
    bool is_discouraged =
        weir_op_attr(site->callee, "no_inline") || weir_op_attr(site->call, "no_inline");
    if (site->facts) site->refusal = site->facts;
    else if (is_discouraged && !site->is_required) site->refusal = "it is marked no_inline";
  }
  return WEIR_OK;
}

const weir_inlining weir_llvm_func_inlining = {.build_branch = build_branch,
                                               .prepare_callee = prepare_callee,
                                               .prepare_caller = prepare_caller};
