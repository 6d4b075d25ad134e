// simt-promote-private: keeps in values the private memory that is only accessed at constant
// offsets, as it often is once loops have been unrolled.
#include <stdlib.h>
#include <weir/dialect/simt.h>
#include <weir/internal/cfg.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_access.h>
#include <weir/internal/simt_passes.h>

typedef struct cell_access {
  weir_op *op;
  const weir_type *type;
  int64_t offset, end;
} cell_access;

typedef WEIR_VECTOR(cell_access) cell_accesses;

static bool describe(const weir_use *use, const weir_op *allocation, cell_access *access) {
  weir_op *op = weir_use_op(use);
  if (!weir_op_is(op, &weir_simt_store_op) && !weir_op_is(op, &weir_simt_load_op)) return false;
  if (!weir_is_direct_access(use, allocation)) return false;
  const weir_attr *offset = weir_value_constant(weir_memory_operands_of(op).offset);
  const weir_type *type = weir_accessed_type(op);
  int64_t bytes = weir_byte_size(type), start = weir_attr_int(offset);
  if (!offset || start < 0 || start > weir_simt_allocate_size(allocation) - bytes) return false;
  *access = (cell_access){op, type, start, start + bytes};
  return true;
}

static int by_offset(const void *left, const void *right) {
  const cell_access *a = left, *b = right;
  if (a->offset != b->offset) return a->offset < b->offset ? -1 : 1;
  return (weir_op_id(a->op) > weir_op_id(b->op)) - (weir_op_id(a->op) < weir_op_id(b->op));
}

// Sorted by offset, if any two accesses are to the same cell or apart.
static bool find_cells(weir_arena *arena, const weir_op *allocation, cell_accesses *accesses) {
  weir_for_each_use (use, weir_op_result(allocation, 0)) {
    cell_access access;
    if (!describe(use, allocation, &access)) return false;
    weir_push(arena, accesses, access);
  }
  if (accesses->count) qsort(accesses->at, accesses->count, sizeof(cell_access), by_offset);
  for (size_t i = 1; i < accesses->count; i++) {
    cell_access a = accesses->at[i - 1], b = accesses->at[i];
    if (a.offset == b.offset ? a.type != b.type : a.end > b.offset) return false;
  }
  return true;
}

static void promote(weir_ssa *ssa, weir_variable *variable, weir_op *op) {
  if (weir_op_is(op, &weir_simt_store_op))
    weir_ssa_write(ssa, variable, weir_op_block(op), weir_simt_store_value(op));
  else
    weir_value_replace_uses(weir_op_result(op, 0), weir_ssa_read(ssa, variable, weir_op_block(op)));
  weir_op_erase(op);
}

static weir_status run(weir_pass *pass) {
  weir_region *region = weir_op_region(pass->root, 0);
  weir_erase_unreachable_blocks(region);
  weir_ssa *ssa = weir_llvm_ssa_create(pass->arena, region);
  const weir_dominance *dominance = weir_dominance_compute(pass->arena, region);
  weir_map variables = {0};
  weir_for_each_op (op, weir_op_body(pass->root)) {
    cell_accesses accesses = {0};
    if (!weir_op_is(op, &weir_simt_allocate_op) ||
        weir_simt_allocate_space(op) != WEIR_SIMT_PRIVATE ||
        !find_cells(pass->arena, op, &accesses))
      continue;
    weir_variable *variable = NULL;
    for (size_t i = 0; i < accesses.count; i++) {
      if (!i || accesses.at[i].offset != accesses.at[i - 1].offset)
        variable = weir_ssa_variable(ssa, accesses.at[i].type, weir_op_location(op));
      weir_map_put(pass->arena, &variables, weir_op_id(accesses.at[i].op), variable);
    }
  }
  if (!variables.count) return WEIR_OK;
  // In this order a load is replaced before any store of its value is noted.
  weir_blocks order = weir_dominance_order(dominance);
  for (size_t i = 0; i < order.count; i++) {
    weir_for_each_op (op, order.at[i]) {
      weir_variable *variable = weir_map_get(&variables, weir_op_id(op));
      if (variable) promote(ssa, variable, op);
    }
  }
  return weir_ssa_finish(ssa);
}

const weir_pass_def weir_simt_promote_private_pass = {
    .name = "simt-promote-private",
    .summary =
        "Keeps in values the private memory that a kernel accesses only at constant offsets.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
};
