// simt-extend-halves: keeps sums and products of halves in floats, on a CPU that would convert
// before and after each. They may be contracted, so they need not be rounded on the way to another.
//
// Which values are wide follows from the source alone, so that every variant of a kernel rounds in
// the same places. The pass therefore runs before any word is fixed or loop unrolled.
#include "analysis/schedule.h"

#include <weir/internal/containers.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_access.h>
#include <weir/internal/simt_interface.h>
#include <weir/internal/simt_kernel.h>
#include <weir/internal/simt_passes.h>
#include <weir/internal/simt_target.h>

/// In bytes. A larger array is no tile of sums, and would take twice the room.
enum { LARGEST_ARRAY = 2048 };

typedef struct extension {
  weir_arena *arena;
  const weir_type *half, *wide;
  weir_value_vector values; ///< The halves that become floats.
  weir_op_vector arrays;    ///< The allocations whose halves do.
  weir_map is_wide;         ///< By the id of a value, or of an allocation's result.
  weir_map is_decisive;     ///< The same.
  weir_map is_examined;     ///< By the id of an allocation's result.
} extension;

static bool is_wide(const extension *w, const weir_value *value) {
  return value && weir_map_get(&w->is_wide, weir_value_id(value));
}

static bool may_be_contracted(const extension *w, const weir_op *op) {
  bool is_flagged = weir_op_is(op, &weir_llvm_fadd_op) || weir_op_is(op, &weir_llvm_fsub_op) ||
                    weir_op_is(op, &weir_llvm_fmul_op);
  return (is_flagged ? weir_llvm_fastmath(op) & WEIR_LLVM_CONTRACT
                     : weir_op_is(op, &weir_llvm_fmuladd_op)) &&
         weir_result_type(op) == w->half;
}

/// The block argument that a branch passes this to, or NULL.
static weir_value *receiver_of(const weir_use *use) {
  const weir_op *op = weir_use_op(use);
  size_t first = weir_op_operands(op).count, index = weir_use_index(use);
  for (size_t i = 0; index >= first && i < weir_op_successor_count(op); i++) {
    weir_successor next = weir_op_successor(op, i);
    if (index < first + next.args.count) return weir_block_arg(next.block, index - first);
    first += next.args.count;
  }
  return NULL;
}

// ---- Finding what decides something
//
// In `x <= 1 ? sqrt(1 - x) : 0`, the difference must see the x that was compared. So x stays a
// half, and so does all that it may be a copy of.

static bool is_one_of(const weir_op *op, const weir_op_def *const *defs, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (weir_op_is(op, defs[i])) return true;
  return false;
}

static bool decides(const weir_op *op) {
  static const weir_op_def *const defs[] = {
      &weir_llvm_fcmp_op,  &weir_llvm_fptosi_op,    &weir_llvm_fptoui_op,
      &weir_llvm_floor_op, &weir_llvm_ceil_op,      &weir_llvm_ftrunc_op,
      &weir_llvm_round_op, &weir_llvm_roundeven_op, &weir_llvm_frem_op};
  return is_one_of(op, defs, WEIR_COUNT_OF(defs));
}

static bool copies(const weir_op *op) {
  static const weir_op_def *const defs[] = {&weir_llvm_fpext_op,  &weir_llvm_fneg_op,
                                            &weir_llvm_fabs_op,   &weir_llvm_select_op,
                                            &weir_llvm_minnum_op, &weir_llvm_maxnum_op};
  return is_one_of(op, defs, WEIR_COUNT_OF(defs));
}

static bool is_decisive(const extension *w, const weir_value *value) {
  return weir_map_get(&w->is_decisive, weir_value_id(value));
}

static void note_decisive(extension *w, weir_value_vector *pending, weir_values values) {
  for (size_t i = 0; i < values.count; i++) {
    if (is_decisive(w, values.at[i])) continue;
    weir_map_put(w->arena, &w->is_decisive, weir_value_id(values.at[i]), values.at[i]);
    weir_push(w->arena, pending, values.at[i]);
  }
}

static void find_decisive(extension *w, const weir_op *kernel) {
  weir_value_vector pending = {0};
  weir_for_each_op_within (op, kernel)
    if (decides(op)) note_decisive(w, &pending, weir_op_operands(op));
  for (size_t i = 0; i < pending.count; i++) {
    const weir_value *value = pending.at[i];
    const weir_op *op = weir_value_op(value);
    if (!op) {
      weir_for_each_edge (edge, weir_value_block(value))
        note_decisive(w, &pending, WEIR_VALUES(weir_passed_by(edge).at[weir_value_index(value)]));
    } else if (copies(op)) {
      note_decisive(w, &pending, weir_op_operands(op));
    } else if (weir_op_is(op, &weir_simt_load_op) && weir_allocation_of(op)) {
      note_decisive(w, &pending, WEIR_VALUES(weir_simt_load_base(op)));
    }
  }
}

// ---- Finding what the results flow into

static void note(extension *w, weir_value *value) {
  if (is_wide(w, value) || is_decisive(w, value)) return;
  weir_map_put(w->arena, &w->is_wide, weir_value_id(value), value);
  weir_push(w->arena, &w->values, value);
}

