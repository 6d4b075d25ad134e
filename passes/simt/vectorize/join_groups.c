// simt-join-groups: runs several workgroups that follow each other along x as one. A GPU is content
// with workgroups of 1x64 over a picture, but a gang that went down such a column would gather.
//
// The joined workgroup is that many times as wide. Its invocations work their former ids out, and
// leave at once where the dispatch's row, or the thread's range of it, has too few workgroups left.
#include "analysis/lanes.h"
#include "prepare/split_offsets.h"
#include "vectorize/widener.h"
#include <weir/internal/ir.h>
#include <weir/internal/simt_interface.h>
#include <weir/internal/simt_passes.h>

// Anything else has workgroups share something, or lets one wait for another.
static bool is_independent(const weir_op *op) {
  if (weir_op_is(op, &weir_simt_allocate_op))
    return weir_simt_allocate_space(op) == WEIR_SIMT_PRIVATE;
  if (weir_op_is(op, &weir_simt_load_op) || weir_op_is(op, &weir_simt_store_op))
    return !weir_op_attr(op, "is_volatile");
  return weir_op_has_trait(op, WEIR_PURE) || weir_op_has_trait(op, WEIR_TERMINATOR) ||
         weir_op_is(op, &weir_simt_call_op);
}

static bool writes_an_image(weir_arena *arena, const weir_op *kernel) {
  weir_simt_interface interface;
  weir_simt_interface_read(arena, weir_simt_kernel_interface(kernel), &interface);
  for (size_t i = 0; i < interface.slot_count; i++)
    if (interface.slots[i].kind == WEIR_SLOT_STORAGE_IMAGE && interface.slots[i].written)
      return true;
  return false;
}

static bool can_join(weir_arena *arena, const weir_op *kernel) {
  int64_t width = weir_simt_kernel_local_size(kernel).at[0];
  if (width >= weir_part_lanes(weir_simt_target_of(kernel), WEIR_MAX_LANES) ||
      !weir_is_power_of_two((uint64_t)width) || weir_simt_layout_of(kernel).lanes ||
      weir_simt_invocations(kernel) > WEIR_MAX_INVOCATIONS / WEIR_MAX_LANES)
    return false;
  // A dispatch may be too narrow to fill the lanes. Few pictures are, and a workgroup that could
  // not fill them itself has little to lose.
  if (weir_simt_invocations(kernel) >= WEIR_DEFAULT_SUBGROUP_SIZE &&
      !writes_an_image(arena, kernel))
    return false;
  weir_for_each_op_within (op, kernel)
    if (!is_independent(op)) return false;
  return true;
}

static weir_status join(weir_arena *arena, weir_op *kernel, int64_t groups) {
  weir_op_vector ids = {0}, allocations = {0};
  weir_for_each_op_within (op, kernel) {
    if (weir_op_is(op, &weir_simt_allocate_op)) weir_push(arena, &allocations, op);
    else if (weir_op_is(op, &weir_simt_local_index_op) || weir_is_group_x(op))
      weir_push(arena, &ids, op);
  }
  weir_block *entry = weir_op_body(kernel);
  weir_op *jump = weir_simt_empty_header(entry);
  for (size_t i = 0; i < allocations.count; i++) weir_op_move(allocations.at[i], entry, jump);

  weir_ints size = weir_simt_kernel_local_size(kernel);
  int64_t width = size.at[0], joined_width = width * groups;
  weir_builder builder = weir_builder_before(jump), *b = &builder;
  weir_value *index = weir_simt_local_index(b);
  weir_value *member = weir_llvm_udiv_imm(b, weir_llvm_urem_imm(b, index, joined_width), width);
  weir_value *group = weir_llvm_add(b, weir_simt_group_id(b, 0), member);
  weir_value *row = weir_llvm_mul_imm(b, weir_llvm_udiv_imm(b, index, joined_width), width);
  weir_value *former_index = weir_llvm_add(b, row, weir_llvm_urem_imm(b, index, width));
  for (size_t i = 0; i < ids.count; i++)
    weir_replace(b, ids.at[i], weir_is_group_x(ids.at[i]) ? group : former_index);

  weir_block *absent = weir_block_create(weir_op_region(kernel, 0), NULL);
  weir_llvm_branch(b, weir_llvm_icmp(b, WEIR_LLVM_ULT, member, weir_simt_group_span(b)),
                   weir_op_successor(jump, 0).block, absent);
  weir_builder_move_to_end(b, absent);
  weir_simt_return(b);
  weir_simt_kernel_set_local_size(kernel, WEIR_INTS(joined_width, size.at[1], size.at[2]));
  weir_simt_kernel_set_joined_groups(kernel, (int32_t)groups);
  return weir_erase(b, jump);
}

static weir_status run(weir_pass *pass) {
  if (weir_pass_int(pass, "lanes") || !can_join(pass->arena, pass->root)) {
    weir_pass_preserve(pass, &weir_schedule_analysis);
    weir_pass_preserve(pass, &weir_offsets_analysis);
    return WEIR_OK;
  }
  weir_widener w = {.builder = weir_builder_before(pass->root),
                    .kernel = pass->root,
                    .facts = weir_kernel_facts_of(pass->root),
                    .schedule = weir_split_offsets(pass)};
  w.b = &w.builder;
  if (!w.schedule) return WEIR_FAILED;
  int64_t groups = weir_choose_joined_groups(&w);
  return groups > 1 ? join(pass->arena, pass->root, groups) : WEIR_OK;
}

const weir_pass_def weir_simt_join_groups_pass = {
    .name = "simt-join-groups",
    .summary = "Runs neighbouring workgroups as one, where each is too narrow to fill a register.",
    .options = WEIR_OPTIONS({.name = "lanes",
                             .kind = WEIR_OPTION_INT,
                             .summary = "The gang's size. If that is given, nothing is joined."}),
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
