// The simt-report-bounds pass. Each invocation remembers its first access that is out of range,
// and records it as it returns, so that an access costs a few selects and no more.
#include "report.h"
#include <weir/internal/simt_passes.h>

enum { SITE, WIDTH, OFFSET, SIZE, REMEMBERED_COUNT };

typedef struct instrumenter {
  weir_reporter reporter;
  weir_ssa *ssa;
  weir_variable *remembered[REMEMBERED_COUNT];
} instrumenter;

/// The slot whose memory, or one of whose descriptors, starts at `base`; or NULL.
static const weir_slot *slot_of(const weir_reporter *reporter, const weir_value *base) {
  const weir_op *origin = weir_value_op(base);
  if (weir_op_is(origin, &weir_simt_load_op)) origin = weir_value_op(weir_simt_load_base(origin));
  if (!weir_op_is(origin, &weir_simt_resource_op)) return NULL;
  size_t slot = (size_t)weir_simt_resource_slot(origin);
  return slot < reporter->slots.count ? &reporter->slots.at[slot] : NULL;
}

static const char *describe_slot(weir_arena *arena, const weir_slot *slot) {
  if (slot->kind == WEIR_SLOT_PUSH) return "the push constants";
  const char *name = slot->view_count ? slot->views[0].name.at : "";
  if (!*name) return weir_arena_format(arena, "buffer %u:%u", slot->set, slot->binding);
  return weir_arena_format(arena, "buffer %u:%u (%s)", slot->set, slot->binding, name);
}

static const char *describe_memory(const weir_reporter *reporter, const weir_value *base) {
  const weir_op *origin = weir_value_op(base);
  const weir_slot *slot = slot_of(reporter, base);
  if (slot && slot->is_array && weir_op_is(origin, &weir_simt_resource_op))
    return weir_arena_format(reporter->arena, "the descriptors of %s",
                             describe_slot(reporter->arena, slot));
  if (slot) return describe_slot(reporter->arena, slot);
  if (weir_op_is(origin, &weir_llvm_addressof_op)) return "a constant table";
  if (!weir_op_is(origin, &weir_simt_allocate_op)) return "";
  return weir_simt_allocate_space(origin) == WEIR_SIMT_WORKGROUP ? "workgroup memory"
                                                                 : "private memory";
}

static weir_value *recall(const instrumenter *in, const weir_builder *b, size_t which) {
  return weir_ssa_read(in->ssa, in->remembered[which], b->block);
}

/// A matrix counts as one access, from its first element to its last.
static void watch(instrumenter *in, weir_builder *b, const weir_op *op) {
  weir_matrix_place matrix = weir_matrix_place_of(op);
  weir_memory_operands access = matrix.stride ? matrix.memory : weir_memory_operands_of(op);
  if (!access.size) return;
  const weir_slot *slot = slot_of(&in->reporter, access.base);
  if (slot && (slot->kind == WEIR_SLOT_REPORT || weir_slot_is_log(slot))) return;
  const char *memory = describe_memory(&in->reporter, access.base);
  uint32_t site =
      weir_reporter_add_site(&in->reporter, weir_access_kind(op), b->location, weir_str(memory));

  const weir_type *i32 = weir_int_type(b, 32);
  weir_value *values[] = {[OFFSET] = access.offset, [SIZE] = access.size};
  values[SITE] = weir_llvm_constant_int(b, i32, site);
  weir_value *width = matrix.stride ? weir_matrix_span(b, &matrix)
                                    : weir_llvm_i64(b, weir_byte_size(weir_accessed_type(op)));
  values[WIDTH] = weir_llvm_trunc(b, i32, weir_llvm_umin_imm(b, width, UINT32_MAX));
  weir_value *is_outside =
      weir_llvm_icmp(b, WEIR_LLVM_UGT, width, weir_llvm_usub_sat(b, access.size, access.offset));
  weir_value *earlier = recall(in, b, SITE);
  weir_value *is_first =
      weir_llvm_icmp(b, WEIR_LLVM_EQ, earlier, weir_llvm_constant_int(b, i32, 0));
  weir_value *counts = weir_llvm_and(b, is_outside, is_first);
  for (size_t i = 0; i < REMEMBERED_COUNT; i++)
    weir_ssa_write(in->ssa, in->remembered[i], b->block,
                   weir_llvm_select(b, counts, values[i], recall(in, b, i)));
}

static weir_status instrument(instrumenter *in, weir_op *op) {
  weir_builder b = weir_builder_before(op);
  watch(in, &b, op);
  if (weir_op_is(op, &weir_simt_return_op)) {
    weir_value *values[REMEMBERED_COUNT];
    for (size_t i = 0; i < REMEMBERED_COUNT; i++) values[i] = recall(in, &b, i);
    weir_reporter_record(
        &b, &in->reporter, offsetof(weir_simt_report, out_of_range),
        (weir_event_values){values[SITE], values[WIDTH], values[OFFSET], values[SIZE]});
  }
  return b.status;
}

static weir_status run(weir_pass *pass) {
  instrumenter in;
  weir_reporter_open(&in.reporter, pass);
  in.ssa = weir_llvm_ssa_create(pass->arena, weir_op_region(pass->root, 0));
  for (size_t i = 0; i < REMEMBERED_COUNT; i++)
    in.remembered[i] =
        weir_ssa_variable(in.ssa, weir_integer_type(pass->context, i < OFFSET ? 32 : 64),
                          weir_op_location(pass->root));
  weir_for_each_op_within (op, pass->root) {
    if (instrument(&in, op)) return WEIR_FAILED;
  }
  if (weir_ssa_finish(in.ssa)) return WEIR_FAILED;
  weir_reporter_close(&in.reporter);
  return WEIR_OK;
}

const weir_pass_def weir_simt_report_bounds_pass = {
    .name = "simt-report-bounds",
    .summary = "Has kernels record their first access that is out of range.",
    .anchor = &weir_simt_kernel_op,
    .dialects = WEIR_DIALECTS(&weir_simt_dialect),
    .run = run,
};