static bool holds_only_halves(const extension *w, const weir_op *array) {
  weir_for_each_use (use, weir_op_result(array, 0)) {
    const weir_op *op = weir_use_op(use);
    if (!(weir_op_is(op, &weir_simt_load_op) || weir_op_is(op, &weir_simt_store_op)) ||
        !weir_is_direct_access(use, array) || weir_accessed_type(op) != w->half)
      return false;
  }
  return true;
}

static void note_array(extension *w, weir_op *array) {
  weir_value *base = weir_op_result(array, 0);
  if (weir_map_get(&w->is_examined, weir_value_id(base))) return;
  weir_map_put(w->arena, &w->is_examined, weir_value_id(base), base);
  if (weir_simt_allocate_space(array) != WEIR_SIMT_PRIVATE || is_decisive(w, base) ||
      weir_simt_allocate_size(array) > LARGEST_ARRAY || !holds_only_halves(w, array))
    return;
  weir_map_put(w->arena, &w->is_wide, weir_value_id(base), base);
  weir_push(w->arena, &w->arrays, array);
  weir_for_each_use (use, base)
    if (weir_op_is(weir_use_op(use), &weir_simt_load_op))
      note(w, weir_op_result(weir_use_op(use), 0));
}

static void find_values(extension *w, const weir_op *kernel) {
  weir_for_each_op_within (op, kernel)
    if (may_be_contracted(w, op)) note(w, weir_op_result(op, 0));
  for (size_t i = 0; i < w->values.count; i++) {
    weir_for_each_use (use, w->values.at[i]) {
      const weir_op *user = weir_use_op(use);
      weir_value *receiver = receiver_of(use);
      if (receiver) note(w, receiver);
      if (weir_op_is(user, &weir_simt_store_op) && weir_allocation_of(user))
        note_array(w, weir_allocation_of(user));
    }
  }
}

// ---- Converting where they meet the rest

static bool takes_wide(const extension *w, const weir_use *use) {
  const weir_op *op = weir_use_op(use);
  if (weir_op_is(op, &weir_simt_store_op)) return is_wide(w, weir_memory_operands_of(op).base);
  if (weir_op_successor_count(op)) return is_wide(w, receiver_of(use));
  return weir_op_results(op).count == 1 && is_wide(w, weir_op_result(op, 0));
}

typedef WEIR_VECTOR(weir_use *) use_vector;

static void convert_uses(const extension *w, weir_value *value) {
  use_vector uses = {0};
  weir_for_each_use (use, value) weir_push(w->arena, &uses, use);
  if (is_wide(w, value)) weir_value_set_type(value, w->wide);
  for (size_t i = 0; i < uses.count; i++) {
    weir_op *user = weir_use_op(uses.at[i]);
    weir_builder b = weir_builder_before(user); // So a sum is rounded after its loop, not in it.
    const weir_type *wanted = takes_wide(w, uses.at[i]) ? w->wide : w->half;
    weir_op_set_operand(user, weir_use_index(uses.at[i]),
                        weir_llvm_resize_float(&b, wanted, value));
  }
}

static void double_array(weir_arena *arena, weir_op *array) {
  weir_simt_allocate_set_size(array, 2 * weir_simt_allocate_size(array));
  weir_op_vector accesses = {0};
  weir_for_each_use (use, weir_op_result(array, 0)) weir_push(arena, &accesses, weir_use_op(use));
  for (size_t i = 0; i < accesses.count; i++) {
    weir_builder b = weir_builder_before(accesses.at[i]);
    weir_memory_operands place = weir_memory_operands_of(accesses.at[i]);
    place.offset = weir_llvm_mul_imm(&b, place.offset, 2);
    if (place.size) place.size = weir_llvm_mul_imm(&b, place.size, 2);
    weir_set_memory_operands(accesses.at[i], place);
  }
}

static void collect_halves(const extension *w, weir_values values, weir_value_vector *halves) {
  for (size_t i = 0; i < values.count; i++)
    if (weir_value_type(values.at[i]) == w->half) weir_push(w->arena, halves, values.at[i]);
}

static weir_status run(weir_pass *pass) {
  extension w = {.arena = pass->arena};
  w.half = weir_float_type(weir_op_context(pass->root), WEIR_F16);
  w.wide = weir_float_type(weir_op_context(pass->root), WEIR_F32);
  // OpenCL lets only a product and its sum be contracted.
  weir_simt_interface interface;
  if (weir_simt_target_of(pass->root).f16 || weir_simt_is_for_debugger(pass->root) ||
      !weir_simt_interface_read(pass->arena, weir_simt_kernel_interface(pass->root), &interface) ||
      interface.is_opencl)
    return WEIR_OK;

  weir_value_vector halves = {0};
  weir_for_each_block (block, weir_op_region(pass->root, 0)) {
    collect_halves(&w, weir_block_args(block), &halves);
    weir_for_each_op (op, block) collect_halves(&w, weir_op_results(op), &halves);
  }
  if (!halves.count) return WEIR_OK;
  find_decisive(&w, pass->root);
  find_values(&w, pass->root);
  for (size_t i = 0; i < halves.count; i++) convert_uses(&w, halves.at[i]);
  for (size_t i = 0; i < w.arrays.count; i++) double_array(w.arena, w.arrays.at[i]);
  return WEIR_OK;
}

const weir_pass_def weir_simt_extend_halves_pass = {
    .name = "simt-extend-halves",
    .summary = "Keeps chains of sums and products of halves in floats, if the CPU cannot compute "
               "with halves.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
